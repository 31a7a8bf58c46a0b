"""The JSON Schemas in docs/schemas, under a real validator, and the key that points a text editor to one."""

import json
import os
import re
import shutil
import sys
from pathlib import Path
from typing import Any

import docs_test
from mcp_test import MAIN, call
from package_support import python_with
from support import SOURCE, FolderTest

if (python := python_with("jsonschema")) != sys.executable:
    os.execv(python, [python, *sys.orig_argv[1:]])

from jsonschema import Draft7Validator  # noqa: E402

SCHEMAS = {
    path.name.split(".")[0]: json.loads(path.read_text(encoding="utf-8"))
    for path in (SOURCE / "docs/schemas").iterdir()
}
KINDS = {"sky": "scene", "mat": "material"}
SCENE, PREFAB = {"format": "skywalker.scene"}, {"format": "skywalker.prefab"}


def kind_of(path: Path) -> str:
    word = "meta" if path.suffix == ".meta" else path.name.split(".")[-2]
    return KINDS.get(word, word)


def faults(kind: str, content: object) -> list[str]:
    return [
        f"{list(fault.path)}: {fault.message}"
        for fault in Draft7Validator(SCHEMAS[kind]).iter_errors(content)
    ]


def scene_with(**entity: object) -> dict[str, Any]:
    return {**SCENE, "entities": [entity]}


