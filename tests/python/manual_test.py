"""The manual, the skills and the prompts, as the MCP server gives them."""

import json
import re
from typing import Any

import docs_test
from mcp_test import Server, request
from support import SOURCE, FolderTest

STATELESS = {
    "io.modelcontextprotocol/protocolVersion": "2026-07-28",
    "io.modelcontextprotocol/clientCapabilities": {},
}


class Manual(FolderTest):
    def setUp(self) -> None:
        super().setUp()
        self.server = Server(self)

    def ask(self, method: str, **params: object) -> Any:
        answer = self.server.ask(request(1, method, **params))
        return answer.get("result") or answer["error"]["code"]

    def read(self, uri: str) -> str:
        return str(self.ask("resources/read", uri=uri)["contents"][0]["text"])

    def uris(self) -> list[str]:
        resources = self.ask("resources/list")["resources"]
        self.assertEqual([resource for resource in resources if not resource["description"]], [])
        return [resource["uri"] for resource in resources]

    def test_every_page_is_there_once_and_its_links_can_be_followed(self) -> None:
        uris, links = self.uris(), set()
        self.assertEqual(len(uris), len(set(uris)))
        for page in (SOURCE / "docs").glob("*.md"):
            text = page.read_text(encoding="utf-8")
            self.assertIn(f"skywalker://docs/{page.stem}", uris)
            self.assertEqual(self.read(f"skywalker://docs/{page.stem}"), text)
            links.update(re.findall(r"\]\((\w[\w/-]*\.md)[#)]", text))
        for link in links:
            self.assertTrue(self.read(f"skywalker://docs/{link}#part").startswith("# "), link)

    def test_guides_name_only_tools_and_pages_that_exist(self) -> None:
        tools = {tool["name"] for tool in json.loads(self.skywalker("tools", "--json").stdout)["tools"]}
        uris = self.uris()
        skills = [self.read(uri) for uri in uris if uri.startswith("skywalker://skills/")]
        prompts = [
            self.ask("prompts/get", name=prompt["name"])["messages"][0]["content"]["text"]
            for prompt in self.ask("prompts/list")["prompts"]
        ]
        self.assertTrue(skills and prompts)
        for text in (*skills, *prompts):
            prose = docs_test.BLOCK.sub("", text)
            self.assertEqual(set(re.findall(r"`([^`]+)`", prose)) - tools, set())
            self.assertEqual(set(re.findall(r"skywalker://[\w/-]+", prose)) - set(uris), set())
        self.skywalker("new", ".", "--no-git")
        guide = (self.folder / "AGENTS.md").read_text()
        self.assertEqual(set(re.findall(r"`([a-z]+_\w+)`", guide)) - tools, set())

    def test_the_examples_in_skills_work(self) -> None:
        self.skywalker("new", ".", "--no-git")
        text = "".join(self.read(uri) for uri in self.uris() if uri.startswith("skywalker://skills/"))
        sources, calls = list(docs_test.blocks(text, "wander")), "".join(docs_test.blocks(text, "tool"))
        self.assertTrue(sources and calls)
        for source in sources:
            self.skywalker("test", self.write("example.wander", source))
        for call in docs_test.tool_calls(calls):
            self.assertIs(self.ask("tools/call", **call)["isError"], False, call)

    def test_a_prompt_has_the_request_and_its_skills(self) -> None:
        got = self.ask("prompts/get", name="look_dev", arguments={"arguments": " Dusk. "})
        text = got["messages"][0]["content"]["text"]
        self.assertRegex(text, r"(?s)^Improve .*\nThe request: Dusk\.\n\n# Developing a look\n")
        self.assertNotIn("The request", str(self.ask("prompts/get", name="look_dev", arguments=None)))

    def test_both_eras_have_them_and_refuse_what_is_not_there(self) -> None:
        self.assertIn("prompts", self.ask("initialize")["capabilities"])
        self.assertIn("prompts", self.ask("server/discover")["capabilities"])
        self.assertGreater(self.ask("prompts/list", _meta=STATELESS)["ttlMs"], 0)
        self.assertEqual(self.ask("prompts/get", name="new_game", _meta=STATELESS)["resultType"], "complete")
        for wrong in ({}, {"name": "studio_setup"}, {"name": "new_game", "arguments": {"arguments": 1}}):
            self.assertEqual(self.ask("prompts/get", **wrong), -32602)
        for uri in ("skywalker://docs/", "skywalker://docs/../README", "skywalker://skills/wander", ""):
            self.assertEqual(self.ask("resources/read", uri=uri), -32002)
            self.assertEqual(self.ask("resources/read", uri=uri, _meta=STATELESS), -32602)
