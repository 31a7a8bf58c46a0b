"""The Python package in python/, in one process."""

import copy
import inspect
import json
import os
import pickle
import shutil
import sys
import typing
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from package_support import python_environment, restart_in
from support import BUILD, SOURCE, Finished, FolderTest, run, scene, scripted

import skywalker
from skywalker import Engine, SkywalkerError, SkywalkerWarning, sweep

restart_in()

DICE = "param sides = 6\nparam label = 'a'\nvar roll = 0\non tick roll = random_int(1, sides) end"


class Engines(FolderTest):
    def setUp(self) -> None:
        super().setUp()
        self.engine = Engine(self.folder)
        self.addCleanup(self.engine.close)

    def test_tools_are_methods_and_results_are_dicts(self) -> None:
        made = self.engine.entity_create(name="Bäll ☃", position=(1, 2.5, 3), tags=["toy"])
        found = self.engine.entity_get(made["id"])
        self.assertEqual((found["name"], found["tags"]), ("Bäll ☃", ["toy"]))
        self.assertEqual(found["components"]["transform"]["position"], [1, 2.5, 3])
        self.assertIn("Bäll ☃", repr(made))
        self.assertIn("python", self.engine.history("list").text)

    def test_a_refusal_is_an_exception_with_code_and_hint(self) -> None:
        self.engine.entity_create(name="Hero")
        with self.assertRaises(SkywalkerError) as caught:
            self.engine.entity_get("Hreo")
        for error in (caught.exception, pickle.loads(pickle.dumps(caught.exception))):
            self.assertEqual((error.code, error.hint), ("not_found", 'did you mean "Hero"?'))
            self.assertIn("[not_found]\n  hint: did you mean", str(error))
        with self.assertRaises(SkywalkerError) as caught:
            self.engine.behavior_set("Hero", name="Bad", source="on tick log sped end")
        self.assertEqual(caught.exception.details["diagnostics"][0]["code"], "unknown_name")

    def test_a_capture_shows_in_a_notebook(self) -> None:
        self.engine.scene_new()
        picture = self.engine.viewport_capture(width=48, height=32)
        picture.save(self.folder / "shot.png")
        png = (self.folder / "shot.png").read_bytes()
        self.assertEqual((png[:4], png[16:24]), (b"\x89PNG", bytes([0, 0, 0, 48, 0, 0, 0, 32])))
        self.assertEqual(picture._repr_png_(), png)
        self.assertIsNone(self.engine.scene_overview()._repr_png_())
        self.assertRaises(ValueError, self.engine.scene_overview().save, self.folder / "none.png")

    def test_misuse_is_an_exception_and_never_a_crash(self) -> None:
        self.assertRaises(FileNotFoundError, Engine, self.folder / "nowhere")
        self.assertRaises(NotADirectoryError, Engine, self.write("file", ""))
        self.assertRaises(SkywalkerError, Engine, self.folder, "absent.sky.json")
        self.assertRaises(ValueError, self.engine.entity_create, name="A", position=[float("nan"), 0, 0])
        self.assertRaises(TypeError, self.engine.call, "entity_create", name=object())
        self.assertRaises(ValueError, self.engine.call, "logs\0 and more")
        self.assertRaises(TypeError, copy.copy, self.engine)
        with ThreadPoolExecutor() as threads:
            self.assertRaises(RuntimeError, threads.submit(self.engine.scene_overview).result)
        self.engine.close()
        self.assertRaises(ValueError, self.engine.scene_overview)

    def test_the_warnings_of_a_scene_are_passed_on(self) -> None:
        self.write("odd.sky.json", scene({"name": "A", "colour": 1}))
        with self.assertWarnsRegex(SkywalkerWarning, "colour"):
            Engine(self.folder, "odd.sky.json").close()

    def test_the_methods_are_those_of_the_registry(self) -> None:
        kept = (SOURCE / "python/skywalker/_tools.py").read_text(encoding="utf-8")
        self.assertTrue(
            kept == self.skywalker("reference", "python").stdout, "_tools.py is stale: run make docs"
        )
        for tool in json.loads(self.skywalker("tools", "--json").stdout)["tools"]:
            method = getattr(Engine, tool["name"])
            names = {name.removesuffix("_") for name in typing.get_type_hints(method)} - {"return"}
            self.assertEqual(names, set(tool["inputSchema"]["properties"]), tool["name"])
            self.assertIn(
                " ".join(tool["description"].split()), " ".join(str(inspect.getdoc(method)).split())
            )

    def test_the_package_has_the_version_of_the_library(self) -> None:
        self.assertIn(f'version = "{skywalker.version()}"', (SOURCE / "python/pyproject.toml").read_text())


