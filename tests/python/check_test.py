"""skywalker check, and how diagnostics look on a terminal."""

import contextlib
import json
import os
import pty
import subprocess

from support import SKYWALKER, FolderTest, scene, scripted

TYPO = "var speed = 1\non tick\n\tlog '日本' + sped\nend\n"
EXCERPT = "    3 |     log '日本' + sped\n      |                  ^~~~\n"
RED = "\x1b[1;31m"


class Terminal(FolderTest):
    def on_terminal(self, *arguments: str, **variables: str) -> str:
        screen, terminal = pty.openpty()
        environment = {**os.environ, "NO_COLOR": "", "TERM": "xterm", **variables}
        command = [str(SKYWALKER), *arguments]
        shown = b""
        with subprocess.Popen(command, cwd=self.folder, env=environment, stdout=terminal, stderr=terminal):
            os.close(terminal)
            with open(screen, "rb", buffering=0) as reader, contextlib.suppress(OSError):
                while piece := reader.read(4096):
                    shown += piece
        return shown.decode().replace("\r\n", "\n")

    def test_color_and_the_source_line_follow_the_terminal_and_the_user(self) -> None:
        self.write("a.wander", TYPO)
        self.assertIn(f"{RED}^~~~", self.on_terminal("check", "a.wander"))
        for shown in (
            self.on_terminal("check", "a.wander", NO_COLOR="1"),
            self.on_terminal("check", "a.wander", TERM="dumb"),
            self.on_terminal("check", "a.wander", "--color=never"),
        ):
            self.assertIn(f"[unknown_name]\n{EXCERPT}  hint: ", shown)
            self.assertNotIn("\x1b", shown)
        self.assertIn(RED, self.on_terminal("check", "a.wander", "--color=always", NO_COLOR="1"))
        self.assertIn(RED, self.skywalker("check", "a.wander", "--color=always", status=1).stdout)
        self.assertNotIn("|", self.skywalker("check", "a.wander", status=1).stdout)

    def test_a_diagnostic_in_a_module_shows_the_module(self) -> None:
        self.write("lib/m.wander", "fn f()\n  return lost\nend")
        self.write("a.wander", 'use "lib/m"\non tick log m.f() end')
        shown = self.on_terminal("check", "a.wander", NO_COLOR="1")
        self.assertRegex(shown, r"^lib/m\.wander:2:10: .*\n    2 \|   return lost\n")

    def test_a_source_cannot_command_the_terminal(self) -> None:
        self.write("a.wander", 'use "\x1b[2J\\n"\n')
        shown = self.on_terminal("check", "a.wander", NO_COLOR="1")
        self.assertIn("<U+001B>[2J<U+000A>", shown)
        self.assertNotIn("\x1b", shown)

    def test_run_explains_errors_beside_its_json(self) -> None:
        fault = "var n = 0\non start\n  log 1 / n\nend"
        self.write("a.sky.json", scene(scripted("Typist", TYPO), scripted("Divider", fault)))
        shown = self.on_terminal("run", "a.sky.json", NO_COLOR="1")
        self.assertIn(f"\nTypist/Script:3:17: error: unknown name 'sped' [unknown_name]\n{EXCERPT}", shown)
        self.assertIn("[division_by_zero]\n    3 |   log 1 / n\n      |         ^\n", shown)
        plain, dressed = (
            self.skywalker("run", "a.sky.json", f"--color={when}", status=1) for when in ("auto", "always")
        )
        self.assertEqual(plain.stdout, dressed.stdout)
        self.assertNotIn("Typist/Script", plain.stderr)

    def test_run_shows_the_file_of_a_behavior_that_has_one(self) -> None:
        self.write("typo.wander", TYPO)
        self.write("a.sky.json", scene({"name": "A", "behaviors": [{"name": "B", "path": "typo.wander"}]}))
        shown = self.on_terminal("run", "a.sky.json", NO_COLOR="1")
        self.assertIn(f"\ntypo.wander:3:17: error: unknown name 'sped' [unknown_name]\n{EXCERPT}", shown)


