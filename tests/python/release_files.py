"""Writes tests/releases/VERSION with this build, and reads such a folder back. `make pin-release` runs it."""

import json
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

import interface
from support import SKYWALKER, SOURCE

RELEASES = SOURCE / "tests/releases"

# The engine's own folder is in .gitignore, so a release keeps it under another name.
HIDDEN, KEPT = ".skywalker", "dot-skywalker"

GAME, PARTS = "scenes/game.sky.json", "scenes/parts.sky.json"

MILLER = """use "scripts/grain"
param rate = 3 in 1..9 "sacks a second"
var flour = 0
var orders = []

state Grinding
  on tick flour += grain.yield(rate) * dt * random(0.5, 1.5) end
  on key "space" go to Resting end
end

state Resting
  on enter
    orders.push({at: frame, by: spawn("prefab:prefabs/cart.prefab.json", (flour, 0, 0)).name})
    game_var("rests", orders.length)
    wait 0.25
    go to Grinding
  end
end
"""


class Engine:
    def __init__(self, project: Path) -> None:
        command = [str(SKYWALKER), "mcp", "--structured", "--project", str(project)]
        self.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)

    def __enter__(self) -> "Engine":
        return self

    def __exit__(self, *_: object) -> None:
        self.process.communicate()

    def call(self, tool: str, /, **arguments: object) -> Any:
        assert self.process.stdin and self.process.stdout
        request = {"id": 1, "method": "tools/call", "params": {"name": tool, "arguments": arguments}}
        print(json.dumps(request), file=self.process.stdin, flush=True)
        result = json.loads(self.process.stdout.readline())["result"]
        assert not result["isError"], f"{tool}: {result['content']}"
        return result["structuredContent"]

    def state(self) -> dict[str, Any]:
        ids = [entity["id"] for entity in self.call("scene_query", limit=1000)["matches"]]
        entities = {str(id): self.call("entity_get", entity=id) for id in ids}
        return {"order": ids, "entities": entities, "environment": self.call("environment_get")}


def other_value(name: str, field: dict[str, Any]) -> object:
    """One that is not the default, so that a field which a later version drops is missed."""
    kind, default = field["type"], field["default"]
    if "enum" in field:
        return next((choice for choice in reversed(field["enum"]) if choice != default), default)
    if kind in ("number", "integer"):
        step = 1 if kind == "integer" else 0.125
        return max(
            default + step if default + step <= field.get("maximum", 1e6) else default - step,
            field.get("minimum", -1),
        )
    if kind == "boolean":
        return not default
    if kind == "string":
        return "torus" if name == "mesh" else default or "some/file"
    if "null" in kind:
        return "Target"
    if "minItems" in field:
        return [0.25, 0.5, 0.75, 0.125][: field["maxItems"]]
    return default


def write_parts(engine: Engine) -> None:
    engine.call("scene_new", name="Parts", empty=True)
    engine.call(
        "entity_create", name="Target", tags=["far", "é"], vars={"third": 1 / 3, "deep": [{"a": None}]}
    )
    for name, schema in engine.call("component_schema").items():
        values = {key: other_value(key, field) for key, field in schema["properties"].items()}
        if name == "environment":
            engine.call("environment_update", **values)
        else:
            engine.call("entity_create", name=name, parent="Target", components={name: values})
    engine.call("scene_save", path=PARTS)


