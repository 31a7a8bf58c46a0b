"""skywalker-player: without a display, and in a window of Xvfb with real keys and a real pointer."""

import json
import os
import struct
import subprocess
from typing import Any

from serve_test import PATIENCE, ServerTest
from support import BUILD, Finished, run, scene, scripted

PLAYER = BUILD / "bin/skywalker-player"
CAMERA = {"name": "Eye", "components": {"transform": {"position": [0, 0, 5]}, "camera": {}}}

LISTENER = """
var typed = ""
var clicks = 0
var jumps = 0
var turned = 0
on tick
  typed += typed_text()
  turned += axis("look").x
end
on click clicks += 1 end
on action "jump" jumps += 1 end
on key "g" self.color = #00ff00 end
on key "l" cursor_lock(true) end
on key "q" quit_game() end
"""


def wall(source: str) -> dict[str, Any]:
    return {**scripted("Wall", source), "components": {"mesh": {"color": "#ff0000", "unlit": True}}}


class PlayerTest(ServerTest):
    def setUp(self) -> None:
        super().setUp()
        self.set_variables(SKYWALKER_AUDIO="null")
        for name in ("DISPLAY", "WAYLAND_DISPLAY", "XDG_RUNTIME_DIR", "SDL_VIDEODRIVER"):
            os.environ.pop(name, None)

    def write_game(self, source: str, **settings: object) -> None:
        window = {"width": 160, "height": 90}
        self.write("game.json", json.dumps({"title": "Wall", "window": window, "quality": "low", **settings}))
        self.write("scenes/first.sky.json", scene(wall(source), CAMERA))

    def player(self, *arguments: object, status: int = 0) -> Finished:
        return self.expect(status, run(PLAYER, *arguments, cwd=self.folder))


class WithoutDisplay(PlayerTest):
    def test_misuse_exits_2(self) -> None:
        self.assertRegex(self.player("-h").stdout, r"^usage: skywalker-player \[PROJECT_DIR\]")
        for said, *arguments in [
            ('did you mean "--fullscreen"?', "--fulscreen"),
            ("from 0.33 to 1", "--render-scale", "0.2"),
            ("from 30 to 240", "--display-hz", "500"),
            ("low, medium, high or ultra", "--quality", "best"),
            ("cannot be given together", "--windowed", "--fullscreen"),
            ("--quit-after is a number", "--quit-after", "soon"),
        ]:
            self.assertIn(said, self.player(*arguments, status=2).stderr)

    def test_a_game_that_cannot_start_exits_1(self) -> None:
        self.assertIn("no scene to play", self.player(status=1).stderr)
        self.assertIn("absent", self.player("--scene", "absent", status=1).stderr)
        self.write_game("", quality="best")
        self.assertIn("game.json:1", self.player(status=1).stderr)
        report = json.loads(self.player("--check", ".", status=1).stdout)
        self.assertEqual((report["ok"], report["ticks"], len(report["problems"])), (False, 0, 1))
        self.write_game("")
        self.assertIn("with --scene", self.player("scenes/first.sky.json", status=1).stderr)
        self.assertIn("cannot open a window", self.player(status=1).stderr)

    def test_check_reports_what_ticks_and_frames_do(self) -> None:
        self.write_game("var zero = 0\non start log 1 end\non frame self.scale = (1, 1 / zero, 1) end")
        report = json.loads(self.player("--check", 30, "--native", status=1).stdout)
        facts = [report[key] for key in ("name", "start_scene", "entities", "ticks", "sim_seconds", "logs")]
        self.assertEqual(facts, ["Wall", "scenes/first.sky.json", 2, 30, 0.5, 1])
        self.assertRegex(report["problems"][0], r"^Wall/Script:3:\d+: error: .*division_by_zero")
        self.assertEqual((report["render"]["ok"], report["render"]["visible_entities"]), (True, 1))
        self.assertGreater(report["render"]["contrast"], 0)

    def test_a_capture_runs_its_frames_at_the_displays_rate(self) -> None:
        self.write_game("var zero = 0\non tick log frame end\non start log 1 / zero end")
        flags = ["--frames", 9, "--display-hz", 120, "--width", 48, "--verbose"]
        errors = self.player("--capture-frame", "a.png", *flags).stderr
        self.assertEqual(errors.count('"kind":"log"'), 4)
        self.assertIn("Wall/Script:3:", errors)
        self.assertEqual(struct.unpack_from(">II", (self.folder / "a.png").read_bytes(), 16), (48, 90))

    def test_a_shipped_game_saves_for_its_user_and_a_check_saves_nothing(self) -> None:
        self.write_game('on start save_game("first") end', id="../wall")
        self.set_variables(XDG_DATA_HOME=str(self.folder / "data"))
        self.player("--check", 2)
        self.player("--capture-frame", "a.png", "--frames", 2, "--user-saves")
        saves = [str(path.relative_to(self.folder)) for path in self.folder.rglob("*.save.json")]
        self.assertEqual(saves, ["data/_._wall/saves/first.save.json"])


