"""skywalker serve and the commands that attach to it. tests/unit/mcp has the turns of clients and steps."""

import json
import os
import signal
import socket
import subprocess
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any
from unittest import mock

from mcp_test import BUSY, MAIN, Server, call, cancel, request
from support import SKYWALKER, FolderTest, scene, scripted

PATIENCE = 60  # seconds


class ServerTest(FolderTest):
    """A test whose default sockets lie in its own folder."""

    def setUp(self) -> None:
        super().setUp()
        self.home = self.folder / "home"
        self.home.mkdir()
        self.enterContext(mock.patch.dict(os.environ, HOME=str(self.home)))

    def serve(self, *flags: object) -> subprocess.Popen[str]:
        """Sets `ready` and `socket` to what the server says of itself."""
        command = [str(word) for word in (SKYWALKER, "serve", *flags)]
        pipe = subprocess.PIPE
        process = subprocess.Popen(command, cwd=self.folder, stdin=pipe, stdout=pipe, stderr=pipe, text=True)
        self.enterContext(process)
        self.addCleanup(process.kill)
        assert process.stdout
        self.ready = json.loads(process.stdout.readline())
        self.socket = Path(self.ready["socket"])
        return process

    def finish(self, process: subprocess.Popen[str], how: int = signal.SIGTERM) -> str:
        process.send_signal(how)
        errors = process.communicate(timeout=PATIENCE)[1]
        self.assertEqual((process.returncode, self.socket.exists()), (0, False), errors)
        return errors

    def call(self, tool: str, *flags: str, **arguments: object) -> Any:
        done = self.skywalker("call", tool, json.dumps(arguments), "--attach", "--json", *flags)
        return json.loads(done.stdout)

    def frame(self) -> int:
        return int(self.call("sim_control", action="status")["frame"])

    def wait_until(self, condition: Callable[[], bool]) -> None:
        deadline = time.monotonic() + PATIENCE
        while not condition():
            self.assertLess(time.monotonic(), deadline)
            time.sleep(0.02)


class Lifetime(ServerTest):
    def test_it_says_where_it_listens_and_a_signal_ends_it_cleanly(self) -> None:
        self.write(MAIN, scene({"name": "Rock"}))
        (self.home / ".skywalker").mkdir(0o755)
        for how in (signal.SIGINT, signal.SIGTERM):
            process = self.serve()
            said = [self.ready[key] for key in ("event", "pid", "project", "scene")]
            self.assertEqual(said, ["ready", process.pid, str(self.folder), MAIN])
            self.assertRegex(str(self.socket.relative_to(self.home)), r"^\.skywalker/serve-\w+\.sock$")
            modes = [path.stat().st_mode & 0o777 for path in (self.socket, self.socket.parent)]
            self.assertEqual(modes, [0o600, 0o700])
            self.assertEqual(self.call("entity_get", entity=1)["name"], "Rock")
            self.assertEqual(self.finish(process, how), "")

    def test_only_a_lifeline_ends_it_with_the_input(self) -> None:
        self.skywalker("serve", "--lifeline", "--socket", "s", input="ignored\n")
        self.assertFalse((self.folder / "s").exists())
        process = self.serve()
        assert process.stdin
        process.stdin.close()
        self.assertEqual(self.call("scene_overview")["count"], 3)

    def test_a_killed_server_is_replaced_and_a_live_one_is_not(self) -> None:
        process = self.serve()
        self.assertIn("already listening", self.skywalker("serve", "--lifeline", status=1).stderr)
        process.kill()
        process.wait()
        self.assertIn("no server", self.skywalker("call", "logs", "--attach", status=1).stderr)
        self.finish(self.serve())

    def test_a_server_that_cannot_start_says_why_and_leaves_nothing(self) -> None:
        notes = self.write("notes.txt", "mine")
        self.write("broken.sky.json", "{")
        for said, *flags in [
            ("not a socket", "--socket", "notes.txt"),
            ("at most 107 bytes", "--socket", "s" * 108),
            ("broken.sky.json", "--scene", "broken.sky.json", "--socket", "s"),
            ("absent.sky.json", "--scene", "absent.sky.json", "--socket", "s"),
        ]:
            done = self.skywalker("serve", "--lifeline", *flags, status=1)
            self.assertIn(said, done.stderr)
            self.assertEqual(
                (done.stdout, notes.read_text(), (self.folder / "s").exists()), ("", "mine", False)
            )

    def test_a_play_runs_in_real_time_until_it_is_paused(self) -> None:
        self.write(MAIN, scene(scripted("Greeter", 'on start log "hello" end')))
        for flags, is_heard in [((), True), (("--quiet",), False)]:
            process = self.serve(*flags)
            start = time.monotonic()
            self.call("sim_control", action="play")
            self.wait_until(lambda: self.frame() >= 20)
            paused = self.call("sim_control", action="pause")["frame"]
            self.assertLessEqual(paused, (time.monotonic() - start) * 60 + 1)
            time.sleep(0.1)
            self.assertEqual(self.frame(), paused)
            self.assertEqual("hello" in self.finish(process), is_heard)

    def test_a_log_that_nobody_reads_stalls_nothing(self) -> None:
        self.write(MAIN, scene(scripted("Chatty", "on tick log frame end")))
        process = self.serve()
        self.assertEqual(self.call("sim_control", action="step", ticks=5000)["frame"], 5000)
        self.finish(process)


