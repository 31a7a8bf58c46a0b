"""The command line, as a person or a shell script meets it."""

import json
import re
import struct
import subprocess
from pathlib import Path

from support import SKYWALKER, FolderTest, scene, scripted

MAIN = "scenes/main.sky.json"
CUBE = {"name": "Cube", "components": {"mesh": {}}}
SMALL = ("--width", 64, "--height=48")


def png_size(path: Path) -> tuple[int, ...]:
    return struct.unpack(">II", path.read_bytes()[16:24])


class Mounts(FolderTest):
    def test_a_mount_outside_the_project_needs_the_flag(self) -> None:
        self.write("game/game.json", json.dumps({"mounts": {"kit": "../kit"}}))
        self.write("kit/notes.txt", "from outside")
        read = ("call", "file_read", '{"path": "kit/notes.txt"}', "--project", "game")
        self.assertIn("--allow-mount", self.skywalker(*read, status=1).stdout)
        self.assertIn("absent", self.skywalker(*read, "--allow-mount", "absent", status=1).stderr)
        self.assertIn("from outside", self.skywalker(*read, "--allow-mount=game", "--allow-mount=kit").stdout)


class Usage(FolderTest):
    def test_every_command_has_tidy_help(self) -> None:
        overview = self.skywalker("--help").stdout
        self.assertEqual(self.skywalker("help").stdout, overview)
        commands = re.findall(r"^  (\w+) ", overview, re.MULTILINE)
        self.assertLessEqual({"render", "run", "check", "call", "tools", "mcp", "serve"}, set(commands))
        for command in commands:
            text = self.skywalker(command, "--no-such-flag", "--help").stdout
            self.assertRegex(text, f"^usage: skywalker {command}")
            self.assertEqual(self.skywalker("help", command).stdout, text)
            self.assertEqual([line for line in text.splitlines() if len(line) > 100], [])

    def test_version(self) -> None:
        for word in ("version", "--version"):
            self.assertRegex(self.skywalker(word).stdout, r"^skywalker \d+\.\d+\.\d+\n$")

    def test_misuse_exits_2_and_says_what_to_do(self) -> None:
        for said, *arguments in [
            ("usage: skywalker COMMAND",),
            ('did you mean "render"?', "rendr"),
            ('no command "foo"\n\n', "foo"),
            ("a command comes first", "--project", ".", "tools"),
            ('did you mean "--ticks"?', "run", MAIN, "--tiks=5"),
            ('did you mean "--ticks"?', "run", MAIN, "-ticks", "5"),
            ("SCENE is missing", "run"),
            ('"b" is one operand too many', "run", "a", "b"),
            ("--ticks needs a value", "run", MAIN, "--ticks"),
            ("--output needs a value", "run", MAIN, "-o", "--annotate"),
            ('from 0 to 2147483647, not "-1"', "run", MAIN, "--ticks", "-1"),
            ('not "1.5"', "run", MAIN, "--ticks", "1.5"),
            ('not "99999999999999999999"', "run", MAIN, "--ticks", "9" * 20),
            ('from 1 to 16384, not "0"', "render", MAIN, "-o", "a.png", "--width", "0"),
            ("--annotate takes no value", "run", MAIN, "--annotate=yes"),
            ("-o PNG", "render", MAIN),
            ('--tools is short or all, not "every"', "mcp", "--tools", "every"),
            ("either --attach or --auto", "mcp", "--attach", "s", "--auto"),
            ("either SOCKET or --socket", "mcp", "--attach", "s", "--socket", "s"),
            ("needs --attach", "mcp", "s"),
            ("leave out --scene", "call", "logs", "--socket", "s", "--scene", MAIN, "--save"),
            ("at most 32 times", "call", "logs", *["--allow-mount=."] * 33),
            ("--save needs --scene", "call", "scene_new", "--save"),
            ("either --json or --markdown", "tools", "--json", "--markdown"),
            ('did you mean "builtins"?', "reference", "builtin"),
        ]:
            done = self.skywalker(*arguments, status=2)
            self.assertIn(said, done.stderr)
            self.assertEqual(done.stdout, "")

    def test_failure_exits_1_and_names_the_cause(self) -> None:
        self.write(MAIN, scene(CUBE))
        self.write("bad.sky.json", '{\n"format": "skywalker.scene",,')
        self.write("latin.wander", b"on start\n  log 'caf\xe9'\nend")
        for said, *arguments in [
            ("absent.sky.json", "run", "absent.sky.json"),
            ("bad.sky.json.*2", "run", "bad.sky.json"),
            ("absent.wander", "check", "absent.wander"),
            ("latin.wander:2: .*UTF-8", "check", "latin.wander"),
            ("project nowhere: No such file", "tools", "--project", "nowhere"),
            ("project bad.sky.json: Not a directory", "tools", "--project", "bad.sky.json"),
            ("scene absent.sky.json", "mcp", "--scene", "absent.sky.json"),
            ("\n  hint: --scene starts at the project", "mcp", "--project", "scenes", "--scene", MAIN),
            ("cannot write nowhere/a.png", "render", MAIN, "-o", "nowhere/a.png", "--width=8", "--height=8"),
        ]:
            self.assertRegex(self.skywalker(*arguments, status=1).stderr, f"^error: .*{said}")

    def test_output_that_cannot_be_written_is_a_failure(self) -> None:
        with open("/dev/full", "w", encoding="utf-8") as full:
            done = subprocess.run([SKYWALKER, "version"], stdout=full, stderr=subprocess.PIPE, text=True)
        self.assertIn("No space left", self.expect(1, done).stderr)

    def test_two_dashes_end_the_flags(self) -> None:
        self.write("--help", "on tick\nend")
        self.assertRegex(self.skywalker("check", "--", "--help").stdout, "^ok: ")


