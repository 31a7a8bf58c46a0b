#!/usr/bin/env python3
"""Times one sweep on one core and on several, and checks that the rows are the same.

Each is pinned to its cores, so the thread that writes the rows gets none of its own.
"""

import argparse
import os
import subprocess
import sys
import time
from pathlib import Path

SOURCE = Path(__file__).resolve().parents[1]
PLAN = [
    *("--param", "Runner.speed=3..6"),
    *("--ticks", "3600", "--until", "count('coin') == 0"),
    *("--collect", "hp=find('Runner').hp"),
]


def timed(command: list[str], cores: list[int]) -> tuple[float, bytes]:
    os.sched_setaffinity(0, cores)
    start = time.monotonic()
    rows = subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout
    return time.monotonic() - start, rows


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--program", default=SOURCE / "build/bin/skywalker")
    parser.add_argument("--cores", type=int, default=2)
    parser.add_argument("--seeds", type=int, default=1000, help="there are four runs for each")
    parser.add_argument("--rounds", type=int, default=3, help="the best counts")
    options = parser.parse_args()
    cores = sorted(os.sched_getaffinity(0))
    if not 2 <= options.cores <= len(cores):
        parser.error(f"--cores is at least 2, and this process may use {len(cores)}")

    scene = SOURCE / "examples/coin_run/scenes/main.sky.json"
    command = [str(options.program), "sweep", str(scene), "--quiet", "--seeds", str(options.seeds), *PLAN]
    best: dict[int, float] = {}
    outputs = set()
    for count in [1, options.cores] * options.rounds:
        seconds, rows = timed(command, cores[:count])
        best[count] = min(seconds, best.get(count, seconds))
        outputs.add(rows)
    if len(outputs) > 1:
        sys.exit("the rows differ")

    runs = outputs.pop().count(b"\n") - 1
    print("cores  seconds  runs/s  speed-up")
    for count, seconds in best.items():
        print(f"{count:5}  {seconds:7.2f}  {runs / seconds:6.0f}  {best[1] / seconds:8.2f}")


if __name__ == "__main__":
    main()
