"""Playing a sweep's runs on a Dask cluster.

A task plays a stretch of runs from the sweep's pack, and keeps nothing. So when a worker dies, the scheduler
can give its tasks to another, and the rows come out the same.
"""

import tempfile
import time
import zlib
from collections import deque
from collections.abc import Callable, Generator
from contextlib import closing
from typing import Any, NamedTuple, Protocol

from ._native_sweep import NativeSweep, Outcome
from .engine import Engine

TASK_SECONDS = 0.5
TASK_BYTES = 16 << 20
TASKS_A_THREAD = 4


class Client(Protocol):
    """What a sweep needs of a distributed.Client."""

    submit: Callable[..., Any]
    cancel: Callable[..., Any]
    nthreads: Callable[..., Any]


class Stretch(NamedTuple):
    outcomes: list[Outcome]
    seconds: float

    def better_length(self) -> int:
        """Long enough that Dask's own work does not count, and short enough to lose and to send."""
        size = sum(len(row) + len(replay) for row, replay in self.outcomes)
        factor = min(TASK_SECONDS / max(self.seconds, 1e-6), TASK_BYTES / size, 4)
        return max(1, int(len(self.outcomes) * factor))


def play_stretch(pack: bytes, first: int, last: int) -> Stretch:
    """Runs on a worker. The project is an empty folder, since every file comes from the pack."""
    with tempfile.TemporaryDirectory(prefix="skywalker-") as nothing, Engine(nothing) as engine:
        with closing(NativeSweep(engine, zlib.decompress(pack))) as sweep:
            start = time.monotonic()
            outcomes = [sweep.play(number) for number in range(first, last + 1)]
            return Stretch(outcomes, time.monotonic() - start)


def play_on_cluster(sweep: NativeSweep, client: Client) -> Generator[None, None, None]:
    """Adds the rows that the sweep lacks, and yields after each stretch of them."""
    progress = sweep.progress()
    first, length = progress.done + 1, 1
    # As a task's result the pack outlives the workers that hold it, which scattered data does not.
    pack = client.submit(bytes, zlib.compress(sweep.pack()), pure=False)
    under_way: deque[Any] = deque()
    try:
        while under_way or first <= progress.runs:
            room = TASKS_A_THREAD * max(1, sum(client.nthreads().values()))
            while first <= progress.runs and len(under_way) < room:
                last = min(first + length - 1, first + (progress.runs - first) // room)
                under_way.append(client.submit(play_stretch, pack, first, last, pure=False, priority=-first))
                first = last + 1
            stretch: Stretch = under_way[0].result()
            under_way.popleft()
            for outcome in stretch.outcomes:
                sweep.add(outcome)
            length = stretch.better_length()
            yield
    finally:
        client.cancel([pack, *under_way])