class Run(FolderTest):
    def test_every_message_is_printed_unfolded(self) -> None:
        self.write(MAIN, scene(scripted("Parrot", 'on tick\n  log "again"\nend')))
        *lines, last = self.skywalker("run", MAIN, "--ticks", 1501).stdout.splitlines()
        self.assertEqual([json.loads(line)["text"] for line in lines], ["again"] * 1501)
        self.assertEqual(last, "simulated 1501 ticks (25.02s)")

    def test_a_profile_comes_after_the_messages(self) -> None:
        source = 'on start log "hello" end\non tick\n  repeat 99 times end\nend'
        self.write(MAIN, scene(scripted("Busy", source)))
        shown = self.skywalker("run", MAIN, "--ticks", 700, "--profile").stdout
        self.assertEqual(json.loads(shown.splitlines()[0])["text"], "hello")
        self.assertEqual(shown.count('"kind"') + shown.count(": log"), 1)
        self.assertIn("profiled 700 ticks from frame 0", shown)
        self.assertRegex(shown, r" 700  #1 Script:2  on tick\n")
        self.assertRegex(shown, r" 69300  #1 Script:3  repeat 99 times end\n")
        self.assertTrue(shown.endswith("simulated 700 ticks (11.67s)\n"))

    def test_a_script_error_fails_the_run_but_not_the_picture(self) -> None:
        faulty = "var zero = 0\non start\n  log 1 / zero\nend"
        for kind, source in [("runtime_error", faulty), ("compile_error", "on tick\n  log (")]:
            self.write(MAIN, scene(CUBE, scripted("Broken", source)))
            done = self.skywalker("run", MAIN, "-o", f"{kind}.png", *SMALL, status=1)
            self.assertEqual(json.loads(done.stdout.splitlines()[0])["kind"], kind)
            self.assertEqual(png_size(self.folder / f"{kind}.png"), (64, 48))

    def test_load_warnings_go_to_standard_error(self) -> None:
        self.write(MAIN, scene({"name": "Odd", "components": {"mesh": {"rougness": 1}}}))
        done = self.skywalker("run", MAIN)
        self.assertRegex(done.stderr, "^warning: .*rougness")
        self.assertEqual(done.stdout, "simulated 60 ticks (1.00s)\n")

    def test_the_project_is_found_from_the_path(self) -> None:
        user = scene(
            scripted("User", 'use "lib/words.wander" as words\non start\n  log words.greeting()\nend')
        )
        for project, path in [("by_scenes", "scenes/deep/a.sky.json"), ("by_settings", "levels/a.sky.json")]:
            self.write(f"{project}/lib/words.wander", f'fn greeting()\n  return "{project}"\nend')
            self.write(f"{project}/{path}", user)
        self.skywalker("run", "by_settings/levels/a.sky.json", status=1)
        self.write("by_settings/game.json", "{}")
        for project, *arguments in [
            ("by_scenes", "by_scenes/scenes/deep/a.sky.json"),
            ("by_settings", "by_settings/levels/a.sky.json"),
            ("by_scenes", "by_settings/levels/a.sky.json", "--project", "by_scenes"),
            ("by_settings", "levels/a.sky.json", "--project", "by_settings"),
        ]:
            self.assertIn(f'"text":"{project}"', self.skywalker("run", *arguments).stdout)


