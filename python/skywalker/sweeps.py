"""Sweeps: one scene played for many seeds and param values."""

import json
from collections.abc import Callable, Generator, Iterable, Iterator, Mapping
from contextlib import ExitStack, closing
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

from ._cluster import Client, play_on_cluster
from ._library import AnyPath, pass_on_warnings
from ._native_sweep import KEEP_ROWS, OVERWRITE, RESUME, NativeSweep
from .engine import Engine, to_json
from .results import Result

WAIT_SECONDS = 0.1
FOLDERS_SEARCHED = 6


@dataclass(frozen=True, repr=False)
class Sweep:
    """A sweep that has ended. It prints as its summary, and `pandas.DataFrame(sweep.rows)` makes a table."""

    columns: list[str]
    rows: list[dict[str, Any]]
    summary: Result

    @property
    def failed(self) -> int:
        """How many runs did not pass."""
        return int(self.summary["failed"])

    def __repr__(self) -> str:
        return self.summary.text


def _values(what: str, values: str | Iterable[object]) -> str:
    """In the notation of the command line. A range stays one, however long it is."""
    if isinstance(values, str):
        return values
    if isinstance(values, range) and values and max(abs(values.start), abs(values.stop)) < 2**52:
        return f"{values[0]}..{values[-1]}:{values.step}"
    if not isinstance(values, Iterable):
        raise TypeError(f"{what} takes several values: write [{values!r}]")
    # The last comma keeps one seed from being read as a count.
    listed = "".join(f"{to_json(value)}," for value in values)
    if not listed:
        raise ValueError(f"{what} has no values")
    return listed


def _each(expressions: str | Iterable[str]) -> Iterable[str]:
    return [expressions] if isinstance(expressions, str) else expressions


def _columns(collect: Mapping[str, str] | str | Iterable[str]) -> Iterator[str]:
    if not isinstance(collect, Mapping):
        yield from _each(collect)
        return
    for name, expression in collect.items():
        if not name.strip() or set(name) & set("=<>!\"'({["):
            raise ValueError(f"{name!r} cannot name a column: it is empty or looks like an expression")
        yield f"{name} = {expression}"


def _project_around(scene: Path) -> Path:
    """As the command line finds it."""
    folders = scene.parents
    for inner, folder in zip((scene, *folders), folders[:FOLDERS_SEARCHED]):
        if inner.name == "scenes" or (folder / "game.json").exists():
            return folder
    return Path()


def _play_here(native: NativeSweep, workers: int) -> Generator[None, None, None]:
    native.start(workers)
    while (progress := native.progress()).done < progress.runs:
        native.wait(WAIT_SECONDS)
        yield


def sweep(
    scene: Engine | AnyPath,
    *,
    seeds: int | str | Iterable[int] | None = None,
    params: Mapping[str, str | Iterable[object]] | None = None,
    ticks: int | None = None,
    until: str | None = None,
    fail_if: str | Iterable[str] = (),
    expect: str | Iterable[str] = (),
    collect: Mapping[str, str] | str | Iterable[str] = (),
    output: AnyPath | None = None,
    replays: AnyPath | Literal[False] | None = None,
    resume: bool = False,
    overwrite: bool = False,
    keep_rows: bool = True,
    workers: int | None = None,
    client: Client | None = None,
    progress: Callable[[int, int], object] | None = None,
) -> Sweep:
    """Plays a scene once for each seed and each combination of param values, as `skywalker sweep` does.

    A run that fails is a row, not an exception. A text in place of values is read as on the command line.

    Args:
        scene: A scene's file, or an engine, whose scene is taken as it is being edited.
        seeds: A count, for the seeds from 1, or the seeds themselves. By default only the scene's own.
        params: The values for each "ENTITY.NAME".
        ticks: The most that a run may take; 600 by default.
        until: A Wander expression that ends a run.
        fail_if: Expressions that fail a run as soon as one is true.
        expect: Expressions that fail a run unless all are true at its end.
        collect: Expressions whose values at a run's end become columns, by name or named after themselves.
        output: A .csv or .jsonl file for the rows.
        replays: The folder for the replays of failed runs, or False for none. By default NAME.replays,
            beside `output`.
        resume: Keep the rows that `output` has, and go on after them.
        overwrite: Replace earlier results, which are otherwise an error.
        keep_rows: False leaves `rows` empty, so that memory does not grow with them.
        workers: How many runs play at once in this process. By default one for each core.
        client: A distributed.Client, to play on its cluster instead. The workers need this package and its
            library, but not the project.
        progress: Called now and then with the number of runs that are done, and of all.
    """
    if client is not None and workers is not None:
        raise ValueError("workers is for a sweep in this process; a cluster has its own")
    settings = [("param", f"{name}={_values(name, values)}") for name, values in (params or {}).items()]
    if seeds is not None:
        settings += [("seeds", _values("seeds", seeds) if isinstance(seeds, Iterable) else str(seeds))]
    settings += [
        (name, str(value)) for name, value in (("ticks", ticks), ("until", until)) if value is not None
    ]
    settings += [("fail-if", expression) for expression in _each(fail_if)]
    settings += [("expect", expression) for expression in _each(expect)]
    settings += [("collect", column) for column in _columns(collect)]
    flags = RESUME * resume | OVERWRITE * overwrite | KEEP_ROWS * keep_rows

    with ExitStack() as stack:
        if not isinstance(scene, Engine):
            path = Path(scene).resolve()
            scene = stack.enter_context(Engine(_project_around(path), path))
        native = stack.enter_context(closing(NativeSweep(scene, settings)))
        pass_on_warnings(native.plan)
        native.open(output, "" if replays is False else replays, flags)

        playing = _play_here(native, workers or 0) if client is None else play_on_cluster(native, client)
        for _ in stack.enter_context(closing(playing)):
            if progress:
                now = native.progress()
                progress(now.done, now.runs)
        rows, summary = native.take_rows(), native.summary()
    return Sweep(native.plan["columns"], [json.loads(row) for row in rows], summary)