class Calls(ServerTest):
    def test_clients_share_a_scene_and_are_credited_by_name(self) -> None:
        self.write(MAIN, scene())
        self.serve()
        self.call("entity_create", name="A")
        self.call("entity_create", "--as", "ann", "--save", name="B")
        agent = Server(self, "--attach")
        agent.ask(request(1, "initialize", clientInfo={"name": "bot"}))
        agent.ask(call(2, "entity_create", name="C"))
        self.assertRegex(json.dumps(self.call("history", action="list")), "mcp:cli.*mcp:ann.*mcp:bot")
        saved = json.loads((self.folder / MAIN).read_text())
        self.assertEqual([entity["name"] for entity in saved["entities"]], ["A", "B"])

    def test_an_attached_call_prints_what_a_local_one_does(self) -> None:
        self.serve("--socket", "s")
        for status, words in [
            (0, ["entity_get", '{"entity": "Cube"}']),
            (1, ["entity_get", '{"entity": "Cub"}', "--json"]),
            (1, ["entity_get", '{"entity": ']),
            (1, ["entity_gte", "--json"]),
        ]:
            attached = self.skywalker("call", *words, "--socket", "s", status=status)
            self.assertEqual(attached.stdout, self.skywalker("call", *words, status=status).stdout)

    def test_a_picture_arrives_whole(self) -> None:
        self.serve()
        capture = ("call", "viewport_capture", '{"width": 96, "height": 64}', "-o")
        self.skywalker(*capture, "attached.png", "--attach")
        self.skywalker(*capture, "local.png")
        self.assertEqual(
            (self.folder / "attached.png").read_bytes(), (self.folder / "local.png").read_bytes()
        )

    def test_the_projects_server_comes_before_the_editor(self) -> None:
        self.write("edited.sky.json", scene({"name": "Editor"}))
        self.write(MAIN, scene({"name": "Served"}))
        self.serve("--scene", "edited.sky.json", "--socket", self.home / ".skywalker/editor.sock")
        self.assertEqual(self.call("entity_get", entity=1)["name"], "Editor")
        self.serve()
        self.assertEqual(self.call("entity_get", entity=1)["name"], "Served")
        elsewhere = self.skywalker("call", "scene_new", "--attach", "--project", "scenes", status=1)
        self.assertIn("no editor has it open", elsewhere.stderr)

    def test_the_scenes_warnings_reach_the_first_result(self) -> None:
        self.write(MAIN, scene(odd=1))
        self.serve()
        for flags in (["--attach"], ["--scene", MAIN]):
            first, second = self.skywalker("mcp", *flags, input=call(1, "logs") * 2).stdout.splitlines()
            self.assertEqual(("odd" in first, "odd" in second), (True, False))

    def test_warnings_keep_a_full_text_within_its_limits(self) -> None:
        self.write(MAIN, scene(*({"name": "Long name " * 5, f"odd{i}": 1} for i in range(300))))
        done = self.skywalker("mcp", "--structured", "--scene", MAIN, input=call(1, "scene_overview"))
        result = json.loads(done.stdout)["result"]
        self.assertLessEqual(len(result["content"][0]["text"].encode()), 8192)
        self.assertIn("odd0", result["structuredContent"]["warnings"][0])

    def test_a_crash_is_told_to_the_next_agent(self) -> None:
        self.write(MAIN, scene(*({"name": "Old", f"odd{i}": 1} for i in range(20))))
        process = self.serve()
        self.call("entity_create", name="Unsaved")
        process.kill()
        process.wait()
        self.serve()
        self.assertIn("scene_recover", self.skywalker("call", "logs", "--attach").stdout)
        self.call("scene_recover")
        self.assertEqual(self.call("entity_get", entity="Unsaved")["id"], 21)

    def test_a_signal_keeps_unsaved_edits_for_the_next_server(self) -> None:
        self.write(MAIN, scene({"name": "Rock"}))
        process = self.serve()
        self.call("entity_create", name="Unsaved")
        self.finish(process)
        self.serve()
        self.call("scene_recover")
        self.assertEqual(self.call("entity_get", entity=2)["name"], "Unsaved")

    def test_a_crash_in_the_starter_scene_is_told_too(self) -> None:
        process = self.serve()
        self.call("entity_create", name="Unsaved")
        process.kill()
        process.wait()
        self.assertIn("scene_recover", self.skywalker("mcp", input=call(1, "logs")).stdout)


