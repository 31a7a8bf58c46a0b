"""skywalker lsp as a process: its streams, its flags and its exit status."""

import json
import os
import re
import subprocess
from typing import Any

from support import SKYWALKER, FolderTest

Message = dict[str, Any]

INITIALIZE = {"id": 1, "method": "initialize", "params": {"capabilities": {}}}
SHUTDOWN = {"id": 2, "method": "shutdown"}
EXIT = {"method": "exit"}


def framed(*messages: Message) -> str:
    return "".join(f"Content-Length: {len(body)}\r\n\r\n{body}" for body in map(json.dumps, messages))


def opening(text: str, uri: str = "untitled:1") -> Message:
    return {"method": "textDocument/didOpen", "params": {"textDocument": {"uri": uri, "text": text}}}


class LanguageServer(FolderTest):
    def session(self, *messages: Message, flags: tuple[object, ...] = (), status: int = 0) -> list[Message]:
        output = self.skywalker("lsp", *flags, input=framed(*messages), status=status).stdout
        return [json.loads(body) for body in re.split(r"Content-Length: \d+\s+", output)[1:]]

    def codes(self, text: str, *flags: object) -> list[str]:
        published = self.session(INITIALIZE, opening(text), flags=flags)[1]
        return [diagnostic["code"] for diagnostic in published["params"]["diagnostics"]]

    def test_the_status_tells_whether_exit_followed_shutdown(self) -> None:
        answers = self.session(INITIALIZE, SHUTDOWN, EXIT, INITIALIZE, flags=("--stdio",))
        self.assertEqual([answer["id"] for answer in answers], [1, 2])
        self.session(INITIALIZE, EXIT, status=1)

    def test_input_may_end_anywhere(self) -> None:
        for size in (0, 10, 30):
            self.assertEqual(self.skywalker("lsp", input=framed(INITIALIZE)[:size]).stdout, "")

    def test_an_editor_that_goes_away_ends_the_server(self) -> None:
        reader, writer = os.pipe()
        os.close(reader)
        with subprocess.Popen([SKYWALKER, "lsp"], stdin=subprocess.PIPE, stdout=writer) as server:
            os.close(writer)
            assert server.stdin
            server.stdin.write(framed(INITIALIZE).encode())
            server.stdin.flush()
            self.assertEqual(server.wait(60), 0)

    def test_an_output_that_does_not_block_gets_all_of_a_long_answer(self) -> None:
        text = "".join(f"var v{number} = 1\n" for number in range(5000))
        ask = {"id": 3, "method": "textDocument/documentSymbol", "params": opening("")["params"]}
        reader, writer = os.pipe()
        os.set_blocking(writer, False)
        with self.write("input", framed(INITIALIZE, opening(text), ask)).open() as messages:
            server = subprocess.Popen([SKYWALKER, "lsp"], stdin=messages, stdout=writer)
        os.close(writer)
        with server, open(reader, "rb") as output:
            self.assertEqual(len(json.loads(output.read().split(b"\r\n\r\n")[-1])["result"]), 5000)

    def test_flags_give_the_project_and_its_mounts(self) -> None:
        self.write("outside/kit.wander", "const N = 1")
        self.write("game/near.wander", "const N = 1")
        self.write("game/game.json", json.dumps({"mounts": {"shared": "../outside"}}))
        self.assertEqual(self.codes('use "near"'), ["unknown_module"])
        self.assertEqual(self.codes('use "near"', "--project", "game"), [])
        self.assertEqual(self.codes('use "shared/kit"', "--project", "game"), ["invalid_module_path"])
        self.assertEqual(self.codes('use "shared/kit"', "--project", "game", "--allow-mount", "outside"), [])
