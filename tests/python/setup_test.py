"""skywalker setup, always with a home folder of the test's own."""

import json
import os
import random
import tomllib
from pathlib import Path
from typing import Any

from mcp_test import MAIN, call
from support import SKYWALKER, FolderTest, run, scene

FILES = {
    "claude": ".mcp.json",
    "codex": ".codex/config.toml",
    "gemini": ".gemini/settings.json",
    "cursor": ".cursor/mcp.json",
}
ENTRY = {"command": "sky", "args": ["mcp", "--auto"]}
PAIRS = '"command": "sky", "args": ["mcp", "--auto"]'
TABLE = '[mcp_servers.skywalker]\ncommand = "sky"\nargs = ["mcp", "--auto"]\n'
SKILL = ".claude/skills/skywalker-scenes/SKILL.md"

# What is added stands between « and », and what is replaced between ‹ and ›.
JSON_EDITS = [
    '// Mine.\n«{\n  "mcpServers": {\n    "skywalker": {\n      "command": "sky",\n'
    '      "args": ["mcp", "--auto"]\n    }\n  }\n}\n»',
    '{"a":1e3«, "mcpServers": {"skywalker": {PAIRS}}»}',
    '{\n\t"z": "} \\" // \\\\"«,» // why\n\t/* "mcpServers": {} */«\n\t"mcpServers": {\n\t\t"skywalker": {\n'
    '\t\t\t"command": "sky",\n\t\t\t"args": ["mcp", "--auto"]\n\t\t}\n\t}»\n}',
    '{\n    "mcpServers": {«\n        "skywalker": {\n            "command": "sky",\n'
    '            "args": ["mcp", "--auto"]\n        }\n    »},\n    "id": 12345678901234567890123\n}\n',
    '{\n "mcpServers": {\n  "b": [{}, [1]],«\n  "skywalker": {\n   "command": "sky",\n'
    '   "args": ["mcp", "--auto"]\n  },»\n },\n}\n',
    '{"projects": {"mcpServers": {"skywalker": 1}}, "mcpServers": { "b": true«, "skywalker": {PAIRS}» }}',
    '{"mcp\\u0053ervers": {"skywalker": {"env": {"command": "é"}, "command"/**/: ‹null›«"sky"»/**/,\n'
    ' "args": ‹["old", {"a": "]"}]›«["mcp", "--auto"]», "trust": true}}}',
    '{"mcpServers": {"skywalker": {"args": [\n  "mcp", // so\n  "--auto"\n], "command": "\\u0073ky"}}}',
    '{"mcpServers": {"skywalker": {"command": "sky"«,» // last«\n"args": ["mcp", "--auto"]»\n}}}',
    '{"cut": "\\ud83d"«, "mcpServers": {"skywalker": {PAIRS}}»}',
]
TOML_EDITS = [
    'model = "o" # no line end«\n\nTABLE»',
    'a = \'\'\'\n[mcp_servers.skywalker]\n\'\'\'\'\'\nb = """\\\n \\""" """\n'
    "c = [ # ]\n [1979-05-27 07:32:00Z], {d = -inf},\n]\n[[e.'f g']]\n"
    "[mcp_servers.other]\ncommand = 'C:\\x'\n«\nTABLE»",
    '[ mcp_servers . "sky\\u0077alker" ] # ours«\ncommand = "sky"\nargs = ["mcp", "--auto"]»\n',
    '[mcp_servers.skywalker]\n  command = ‹"old"›«"sky"» # here«\n  args = ["mcp", "--auto"]»\n'
    "\n# Next.\n[b]\nargs = 1\n",
    "[mcp_servers.skywalker]\nargs = [\n  'mcp', # so\n  \"--auto\",\n]\n"
    "command = '''\nsky'''\ntimeout = 0x10\n",
    '[mcp_servers.skywalker.env]\ncommand = "x"\n«\nTABLE»',
    'mcp_servers.other.command = "x"\n«\nTABLE»',
    'mcp_servers.skywalker.env.A = "1"«\nmcp_servers.skywalker.command = "sky"\n'
    'mcp_servers.skywalker.args = ["mcp", "--auto"]»\n[b]\n',
    '[mcp_servers]\nskywalker = {« args = ["mcp", "--auto"],» command = ‹"old"›«"sky"», env = {args = 1} }\n',
    'mcp_servers = {« skywalker.args = ["mcp", "--auto"], skywalker.command = "sky" »}\n',
]


def side_of(edit: str, dropped: str, kept: str) -> str:
    first, *rest = edit.replace("PAIRS", PAIRS).replace("TABLE", TABLE).split(dropped[0])
    text = first + "".join(part.split(dropped[1])[1] for part in rest)
    return text.replace(kept[0], "").replace(kept[1], "")


def entry_in(path: Path) -> Any:
    text = path.read_text(encoding="utf-8")
    servers = tomllib.loads(text)["mcp_servers"] if path.suffix == ".toml" else json.loads(text)["mcpServers"]
    return servers["skywalker"]


