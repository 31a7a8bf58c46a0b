"""skywalker movie, video through ffmpeg, and movies on a server. tests/unit/tools has what frames show."""

import json
import os
import signal
import subprocess
from pathlib import Path

from serve_test import PATIENCE, ServerTest
from support import SKYWALKER, run, scene, scripted

MAIN = "game/scenes/main.sky.json"
TINY = ["--width", "64", "--samples", "1", "--quality", "fast"]
ENDLESS = {"width": 64, "samples": 1, "quality": "fast", "duration": 80000, "simulate": True}


def streams_of(video: Path) -> str:
    shown = "stream=codec_name,width,height,r_frame_rate,nb_frames"
    return run("ffprobe", "-v", "error", "-show_entries", shown, "-of", "csv=p=0", video).stdout.strip()


def middle_pixel(file: Path) -> bytes:
    crop = "-vf format=rgb24,crop=1:1 -frames:v 1 -f rawvideo -".split()
    return subprocess.run(
        ["ffmpeg", "-v", "error", "-i", file, *crop], capture_output=True, check=True
    ).stdout


class Movies(ServerTest):
    def setUp(self) -> None:
        super().setUp()
        wall = {"transform": {"scale": 4}, "mesh": {"color": "#e04020", "unlit": True}}
        camera = {"transform": {"position": [0, 0, 5]}, "camera": {}}
        faulty = scripted("Faulty", "var zero = 0\non start\n  log 1 / zero\nend")
        self.write(
            MAIN, scene({"name": "Wall", "components": wall}, {"name": "Eye", "components": camera}, faulty)
        )

    def files(self, folder: str) -> list[str]:
        return sorted(os.listdir(self.folder / folder))

    def test_one_run_writes_frames_and_each_codec(self) -> None:
        outputs = ["a.mp4", {"path": "b.mp4", "codec": "hevc", "bitrate_mbps": 1}, "c.mov", "f_##.png"]
        outputs.append({"path": "d.mov", "codec": "prores4444"})
        arguments = json.dumps({"outputs": outputs, "fps": 1, "end": 9, "height": 35})
        done = self.skywalker("movie", MAIN, arguments, *TINY, "--fps", 6, "--duration", 0.5, "--simulate")
        for said in ("2/3 frames", "must be even", "Faulty/Script:3: division by zero"):
            self.assertEqual((done.stdout + done.stderr).count(said), 1, said)
        names = ["a.mp4", "b.mp4", "c.mov", "d.mov", "f_00.png", "f_01.png", "f_02.png", "scenes"]
        self.assertEqual(self.files("game"), names)
        for name, codec in zip(names, ["h264", "hevc", "prores", "prores"]):
            self.assertEqual(streams_of(self.folder / "game" / name), f"{codec},64,36,6/1,3")
        for drawn, encoded in zip(
            *(middle_pixel(self.folder / "game" / names[i]) for i in (4, 0)), strict=True
        ):
            self.assertAlmostEqual(drawn, encoded, delta=4)

        # Every frame is there, so this draws none. The flag's outputs take the place of the others.
        again = [
            "-o",
            "game/f_##.png",
            "-o",
            "-out/x; y.mp4",
            "--resume",
            "--json",
            "--fps",
            6,
            "--duration",
            0.5,
        ]
        done = self.skywalker("movie", MAIN, arguments, *TINY, *again)
        self.assertEqual(json.loads(done.stdout)["resumed"], 3)
        self.assertEqual(streams_of(self.folder / "-out/x; y.mp4"), "h264,64,36,6/1,3")

    def test_a_missing_or_failing_ffmpeg_leaves_the_old_video(self) -> None:
        old = self.write("out/a.mp4", "old")
        self.set_variables(PATH=str(self.folder / "bin"))
        film = ["movie", MAIN, *TINY, "--duration", 0.1, "-o", old]
        self.assertRegex(
            self.skywalker(*film, status=1).stderr, r"unsupported_codec\]\n  hint: install ffmpeg"
        )
        self.write("bin/ffmpeg", "#!/bin/sh\necho No space left >&2\nexit 1\n").chmod(0o755)
        self.assertIn("No space left [io_error]", self.skywalker(*film, status=1).stderr)
        self.assertEqual((self.files("out"), old.read_text()), (["a.mp4"], "old"))

    def test_an_interrupt_keeps_the_frames_and_drops_the_video(self) -> None:
        command = [SKYWALKER, "movie", MAIN, json.dumps(ENDLESS), "-o", "out/a.mp4", "-o", "out/frames"]
        process = self.enterContext(
            subprocess.Popen(command, cwd=self.folder, stderr=subprocess.PIPE, text=True)
        )
        self.addCleanup(process.kill)
        self.wait_until((self.folder / "out/frames/frame_0001.png").exists)
        process.send_signal(signal.SIGINT)
        self.assertIn("with resume", process.communicate(timeout=PATIENCE)[1])
        self.assertEqual((process.returncode, self.files("out")), (-signal.SIGINT, ["frames"]))

    def test_a_server_goes_on_answering_and_playing(self) -> None:
        process = self.serve("--scene", MAIN, "--quiet")
        self.call("sim_control", action="play")
        command = [
            SKYWALKER,
            "call",
            "movie_render",
            json.dumps({**ENDLESS, "output": "out/a.mp4"}),
            "--attach",
        ]
        waiting = self.enterContext(
            subprocess.Popen(command, cwd=self.folder, stdout=subprocess.PIPE, text=True)
        )
        self.addCleanup(waiting.kill)
        self.wait_until(lambda: self.call("movie_render", action="status").get("frame", 0) > 0)
        ticks = self.frame()
        self.wait_until(lambda: self.frame() > ticks)
        self.assertEqual(self.call("movie_render", action="cancel")["state"], "cancelled")
        self.assertIn("error [cancelled]", waiting.communicate(timeout=PATIENCE)[0])

        brief = {**ENDLESS, "duration": 0.1, "output": "out/#.png"}
        self.assertEqual(self.call("movie_render", **brief, background=True)["state"], "rendering")
        self.wait_until((self.folder / "out/1.png").exists)
        self.assertEqual(self.call("movie_render", **brief)["state"], "done")
        self.call("movie_render", **ENDLESS, output="out/b.mp4", background=True)
        self.finish(process)
        self.assertEqual(self.files("out"), ["0.png", "1.png"])

    def test_misuse_exits_2(self) -> None:
        for flags in (["--fps", 0], ["--shutter", "nan"], ["--codec", "vp9"], ["--start", -1]):
            self.assertIn(f"{flags[0]} is ", self.skywalker("movie", MAIN, *flags, status=2).stderr)