class Schemas(FolderTest):
    def check_files(self, folder: Path) -> set[str]:
        paths = [path for ending in ("json", "meta") for path in folder.rglob(f"*.{ending}")]
        paths = [path for path in paths if ".skywalker" not in path.parts]
        for path in paths:
            self.assertEqual(faults(kind_of(path), json.loads(path.read_text(encoding="utf-8"))), [], path)
        return set(map(kind_of, paths))

    def tools(self, *calls: str) -> list[Any]:
        """Each must succeed without a warning."""
        lines = self.skywalker("mcp", "--structured", input="".join(calls)).stdout.splitlines()
        results = [json.loads(line)["result"] for line in lines]
        for asked, result in zip(calls, results, strict=True):
            trouble = result["isError"] or result["structuredContent"].get("warnings")
            self.assertFalse(trouble, asked[:200] + result["content"][0]["text"])
        return [result["structuredContent"] for result in results]

    def test_they_are_fresh_and_sound(self) -> None:
        self.skywalker("reference", "schemas", "-o", "made")
        made = {path.name: path.read_bytes() for path in (self.folder / "made").iterdir()}
        kept = {path.name: path.read_bytes() for path in (SOURCE / "docs/schemas").iterdir()}
        self.assertTrue(made == kept, "docs/schemas is stale: run make docs")
        self.assertEqual(set(self.skywalker("reference", "schemas").stdout.split()), set(kept))
        self.assertEqual(json.loads(self.skywalker("reference", "game.schema.json").stdout), SCHEMAS["game"])
        for schema in SCHEMAS.values():
            Draft7Validator.check_schema(schema)
            named = re.findall(r'"#/definitions/(\w+)"', json.dumps(schema))
            self.assertEqual(set(named), set(schema.get("definitions", {})))

    def test_the_examples_and_a_new_game_pass(self) -> None:
        self.skywalker("new", ".", "--no-git")
        self.assertLessEqual({"scene", "prefab", "game", "input", "meta"}, self.check_files(self.folder))
        self.assertLessEqual(
            {"material", "sequence", "animctl", "uistyle"}, self.check_files(SOURCE / "examples")
        )

    def test_the_files_in_the_manual_pass(self) -> None:
        kinds = set()
        for page in docs_test.pages():
            for block in docs_test.blocks(page.read_text(encoding="utf-8"), "json"):
                named = re.match(r'\{\s*"format": "skywalker\.(\w+)"', block)
                if named and named[1] in SCHEMAS:
                    kinds.add(named[1])
                    self.assertEqual(faults(named[1], json.loads(block)), [], page)
        self.assertLessEqual({"atlas", "tileset"}, kinds)

    def test_what_the_engine_writes_passes(self) -> None:
        components = {name: {} for name in self.tools(call(1, "engine_info"))[0]["components"]}
        self.tools(
            call(1, "entity_create", name="All", components=components),
            call(1, "scene_save", path=MAIN),
            call(1, "prefab_create", entity="All", path="all.prefab.json"),
            call(1, "material_create", path="a.mat.json", preset="skin"),
            call(1, "input_map", operation="add_preset", preset="drive"),
            call(1, "audio_mix", buses={"music": 0.5}),
        )
        self.assertEqual(
            self.check_files(self.folder), {"scene", "prefab", "meta", "material", "input", "audio"}
        )

    def test_other_spellings_that_the_engine_takes_pass(self) -> None:
        content = scene_with(
            tags=None, transform={"position": {"y": 1}, "scale": 2}, components={"mesh": {"color": [1, 0, 0]}}
        )
        self.tools(call(1, "file_write", path=MAIN, text=json.dumps(content)))
        self.assertEqual(faults("scene", content), [])

    def test_wrong_files_do_not_pass(self) -> None:
        for kind, content in [
            ("scene", {"entities": []}),
            ("scene", {**SCENE, "version": 2}),
            ("scene", {**SCENE, "environment": {"skyMode": "pink"}}),
            ("scene", scene_with(components={"mesj": {}})),
            ("scene", scene_with(components={"mesh": {"colour": "#fff"}})),
            ("scene", scene_with(components={"mesh": {"color": "red"}})),
            ("scene", scene_with(components={"mesh": {"metallic": 2}})),
            ("scene", scene_with(transform={"position": [1, 2]})),
            ("scene", scene_with(behaviors=[{"path": 1}])),
            ("scene", scene_with(prefab={"overrides": [{"pid": 2}]})),
            ("prefab", PREFAB),
            ("prefab", {**PREFAB, "root": {"children": [{"light": {"range": "far"}}]}}),
            ("material", {"tiling": 2}),
            ("game", {"window": {"width": 1.5}}),
            ("game", {"renderScale": 0.1}),
            ("game", {"titel": "A"}),
            ("input", {"actions": {"dash": {}}}),
            ("input", {"actions": {"a b": {"bindings": []}}}),
            ("audio", {"buses": {"sfxx": 1}}),
            ("meta", {"guid": "12"}),
            ("sequence", {"tracks": [{"type": "event", "keys": [{"t": 1, "value": 2}]}]}),
            ("animctl", {"layers": [{"states": {"A": {"loop": 1}}}]}),
            ("uistyle", {"rules": {"button": {"hover": {"radius": "big"}}}}),
            ("atlas", {"frames": {"a": {"rect": [0, 0]}}}),
            ("tileset", {"tileSize": 0}),
            ("module", {"flags": "-O2"}),
        ]:
            self.assertTrue(faults(kind, content), content)

    def test_a_schema_key_causes_no_warning_and_survives_a_rewrite(self) -> None:
        self.skywalker("new", ".", "--no-git")
        for pattern in ("*.mat.json", "*.animctl.json", "*.sequence.json", "*.uistyle.json"):
            shutil.copy(min((SOURCE / "examples").rglob(pattern)), self.folder / pattern.replace("*", "a"))
        self.write("audio.json", "{}")
        paths = [*self.folder.rglob("*.json"), *self.folder.rglob("*.meta")]
        for path in paths:
            path.write_text(json.dumps({"$schema": "s.json", **json.loads(path.read_text())}))
        self.check_files(self.folder)
        self.tools(
            *(
                call(1, "file_write", path=str(path.relative_to(self.folder)), text=path.read_text())
                for path in paths
            ),
            call(1, "scene_load", path=MAIN),
            call(
                1, "entity_update", entity="Hud", components={"ui_canvas": {"styleSheet": "a.uistyle.json"}}
            ),
            call(1, "ui_inspect"),
            call(1, "entity_update", entity="Gem", vars={"spin": 10}),
            call(1, "prefab_apply", entity="Gem"),
            call(1, "scene_save"),
            call(1, "material_update", path="a.mat.json", rim=1),
            call(1, "game_settings", patch={"title": "B"}),
            call(1, "input_map", operation="add_preset", preset="drive"),
            call(1, "audio_mix", buses={"music": 0.5}),
            call(1, "sim_control", action="step"),
        )
        self.assertEqual([path for path in paths if "$schema" not in json.loads(path.read_text())], [])
