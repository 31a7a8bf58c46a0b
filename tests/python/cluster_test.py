"""Sweeps on a real Dask scheduler with two worker processes."""

import json
import shutil
import subprocess
import sys
from pathlib import Path
from typing import Any

import dask_node
from package_support import python_environment, python_with, restart_in
from support import FolderTest, scene

from skywalker import Engine, sweep

restart_in(python_with("distributed"))
distributed = dask_node.import_confined_dask()

WALKER = """use "kit/steps"
param stride = 1
on start spawn("prefab:flag.prefab.json") end
on tick move self by (steps.pick(stride), 0, 0) end
"""
PLAN: dict[str, Any] = {
    "seeds": 40,
    "params": {"Walker.stride": [0.5, 1, 2]},
    "ticks": 40,
    "fail_if": "abs(find('Walker').position.x) > 9",
    "collect": {"at": "find('Walker').position", "flags": "count('flag')"},
}


def files_in(folder: Path) -> dict[Path, bytes]:
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


class Cluster(FolderTest):
    def start_node(self, *arguments: str) -> "subprocess.Popen[str]":
        node = subprocess.Popen(
            [sys.executable, "-B", dask_node.__file__, *arguments],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
            cwd=self.folder,
            env={**python_environment(), "TMPDIR": str(self.folder), "DASK_LOGGING__DISTRIBUTED": "critical"},
        )
        self.addCleanup(node.communicate)
        self.addCleanup(node.kill)
        return node

    def address_of(self, node: "subprocess.Popen[str]") -> str:
        assert node.stdout
        address = node.stdout.readline().strip()
        self.assertRegex(address, r"^tcp://127\.0\.0\.1:")
        return address

    def open_game(self) -> Engine:
        """With a behavior's file, a prefab, and a module in a mount."""
        self.write("source/kit/steps.wander", "fn pick(stride) return random(-stride, stride) end")
        self.write("source/game/game.json", json.dumps({"mounts": {"kit": "../kit"}}))
        self.write("source/game/walker.wander", WALKER)
        walker = {"name": "Walker", "behaviors": [{"name": "Walk", "path": "walker.wander"}]}
        self.write("source/game/main.sky.json", scene(walker, {"name": "Flag", "tags": ["flag"]}))
        engine = Engine(
            self.folder / "source/game", "main.sky.json", allow_mounts=[self.folder / "source/kit"]
        )
        self.addCleanup(engine.close)
        engine.prefab_create("Flag", path="flag.prefab.json")
        return engine

    def test_the_rows_are_the_local_ones_though_a_worker_is_killed(self) -> None:
        scheduler = self.address_of(self.start_node())
        nodes = [self.start_node(scheduler) for _ in range(2)]
        workers = {self.address_of(node): node for node in nodes}
        client = distributed.Client(scheduler, set_as_default=False, timeout=120)
        self.addCleanup(client.close)
        engine = self.open_game()
        local = sweep(engine, output=self.folder / "local/runs.csv", **PLAN)
        self.assertTrue(0 < local.failed < 60, local)
        self.assertEqual({row["flags"] for row in local.rows}, {2})
        killed_at: list[int] = []

        def kill_a_worker(done: int, runs: int) -> None:
            """One that has runs, or their rows, which the sweep has not taken yet."""
            shutil.rmtree(self.folder / "source", ignore_errors=True)
            holding = {
                **client.has_what(),
                **{key: tasks for key, tasks in client.processing().items() if tasks},
            }
            if done >= 5 and not killed_at:
                workers[max(holding, key=lambda address: len(holding[address]))].kill()
                killed_at.append(done)

        output = self.folder / "remote/runs.csv"
        remote = sweep(engine, output=output, client=client, progress=kill_a_worker, **PLAN)
        self.assertLess(killed_at[0], 60)
        self.assertEqual(len(client.nthreads()), 1)
        self.assertEqual(remote.rows, local.rows)
        self.assertEqual(files_in(self.folder / "remote"), files_in(self.folder / "local"))