class Relay(ServerTest):
    def test_auto_attaches_when_it_can_and_attach_insists(self) -> None:
        self.write(MAIN, scene({"name": "Served"}))
        look = call(1, "scene_overview")
        self.assertIn("no server", self.skywalker("mcp", "--attach", status=1).stderr)
        self.assertIn("no server", self.skywalker("mcp", "--attach", "s", status=1).stderr)
        self.assertIn("Cube", self.skywalker("mcp", "--auto", input=look).stdout)
        self.assertEqual(list(self.home.iterdir()), [])
        self.serve()
        for flags in (["--auto"], ["--auto", "--socket", str(self.socket)], ["--attach", str(self.socket)]):
            self.assertIn("Served", self.skywalker("mcp", *flags, input=look).stdout)

    def test_a_named_project_never_gets_the_editor_of_another(self) -> None:
        self.write(MAIN, scene({"name": "Served"}))
        self.write(f"other/{MAIN}", scene({"name": "Other"}))
        look, other = call(1, "scene_overview"), ("--project", "other", "--scene", MAIN)
        self.serve("--socket", self.home / ".skywalker/editor.sock")
        self.assertIn("Other", self.skywalker("mcp", "--auto", *other, input=look).stdout)
        self.assertIn("no editor has it open", self.skywalker("mcp", "--attach", *other, status=1).stderr)
        self.assertIn("Served", self.skywalker("mcp", "--auto", "--project", ".", input=look).stdout)
        self.assertIn("Served", self.skywalker("mcp", "--auto", input=look, cwd=self.folder / "other").stdout)

    def test_it_answers_as_a_server_of_ones_own_does(self) -> None:
        self.serve()
        lines = request(1, "tools/list") + "junk\n" + call(2, "entity_get", entity=1).rstrip()
        for flags in (["--structured"], ["--tools", "all"], ["--tools", "short"]):
            attached = self.skywalker("mcp", "--attach", *flags, input=lines)
            self.assertEqual(attached.stdout, self.skywalker("mcp", *flags, input=lines).stdout)

    def test_a_client_may_write_everything_before_it_reads(self) -> None:
        self.serve()
        agent = Server(self, "--attach")
        agent.send("".join(request(id, "ping") for id in range(20000)))
        self.assertEqual(
            [json.loads(agent.output.readline())["id"] for _ in range(20000)], list(range(20000))
        )

    def test_a_long_step_stalls_nobody_and_ends_with_a_cancellation_or_its_client(self) -> None:
        self.write(MAIN, scene(BUSY))
        process = self.serve()
        agent = Server(self, "--attach")
        long_step = call("long", "sim_control", action="step", ticks=36000)
        agent.send(long_step)
        self.wait_until(lambda: self.frame() > 0)
        self.assertEqual(agent.ask(cancel("long") + request(2, "ping"))["id"], 2)
        cancelled_at = self.frame()
        agent.send(long_step)
        self.wait_until(lambda: self.frame() > cancelled_at)
        agent.process.kill()
        self.assertLess(self.call("sim_control", action="step", ticks=1)["frame"], 36000)
        self.finish(process)

    def test_it_tells_of_a_server_that_goes_away(self) -> None:
        mock_server = self.enterContext(socket.socket(socket.AF_UNIX))
        mock_server.bind(str(self.folder / "s"))
        mock_server.listen()
        for words in (["mcp", "--attach", "s"], ["call", "logs", "--socket", "s"]):
            pipe, nothing = subprocess.PIPE, subprocess.DEVNULL
            client = subprocess.Popen(
                [SKYWALKER, *words], cwd=self.folder, stdin=nothing, stdout=pipe, stderr=pipe, text=True
            )
            with mock_server.accept()[0] as connection:
                connection.recv(4096)
                connection.sendall(b'{"half":')
            said = "".join(client.communicate(timeout=PATIENCE))
            self.assertEqual((client.returncode, "went away" in said, "half" in said), (1, True, False))