def write_game(engine: Engine) -> None:
    engine.call("scene_new", name="Mill", empty=True)
    engine.call("scene_update", seed=77)
    engine.call(
        "file_write", path="scripts/grain.wander", text="fn yield(rate)\n  return sqrt(rate) * 0.8\nend\n"
    )
    engine.call("file_write", path="scripts/miller.wander", text=MILLER)
    engine.call("entity_create", name="Cart", mesh="cube", color="#885522", vars={"load": 2})
    engine.call("entity_create", name="Wheel", parent="Cart", mesh="torus", position=[0.5, -0.25, 0])
    engine.call(
        "behavior_set",
        entity="Cart",
        name="Roll",
        intent="Roll on.",
        source="on tick move self by (0, 0, dt) end",
    )
    engine.call("prefab_create", entity="Cart", path="prefabs/cart.prefab.json", link=True)
    engine.call("entity_update", entity="Wheel", components={"mesh": {"metallic": 1}})
    engine.call("entity_create", name="Miller", vars={"rate": 5}, components={"persist": {"id": "miller"}})
    spec = {"rules": [{"text": "Rests on space.", "tests": []}]}
    engine.call("behavior_set", entity="Miller", name="Miller", path="scripts/miller.wander", spec=spec)
    engine.call("entity_delete", entity=engine.call("entity_create", name="Ghost")["id"])
    engine.call("scene_save", path=GAME)


def play(engine: Engine) -> None:
    engine.call("sim_input", press=["space"], after=20)
    engine.call("sim_control", action="step", ticks=50)
    engine.call("entity_update", entity="Miller", vars={"rate": 9})
    engine.call("sim_input", press=["space"], after=5)
    engine.call("sim_control", action="step", ticks=50)
    engine.call("sim_replay", action="save", path="mill.replay")
    engine.call("save_game", slot="noon", meta={"chapter": 2})
    engine.call("sim_control", action="stop")


def crash(engine: Engine) -> None:
    engine.call(
        "prefab_instantiate", prefab="prefabs/cart.prefab.json", name="Second cart", position=[3, 0, 0]
    )
    engine.call("entity_update", entity="Miller", name="Old miller", parent="Cart")
    engine.call("environment_update", preset="sunset")
    engine.call("entity_delete", entity="Second cart")
    engine.call("history", action="undo")
    engine.process.kill()


def unpack(release: Path, project: Path) -> None:
    shutil.copytree(release / "project", project, dirs_exist_ok=True)
    (project / KEPT).rename(project / HIDDEN)


def read_back(project: Path) -> dict[str, Any]:
    """What this build makes of the files. It recovers the journal, and so uses it up."""
    found: dict[str, Any] = {}
    with Engine(project) as engine:
        for name, path in [("parts", PARTS), ("game", GAME)]:
            warnings = engine.call("scene_load", path=path).get("warnings", [])
            found[name] = engine.state()
            found[f"warnings of {name}"] = [text for text in warnings if "crash" not in text]
        engine.call("scene_recover")
        found["recovered"] = engine.state()
        engine.call("scene_load", path=GAME)
        engine.call("sim_control", action="step", ticks=1)
        engine.call("load_game", slot="noon")
        found["saved game"] = engine.call("entity_get", entity="Miller")
        found["saved game var"] = engine.call("wander_eval", expression='game_var("rests")')["value"]
        engine.call("sim_control", action="stop")
        engine.call("sim_replay", action="load", path="mill.replay")
        found["replayed"] = engine.state()
    return found


def pin(release: Path) -> None:
    with tempfile.TemporaryDirectory() as first, tempfile.TemporaryDirectory() as second:
        project = Path(first)
        with Engine(project) as engine:
            for step in (write_parts, write_game, play, crash):
                step(engine)
        (project / HIDDEN / ".gitignore").unlink()
        (project / HIDDEN).rename(project / KEPT)
        shutil.copytree(project, release / "project")
        unpack(release, Path(second))
        found = read_back(Path(second))
    entries = (f"{json.dumps(key)}: {json.dumps(value)}" for key, value in found.items())
    (release / "expected.json").write_text("{\n" + ",\n".join(entries) + "\n}\n")
    (release / "interface.txt").write_text("".join(f"{line}\n" for line in interface.lines()))


if __name__ == "__main__":
    folder = RELEASES / interface.output(SKYWALKER, "version").split()[1]
    if folder.exists():
        sys.exit(
            f"{folder} is there already, and a release never changes. Raise the version in CMakeLists.txt."
        )
    pin(folder)
