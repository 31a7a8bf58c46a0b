"""The pinned hashes, in this build. make check-determinism asks the same of other compilers and CPUs."""

import unittest

from support import BUILD, SOURCE, run

FOLDER = SOURCE / "tests/determinism"


class Determinism(unittest.TestCase):
    def test_known_plays_have_known_hashes(self) -> None:
        played = run(FOLDER / "play-pinned", BUILD / "tests/determinism/play_scenes", check=True).stdout
        advice = "if a play is meant to go differently now, make pin-hashes records that"
        self.assertEqual(played, (FOLDER / "hashes.txt").read_text(), advice)

    def test_no_pinned_play_is_cut_short_by_errors(self) -> None:
        self.assertRegex((FOLDER / "hashes.txt").read_text(), r"\A(.*, 0 errors, [0-9a-f]{16}\n){5,}\Z")
