"""--native, and the cache. tests/unit/sim/native_test.c compares native code with the interpreter."""

import json
import os
from typing import Any
from unittest import mock

from support import FolderTest, scene, scripted

DICE = scripted("Dice", "var sum = 0\non tick\n  sum += random_int(1, 6)\n  log 6 / (frame - 2) + sum\nend")


class Native(FolderTest):
    def setUp(self) -> None:
        super().setUp()
        self.cache = self.folder / "cache"
        self.enterContext(mock.patch.dict(os.environ, XDG_CACHE_HOME=str(self.cache)))
        self.write("game/main.sky.json", scene(DICE, scripted("Typo", "on tick log nope end")))
        self.write("game/dice.sky.json", scene(scripted("Dice", "var sum = 0 on tick sum += random() end")))

    def compile(self, status: int = 0, **arguments: object) -> Any:
        words = (
            "wander_compile_native",
            json.dumps(arguments),
            "--project",
            "game",
            "--scene",
            "main.sky.json",
        )
        return json.loads(self.skywalker("call", *words, "--json", status=status).stdout)

    def test_run_and_sweep_print_the_same(self) -> None:
        sweep = ("sweep", "game/dice.sky.json", "--seeds", 4, "--collect", "find('Dice').sum", "-o", "-")
        for count, (status, words) in enumerate(
            [(1, ("run", "game/main.sky.json", "--ticks", 5)), (0, sweep)], 1
        ):
            plain = self.skywalker(*words, status=status).stdout
            self.assertEqual(self.skywalker(*words, "--native", status=status).stdout, plain)
            self.assertEqual(len(list(self.cache.rglob("*.*"))), count)

    def test_the_cache_is_used_and_mended(self) -> None:
        def result(**arguments: object) -> object:
            report = self.compile(**arguments)
            self.assertEqual((report["compiled"], report["failed"]), (1, 1))
            return report["programs"][0]["result"]

        self.assertEqual([result(), result(), result(force=True)], ["compiled", "cached", "compiled"])
        [library] = self.cache.rglob("*.so")
        library.write_bytes(b"damaged")
        self.assertEqual(result(), "compiled")
        library.parent.chmod(0o777)
        self.assertIn("others can write", self.compile(status=1)["message"])

    def test_without_a_compiler_the_flag_only_warns(self) -> None:
        with mock.patch.dict(os.environ, CC="/no/such/cc -O1"):
            self.assertEqual(self.compile(status=1)["error"], "no_compiler")
            self.assertIn("interpreted", self.skywalker("run", "game/dice.sky.json", "--native").stderr)
