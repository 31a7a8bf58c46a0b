"""skywalker test. tests/unit/tools/testing_test.c has the tests themselves."""

import json
from typing import Any
from xml.etree import ElementTree

from support import FolderTest, scene, scripted

WHERE = "param size = 1\ntest 'where' log \"{self.name} {size} {exists(find('Moon'))}\" end"


class Projects(FolderTest):
    def logs(self, *arguments: object, **options: object) -> list[tuple[str, str]]:
        report = json.loads(self.skywalker("test", "--json", *arguments, status=0, **options).stdout)
        return [(test["suite"], test["logs"][0]) for test in report["tests"]]

    def test_each_kind_of_file_has_its_sandbox_and_a_crowd_is_tested_once(self) -> None:
        by_path: dict[str, Any] = {"behaviors": [{"name": "Grow", "path": "scripts/grow.wander"}]}
        plants: list[dict[str, Any]] = [
            {"name": "Off", "enabled": False, "vars": {"size": 9}, **by_path},
            {"name": "A", **by_path},
            {"name": "B", **by_path},
            {"name": "Big", "vars": {"size": 2}, **by_path},
        ]
        self.write("game/scenes/main.sky.json", scene(*plants, {"name": "Moon"}))
        prefab = {"format": "skywalker.prefab", "version": 2, "root": {"pid": 1, **scripted("Seed", WHERE)}}
        self.write("game/seed.prefab.json", json.dumps(prefab))
        self.write("game/scripts/grow.wander", WHERE)
        self.write("game/scripts/loose.wander", WHERE)
        everything = [
            ("scenes/main.sky.json: A/Grow", "A 1 true"),
            ("scenes/main.sky.json: Big/Grow", "Big 2 true"),
            ("seed.prefab.json: Seed/Script", "Seed 1 false"),
            ("scripts/loose.wander", "Subject 1 false"),
        ]
        self.assertEqual(self.logs("game"), everything)
        self.assertEqual(self.logs("--project", "game"), everything)
        self.assertEqual(self.logs(cwd=self.folder / "game"), everything)
        scripts = [suite for suite, _ in self.logs("scripts", cwd=self.folder / "game")]
        self.assertEqual(scripts, ["scripts/grow.wander", "scripts/loose.wander"])

    def test_a_bad_file_fails_the_run_and_the_rest_is_tested(self) -> None:
        self.write("cut.sky.json", "{")
        self.write("lib.wander", "fn f() return nope end")
        self.write("user.wander", 'use "lib"')
        self.write("fine.wander", 'test "fine" end')
        said = self.skywalker("test", status=1).stdout
        self.assertEqual((said.count("unknown name 'nope'"), said.count("cut.sky.json")), (1, 1))
        self.assertTrue(said.endswith("1 passed, 0 failed, 3 sources have errors\n"), said)

    def test_what_finds_no_test(self) -> None:
        self.assertEqual(self.skywalker("test").stdout, "no test ran\n")
        self.write("a.wander", 'test "jumps" end')
        self.assertIn("1 left out", self.skywalker("test", "--filter", "jmups", status=1).stdout)
        self.assertIn("no file or folder", self.skywalker("test", "b.wander", status=1).stderr)
        self.assertIn("holds no tests", self.skywalker("test", self.write("n.txt", ""), status=1).stderr)


class Reports(FolderTest):
    def test_the_text_shows_failures_and_missed_lines(self) -> None:
        self.write(
            "a.wander", 'on click\n log 1\n log 2\nend\ntest "sums"\n log "hi"\n expect 1 + 1 == 3\nend'
        )
        self.assertEqual(
            self.skywalker("test", "--coverage", status=1).stdout,
            "a.wander\n  FAIL  sums\n\nFAIL sums\na.wander:7:2: error: expected 1 + 1 == 3\n"
            "  note: left side was 2, right side was 3\n  log: hi\n\n"
            "coverage\n   0%  a.wander: 0 of 2 lines; never ran: 2-3\n\n0 passed, 1 failed\n",
        )

    def test_junit_is_xml_whatever_the_texts(self) -> None:
        odd = '<&\\"> \x1b \uffff ]]> é'
        self.write("a.wander", f'test "{odd}" log "{odd}" expect "{odd}" == 1 end test "fine" wait 1 end')
        self.write("b.wander", "on tick log nope end")
        said = self.skywalker("test", "--junit", "out/r.xml", status=1).stdout
        self.assertNotIn("\x1b", said)
        root = ElementTree.parse(self.folder / "out/r.xml").getroot()
        self.assertEqual(root.attrib, {"tests": "3", "failures": "1", "errors": "1"})
        failed, fine, broken = root.iter("testcase")
        self.assertEqual(failed.get("name"), '<&"> <U+001B> \ufffd ]]> é')
        self.assertEqual(
            [[part.tag for part in case] for case in (failed, fine)], [["failure", "system-out"], []]
        )
        self.assertIn("b.wander:1:13: unknown name 'nope'", broken.findtext("error", ""))
