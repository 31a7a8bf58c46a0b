"""What the tests that work from outside the engine share. ctest sets the variables that are read here."""

import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path
from typing import Any
from unittest import mock

SOURCE = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("SKY_BUILD_DIR", SOURCE / "build")).resolve()
SKYWALKER = BUILD / "bin/skywalker"
CC = os.environ.get("CC", "cc")
CFLAGS = os.environ.get("CFLAGS", "").split()  # what a program needs to link with this build

Finished = subprocess.CompletedProcess[str]


def run(*command: object, **options: Any) -> Finished:
    options.setdefault("input", "")
    words = [str(word) for word in command]
    return subprocess.run(
        words, capture_output=True, encoding="utf-8", errors="replace", timeout=240, **options
    )


def scene(*entities: dict[str, Any], **top: object) -> str:
    numbered = [{"id": index + 1, **entity} for index, entity in enumerate(entities)]
    return json.dumps(
        {"format": "skywalker.scene", "version": 1, "name": "Test", **top, "entities": numbered}
    )


def scripted(name: str, source: str) -> dict[str, Any]:
    return {"name": name, "behaviors": [{"name": "Script", "source": source}]}


class FolderTest(unittest.TestCase):
    """A test that has an empty folder of its own."""

    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name).resolve()

    def set_variables(self, **variables: str) -> None:
        """Until the test ends."""
        self.enterContext(mock.patch.dict(os.environ, variables))

    def use_own_home(self) -> Path:
        """Keeps what the engine builds and remembers in a new folder, outside the test's project."""
        home = Path(self.enterContext(tempfile.TemporaryDirectory())).resolve()
        self.set_variables(HOME=str(home), XDG_CACHE_HOME=f"{home}/cache", XDG_CONFIG_HOME=f"{home}/config")
        return home

    def write(self, name: str, content: str | bytes) -> Path:
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    def expect(self, status: int, done: Finished) -> Finished:
        self.assertEqual(done.returncode, status, f"{done.args}\n{done.stdout}{done.stderr}")
        return done

    def skywalker(self, *arguments: object, status: int = 0, **options: Any) -> Finished:
        options.setdefault("cwd", self.folder)
        return self.expect(status, run(SKYWALKER, *arguments, **options))