class Files(FolderTest):
    def test_each_of_many_files_is_checked(self) -> None:
        names = [self.write(f"{n}.wander", TYPO if n == 1 else "on tick end").name for n in range(5)]
        done = self.skywalker("check", *names[:2], "--quiet", "absent.wander", *names[2:], status=1)
        self.assertRegex(done.stdout, r"^1\.wander:3:17: .*\n  hint: .*\n$")
        self.assertIn("absent.wander", done.stderr)
        self.assertEqual(self.skywalker("check", *names[2:]).stdout.count("ok: "), 3)

    def test_a_habit_from_another_language_gets_a_hint(self) -> None:
        for code, word in (("local x = 1", "let"), ("if 1 then log 1 elseif 2 then log 2 end", "elif")):
            file = self.write("a.wander", f"on start {code} end")
            self.assertIn(f"hint: write '{word}'", self.skywalker("check", file, status=1).stdout)

    def test_the_behaviors_of_a_scene_are_checked_once_each(self) -> None:
        entities = (scripted("Fine", "on tick end"), scripted("Typist", TYPO), scripted("Twin", TYPO))
        text = self.write("a.sky.json", json.dumps(json.loads(scene(*entities)), indent=1)).read_text()
        line = text[: text.index("var speed")].count("\n") + 1
        report = self.skywalker("check", "a.sky.json", status=1).stdout
        self.assertRegex(report, rf"^a\.sky\.json:{line}: Typist/Script:3:17: error: .*\n.*\nfailed: 1 error")
        [found] = json.loads(self.skywalker("check", "a.sky.json", "--json", status=1).stdout)["diagnostics"]
        self.assertEqual((found["entity"], found["script"], found["line"]), ("Typist", "Script", 3))

    def test_a_prefab_and_the_files_that_it_names_are_checked(self) -> None:
        child = {"name": "Arm", "behaviors": [{"name": "Wave", "path": "wave.wander"}]}
        self.write("a.prefab.json", json.dumps({"root": {"name": "Robot", "children": [child]}}))
        self.assertIn("wave.wander", self.skywalker("check", "a.prefab.json", status=1).stdout)
        self.write("wave.wander", TYPO)
        self.assertRegex(self.skywalker("check", "a.prefab.json", status=1).stdout, r"^wave\.wander:3:17: ")

    def test_a_scene_is_checked_as_it_would_run(self) -> None:
        self.write("tidy.wander", "on tick end")
        behaviors = [
            {"name": "Lost", "path": "tidi.wander"},
            {"name": "Both", "path": "tidy.wander", "source": TYPO},
        ]
        self.write("a.sky.json", scene({"name": "A", "behaviors": behaviors}))
        done = self.skywalker("check", "a.sky.json", "--json", status=1)
        self.assertEqual(
            [
                (found["script"], found["code"], found.get("file"))
                for found in json.loads(done.stdout)["diagnostics"]
            ],
            [("Lost", "not_found", "tidi.wander"), ("Both", "unknown_name", None)],
        )

    def test_other_json_is_refused(self) -> None:
        for text, said in (("{}", "neither a scene nor a prefab"), ('{\n"entities": [,]}', "a.json:2:")):
            self.write("a.json", text)
            self.assertIn(said, self.skywalker("check", "a.json", status=1).stderr)


class Format(FolderTest):
    UNTIDY = "-- note\nvar n=1\non tick n+=2 end"

    def formatted(self) -> str:
        self.write("model.wander", self.UNTIDY)
        return self.skywalker("check", "model.wander", "--format", "--quiet").stdout

    def test_printing_leaves_the_file_alone(self) -> None:
        tidy = self.formatted()
        self.assertRegex(tidy, r"(?s)^-- note\nvar n = 1\n.*n \+= 2.*end\n$")
        self.assertEqual((self.folder / "model.wander").read_text(), self.UNTIDY)
        self.assertTrue(self.skywalker("check", "model.wander", "--format").stdout.startswith(f"{tidy}ok: "))
        arguments = {"source": self.UNTIDY, "format": True, "disassemble": True}
        self.assertEqual(
            self.skywalker("check", "model.wander", "--format", "--disassemble", "--json").stdout,
            self.skywalker("call", "wander_check", json.dumps(arguments), "--json").stdout,
        )

    def test_writing_keeps_line_ends_permissions_and_links(self) -> None:
        file = self.write("real.wander", self.UNTIDY.replace("\n", "\r\n").encode("utf-16"))
        file.chmod(0o640)
        (self.folder / "link.wander").symlink_to(file)
        self.assertRegex(
            self.skywalker("check", "link.wander", "--write").stdout, "^formatted link.wander\nok"
        )
        self.assertEqual(file.read_bytes(), self.formatted().replace("\n", "\r\n").encode())
        before = file.stat()
        self.assertEqual(before.st_mode & 0o777, 0o640)
        self.assertRegex(self.skywalker("check", "link.wander", "--format", "--write").stdout, "^ok")
        self.assertEqual(file.stat().st_ino, before.st_ino)

    def test_only_a_syntax_error_prevents_it(self) -> None:
        broken, misnamed = self.write("a.wander", "on tick log (1+ end"), self.write("b.wander", "var a=b")
        self.skywalker("check", broken, misnamed, "--write", "--disassemble", status=1)
        self.assertEqual((broken.read_text(), misnamed.read_text()), ("on tick log (1+ end", "var a = b\n"))

    def test_what_is_no_plain_script_is_not_written(self) -> None:
        document = self.write("a.sky.json", scene(scripted("A", self.UNTIDY)))
        self.assertIn("not a Wander file", self.skywalker("check", document, "--write", status=1).stderr)
        piped = self.skywalker("check", "/dev/stdin", "--write", input=self.UNTIDY, status=1)
        self.assertIn("not a plain file", piped.stderr)
