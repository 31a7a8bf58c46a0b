"""`skywalker diff` and `skywalker merge`, with real git calling them."""

import json
import os
import shlex
from typing import Any

from support import SKYWALKER, Finished, FolderTest, run, scene

MAIN = "scenes/main.sky.json"


class Merging(FolderTest):
    def setUp(self) -> None:
        super().setUp()
        self.git("init", "--initial-branch", "main")
        self.git("config", "user.name", "Test")
        self.git("config", "user.email", "test@example.invalid")
        self.git("config", "merge.skywalker.driver", f"{shlex.quote(str(SKYWALKER))} merge %O %A %B")
        self.write(".gitattributes", "*.sky.json merge=skywalker\n")
        self.write(MAIN, scene({"name": "Well", "components": {"light": {}}}))
        self.commit()
        self.git("branch", "topic")

    def git(self, *arguments: str, status: int = 0) -> Finished:
        alone = {name: value for name, value in os.environ.items() if not name.startswith("GIT_")}
        alone |= {"GIT_CONFIG_GLOBAL": os.devnull, "GIT_CONFIG_SYSTEM": os.devnull}
        return self.expect(status, run("git", *arguments, cwd=self.folder, env=alone))

    def commit(self) -> None:
        self.git("add", "--all")
        self.git("commit", "--message", "Change the scene")

    def call(self, tool: str, *flags: str, **arguments: object) -> Any:
        done = self.skywalker("call", tool, json.dumps(arguments), "--scene", MAIN, "--json", *flags)
        return json.loads(done.stdout)

    def edit_on(self, branch: str, *operations: tuple[str, dict[str, object]]) -> None:
        self.git("switch", branch)
        self.call("batch", "--save", operations=[{"tool": tool, "args": args} for tool, args in operations])
        self.commit()

    def test_two_branches_that_build_and_edit_merge_cleanly(self) -> None:
        for branch, house, light in [("topic", "Barn", {"range": 3}), ("main", "Shed", {"intensity": 5})]:
            self.edit_on(
                branch,
                ("entity_create", {"name": house}),
                ("entity_create", {"name": "Door", "parent": house}),
                ("entity_update", {"entity": "Well", "components": {"light": light}}),
            )
        self.git("merge", "topic", "--message", "Merge")

        entities = self.call("scene_overview")["entities"]
        self.assertEqual(
            [(each["id"], each["name"], each["parent"]) for each in entities],
            [(1, "Well", 0), (2, "Shed", 0), (3, "Door", 2), (4, "Barn", 0), (5, "Door", 4)],
        )
        light = self.call("entity_get", entity="Well")["components"]["light"]
        self.assertEqual((light["range"], light["intensity"]), (3, 5))

        self.call("scene_overview", "--save")
        self.assertEqual(self.git("status", "--porcelain").stdout, "", "a merge writes what a save would")

    def test_a_conflict_stops_git_and_leaves_a_scene_that_loads(self) -> None:
        self.edit_on("topic", ("entity_update", {"entity": 1, "name": "Spring", "tags": ["wet"]}))
        self.edit_on("main", ("entity_update", {"entity": 1, "name": "Fountain"}))
        done = self.git("merge", "topic", status=1)
        self.assertIn('#1 Fountain, name: ours has "Fountain" and theirs has "Spring"', done.stdout)
        self.assertEqual(self.git("status", "--porcelain").stdout, f"UU {MAIN}\n")
        well = self.call("entity_get", entity=1)
        self.assertEqual((well["name"], well["tags"]), ("Fountain", ["wet"]))

    def test_a_file_that_both_branches_added_has_no_base(self) -> None:
        for branch, name in [("topic", "Boat"), ("main", "Dock")]:
            self.git("switch", branch)
            self.write("lake.sky.json", scene({"name": name}))
            self.commit()
        self.git("merge", "topic", "--message", "Merge")
        merged = json.loads((self.folder / "lake.sky.json").read_text())
        self.assertEqual([each["name"] for each in merged["entities"]], ["Dock", "Boat"])

    def test_a_side_that_does_not_load_leaves_ours_alone(self) -> None:
        before = (self.folder / MAIN).read_bytes()
        broken = self.write("broken.sky.json", '{"format": "skywalker.scene",\n"entities": 5}')
        self.assertIn("broken.sky.json:2", self.skywalker("merge", MAIN, MAIN, broken, status=1).stderr)
        self.assertEqual((self.folder / MAIN).read_bytes(), before)

    def test_diff_serves_as_a_difftool_and_as_json(self) -> None:
        self.edit_on("topic", ("entity_update", {"entity": 1, "components": {"light": {"range": 3}}}))
        tool = f"{shlex.quote(str(SKYWALKER))} diff"
        shown = self.git("difftool", "--no-prompt", "--extcmd", tool, "main", "topic").stdout
        self.assertEqual(shown, "~ #1 Well\n    light.range: 10 -> 3\n")

        old = self.write("old.sky.json", self.git("show", f"main:{MAIN}").stdout)
        [found] = json.loads(self.skywalker("diff", old, MAIN, "--json", status=1).stdout)["differences"]
        self.assertEqual((found["entity"], found["path"], found["to"]), (1, "light.range", 3))
        self.assertEqual(self.skywalker("diff", old, old).stdout, "")