class Render(FolderTest):
    def test_the_picture_has_the_size_asked_for(self) -> None:
        self.write(MAIN, scene(CUBE))
        done = self.skywalker("render", MAIN, "--output=a.png", *SMALL)
        self.assertRegex(done.stdout, r"^wrote a\.png \(64x48, 1 visible entities, renderer .+\)\n$")
        self.assertEqual(png_size(self.folder / "a.png"), (64, 48))

    def test_everything_is_framed_unless_the_scene_camera_is_asked_for(self) -> None:
        far_cube = {"components": {"mesh": {}, "transform": {"position": [0, 0, 300]}}}
        self.write(MAIN, scene(far_cube, {"components": {"camera": {}}}))
        self.assertIn("1 visible", self.skywalker("render", MAIN, "-o", "a.png", *SMALL).stdout)
        self.assertIn(
            "0 visible", self.skywalker("render", MAIN, "-o", "a.png", "--scene-camera", *SMALL).stdout
        )


class Check(FolderTest):
    def test_files_are_read_as_people_save_them(self) -> None:
        for encoding in ("utf-8", "utf-16-le", "utf-16-be"):
            self.write("a.wander", "\ufeffvar speed = 1\r\non tick\r\n  log sped\r\nend\r\n".encode(encoding))
            report = self.skywalker("check", "a.wander", status=1).stdout
            self.assertRegex(report, r"^a\.wander:3:7: error: .+ \[\w+\]\n  hint: .*speed.*\nfailed: 1 error")

    def test_the_report_comes_as_json_on_request(self) -> None:
        self.write("a.wander", "on tick\nend")
        self.assertRegex(
            self.skywalker("check", "a.wander").stdout, r"^ok: 1 behavior\(s\), \d+ instructions\n$"
        )
        self.assertIs(json.loads(self.skywalker("check", "a.wander", "--json").stdout)["ok"], True)


class Call(FolderTest):
    def test_without_a_scene_it_works_on_the_starter_and_writes_nothing(self) -> None:
        self.assertIn("Main Camera", self.skywalker("call", "scene_overview").stdout)
        self.assertEqual(list(self.folder.iterdir()), [])

    def test_a_refusal_is_the_result(self) -> None:
        done = self.skywalker("call", "entity_gte", status=1)
        self.assertRegex(done.stdout, r"^error \[unknown_tool\]: .*\nhint: .*entity_get")
        refusal = json.loads(self.skywalker("call", "entity_get", "{", "--json", status=1).stdout)
        self.assertLessEqual({"error", "message"}, set(refusal))

    def test_an_edit_stays_only_with_save(self) -> None:
        for project, path in [(".", MAIN), ("scenes", "../outside.sky.json")]:
            file = self.write(f"{project}/{path}", scene(CUBE))
            call = ("call", "entity_create", '{"name": "Lid"}', "--project", project, "--scene", path)
            self.skywalker(*call)
            self.assertNotIn("Lid", file.read_text())
            self.assertEqual(json.loads(self.skywalker(*call, "--save", "--json").stdout)["id"], 2)
            self.assertIn("Lid", file.read_text())

    def test_arguments_may_come_from_standard_input(self) -> None:
        batch = json.dumps({"operations": [{"tool": "entity_create", "args": {"name": "Pebble"}}] * 5000})
        done = self.skywalker("call", "batch", "-", "--json", input=batch)
        self.assertEqual(len(json.loads(done.stdout)["results"]), 5000)
        self.skywalker("call", "scene_overview", "-")
        self.assertIn("UTF-8", self.skywalker("call", "scene_overview", "-", input="{\0}\0", status=1).stderr)

    def test_a_picture_goes_to_the_output(self) -> None:
        capture = ("call", "viewport_capture", '{"width": 64, "height": 48}')
        self.assertIn("-o FILE", self.skywalker(*capture).stdout)
        self.assertIn("wrote a.png", self.skywalker(*capture, "-o", "a.png").stdout)
        self.assertEqual(png_size(self.folder / "a.png"), (64, 48))
        self.assertIn("no picture", self.skywalker("call", "logs", "-o", "b.png").stderr)


class Tools(FolderTest):
    def test_the_three_forms_list_the_same_tools(self) -> None:
        tools = json.loads(self.skywalker("tools", "--json").stdout)["tools"]
        self.assertEqual(
            self.skywalker("tools").stdout, "".join(f"{t['name']:20} {t['title']}\n" for t in tools)
        )
        markdown = self.skywalker("tools", "--markdown").stdout
        self.assertEqual([tool["name"] for tool in tools if tool["name"] not in markdown], [])
