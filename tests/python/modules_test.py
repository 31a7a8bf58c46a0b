"""Native modules, built by the machine's own compilers."""

import json
import shutil
import subprocess
from typing import Any

from support import SKYWALKER, SOURCE, FolderTest, scene, scripted

MODULES = SOURCE / "tests/modules"
HEADER = "#include <skywalker/module.h>\n"


def tiny(row: str, answer: int = 1, members: str = "") -> str:
    return f"""{HEADER}
static SkyValue run(const SkyModuleApi *sky, SkyCall *call) {{ return sky_make_number({answer}); }}
static const SkyBuiltin builtins[] = {{{row}, {{0}}}};
static const SkyModule module = {{SKY_MODULE_VERSION, builtins, {members}}};
const SkyModule *sky_module(void) {{ return &module; }}
"""


ANSWER = '{"answer", run, .result = SKY_KIND_NUMBER, .doc = "A number.", .reads_only = true}'


class ModuleTest(FolderTest):
    def setUp(self) -> None:
        super().setUp()
        self.home = self.use_own_home()
        self.write("game.json", "{}")

    def start(self, *flags: str) -> None:
        self.engine = self.enterContext(
            subprocess.Popen(
                [SKYWALKER, "mcp", "--structured", *flags],
                cwd=self.folder,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                text=True,
            )
        )
        self.addCleanup(self.finish, self.engine)

    def finish(self, engine: "subprocess.Popen[str]") -> None:
        engine.communicate(timeout=60)
        self.assertEqual(engine.returncode, 0)

    def call(self, tool: str, fails: str | None = None, /, **arguments: object) -> Any:
        assert self.engine.stdin and self.engine.stdout
        request = {"id": 1, "method": "tools/call", "params": {"name": tool, "arguments": arguments}}
        print(json.dumps(request), file=self.engine.stdin, flush=True)
        result = json.loads(self.engine.stdout.readline())["result"]
        self.text = result["content"][0]["text"]
        self.assertEqual(
            result["structuredContent"]["error"] if result["isError"] else None, fails, self.text
        )
        return result["structuredContent"]

    def step(self, ticks: int = 1) -> Any:
        return self.call("sim_control", action="step", ticks=ticks)

    def value(self, expression: str) -> Any:
        return self.call("wander_eval", expression=expression)["value"]

    def copy_module(self, name: str) -> None:
        self.write(f"native/{name}", (MODULES / name).read_text())


class Permission(ModuleTest):
    def test_nothing_is_built_until_the_user_allows_it(self) -> None:
        self.write("native/a.c", tiny(ANSWER))
        self.write("main.sky.json", scene(scripted("A", "on start log answer() end")))
        self.assertIn("allow-native", self.skywalker("run", "main.sky.json", status=1).stderr)
        self.write("a.wander", "on start log answer() end")
        self.assertIn("allow-native", self.skywalker("check", "a.wander", status=1).stdout)
        self.assertIn("allow-native", self.skywalker("test", "a.wander", status=1).stdout)
        self.start()
        self.call("native_build", "native_not_allowed")
        self.assertIn("allow-native", str(self.step()["warnings"]))
        self.call("sim_control", action="stop")
        self.assertEqual(list(self.home.rglob("modules")), [])

        self.skywalker("allow-native", ".")
        self.assertTrue(self.call("native_list")["allowed"])
        self.assertEqual(self.value("answer()"), 1)
        self.skywalker("run", "main.sky.json")

        copy = shutil.copytree(self.folder, self.home / "copy")
        self.skywalker("run", "main.sky.json", cwd=copy, status=1)

        self.skywalker("allow-native", ".", "--revoke")
        self.assertFalse(self.call("wander_check", path="a.wander")["ok"])
        self.skywalker("run", "main.sky.json", "--allow-native")
        self.skywalker("run", "main.sky.json", status=1)

    def test_a_record_inside_the_project_counts_for_nothing(self) -> None:
        self.write("native/a.c", tiny(ANSWER))
        self.skywalker("allow-native", ".")
        shutil.move(self.home / "config", self.folder / "config")
        (self.home / "config").symlink_to(self.folder / "config")
        self.start()
        self.call("native_build", "native_not_allowed")
        self.assertIn("invalid_path", self.skywalker("allow-native", ".", status=1).stderr)


