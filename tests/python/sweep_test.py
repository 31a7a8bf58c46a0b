"""skywalker sweep, from outside."""

import csv
import io
import json
import os
import pty
import signal
import subprocess
import time
from contextlib import suppress
from pathlib import Path
from typing import Any

from support import SKYWALKER, FolderTest, scene

WALK = """param stride = 1
param label = "plain"
var x = 0
on tick
  x += random_int(-1, 1) * stride
  if label == "trap" and x == 2 then log 1 / (x - 2) end
end
"""
X = "find('Walker').x"
ENDLESS = ["--seeds", "1000000000", "--ticks", "20", "--collect", f"x={X}", "--fail-if", f"{X} == 8"]


class SweepTest(FolderTest):
    def setUp(self) -> None:
        super().setUp()
        self.write("walk.wander", WALK)
        walker = {"name": "Walker", "behaviors": [{"name": "Walk", "path": "walk.wander"}]}
        self.write("main.sky.json", scene(walker, seed=77))

    def sweep(self, *flags: object, status: int = 0) -> "subprocess.CompletedProcess[str]":
        return self.skywalker("sweep", "main.sky.json", *flags, status=status)

    def rows(self, *flags: object, status: int = 0) -> list[dict[str, Any]]:
        return [json.loads(line) for line in self.sweep("--json", *flags, status=status).stdout.splitlines()]

    def files(self) -> dict[str, bytes]:
        paths = (path for path in self.folder.rglob("*") if path.is_file())
        return {str(path.relative_to(self.folder)): path.read_bytes() for path in paths}


