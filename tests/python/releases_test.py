"""This build keeps the promises of every release: see docs/compatibility.md."""

import json
from collections.abc import Iterator
from typing import Any

import interface
from release_files import GAME, PARTS, RELEASES, Engine, read_back, unpack
from support import FolderTest


def losses(old: Any, new: Any, path: str = "") -> Iterator[str]:
    """A later version may add keys, and nothing else."""
    if isinstance(old, dict) and isinstance(new, dict):
        for key, value in old.items():
            yield from losses(value, new[key], f"{path}/{key}") if key in new else [f"{path}/{key} is gone"]
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        for place, (one, other) in enumerate(zip(old, new)):
            yield from losses(one, other, f"{path}/{place}")
    elif old != new:
        yield f"{path} was {old!r}, and is {new!r}"


class Releases(FolderTest):
    def setUp(self) -> None:
        super().setUp()
        self.releases = sorted(RELEASES.iterdir())
        self.assertTrue(self.releases)

    def test_the_interface_has_only_grown(self) -> None:
        today = set(interface.lines())
        for release in self.releases:
            self.assertEqual(sorted(set((release / "interface.txt").read_text().splitlines()) - today), [])

    def test_their_files_open_whole(self) -> None:
        for release in self.releases:
            project = self.folder / release.name
            unpack(release, project)
            self.skywalker("replay", project / "mill.replay", "--project", project)
            self.assertEqual(
                list(losses(json.loads((release / "expected.json").read_text()), read_back(project))), []
            )

    def test_their_scenes_lose_nothing_in_a_save(self) -> None:
        for release in self.releases:
            project = self.folder / release.name
            unpack(release, project)
            expected = json.loads((release / "expected.json").read_text())
            with Engine(project) as engine:
                for name, path in [("parts", PARTS), ("game", GAME)]:
                    engine.call("scene_load", path=path)
                    engine.call("scene_save", path="again.sky.json")
                    engine.call("scene_load", path="again.sky.json")
                    self.assertEqual(list(losses(expected[name], engine.state())), [])

    def test_a_break_is_caught(self) -> None:
        self.assertEqual(list(losses({"a": [{"b": 1}]}, {"a": [{"b": 1, "c": 2}], "d": 3})), [])
        self.assertEqual(list(losses({"a": [1], "b": 2}, {"a": [3]})), ["/a/0 was 1, and is 3", "/b is gone"])

        header = "typedef struct S { int a; float b; } S;\nenum { A, B };\nSKY_API int f(S *s, int n);\n"
        before = set(interface.declarations(header))
        for old, new, is_break in [
            ("int n", "int count", False),
            ("float b;", "float b; int c;", False),
            ("A, B", "A, B, C", False),
            ("int n", "long n", True),
            ("int a; float b;", "float b; int a;", True),
            ("A, B", "B, A", True),
        ]:
            self.assertEqual(
                bool(before - set(interface.declarations(header.replace(old, new)))), is_break, new
            )
