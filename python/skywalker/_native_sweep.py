"""The C API's sweep, as an object."""

import ctypes
from collections.abc import Sequence
from typing import Any, NamedTuple

from ._library import AnyPath, Progress, Run, Setting, c_text, library, take_reply, take_string
from .engine import Engine
from .results import Result

RESUME, OVERWRITE, KEEP_ROWS = 1 << 0, 1 << 1, 1 << 3


class Outcome(NamedTuple):
    row: bytes
    replay: bytes


class NativeSweep:
    """Made from the settings of a plan, or from the pack of another. Close it before its engine."""

    def __init__(self, engine: Engine, source: Sequence[tuple[str, str]] | bytes) -> None:
        self._handle = ctypes.c_void_p()
        place = ctypes.byref(self._handle)
        if isinstance(source, bytes):
            reply = library().sky_sweep_unpack(engine._handle, source, place)
        else:
            settings = [Setting(c_text(name), c_text(value)) for name, value in source]
            array = (Setting * len(settings))(*settings)
            reply = library().sky_sweep_create(engine._handle, array, len(settings), place)
        self.plan = take_reply(reply)

    def _ask(self, function: Any, *arguments: object) -> Result:
        return take_reply(function(self._handle, *arguments))

    def close(self) -> None:
        handle, self._handle = self._handle, ctypes.c_void_p()
        library().sky_sweep_destroy(handle)

    def open(self, path: AnyPath | None, replay_folder: AnyPath | None, flags: int) -> None:
        paths = (None if each is None else c_text(each) for each in (path, replay_folder))
        self._ask(library().sky_sweep_open, *paths, flags)

    def progress(self) -> Progress:
        progress: Progress = library().sky_sweep_progress(self._handle)
        return progress

    def take_rows(self) -> list[bytes]:
        return take_string(library().sky_sweep_take_rows(self._handle)).splitlines()

    def summary(self) -> Result:
        return self._ask(library().sky_sweep_summary)

    def start(self, workers: int) -> None:
        self._ask(library().sky_sweep_start, workers)

    def wait(self, seconds: float) -> None:
        self._ask(library().sky_sweep_wait, seconds)

    def pack(self) -> bytes:
        return take_string(library().sky_sweep_pack(self._handle))

    def play(self, number: int) -> Outcome:
        run = Run()
        self._ask(library().sky_sweep_play, number, ctypes.byref(run))
        return Outcome(run.row, ctypes.string_at(run.replay, run.replay_size) if run.replay else b"")

    def add(self, outcome: Outcome) -> None:
        replay = ctypes.cast(ctypes.c_char_p(outcome.replay), ctypes.c_void_p)
        self._ask(library().sky_sweep_add, ctypes.byref(Run(outcome.row, replay, len(outcome.replay))))
