"""What a whole process costs, beside Godot's server: its peak memory, and its time from start to exit."""

import tempfile
import time
from pathlib import Path

from runners import GODOT, SKYWALKER, SOURCE, godot_command, output_of, suite

QUIT_AT_ONCE = "extends SceneTree\nfunc _initialize(): quit()\n"


def peak_mebibytes(command: list[str], scratch: Path) -> float:
    """By GNU time, because the peak of a direct child would start at that of this process."""
    output_of(["time", "--format=%M", "--output=peak", *command], scratch)
    return int((scratch / "peak").read_text()) / 1024


def milliseconds(command: list[str], scratch: Path) -> float:
    start = time.perf_counter()
    output_of(command, scratch)
    return (time.perf_counter() - start) * 1000


def play(scene: Path, ticks: int) -> list[str]:
    return [str(SKYWALKER), "run", str(scene), "--ticks", str(ticks)]


def measure(rounds: int) -> dict[str, tuple[float, float]]:
    """Our figure and Godot's, by what was measured."""
    counter = next(work for work in suite("core") if work.name == "counter")
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        (scratch / "quit.gd").write_text(QUIT_AT_ONCE)
        hello_sky = play(SOURCE / "examples/hello_sky/scenes/main.sky.json", 600)
        times = [
            (milliseconds(hello_sky, scratch), milliseconds([GODOT, "-s", "quit.gd"], scratch))
            for _ in range(rounds * 3)
        ]
        return {
            f"Peak MiB, {counter.entities:,} counters for {counter.ticks} ticks": (
                peak_mebibytes(play(counter.write_scene(scratch), counter.ticks), scratch),
                peak_mebibytes(godot_command(counter.folder / "peer.gd") + counter.arguments(), scratch),
            ),
            "ms for 600 ticks of hello_sky; for Godot to start and quit": (
                min(ours for ours, _ in times),
                min(theirs for _, theirs in times),
            ),
        }