class Building(ModuleTest):
    def setUp(self) -> None:
        super().setUp()
        self.start("--allow-native")

    def test_the_template_works_in_both_languages(self) -> None:
        self.call("native_build", "no_native_sources")
        self.call("native_template", "invalid_arguments", name="../up")
        for language in ("c", "cpp"):
            files = self.call("native_template", language=language)["files"]
            self.assertEqual(files, [f"native/gameplay.{language}", "native/module.json"])
            self.call("native_template", "exists", language=language)
            built = self.call("native_build")
            self.assertEqual((built["up_to_date"], built["diagnostics"]), (False, []))
            self.assertTrue(built["library"].startswith(str(self.home)))
            self.assertEqual(len(list((self.folder / "native").iterdir())), 2)
            module = self.call("native_list")["loaded"]
            self.assertEqual((module["name"], module["systems"]), ("gameplay", ["spin"]))
            self.assertEqual(
                module["builtins"][1]["signature"], "hurt(victim: entity, amount?: number) -> number"
            )
            self.step(60)
            self.assertAlmostEqual(self.value("degrees_turned()"), 90, places=3)
            self.call("sim_control", action="stop")
            shutil.rmtree(self.folder / "native")

    def test_only_a_change_builds_again(self) -> None:
        self.write(
            "native/a.c", '#include "parts/n.h"\n' + tiny(ANSWER).replace("number(1)", "number(N + M)")
        )
        self.write("native/parts/n.h", "#define N 1\n")
        self.write("native/module.json", '{"flags": ["-DM=10"]}')
        self.assertNotIn("module", self.call("native_build", load=False))
        self.assertTrue(self.call("native_build")["up_to_date"])
        self.assertFalse(self.call("native_build", force=True)["up_to_date"])
        self.step()
        self.write("native/parts/n.h", "#define N 2\n")
        self.assertIn("next one", str(self.call("native_build")["warnings"]))
        self.assertEqual(self.value("answer()"), 11)
        self.call("sim_control", action="stop")
        self.step()
        self.assertEqual(self.value("answer()"), 12)

    def test_diagnostics_have_their_places(self) -> None:
        self.write("native/a b.c", "int f(void)\n{\n    int idle;\n    return 0;\n}\n")
        self.write("native/b.c", "\nint g(void) { return missing; }\n")
        report = self.call("native_build", "compile_error")
        found = [(d["file"], d["line"], d["column"], d["severity"]) for d in report["diagnostics"]]
        self.assertEqual(found[:2], [("native/a b.c", 3, 9, "warning"), ("native/b.c", 2, 22, "error")])
        self.call("sim_control", "compile_error", action="step")
        self.assertIn("native/b.c:2:22", self.text)
        self.assertIn("native/b.c:2:22", self.call("native_list")["error"])

        self.write("native/b.c", "int missing(void);\nint g(void) { return missing() + 1; }\n")
        self.call("native_build", "compile_error")
        self.assertIn("undefined reference", self.text)
        self.write("native/b.c", tiny(ANSWER))
        self.step()
        self.assertEqual(self.call("native_build")["diagnostics"][0]["severity"], "warning")

    def test_a_faulty_module_is_refused(self) -> None:
        for source, complaint in [
            ("int x;", "no file defines sky_module()"),
            (tiny(ANSWER).replace("SKY_MODULE_VERSION", "99"), "version"),
            (tiny(ANSWER.replace("answer", "sin")), "has that name already"),
            (tiny(ANSWER.replace("answer", "an answer")), "letters, digits"),
            (tiny(f"{ANSWER}, {ANSWER}"), "declared twice"),
            (tiny('{"f", run, {{"x"}}, SKY_KIND_NUMBER, "Doc."}'), "the parameter 'x'"),
            (tiny('{"f", run, .result = SKY_KIND_NUMBER}'), "needs a doc"),
            ("#include <stdlib.h>\n" + tiny(ANSWER, members=".destroy = free"), "go together"),
        ]:
            self.write("native/a.c", source)
            self.call("native_build", "load_failed")
            self.assertIn(complaint, self.text)
        self.call("sim_control", "load_failed", action="play")
        self.write("native/module.json", '{\n"flags": "-O3"}')
        self.call("native_build", "invalid_value")
        self.assertIn("module.json:2", self.text)

    def test_a_missing_compiler_is_named(self) -> None:
        self.write("native/a.c", tiny(ANSWER))
        self.set_variables(CC=str(self.home / "no-cc"))
        self.start("--allow-native")
        self.call("native_build", "no_compiler")


