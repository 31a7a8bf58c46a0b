"""skywalker new, and the game that it makes."""

import json
import math
import os
from pathlib import Path
from typing import Any

from mcp_test import MAIN, Server, call
from support import SKYWALKER, FolderTest, run


def files_in(folder: Path) -> dict[str, bytes]:
    return {str(path.relative_to(folder)): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


class NewTest(FolderTest):
    def setUp(self) -> None:
        super().setUp()
        self.use_own_home()
        self.set_variables(GIT_CONFIG_NOSYSTEM="1", GIT_CEILING_DIRECTORIES=str(self.folder.parent))

    def git(self, *arguments: str, status: int = 0) -> str:
        identity = ["-c", "user.name=Ann", "-c", "user.email=ann@example.com"]
        return self.expect(status, run("git", *identity, *arguments, cwd=self.folder)).stdout


class Files(NewTest):
    def test_the_game_is_named_after_its_folder(self) -> None:
        for folder, name in [
            ("deep/moon-base/", ["moon_base", "Moon Base"]),
            ('Ann\'s "game"', ["anns_game", 'Ann\'s "game"']),
            ("月", ["game", "月"]),
        ]:
            said = self.skywalker("new", folder, "--no-git").stdout
            settings = json.loads((self.folder / folder / "game.json").read_text(encoding="utf-8"))
            self.assertEqual([settings["id"], settings["title"]], name)
            change = next(line for line in said.splitlines() if line.startswith("  cd "))
            self.expect(0, run("sh", "-c", f"{change} && test -f game.json -a ! -e .git", cwd=self.folder))

    def test_a_file_in_the_way_stops_it_before_it_writes(self) -> None:
        self.write("scripts/rules.wander", "mine")
        self.assertIn("scripts/rules.wander exists", self.skywalker("new", ".", status=1).stderr)
        self.assertIn("not a folder", self.skywalker("new", "scripts/rules.wander", status=1).stderr)
        self.assertIn("empty", self.skywalker("new", "", status=1).stderr)
        self.assertEqual(files_in(self.folder), {"scripts/rules.wander": b"mine"})
        (self.folder / "game.json").symlink_to("absent")
        self.assertIn("game.json exists", self.skywalker("new", ".", status=1).stderr)

    def test_a_failure_halfway_leaves_nothing(self) -> None:
        self.write("scripts", "a file, where a folder is needed")
        self.assertIn("cannot write ./scripts/", self.skywalker("new", ".", status=1).stderr)
        self.assertEqual(os.listdir(self.folder), ["scripts"])

    def test_the_files_of_a_fresh_repository_stay(self) -> None:
        self.git("init")
        self.git("config", "merge.skywalker.driver", "mine")
        self.write(".gitattributes", "* text=auto\n")
        self.assertIn("*.sky.json merge=skywalker", self.skywalker("new", ".").stderr)
        self.assertEqual((self.folder / ".gitattributes").read_text(), "* text=auto\n")
        self.assertEqual(self.git("config", "merge.skywalker.driver"), "mine\n")

    def test_a_repository_around_it_and_a_lack_of_git_are_left_to_the_user(self) -> None:
        self.assertIn("once in the repository", self.skywalker("new", "a", env={"PATH": "/absent"}).stdout)
        self.git("init")
        self.assertIn("once in the repository", self.skywalker("new", "b").stdout)
        self.git("config", "merge.skywalker.driver", status=1)
        self.assertEqual(list(self.folder.glob("*/.git")), [])

    def test_git_merges_what_two_branches_add(self) -> None:
        self.skywalker("new", ".")
        self.git("add", ".")
        self.git("commit", "-m", "Start")
        self.git("tag", "start")
        for name in ("Ours", "Theirs"):
            self.git("checkout", "-b", name, "start")
            self.skywalker("call", "entity_create", json.dumps({"name": name}), "--scene", MAIN, "--save")
            self.git("commit", "-am", name)
        self.git("merge", "Ours", "-m", "Merge")
        self.skywalker("setup", "all", "--no-skills")
        self.assertEqual(self.git("status", "--short"), "")
        entities = json.loads((self.folder / MAIN).read_text())["entities"]
        self.assertEqual({entity["name"] for entity in entities[-2:]}, {"Ours", "Theirs"})

    def test_it_names_itself_as_the_path_allows(self) -> None:
        on_path = {**os.environ, "PATH": f"{SKYWALKER.parent}:{os.environ['PATH']}"}
        self.assertIn("\n  skywalker edit", self.skywalker("new", "a", env=on_path).stdout)
        elsewhere = {**os.environ, "PATH": "/absent"}
        self.assertIn(f"{SKYWALKER} edit", self.skywalker("new", "b", env=elsewhere).stdout)


class Game(NewTest):
    def setUp(self) -> None:
        super().setUp()
        self.skywalker("new", ".", "--no-git")
        self.server = Server(self, "--scene", MAIN)

    def tool(self, name: str, /, **arguments: object) -> Any:
        result = self.server.ask(call(1, name, **arguments))["result"]
        self.assertFalse(result["isError"], result["content"][0]["text"])
        for trouble in ("warnings", "messages"):
            self.assertFalse(result["structuredContent"].get(trouble))
        return result["structuredContent"]

    def step(self, ticks: int, *watch: str) -> Any:
        return self.tool("sim_control", action="step", ticks=ticks, watch=watch)["watch"]

    def go_to(self, x: float, z: float, jump: bool) -> None:
        """As a player with a gamepad would."""
        buttons = ["south"] if jump else []
        for _ in range(150):
            at, is_down = self.step(3, "find('Hero').position", "grounded(find('Hero'))")
            gap = math.hypot(x - at[0], z - at[2])
            if gap < 0.4 and is_down:
                self.tool("sim_input", gamepad={"leftStick": [0, 0], "buttons": []})
                return
            stick = [(x - at[0]) / max(gap, 1), (at[2] - z) / max(gap, 1)]
            self.tool("sim_input", gamepad={"leftStick": stick, "buttons": buttons})
            buttons = []
        self.fail(f"stuck at {at} on the way to {x}, {z}")

    def test_its_tests_pass_and_cover_each_rule_and_line(self) -> None:
        report = self.skywalker("test", "--coverage")
        self.assertEqual(report.stderr, "")
        self.assertNotIn("never ran", report.stdout)
        for entity, name in [
            ("Hero",) * 2,
            ("Gem",) * 2,
            ("Sweeper",) * 2,
            ("Camera", "Follow"),
            ("Hud", "Rules"),
        ]:
            spec = self.tool("behavior_spec", entity=entity, name=name)
            coverage = spec["coverage"]
            self.assertTrue(spec["intent"] and coverage["rules"] == coverage["covered"] > 0, spec)
        for script in self.folder.glob("scripts/*"):
            self.assertEqual(
                self.skywalker("check", "--format", "--quiet", script).stdout, script.read_text()
            )

    def test_it_is_won_with_a_gamepad_and_starts_again(self) -> None:
        walks = [(-5, 4), (-5.6, -1.2)]
        climb = [(-5.6, -3.6), (-3.2, -6), (0, -7)]
        rest = [(0, -2.2), (3, -4), (8.3, -1.4)]
        for x, z in [*walks, *climb, *rest, (12.5, -2), (10.9, -1.8), (8, -1.3), (5, 4)]:
            self.go_to(x, z, jump=(x, z) in [*climb, (12.5, -2), (8, -1.3)])
        shown = ("find('Score').ui.text", "find('Victory').ui.visible")
        self.assertEqual(self.step(60, *shown), ["Gems 6 / 6", True])
        self.tool("sim_input", gamepad={"buttons": ["south"]})
        self.assertEqual(self.step(60, *shown, "game_var('best') > 5"), ["Gems 0 / 6", False, True])
