"""The workloads, and the ways to run one: on the engine, or on a peer."""

import json
import os
import subprocess
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

SOURCE = Path(__file__).resolve().parents[1]
SKYWALKER = Path(os.environ.get("SKY_BUILD_DIR", SOURCE / "build")).resolve() / "bin/skywalker"
SUITES = sorted(folder.name for folder in (SOURCE / "bench/workloads").iterdir())
GODOT = "godot3-server"


class BenchError(Exception):
    pass


@dataclass(frozen=True)
class Workload:
    """Each of the entities runs one script, with its own number in the var `k`."""

    folder: Path
    name: str
    entities: int
    ticks: int
    tolerance: float
    about: str

    def write_scene(self, project: Path) -> Path:
        behavior = {"name": "Script", "source": (self.folder / f"{self.name}.wander").read_text()}
        entities = [
            {"id": k + 1, "name": f"E{k}", "tags": ["unit"], "vars": {"k": k}, "behaviors": [behavior]}
            for k in range(self.entities)
        ]
        path = project / f"{self.name}.sky.json"
        path.write_text(json.dumps({"format": "skywalker.scene", "version": 1, "entities": entities}))
        return path

    def arguments(self) -> list[str]:
        return [self.name, str(self.entities), str(self.ticks)]


def suite(name: str) -> list[Workload]:
    folder = SOURCE / "bench/workloads" / name
    table = json.loads((folder / "workloads.json").read_text())
    return [Workload(folder, workload, **row) for workload, row in table.items()]


@dataclass(frozen=True)
class Timing:
    seconds: float
    result: float  # the last entity's


def call(server: "subprocess.Popen[str]", tool: str, **arguments: object) -> Any:
    assert server.stdin and server.stdout
    params = {"name": tool, "arguments": arguments}
    request = {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": params}
    print(json.dumps(request), file=server.stdin, flush=True)
    for line in server.stdout:
        reply = json.loads(line)
        if "method" in reply:
            continue
        if "error" in reply or reply["result"].get("isError"):
            raise BenchError(f"{tool} failed: {line.strip()}")
        return reply["result"]["structuredContent"]
    raise BenchError(f"the engine ended during {tool}")


def on_engine(work: Workload, project: Path, native: bool) -> Timing:
    command = [str(SKYWALKER), "mcp", "--structured", "--project", str(project)]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as server:
        call(server, "scene_load", path=work.write_scene(project).name)
        if native and (compiled := call(server, "wander_compile_native"))["failed"]:
            raise BenchError(f"{work.name} has no native code: {compiled}")
        messages = call(server, "sim_control", action="step", ticks=1)["messages"]
        start = time.perf_counter()
        messages += call(server, "sim_control", action="step", ticks=work.ticks)["messages"]
        seconds = time.perf_counter() - start
        if messages:
            raise BenchError(f"{work.name}: {messages[0]}")
        return Timing(seconds, call(server, "entity_get", entity=f"E{work.entities - 1}")["vars"]["result"])


def output_of(command: list[str], folder: Path) -> str:
    try:
        done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    except FileNotFoundError:
        raise BenchError(f"{command[0]} is missing: scripts/install-packages bench installs it") from None
    if done.returncode != 0:
        raise BenchError(f"{' '.join(command)} exited with {done.returncode}\n{done.stderr}")
    return done.stdout


def build_c(source: Path, scratch: Path) -> list[str]:
    output_of(["cc", "-O2", "-ffp-contract=off", str(source), "-o", "peer", "-lm"], scratch)
    return [str(scratch / "peer")]


def godot_command(script: Path) -> list[str]:
    return [GODOT, "--fixed-fps", "60", "-s", str(script)]


# Each peer's file in a suite's folder, and what makes a command of that file and a scratch folder.
PEERS: dict[str, tuple[str, Callable[[Path, Path], list[str]]]] = {
    "luajit-interp": ("peer.lua", lambda file, _: ["luajit", "-joff", str(file)]),
    "luajit": ("peer.lua", lambda file, _: ["luajit", str(file)]),
    "lua": ("peer.lua", lambda file, _: ["lua5.4", str(file)]),
    "godot": ("peer.gd", lambda file, _: godot_command(file)),
    "c": ("peer.c", build_c),
}
COLUMNS = ["vm", "native", *PEERS]


def can_run(work: Workload, column: str) -> bool:
    return column not in PEERS or (work.folder / PEERS[column][0]).exists()


def run(work: Workload, column: str) -> Timing:
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        if column not in PEERS:
            return on_engine(work, scratch, native=column == "native")
        file, command_for = PEERS[column]
        printed = output_of(command_for(work.folder / file, scratch) + work.arguments(), scratch)
        return Timing(*map(float, printed.split()[-2:]))