class FindingTheLibrary(FolderTest):
    def load(self, status: int, **variables: str) -> Finished:
        shutil.copytree(SOURCE / "python/skywalker", self.folder / "skywalker", dirs_exist_ok=True)
        environment = {**python_environment(), "PYTHONPATH": "", "SKYWALKER_LIBRARY": "", **variables}
        program = "import skywalker; skywalker.version(); print(open('/proc/self/maps').read())"
        return self.expect(status, run(sys.executable, "-c", program, cwd=self.folder, env=environment))

    def test_it_is_found_beside_the_program(self) -> None:
        self.assertIn(f"{BUILD}/lib/libskywalker.so", self.load(0, PATH=str(BUILD / "bin")).stdout)

    def test_a_missing_or_foreign_one_is_explained(self) -> None:
        self.assertIn("set SKYWALKER_LIBRARY", self.load(1, SKYWALKER_LIBRARY="/absent.so").stderr)
        self.assertIn("has no sky_version", self.load(1, SKYWALKER_LIBRARY="libc.so.6").stderr)


class Sweeps(FolderTest):
    def setUp(self) -> None:
        super().setUp()
        self.write("game/dice.wander", DICE)
        dice = {"name": "Die", "behaviors": [{"name": "Roll", "path": "dice.wander"}]}
        self.scene = self.write("game/scenes/main.sky.json", scene(dice))
        self.plan: dict[str, Any] = {
            "params": {"Die.sides": range(2, 7, 2), "Die.label": ["1..3", 'x,"y"']},
            "ticks": 3,
            "fail_if": "find('Die').roll == 6",
            "collect": {"roll": "find('Die').roll"},
        }

    def test_rows_and_files_are_those_of_the_command_line(self) -> None:
        found = sweep(self.scene, seeds=9, output=self.folder / "py.csv", **self.plan)
        flags = ["--seeds=9", "--param=Die.sides=2,4,6", r'--param=Die.label="1..3","x,\"y\""', "--ticks=3"]
        flags += ["--fail-if=find('Die').roll == 6", "--collect=roll=find('Die').roll"]
        printed = self.skywalker("sweep", self.scene, *flags, "--json", status=1).stdout
        self.assertEqual(found.rows, [json.loads(line) for line in printed.splitlines()])
        self.assertEqual(found.columns, list(found.rows[0]))
        self.assertEqual(found.failed, len(os.listdir(self.folder / "py.replays")))
        self.assertIn("54 runs", repr(found))

        whole = (self.folder / "py.csv").read_bytes()
        self.write("py.csv", whole[:1000])
        self.skywalker("sweep", self.scene, *flags, "-o", "py.csv", "--resume", status=1)
        self.assertEqual((self.folder / "py.csv").read_bytes(), whole)
        self.assertEqual(
            sweep(self.scene, seeds=9, output=self.folder / "py.csv", resume=True, **self.plan), found
        )

    def test_seeds_are_a_count_or_the_seeds(self) -> None:
        forms: list[tuple[Any, list[int]]] = [
            (2, [1, 2]),
            ([7], [7]),
            (range(9, 0, -4), [9, 5, 1]),
            (range(3, 4), [3]),
            ("4..5,0", [4, 5, 0]),
            (iter([2**64 - 1]), [2**64 - 1]),
        ]
        for seeds, expected in forms:
            self.assertEqual([row["seed"] for row in sweep(self.scene, seeds=seeds, ticks=1).rows], expected)
        self.assertRaises(ValueError, sweep, self.scene, seeds=[])
        self.assertRaises(TypeError, sweep, self.scene, params={"Die.sides": 4})
        self.assertRaisesRegex(SkywalkerError, '"sides"', sweep, self.scene, params={"Die.side": [4]})

    def test_an_engine_is_swept_as_it_is_and_stays_so(self) -> None:
        self.write("new.sky.json", scene(scripted("Die", DICE)))
        with Engine(self.folder, "new.sky.json") as engine:
            engine.entity_update("Die", vars={"sides": 1})
            before = engine.entity_get("Die")
            found = sweep(engine, seeds=5, params={"Die.label": ["b"]}, ticks=1, collect="find('Die').roll")
            self.assertEqual([row["find('Die').roll"] for row in found.rows], [1] * 5)
            self.assertEqual(engine.entity_get("Die"), before)

    def test_an_interrupt_leaves_results_that_resume(self) -> None:
        def interrupt(done: int, runs: int) -> None:
            self.assertEqual(runs, 10**9)
            if done > 0:
                raise KeyboardInterrupt

        output = self.folder / "long.jsonl"
        with self.assertRaises(KeyboardInterrupt):
            sweep(self.scene, seeds=10**9, ticks=1, output=output, progress=interrupt, keep_rows=False)
        seeds = output.read_text().count("\n") + 3
        resumed = sweep(self.scene, seeds=seeds, ticks=1, output=output, resume=True)
        self.assertEqual(resumed.rows, sweep(self.scene, seeds=seeds, ticks=1).rows)
