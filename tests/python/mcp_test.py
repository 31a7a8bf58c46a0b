"""skywalker mcp as a process: its descriptors, its timing and its end. tests/unit/mcp has the protocol."""

import json
import os
import subprocess
import time
from pathlib import Path
from typing import Any

from support import CC, SKYWALKER, FolderTest, run, scene, scripted

MAIN = "scenes/main.sky.json"
BUSY = scripted("Busy", "var sum = 0\non tick\n  repeat 100000 times sum += random() end\nend")


def request(id: object, method: str, **params: object) -> str:
    return json.dumps({"jsonrpc": "2.0", "id": id, "method": method, "params": params}) + "\n"


def call(id: object, tool: str, **arguments: object) -> str:
    return request(id, "tools/call", name=tool, arguments=arguments)


def cancel(id: object) -> str:
    return (
        json.dumps({"jsonrpc": "2.0", "method": "notifications/cancelled", "params": {"requestId": id}})
        + "\n"
    )


class Server:
    def __init__(self, test: FolderTest, *flags: str) -> None:
        command = [str(SKYWALKER), "mcp", "--structured", *flags]
        pipe = subprocess.PIPE
        self.process = subprocess.Popen(command, cwd=test.folder, stdin=pipe, stdout=pipe, text=True)
        assert self.process.stdin and self.process.stdout
        self.input, self.output = self.process.stdin, self.process.stdout
        test.addCleanup(self.process.communicate)
        test.addCleanup(self.process.kill)

    def send(self, text: str) -> None:
        self.input.write(text)
        self.input.flush()

    def ask(self, text: str) -> Any:
        self.send(text)
        return json.loads(self.output.readline())


class Process(FolderTest):
    def start_long_step(self) -> Server:
        self.write(MAIN, scene(BUSY))
        server = Server(self, "--scene", MAIN)
        server.ask(call(1, "sim_control", action="play"))
        server.send(call("long", "sim_control", action="step", ticks=36000))
        time.sleep(0.3)
        return server

    def test_piped_requests_are_all_answered_before_a_clean_exit(self) -> None:
        pings = "".join(request(id, "ping") for id in range(3000))
        done = self.skywalker("mcp", input=pings + call(3000, "sim_control", action="step", ticks=9).rstrip())
        self.assertEqual([json.loads(line)["id"] for line in done.stdout.splitlines()], list(range(3001)))
        self.assertEqual((done.stderr, list(self.folder.iterdir())), ("", []))

    def test_cancelling_stops_the_running_request_and_drops_a_queued_one(self) -> None:
        server = self.start_long_step()
        server.send(call("queued", "entity_create", name="Never") + cancel("queued") + cancel("long"))
        status = server.ask(call(2, "sim_control", action="status"))
        self.assertEqual(status["id"], 2)
        self.assertLess(status["result"]["structuredContent"]["frame"], 36000)
        self.assertEqual(server.ask(call(3, "scene_overview"))["result"]["structuredContent"]["count"], 1)

    def test_a_client_that_goes_away_ends_a_long_step(self) -> None:
        server = self.start_long_step()
        with open(os.devnull, encoding="utf-8") as nothing:
            os.dup2(nothing.fileno(), server.output.fileno())
        self.assertEqual(server.process.wait(10), 0)

    def test_the_scene_is_opened_when_it_is_first_needed(self) -> None:
        self.write(MAIN, "not a scene yet")
        server = Server(self, "--scene", MAIN)
        self.assertIn("result", server.ask(request(1, "tools/list")))
        self.write(MAIN, scene({"name": "Late"}))
        self.assertEqual(
            server.ask(call(2, "entity_get", entity=1))["result"]["structuredContent"]["name"], "Late"
        )

    def test_a_broken_scene_is_reported_to_the_first_call(self) -> None:
        self.write(MAIN, "{")
        done = self.skywalker("mcp", "--scene", MAIN, input=call(1, "entity_create", name="A") * 2)
        first, second = (json.loads(line)["result"] for line in done.stdout.splitlines())
        self.assertRegex(first["content"][0]["text"], r"(?s)invalid_scene.*main\.sky\.json.*did not run")
        self.assertEqual((first["isError"], second["isError"]), (True, False))

    def test_an_oversized_message_is_skipped_and_not_kept(self) -> None:
        server = Server(self)
        for _ in range(600):
            server.send("x" * (1 << 20))
        error = server.ask("\n")
        self.assertEqual((error["id"], error["error"]["code"]), (None, -32600))
        self.assertEqual(server.ask(request(1, "ping"))["result"], {})
        status = Path(f"/proc/{server.process.pid}/status").read_text(encoding="utf-8")
        self.assertLess(int(status.split("VmHWM:")[1].split()[0]), 400 * 1024)

    def test_what_a_library_prints_goes_to_standard_error(self) -> None:
        source = (
            '#include <stdio.h>\n__attribute__((destructor)) static void chatter(void) { puts("chatter"); }'
        )
        self.expect(
            0, run(CC, "-shared", "-fPIC", self.write("noisy.c", source), "-o", self.folder / "noisy.so")
        )
        noisy = {"LD_PRELOAD": str(self.folder / "noisy.so"), "ASAN_OPTIONS": "verify_asan_link_order=0"}
        done = self.skywalker("mcp", input=request(1, "ping"), env={**os.environ, **noisy})
        self.assertEqual((json.loads(done.stdout)["id"], done.stderr), (1, "chatter\n"))