class Debugging(ServerTest):
    def setUp(self) -> None:
        super().setUp()
        self.write(MAIN, scene(scripted("Clock", "on tick\n  let now = frame\nend")))
        self.serve()
        self.agent = Server(self, "--attach")

    def answer(self, text: str) -> Any:
        return self.agent.ask(text)["result"]["structuredContent"]

    def test_a_client_waits_for_a_play_to_stop_and_the_clock_stands_then(self) -> None:
        self.call("wander_break_set", line=2, hit_count="%10")
        self.agent.send(call(1, "wander_debug_state", wait_ms=600000))
        self.call("sim_control", action="play")
        self.assertEqual(self.answer("")["where"]["line"], 2)
        time.sleep(0.1)
        self.assertEqual(self.frame(), 9)
        self.assertTrue(self.answer(call(2, "wander_continue", wait_ms=600000))["paused"])
        self.assertEqual(self.frame(), 19)

    def test_a_wait_ends_with_its_time_or_a_cancellation(self) -> None:
        self.assertFalse(self.answer(call(1, "wander_debug_state", wait_ms=30))["paused"])
        self.agent.send(call("long", "wander_pause", wait_ms=600000))
        self.wait_until(lambda: bool(self.call("wander_debug_state")["pauseRequested"]))
        self.assertEqual(self.agent.ask(cancel("long") + request(2, "ping"))["id"], 2)

    def test_continuing_runs_the_rest_of_a_long_step(self) -> None:
        self.call("wander_break_set", line=2, condition="frame == 20000")
        self.assertEqual(self.call("sim_control", action="step", ticks=36000)["frame"], 20000)
        self.assertFalse(self.call("wander_continue")["paused"])
        self.assertEqual(self.frame(), 36000)