class Runs(SweepTest):
    def test_each_seed_goes_through_the_grid_in_order(self) -> None:
        rows = self.rows("--seeds", "5,3", "--param", "Walker.stride=0.1..0.3:0.1", "--param", "#1.label=a,b")
        self.assertEqual(
            [(row["seed"], row["Walker.stride"], row["#1.label"]) for row in rows],
            [(seed, stride, label) for seed in (5, 3) for stride in (0.1, 0.2, 0.3) for label in "ab"],
        )
        self.assertEqual([row["run"] for row in rows], list(range(1, 13)))
        self.assertEqual([row["seed"] for row in self.rows()], [77])

    def test_a_run_is_the_play_that_the_tools_give(self) -> None:
        row = self.rows("--seeds", "8..9", "--param", "Walker.stride=2,3", "--until", f"abs({X}) > 8")[-1]
        calls = [
            ("scene_update", {"seed": 9}),
            ("entity_update", {"entity": "Walker", "vars": {"stride": 3}}),
            ("sim_control", {"action": "step", "ticks": 600, "until": f"abs({X}) > 8"}),
        ]
        requests = (
            {"id": 1, "method": "tools/call", "params": {"name": n, "arguments": a}} for n, a in calls
        )
        lines = "".join(json.dumps(request) + "\n" for request in requests)
        answers = self.skywalker("mcp", "--structured", "--scene", "main.sky.json", input=lines).stdout
        played = json.loads(answers.splitlines()[-1])["result"]["structuredContent"]
        self.assertEqual((row["reached"], row["ticks"], row["hash"]), (True, played["frame"], played["hash"]))

    def test_the_bytes_do_not_depend_on_the_workers(self) -> None:
        flags = ["--seeds", 700, "--ticks", 50, "--until", f"abs({X}) > 3", "--collect", X]
        outputs = [self.sweep(*flags, "--workers", workers) for workers in (1, 2, 7)]
        self.assertEqual(len({(done.stdout, done.stderr) for done in outputs}), 1)
        self.assertEqual(outputs[0].stdout.count("\n"), 701)

    def test_each_way_to_fail_is_named(self) -> None:
        for status, problem, *flags in [
            ("failed", "fail-if frame == 4", "--fail-if", "frame == 4", "--until", "frame == 4"),
            ("failed", "expect frame > 4", "--ticks", "4", "--expect", "true", "--expect", "frame > 4"),
            ("error", "until 1 / (frame - 4) > 5: ", "--until", "1 / (frame - 4) > 5"),
            ("error", "collect find('Ghost').x: ", "--ticks", "4", "--collect", "find('Ghost').x"),
        ]:
            [row] = self.rows(*flags, status=1)
            self.assertEqual((row["status"], row["ticks"]), (status, 4), problem)
            self.assertIn(problem, row["problem"])

    def test_each_failed_run_has_a_replay_and_the_project_is_left_alone(self) -> None:
        before = self.files()
        flags = ["--seeds", 6, "--param", "Walker.label=safe,trap", "--ticks", 30]
        summary = self.sweep(*flags, "-o", "out/runs.jsonl", status=1).stdout
        rows = [json.loads(line) for line in (self.folder / "out/runs.jsonl").read_text().splitlines()]
        failed = [row for row in rows if row["status"] != "passed"]
        replays = [f"out/runs.replays/run-{row['run']}.replay" for row in failed]
        self.assertEqual(
            set(self.files()) - set(before), {"out/runs.jsonl", "out/runs.jsonl.sweep", *replays}
        )
        self.assertLessEqual(before.items(), self.files().items())
        self.assertIn(replays[0], summary)
        for row, replay in zip(failed, replays):
            self.assertRegex(row["problem"], r"^Walker/Walk: walk.wander:6:\d+: .*\[division_by_zero\]$")
            played = json.loads(self.skywalker("replay", replay, "--json").stdout)
            self.assertEqual((played["ticks"], played["matches"]), (row["ticks"], True))

    def test_the_summary_agrees_with_the_rows(self) -> None:
        flags = ["--seeds", 30, "--param", "Walker.stride=1,2", "--ticks", 9, "--collect", f"x={X}"]
        done = self.sweep(*flags, "--collect", f"far={X} > 2", "--expect", f"{X} > -3", "--json", status=1)
        rows, summary = [json.loads(line) for line in done.stdout.splitlines()], json.loads(done.stderr)
        for part, tallied in [(rows, summary), *zip((rows[::2], rows[1::2]), summary["groups"], strict=True)]:
            xs, x = [row["x"] for row in part], tallied["columns"]["x"]
            self.assertEqual((x["min"], x["max"], x["count"]), (min(xs), max(xs), len(xs)))
            self.assertAlmostEqual(x["mean"], sum(xs) / len(xs))
            self.assertEqual(tallied["columns"]["far"]["true"], sum(value > 2 for value in xs))
            self.assertEqual(tallied["failed"], sum(value <= -3 for value in xs))

    def test_text_stays_text_in_a_spreadsheet(self) -> None:
        texts = ["=1+1", "-x", "@a", "007", "1e5", "Mar 3", "TRUE", 'say "hi",\nbye', "plain 7"]
        values = ",".join(map(json.dumps, texts))
        done = self.sweep("--param", f"Walker.label={values}", "--ticks", 1, "--collect=-1 * 2")
        rows = list(csv.DictReader(io.StringIO(done.stdout)))
        self.assertEqual(
            [row["Walker.label"] for row in rows], [f"'{text}" for text in texts[:-2]] + texts[-2:]
        )
        self.assertEqual(rows[0]["'-1 * 2"], "-2")

    def test_a_fault_in_the_plan_is_found_before_anything_is_written(self) -> None:
        before = self.files()
        for expected, *flags in [
            ('did you mean "Walker"', "--param", "Walkr.stride=1"),
            ('did you mean "stride"', "--param", "Walker.strid=1"),
            ("its params are stride, label", "--param", "Walker.velocity=1"),
            ("ENTITY.NAME=VALUES", "--param", "stride=1"),
            ('"1-5" is not', "--param", "Walker.stride=1-5"),
            ("the same as Walker.x", "--param", "Walker.x=1", "--param", "#1.x=2"),
            ("whole number from 0", "--seeds", "-3..3"),
            ("nothing to run", "--seeds", "0"),
            ("ticks 0: ", "--ticks", "0"),
            ('did you mean "frame"', "--until", "frme > 3"),
            ("collect random(): ", "--collect", "random()"),
            ('called "ticks"', "--collect", "ticks=frame"),
            ("either resumed or overwritten", "--resume", "--overwrite"),
            (".csv or .jsonl", "-o", "main.sky.json", "--overwrite"),
        ]:
            self.assertIn(expected, self.sweep("-o", "runs.csv", *flags, status=2).stderr)
        self.assertEqual(self.files(), before)
        self.write("walk.wander", "on tick log sped end")
        self.assertIn("does not compile: walk.wander:1:13", self.sweep(status=1).stderr)


