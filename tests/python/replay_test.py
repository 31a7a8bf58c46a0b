"""skywalker replay. tests/unit/tools/replay_test.c has rewinds, and what a replay holds."""

import json
import shutil
import struct

from mcp_test import MAIN
from serve_test import ServerTest
from support import SOURCE, FolderTest, scene, scripted

KEPT = SOURCE / "tests/replays"
REPLAY = "orchard/version-1.replay"


class Command(FolderTest):
    def setUp(self) -> None:
        super().setUp()
        shutil.copytree(KEPT / "orchard", self.folder / "orchard")

    def change_the_rules(self) -> None:
        rules = (self.folder / "orchard/picker.wander").read_text()
        self.write("orchard/picker.wander", rules.replace("+= data.count", "-= data.count"))

    def test_the_replays_of_earlier_versions_still_play(self) -> None:
        """Never write these files again: a version that cannot play them has broken its users' replays."""
        paths = sorted(KEPT.glob("*/*.replay"))
        self.assertTrue(paths)
        for path in paths:
            report = json.loads(self.skywalker("replay", path, "--json").stdout)
            self.assertEqual((report["frame"], report["changedFiles"]), (report["ticks"], []), path)

    def test_a_difference_exits_with_1_and_says_where(self) -> None:
        self.assertIn("matches, for 60 of its 60 ticks", self.skywalker("replay", REPLAY).stdout)
        self.change_the_rules()
        said = self.skywalker("replay", REPLAY, status=1).stdout
        self.assertIn("first differs in tick 25, in #1 Picker", said)
        self.assertIn("picker.wander has changed", said)
        report = json.loads(self.skywalker("replay", REPLAY, "--json", status=1).stdout)
        self.assertEqual((report["error"], report["difference"]["tick"]), ("replay_differs", 25))

    def test_ticks_stops_before_a_difference(self) -> None:
        self.change_the_rules()
        self.assertIn("for 25 of its 60 ticks", self.skywalker("replay", REPLAY, "--ticks", 25).stdout)
        self.skywalker("replay", REPLAY, "--ticks", 26, status=1)

    def test_it_draws_the_tick_that_differs_and_still_prints_only_json(self) -> None:
        self.change_the_rules()
        done = self.skywalker(
            "replay", REPLAY, "-o", "a.png", "--width", 64, "--height", 48, "--json", status=1
        )
        self.assertEqual(json.loads(done.stdout)["frame"], 26)
        self.assertEqual(struct.unpack(">II", (self.folder / "a.png").read_bytes()[16:24]), (64, 48))

    def test_a_file_outside_the_project_as_an_editor_saved_it(self) -> None:
        text = (self.folder / REPLAY).read_text()
        self.write("mail/bug.replay", text.replace("\n", "\r\n").encode("utf-16"))
        self.skywalker("replay", "mail/bug.replay", "--project", "orchard")
        lost = self.skywalker("replay", "mail/bug.replay", status=1)
        self.assertIn("picker.wander has gone", lost.stdout)
        self.assertIn("--project", lost.stderr)

    def test_what_is_no_replay_is_refused(self) -> None:
        self.skywalker("replay", status=2)
        self.skywalker("replay", REPLAY, "--ticks", "soon", status=2)
        self.assertIn("none.replay", self.skywalker("replay", "none.replay", status=1).stderr)
        self.assertIn("not a replay", self.skywalker("replay", "orchard/game.json", status=1).stderr)
        self.write("cut.replay", (self.folder / REPLAY).read_text()[:-40])
        self.assertRegex(self.skywalker("replay", "cut.replay", status=1).stderr, r"cut\.replay:\d+: ")


class RealTime(ServerTest):
    def test_a_play_on_a_shared_server_rewinds_and_replays(self) -> None:
        source = "var n = 0 on tick n += random() end on key 'k' n = 0 end on frame self.scale *= 2 end"
        self.write(MAIN, scene(scripted("Dice", source)))
        process = self.serve()
        self.call("sim_control", action="play")
        self.call("sim_input", press=["k"], after=2)
        self.call("entity_create", name="Late")
        edited = self.frame()
        self.wait_until(lambda: self.frame() > edited + 5)
        seen = self.call("sim_control", action="status")
        self.wait_until(lambda: self.frame() > seen["frame"])
        self.call("sim_replay", action="save", path="live.replay")
        rewound = self.call("sim_control", action="rewind", frame=seen["frame"])
        self.assertEqual((rewound["state"], rewound["hash"]), ("paused", seen["hash"]))
        self.finish(process)
        played = self.skywalker("replay", "live.replay", "--ticks", seen["frame"], "--json")
        self.assertEqual(json.loads(played.stdout)["hash"], seen["hash"])