class SetupTest(FolderTest):
    def setUp(self) -> None:
        super().setUp()
        self.home = self.use_own_home()
        self.set_variables(CODEX_HOME="", CLAUDE_CONFIG_DIR="")

    def merge(self, client: str, content: str | bytes, *flags: str, status: int = 0) -> bytes:
        """Sets `said` too."""
        path = self.write(FILES[client], content)
        fixed = ("--global", "--home", ".", "--binary", "sky", "--no-skills")
        done = self.skywalker("setup", client, *fixed, *flags, status=status)
        self.said = done.stdout + done.stderr
        return path.read_bytes()


class Merging(SetupTest):
    def test_only_our_own_values_change(self) -> None:
        for client, edits in (("cursor", JSON_EDITS), ("codex", TOML_EDITS)):
            for edit in edits:
                before, after = side_of(edit, "«»", "‹›"), side_of(edit, "‹›", "«»")
                with self.subTest(before):
                    self.assertEqual(self.merge(client, before).decode(), after)
                    self.assertEqual(self.merge(client, after).decode(), after)
                    self.assertIn("nothing to change", self.said)
                    if client == "codex":
                        self.assertLessEqual(ENTRY.items(), entry_in(self.folder / FILES[client]).items())
                    if "\n" in before:
                        before, after = ("\ufeff" + text.replace("\n", "\r\n") for text in (before, after))
                        self.assertEqual(self.merge(client, before).decode(), after)

    def test_a_file_that_is_not_understood_stays_as_it_is(self) -> None:
        cases: list[tuple[str, str | bytes, str]] = [
            ("cursor", '{\n"a": 1\n"b": 2}', ":3: "),
            ("cursor", '{"a": 1,\n"a": 2}', ":2: "),
            ("cursor", "\n/* open", ":2: "),
            ("cursor", "[]", ":1: the configuration must be an object"),
            ("cursor", '{\n"mcpServers": []}', ":2: mcpServers must be an object"),
            ("cursor", '{"mcpServers": {\n"skywalker": null}}', ":2: skywalker must be an object"),
            ("cursor", "{}".encode("utf-16"), ":1: the text is UTF-16"),
            ("codex", b"a = 1\n# caf\xe9\n", ":2: the text is not valid UTF-8"),
            ("codex", "a = 1\n<<<<<<< HEAD\n", ":2: a git conflict"),
            ("codex", 'a = 1\nb = """\n\n', ":2: a string is not closed"),
            ("codex", 'a = "C:\\Users"', ":1: a backslash"),
            ("codex", "a = “b”", ":1: expected a value"),
            ("codex", "a\u00a0= 1", ":1: a no-break space"),
            ("codex", "# a\rb = 1\r", ":1: a line ends in a carriage return"),
            ("codex", "a = 1 b = 2", ":1: expected the end"),
            ("codex", "a = [1\n[b]", ":2: expected a comma"),
            ("codex", "a = " + "[" * 100000, ":1: values nest too deep"),
            ("codex", "\n[[mcp_servers]]", ":2: mcp_servers must be a table"),
            ("codex", "[mcp_servers]\nskywalker = 1", ":2: skywalker must be a table"),
            ("codex", TABLE + TABLE, ":4: skywalker is defined twice"),
            ("codex", "[mcp_servers.skywalker.command]", ":1: command cannot be a table"),
        ]
        for client, content, fault in cases:
            with self.subTest(content[:40]):
                after = self.merge(client, content, status=1)
                self.assertEqual(after, content if isinstance(content, bytes) else content.encode())
                self.assertIn(FILES[client] + fault, self.said)
                self.assertIn("--print", self.said)

    def test_a_mangled_file_is_merged_truly_or_left_alone(self) -> None:
        """Python's own parser is the judge."""
        chance, path = random.Random(1), self.folder / FILES["codex"]
        for _ in range(40):
            text = side_of(chance.choice(TOML_EDITS), "«»", "‹›")
            at = chance.randrange(len(text))
            text = text[:at] + chance.choice(["", *"\"'[]{}#.=,\n "]) + text[at + chance.randrange(2) :]
            self.write(FILES["codex"], text)
            done = run(
                SKYWALKER, "setup", "codex", "--global", "--home", self.folder, "--binary=sky", "--no-skills"
            )
            try:
                expected = tomllib.loads(text)
            except tomllib.TOMLDecodeError:
                expected = None
            if done.returncode != 0:
                self.assertEqual((done.returncode, path.read_text()), (1, text))
                self.assertTrue(expected is None or "table" in done.stderr, text)
            elif expected is not None:
                expected.setdefault("mcp_servers", {}).setdefault("skywalker", {}).update(ENTRY)
                self.assertEqual(tomllib.loads(path.read_text()), expected, text)

    def test_flags_that_the_user_added_stay(self) -> None:
        added = ["--tools", "all", "--allow-native"]
        args = ["mcp", "--attach", "/s", "--project=/old", *added]
        before = json.dumps({"mcpServers": {"skywalker": {"args": args}}})
        for mode, ours in (("auto", ["--auto", "--socket", "/s"]), ("headless", [])):
            entry = json.loads(self.merge("cursor", before, "--mode", mode))["mcpServers"]["skywalker"]
            self.assertEqual(entry["args"], ["mcp", *ours, *added])

    def test_a_link_and_a_mode_survive(self) -> None:
        real, link = self.write("dotfiles/mcp.json", "{}"), self.folder / ".mcp.json"
        real.chmod(0o600)
        link.symlink_to("dotfiles/mcp.json")
        inode = real.stat().st_ino
        self.skywalker("setup", "claude")
        self.assertEqual((link.is_symlink(), real.stat().st_mode & 0o777), (True, 0o600))
        self.assertIn("command", entry_in(real))
        self.assertNotEqual(real.stat().st_ino, inode)
        self.assertEqual(os.listdir(real.parent), ["mcp.json"])
        real.unlink()
        self.assertIn("cannot follow the link", self.skywalker("setup", "claude", status=1).stderr)
        self.assertTrue(link.is_symlink())


