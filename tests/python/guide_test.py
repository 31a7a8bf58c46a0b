"""The examples that wander_reference teaches from."""

import json
import re

from support import FolderTest


class Examples(FolderTest):
    def ask(self, topic: str) -> str:
        return self.skywalker("call", "wander_reference", json.dumps({"topic": topic})).stdout

    def test_every_example_compiles_without_a_warning_and_passes_its_tests(self) -> None:
        guide = self.ask("")
        topics = re.findall(r"\w+", guide.rpartition("one of:")[2])
        examples = re.findall(r"```wander\n(.*?)```", guide + "".join(map(self.ask, topics)), re.DOTALL)
        self.assertGreater(len(examples), 10)
        for source in examples:
            with self.subTest(source):
                named = re.match(r"-- (\S+\.wander)\n", source)
                file = self.write(named[1] if named else "example.wander", source)
                self.assertRegex(self.skywalker("check", file).stdout, "^ok: ")
                if re.search(r"^ *test ", source, re.MULTILINE):
                    self.skywalker("test", file)