class InWindow(PlayerTest):
    def setUp(self) -> None:
        super().setUp()
        command = ["Xvfb", "-displayfd", "1", "-screen", "0", "400x300x24", "-fbdir", self.folder, "-noreset"]
        server = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True)
        self.enterContext(server)
        self.addCleanup(server.terminate)
        assert server.stdout
        os.environ["DISPLAY"] = f":{server.stdout.readline().strip()}"

    def start(self, *flags: object) -> subprocess.Popen[bytes]:
        command = [str(word) for word in (PLAYER, "--agent-socket", "agents", "--display-hz", 30, *flags)]
        process = self.enterContext(subprocess.Popen(command, cwd=self.folder))
        self.addCleanup(process.kill)
        self.wait_until((self.folder / "agents").exists)
        self.wait_until(lambda: self.frame() > 1)
        self.window = self.xdotool("search", "--name", "^Wall$")
        self.xdotool("windowfocus", "--sync", self.window)
        return process

    def xdotool(self, *words: object) -> str:
        return self.expect(0, run("xdotool", *words)).stdout.strip()

    def call(self, tool: str, *flags: str, **arguments: object) -> Any:
        return super().call(tool, "--socket", "agents", *flags, **arguments)

    def await_truth(self, expression: str) -> None:
        self.wait_until(lambda: self.call("wander_eval", expression=expression)["value"] is True)

    def await_state(self, state: str) -> None:
        self.wait_until(lambda: self.call("sim_control", action="status")["state"] == state)

    def color_at(self, x: int, y: int) -> str:
        """The strongest channel of a pixel of the screen, which Xvfb keeps in a file."""
        screen = (self.folder / "Xvfb_screen0").read_bytes()
        header = struct.unpack_from(">20I", screen)
        start = header[0] + 12 * header[19] + y * header[12] + 4 * x
        return max(zip(screen[start : start + 3], ("blue", "green", "red")))[1]

    def test_a_person_plays(self) -> None:
        self.write_game(LISTENER)
        process = self.start()
        self.wait_until(lambda: self.color_at(200, 150) == "red")
        self.xdotool("key", "space", "shift+h", "i", "g", "Escape", "keydown", "w")
        self.await_truth('key("w") and find("Wall").jumps == 1 and find("Wall").typed.starts_with(" Hig")')
        self.wait_until(lambda: self.color_at(200, 150) == "green")

        self.xdotool("windowfocus", self.xdotool("search", "--maxdepth", 0, "--name", ""))
        self.await_state("paused")
        self.xdotool("keyup", "w", "windowfocus", self.window)
        self.await_state("playing")
        self.await_truth('not key("w")')

        self.xdotool("windowmove", self.window, 0, 0, "windowsize", self.window, 200, 100)
        self.wait_until(lambda: self.color_at(100, 50) == "green")
        self.xdotool("mousemove", 100, 50, "click", 1)
        self.await_truth('find("Wall").clicks == 1')
        self.xdotool("mousemove", 150, 25, "mousedown", 3)
        self.await_truth('action("aim") and distance(axis("cursor"), (0.75, 0.25, 0)) < 0.01')

        self.xdotool("mouseup", 3, "key", "l")
        self.await_truth('axis("cursor") == (0.5, 0.5, 0)')
        for pixels in (300, 301, 302):  # further than the screen is wide
            self.xdotool("mousemove_relative", pixels, 0)
        self.await_truth('find("Wall").turned > 60')
        self.xdotool("key", "q")
        self.assertEqual((process.wait(PATIENCE), (self.folder / "agents").exists()), (0, False))

    def test_the_settings_choose_how_it_pauses_and_ends(self) -> None:
        self.write_game("", quitOnEscape=True, pauseOnFocusLoss=False)
        process = self.start("--fullscreen")
        self.assertIn("400x300", self.xdotool("getwindowgeometry", self.window))
        self.xdotool("key", "F11")
        self.wait_until(lambda: "160x90" in self.xdotool("getwindowgeometry", self.window))
        self.xdotool("keydown", "w")
        self.await_truth('key("w")')
        self.xdotool("windowfocus", self.xdotool("search", "--maxdepth", 0, "--name", ""))
        self.await_truth('not key("w")')
        self.assertEqual(self.call("sim_control", action="status")["state"], "playing")
        self.xdotool(
            "keyup", "w", "windowmap", "--sync", self.window, "windowfocus", self.window, "key", "Escape"
        )
        self.assertEqual(process.wait(PATIENCE), 0)
        self.player("--quit-after", 0.05)