class Stopping(SweepTest):
    def start(self, name: str, **options: Any) -> "subprocess.Popen[str]":
        """An endless sweep, which has written some rows."""
        command = [str(SKYWALKER), "sweep", "main.sky.json", *ENDLESS, "-o", name, "--resume"]
        size = self.size_of(self.folder / name)
        options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **options}
        process = subprocess.Popen(command, cwd=self.folder, text=True, **options)
        self.addCleanup(process.communicate)
        self.addCleanup(process.kill)
        while self.size_of(self.folder / name) < size + 2000:
            self.assertIsNone(process.poll())
            time.sleep(0.01)
        return process

    @staticmethod
    def size_of(path: Path) -> int:
        return path.stat().st_size if path.exists() else 0

    def check_resumes(self) -> None:
        runs = self.files()["cut.csv"].count(b"\n") + 2000
        flags = [*ENDLESS, "--seeds", runs]
        resumed = self.sweep(*flags, "-o", "cut.csv", "--resume", status=1).stdout
        whole = self.sweep(*flags, "-o", "whole.csv", status=1).stdout
        self.assertEqual(resumed, whole.replace("whole.", "cut."))
        files = self.files()
        self.assertEqual(
            {name[3:]: data for name, data in files.items() if name.startswith("cut.")},
            {name[5:]: data for name, data in files.items() if name.startswith("whole.")},
        )

    def test_a_sweep_that_is_killed_twice_resumes(self) -> None:
        for _ in range(2):
            process = self.start("cut.csv")
            process.kill()
            process.wait()
        self.check_resumes()

    def test_an_interrupt_ends_with_a_summary(self) -> None:
        process = self.start("cut.csv")
        self.assertIn("another sweep", self.sweep("-o", "cut.csv", "--overwrite", status=1).stderr)
        process.send_signal(signal.SIGINT)
        out, errors = process.communicate()
        self.assertEqual(process.returncode, -signal.SIGINT)
        rows = self.files()["cut.csv"].count(b"\n") - 1
        self.assertIn(f"{rows} of 1000000000 runs", out)
        self.assertEqual(errors, "error: interrupted; the same command with --resume goes on\n")
        self.check_resumes()

    def test_a_terminal_gets_a_progress_bar_that_is_erased(self) -> None:
        screen, terminal = pty.openpty()
        self.addCleanup(os.close, screen)
        process = self.start("cut.csv", stderr=terminal, env={**os.environ, "TERM": "xterm"})
        os.close(terminal)
        shown = b""
        while b"left" not in shown:
            shown += os.read(screen, 4096)
        process.terminate()
        with suppress(OSError):
            while more := os.read(screen, 4096):
                shown += more
        self.assertRegex(shown.decode(), r"\r\[ +\] \d+/1000000000, \d+ failed, .* left\x1b\[K\r\x1b\[Kerror")

    def test_other_results_are_refused_and_kept(self) -> None:
        flags = ["-o", "runs.csv", "--seeds", 4, "--param", "Walker.stride=1", "--expect", "false"]
        self.sweep(*flags, status=1)
        before = self.files()
        rows = before["runs.csv"]

        def refused(cause: str, *more: object) -> None:
            damaged = self.files()
            self.assertIn(cause, self.sweep(*flags, *more, status=1).stderr)
            self.assertEqual(self.files(), damaged)
            for name, data in before.items():
                self.write(name, data)

        refused("--resume goes on")
        refused("the number of ticks has changed", "--resume", "--ticks", 9)
        refused("an expression has changed", "--resume", "--until", "true")
        refused("line 2 has another seed or param", "--resume", "--seeds", "2..9")
        refused("line 4 lies past", "--resume", "--seeds", 2)
        refused("line 1 is not this sweep's header", "--resume", "--param", "Walker.x=1")
        for name, data, cause in [
            ("walk.wander", b"param stride = 2", "walk.wander has changed"),
            ("main.sky.json", before["main.sky.json"].replace(b"Test", b"Best"), "the scene has changed"),
            ("runs.csv.sweep", b"", "nothing says which sweep"),
            ("runs.csv", rows.replace(b"\n", b"\r\n"), "another program"),
            ("runs.csv", rows.replace(b'"failed"', b'failed"', 1), "line 2 is not a row"),
            ("runs.csv", rows.replace(b"failed", b"Passed", 1), "was edited"),
            ("runs.csv", rows + b"my notes", "line 6 is not a row"),
        ]:
            self.write(name, data)
            refused(cause, "--resume")
        (self.folder / "runs.csv").unlink()
        refused("replays of an earlier sweep")

        self.write("runs.replays/notes.txt", "mine")
        self.sweep("-o", "runs.csv", "--overwrite")
        self.assertEqual(os.listdir(self.folder / "runs.replays"), ["notes.txt"])
        self.assertEqual(self.files()["runs.csv"].count(b"\n"), 2)
