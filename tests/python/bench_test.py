"""bench/run, for a few ticks. Only results are compared here, never times."""

import os
import shutil
import sys

from support import BUILD, SOURCE, Finished, FolderTest, run


class Bench(FolderTest):
    def bench(self, *arguments: str) -> Finished:
        command = [sys.executable, "-B", self.folder / "bench/run", "--rounds", "1", *arguments]
        return run(*command, env={**os.environ, "SKY_BUILD_DIR": str(BUILD)})

    def setUp(self) -> None:
        super().setUp()
        shutil.copytree(SOURCE / "bench", self.folder / "bench")

    def test_every_workload_agrees_with_its_lua(self) -> None:
        done = self.bench("core", "varied", "--columns", "vm,luajit", "--ticks", "12")
        self.expect(0, done)
        for script in (SOURCE / "bench/workloads").glob("*/*.wander"):
            self.assertRegex(done.stdout, rf"\| {script.stem} +\| +[\d.]+ \| +[\d.]+ \|")

    def test_a_wrong_result_fails(self) -> None:
        self.write("bench/workloads/core/compute.wander", "var result = 0\non tick result += 1 end")
        done = self.bench("compute", "--columns", "vm,luajit", "--ticks", "1")
        self.expect(1, done)
        self.assertIn("compute: the results differ", done.stderr)

    def test_a_requirement_sets_the_status(self) -> None:
        self.expect(0, self.bench("compute", "--ticks", "1", "--require", "vm/vm:each=1"))
        self.expect(1, self.bench("compute", "--ticks", "1", "--require", "vm/vm:mean=0.9"))

    def test_an_unknown_name_lists_the_known_ones(self) -> None:
        done = self.bench("conter")
        self.expect(2, done)
        self.assertIn("counter", done.stderr)
