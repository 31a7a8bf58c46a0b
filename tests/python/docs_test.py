"""Runs the examples in README.md and docs/*.md, each page in its own copy of examples/.

  ```wander  compiles. A block whose first line is `-- PATH.wander` is saved there, for later blocks to use.
  ```tool    each `tool_name {json}` succeeds, in order on one engine that starts with the starter scene.
  ```sh      each line that starts with `skywalker` exits with 0.
  ```c       a block with a main function compiles, links with the library and exits with 0. One whose
             first line is `/* native/NAME.c */` is saved there, and allowed to run. One that starts with
             `/* src/PATH */` compiles against the engine's own headers.
  ```python  exits with 0, given the package in python/. One that needs a cluster is marked ```py.
"""

import json
import os
import re
import shutil
import sys
from collections.abc import Iterator
from pathlib import Path

from package_support import python_environment
from support import BUILD, CC, CFLAGS, SKYWALKER, SOURCE, FolderTest, run

BLOCK = re.compile(r"^( *)```(\w*)\n(.*?)^\1```$", re.MULTILINE | re.DOTALL)
LINK = re.compile(r"\]\((?!\w+:)([^)#\s]+)[^)]*\)")


def pages() -> list[Path]:
    return [SOURCE / "README.md", *sorted((SOURCE / "docs").glob("*.md"))]


def blocks(page: str, language: str) -> Iterator[str]:
    for indent, found, body in BLOCK.findall(page):
        if found == language:
            yield re.sub(f"^{indent}", "", body, flags=re.MULTILINE)


def tool_calls(block: str) -> Iterator[dict[str, object]]:
    """The JSON may go on over several lines."""
    while block := block.lstrip():
        name, block = re.split(r"\s+", block + "\n", maxsplit=1)
        arguments, end = json.JSONDecoder().raw_decode(block) if block.startswith("{") else ({}, 0)
        block = block[end:]
        yield {"name": name, "arguments": arguments}


class Examples(FolderTest):
    def save_modules(self, page: str) -> None:
        for source in blocks(page, "c"):
            if named := re.match(r"/\* (native/\S+) \*/\n", source):
                self.write(named[1], source)
                self.use_own_home()
                self.skywalker("allow-native", ".")

    def check_wander(self, page: str) -> None:
        for source in blocks(page, "wander"):
            named = re.match(r"-- (\S+\.wander)\n", source)
            self.skywalker(
                "check", self.write(named[1] if named else "example.wander", source), "--project", "."
            )

    def check_tools(self, page: str) -> None:
        calls = [call for block in blocks(page, "tool") for call in tool_calls(block)]
        lines = (json.dumps({"id": 1, "method": "tools/call", "params": call}) + "\n" for call in calls)
        answers = self.skywalker("mcp", input="".join(lines)).stdout.split("\n")[:-1]
        for call, answer in zip(calls, answers, strict=True):
            self.assertIs(json.loads(answer).get("result", {}).get("isError"), False, f"{call}\n{answer}")

    def check_commands(self, page: str) -> None:
        environment = {**os.environ, "PATH": f"{SKYWALKER.parent}:{os.environ['PATH']}"}
        for block in blocks(page, "sh"):
            for line in re.findall(
                r"^(?:build/bin/)?(skywalker .*)", block.replace("\\\n", ""), re.MULTILINE
            ):
                self.expect(0, run("bash", "-o", "pipefail", "-c", line, cwd=self.folder, env=environment))

    def check_programs(self, page: str) -> None:
        linking = [f"-I{SOURCE}/include", f"-L{BUILD}/lib", f"-Wl,-rpath,{BUILD}/lib", "-lskywalker"]
        for source in (block for block in blocks(page, "c") if "int main(" in block):
            file = self.write("example.c", source)
            self.expect(0, run(CC, *CFLAGS, "-Wall", "-Wextra", "-Werror", file, *linking, cwd=self.folder))
            self.expect(0, run(self.folder / "a.out", cwd=self.folder))

    def check_engine_code(self, page: str) -> None:
        flags = [
            "-std=c17",
            "-D_GNU_SOURCE",
            "-Wall",
            "-Werror",
            "-fsyntax-only",
            f"-I{SOURCE}/src",
            f"-I{SOURCE}/include",
        ]
        for source in (block for block in blocks(page, "c") if block.startswith("/* src/")):
            self.expect(0, run(CC, *flags, self.write("example.c", source)))

    def check_python(self, page: str) -> None:
        for source in blocks(page, "python"):
            self.expect(0, run(sys.executable, "-B", "-c", source, cwd=self.folder, env=python_environment()))

    def check_page(self, page: str) -> None:
        self.setUp()
        shutil.copytree(SOURCE / "examples", self.folder / "examples")
        self.save_modules(page)
        self.check_wander(page)
        self.check_tools(page)
        self.check_commands(page)
        self.check_programs(page)
        self.check_engine_code(page)
        self.check_python(page)

    def test_the_examples_work(self) -> None:
        for path in pages():
            with self.subTest(path.name):
                self.check_page(path.read_text(encoding="utf-8"))
            self.doCleanups()

    def test_a_broken_example_is_caught(self) -> None:
        for language, example in [
            ("wander", "on tick\n  log (\n"),
            ("tool", 'scene_overview\nentity_get {\n  "entity": "Nobody"\n}\n'),
            ("tool", "no_such_tool {}\n"),
            ("sh", "make\nskywalker run \\\n  absent.sky.json | cat\n"),
            ("c", "int main(void) { return 1; }\n"),
            ("c", '/* src/wrong.c */\n#include "sim/absent.h"\n'),
            ("python", "import skywalker\nskywalker.Engine().entity_get(1)\n"),
        ]:
            with self.assertRaises(AssertionError, msg=example):
                self.check_page(f"Text.\n\n```{language}\n{example}```\n")

    def test_links_lead_somewhere(self) -> None:
        for path in pages():
            targets = LINK.findall(BLOCK.sub("", path.read_text(encoding="utf-8")))
            self.assertEqual([target for target in targets if not (path.parent / target).exists()], [], path)

    def test_the_reference_is_fresh(self) -> None:
        for page in ("tools", "components", "builtins"):
            kept = (SOURCE / f"docs/reference/{page}.md").read_text(encoding="utf-8")
            self.assertTrue(
                kept == self.skywalker("reference", page).stdout, f"{page}.md is stale: run make docs"
            )