class Clients(SetupTest):
    def stamps(self) -> dict[Path, int]:
        return {path: path.stat().st_mtime_ns for top in (self.folder, self.home) for path in top.rglob("*")}

    def test_each_entry_starts_a_server_on_the_game(self) -> None:
        project = self.write('a "b" \\ é/' + MAIN, scene({"name": "Rock"})).parents[1]
        self.skywalker("setup", "all", "--project", project.name)
        for name in FILES.values():
            entry = entry_in(project / name)
            done = run(entry["command"], *entry["args"], input=call(1, "scene_overview"), cwd="/")
            self.assertIn("Rock", self.expect(0, done).stdout)
        self.assertEqual(os.listdir(self.home), [])
        before = self.stamps()
        self.assertNotIn("created", self.skywalker("setup", "all", cwd=project).stdout)
        self.assertEqual(self.stamps(), before)

    def test_a_scene_that_the_user_chose_stays_while_it_exists(self) -> None:
        self.write(MAIN, scene())
        other = self.write("b.sky.json", scene())
        path = self.write(
            ".mcp.json", '{"mcpServers": {"skywalker": {"args": ["mcp", "--scene", "b.sky.json"]}}}'
        )
        for expected in (other.name, MAIN):
            self.skywalker("setup", "claude", "--no-skills")
            self.assertEqual(
                entry_in(path)["args"], ["mcp", "--auto", "--project", str(self.folder), "--scene", expected]
            )
            other.unlink(missing_ok=True)
        self.skywalker("setup", "claude", "--mode", "attach")
        self.assertEqual(entry_in(path)["args"], ["mcp", "--attach", "--project", str(self.folder)])

    def test_global_goes_to_the_home_folder_or_where_a_variable_says(self) -> None:
        self.skywalker("setup", "all", "--global", "--binary", "sky")
        for name in (".claude.json", *list(FILES.values())[1:]):
            self.assertEqual(entry_in(self.home / name), ENTRY)
        self.assertEqual(((self.home / SKILL).exists(), os.listdir(self.folder)), (True, []))
        self.set_variables(CODEX_HOME=str(self.folder))
        done = self.skywalker("setup", "codex", "--global", "--binary", "bin/sky")
        self.assertIn("there is no program", done.stderr)
        self.assertEqual(entry_in(self.folder / "config.toml")["command"], str(self.folder / "bin/sky"))

    def test_looking_writes_nothing(self) -> None:
        self.assertIn(
            f"would create {self.folder}/.mcp.json", self.skywalker("setup", "all", "--dry-run").stdout
        )
        self.assertEqual(
            self.skywalker("setup", "codex", "--print", "--global", "--binary=sky").stdout, TABLE
        )
        self.assertIn("mcpServers", json.loads(self.skywalker("setup", "gemini", "--print").stdout))
        self.assertIn('"cursor"', self.skywalker("setup", "curser", status=2).stderr)
        self.assertIn("absent", self.skywalker("setup", "claude", "--project", "absent", status=1).stderr)
        self.assertEqual(self.stamps(), {})

    def test_one_faulty_file_does_not_hold_up_the_others(self) -> None:
        self.write(".mcp.json", "{")
        self.skywalker("setup", "all", "--no-skills", status=1)
        self.assertEqual(sorted(os.listdir(self.folder)), [".codex", ".cursor", ".gemini", ".mcp.json"])

    def test_a_skill_that_was_edited_stays(self) -> None:
        self.assertIn(SKILL, self.skywalker("setup", "claude", "--verbose").stdout)
        text = (self.folder / SKILL).read_text()
        self.assertTrue(text.startswith("---\nname: skywalker-scenes\ndescription: "))
        path = self.write(SKILL, text.replace("Building", "My"))
        self.assertIn(f"kept your own {path}", self.skywalker("setup", "claude").stdout)
        self.assertIn("# My", path.read_text())

    def test_a_skill_that_is_merely_out_of_date_is_replaced(self) -> None:
        self.skywalker("setup", "claude")
        text = (self.folder / SKILL).read_text()
        another = (self.folder / SKILL.replace("scenes", "look")).read_text()
        path = self.write(SKILL, another.replace("\n", "\r\n"))
        self.assertIn("updated 1 skill", self.skywalker("setup", "claude").stdout)
        self.assertEqual(path.read_text(), text)
