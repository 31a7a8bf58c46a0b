"""The examples: the programs in examples/c, built against the library and run, and the games."""

import json
import platform
import shutil
import unittest

from package_support import restart_in
from support import BUILD, CC, CFLAGS, SOURCE, FolderTest, run

from skywalker import Engine

restart_in()

OUTPUTS = {"hazards.c": "step 1: Pit 5 Hearth 2\nstep 2: Hearth 2\n"}
STRICT = [
    "-Wall",
    "-Wextra",
    "-Wno-missing-field-initializers",
    "-pedantic",
    "-Werror",
    f"-I{SOURCE}/include",
]


class Examples(FolderTest):
    def test_each_program_prints_what_it_should(self) -> None:
        linking = [f"-L{BUILD}/lib", f"-Wl,-rpath,{BUILD}/lib", "-lskywalker"]
        printed = {}
        for source in (SOURCE / "examples/c").glob("*.c"):
            self.expect(0, run(CC, "-std=c99", *CFLAGS, *STRICT, source, *linking, cwd=self.folder))
            printed[source.name] = self.expect(0, run(self.folder / "a.out", cwd=self.folder)).stdout
        self.assertEqual(printed, OUTPUTS)

    def test_the_scene_header_is_cpp_too(self) -> None:
        source = self.write("program.cpp", "#include <skywalker/scene.h>\n")
        self.expect(0, run(CC, "-x", "c++", "-std=c++11", "-fsyntax-only", *STRICT, source))


class Games(FolderTest):
    def call(self, game: str, tool: str, **arguments: object) -> dict:
        scene = ["--project", self.folder / game, "--scene", "scenes/main.sky.json"]
        return json.loads(self.skywalker("call", tool, json.dumps(arguments), *scene, "--json").stdout)

    def check(self, game: str, tests: int, shown: set[str], sounding: set[str]) -> None:
        shutil.copytree(SOURCE / "examples" / game, self.folder / game)
        self.assertIn(f"{tests} passed, 0 failed", self.skywalker("test", game).stdout)
        picture = self.call(game, "viewport_capture", view="scene", width=320, height=180, samples=1)
        self.assertFalse(picture.get("warnings"))
        self.assertLessEqual(shown, {seen["name"] for seen in picture["visible"]})
        self.assertEqual(self.call(game, "sim_control", action="step", ticks=60)["messages"], [])
        clips = {path.name for path in (self.folder / game / "audio").iterdir()}
        self.assertEqual(clips, sounding)
        for clip in clips:
            self.assertGreater(self.call(game, "audio_info", clip=f"audio/{clip}")["peak"], 0.2)

    def test_neon_alley(self) -> None:
        self.check("neon_alley", 4, {"Noodle Sign", "Street", "Head"}, {"hum.wav", "rain.wav"})

    def test_lantern_keep(self) -> None:
        sounds = {"gem.wav", "hurt.wav", "step.wav", "theme.ogg"}
        self.check("lantern_keep", 5, {"Hero", "Map", "Torch"}, sounds)

    def test_sky_isles(self) -> None:
        effects = {f"{name}.wav" for name in ("alarm", "fall", "jump", "spark", "step", "win")}
        self.check("sky_isles", 31, {"Hero", "Keeper", "Big Crate"}, {*effects, "theme.ogg"})

    @unittest.skipUnless(platform.machine() == "x86_64", "ODE and Recast round differently on other CPUs")
    def test_the_replay_of_sky_isles_wins_it(self) -> None:
        shutil.copytree(SOURCE / "examples/sky_isles", self.folder / "game")
        with Engine(self.folder / "game") as engine:
            engine.sim_replay("load", path="replays/win.replay")
            after = engine.sim_control("step", watch=['game_var("won")', "current_scene()"])
        self.assertEqual(after["watch"], [True, "peak"])