class Playing(ModuleTest):
    def test_the_table_of_functions(self) -> None:
        self.copy_module("mirror.c")
        script = self.write("mirror.wander", (MODULES / "mirror.wander").read_text())
        self.skywalker("test", script, "--allow-native")

        self.start("--allow-native")
        self.call("wander_reference", topic="native")
        self.assertIn("Reads a member.", self.text)
        for source in ("on tick peek(self, 1) end", 'on frame poke(self, "x", 1) end'):
            self.assertFalse(self.call("wander_check", source=source)["ok"])
        self.call("wander_eval", "eval_error", expression='poke(find("Cube"), "x", 1)')
        for statement, code in [
            ("misbehave(0)", "native_error"),
            ("misbehave(1)", "type_mismatch"),
            ("misbehave(2)", "invalid_value"),
            ("misbehave(3)", "invalid_encoding"),
            ("misbehave(4)", "index_out_of_range"),
            ("misbehave(5)", "destroyed_entity"),
            ("misbehave(6)", "readonly"),
            ("misbehave(7)", "readonly"),
            ('peek(self, "light.brightness")', "unknown_field"),
            ('peek(self, "position.x")', "unknown_property"),
            ('poke(self, "position", "here")', "type_mismatch"),
            ('relay("sine", [1])', "not_found"),
            ('relay("sin", [])', "wrong_arity"),
        ]:
            self.call("behavior_set", entity="Cube", name="B", source=f"on start\nlog {statement}\nend")
            self.assertEqual(
                [(m["code"], m["line"]) for m in self.step()["messages"]], [(code, 2)], statement
            )
            self.call("sim_control", action="stop")

    def test_a_system_logs_and_fails_under_its_name(self) -> None:
        self.copy_module("mirror.c")
        self.start("--allow-native")
        self.call("entity_create", name="Alarm")
        found = [(m["kind"], m["script"], m["text"]) for m in self.step()["messages"]]
        self.assertEqual(
            found, [("log", "watch", "ring"), ("runtime_error", "watch", "the system watch: alarm")]
        )

    def test_each_play_has_its_own_state(self) -> None:
        self.copy_module("ledger.cpp")
        source = "on tick\n  repeat 2000 times self.x = 0 end\n  note(random())\nend"
        self.write("main.sky.json", scene(scripted("A", source)))
        self.start("--allow-native", "--scene", "main.sky.json")
        self.check_rewinds("notes()")

        self.call("sim_control", action="time_scale", scale=0.5)
        before = self.value("seconds_ticked()")
        self.step(60)
        self.call("sim_control", action="pause_game")
        self.step(60)
        self.assertAlmostEqual(self.value("seconds_ticked()") - before, 0.5, places=5)

        self.call("sim_replay", action="save", path="play.replay")
        self.skywalker("replay", "play.replay", "--allow-native")
        sweep = [
            "sweep",
            "main.sky.json",
            "--allow-native",
            "--seeds",
            "1..8",
            "--ticks",
            "50",
            "-o",
            "r.jsonl",
        ]
        self.skywalker(*sweep, "--workers", "4", "--expect", "notes() == 50")
        self.write("native/module.json", '{"flags": ["-DUNSAVED"]}')
        self.assertIn(
            "the native module has changed",
            self.skywalker(*sweep, "--expect", "notes() == 50", "--resume", status=1).stderr,
        )

        self.call("sim_control", action="stop")
        self.step(5)
        self.assertEqual(self.call("native_list")["loaded"]["state"], "unsaved")
        self.call("sim_control", "unsupported", action="rewind", frame=2)
        self.call("sim_replay", action="save", path="unsaved.replay")

    def test_plain_state_rewinds_and_is_hashed(self) -> None:
        self.start("--allow-native")
        self.call("native_template", language="c")
        self.call(
            "behavior_set", entity="Cube", name="B", source="on tick repeat 2000 times self.x = 0 end end"
        )
        self.check_rewinds("degrees_turned()")
        before = self.call("sim_control", action="status")
        self.call("sim_control", action="stop")
        file = self.folder / "native/gameplay.c"
        file.write_text(file.read_text().replace("90", "45"))
        self.assertNotEqual(self.step(before["frame"])["hash"], before["hash"])

    def check_rewinds(self, expression: str) -> None:
        """The scripts work hard enough for keyframes to be taken."""
        seen = [(self.step(n)["hash"], self.value(expression)) for n in (10, 290, 100)]
        for frame, expected in [(300, seen[1]), (10, seen[0])]:
            state = self.call("sim_control", action="rewind", frame=frame)
            self.assertEqual((state["hash"], self.value(expression)), expected)
        self.assertEqual((self.step(390)["hash"], self.value(expression)), seen[2])
