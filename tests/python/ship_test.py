"""skywalker build: which files it finds, and the game that it writes."""

import json
import os
import re
import shutil
import struct
import tarfile
import zlib
from pathlib import Path
from typing import Any

from support import BUILD, CC, SOURCE, FolderTest, run, scene, scripted

PLAYER = BUILD / "bin/skywalker-player"
EXAMPLES = SOURCE / "examples"
TRIANGLE = "v 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nusemtl wood\nf 1/1 2/1 3/1\n"
GUID = "0123456789abcdef0123456789abcdef"

MODULE = """
#include <skywalker/module.h>
__attribute__((weak)) int deep_thought(void);
static SkyValue answer(const SkyModuleApi *sky, SkyCall *call) { return sky_make_number(deep_thought()); }
static const SkyBuiltin builtins[] = {{"answer", answer, {{0}}, SKY_KIND_NUMBER, "It."}, {0}};
const SkyModule *sky_module(void)
{
    static const SkyModule module = {SKY_MODULE_VERSION, builtins};
    return &module;
}
"""


def png() -> bytes:
    def chunk(kind: bytes, data: bytes) -> bytes:
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    header = chunk(b"IHDR", struct.pack(">IIBBBBB", 1, 1, 8, 2, 0, 0, 0))
    return (
        b"\x89PNG\r\n\x1a\n" + header + chunk(b"IDAT", zlib.compress(b"\0\xff\x80\0")) + chunk(b"IEND", b"")
    )


def on_start(*lines: str) -> dict[str, Any]:
    return scripted("Actor", "behavior Actor\n  on start\n" + "\n".join(lines) + "\n  end\nend\n")


class GameTest(FolderTest):
    def put(self, files: dict[str, Any]) -> None:
        for name, content in files.items():
            self.write(f"game/{name}", json.dumps(content) if isinstance(content, dict) else content)

    def start_with(self, *entities: dict[str, Any], **settings: object) -> None:
        small = {"window": {"width": 96, "height": 54}, "quality": "low"}
        self.put({"scenes/main.sky.json": scene(*entities), "game.json": {**small, **settings}})

    def build(self, *flags: object, status: int = 0) -> Any:
        return json.loads(self.skywalker("build", "game", "--json", *flags, status=status).stdout)


class Tracing(GameTest):
    def expect_shipped(self, used: dict[str, Any], unused: dict[str, Any], *flags: object) -> Any:
        self.put({**used, **unused})
        report = self.build("--dry-run", *flags)
        self.assertEqual(set(report["assets"]), {"game.json", "scenes/main.sky.json", *used})
        self.assertEqual(report["left_out"], sorted(unused))
        self.assertFalse((self.folder / "game/build").exists())
        return report

    def test_it_follows_each_kind_of_file(self) -> None:
        components = {
            "mesh": {"mesh": "asset:models/crate.obj#wood", "material": f"guid:{GUID}"},
            "animator": {"controller": "hero.animctl.json"},
            "sprite": {"texture": "art/hero.atlas.json"},
            "tilemap": {"tileset": "art/cave.tileset.json"},
            "sequencer": {"sequence": "intro.sequence.json"},
            "dialogue": {"script": "story/cook.dialogue", "portraits": "faces"},
            "ui_canvas": {"styleSheet": "ui/look.uistyle.json"},
            "text": {"text": "A <font=fonts/title.ttf>title"},
        }
        moved = {"source": "old/door.prefab.json", "guid": GUID[::-1]}
        self.start_with(
            {"name": "credits", "components": components, "vars": {"next": "cave"}},
            {"prefab": moved, "behaviors": [{"path": "scripts/hero.wander"}]},
            scenes={"end": "levels/last.sky.json"},
            saves={"migrate": "scripts/migrate.wander"},
            icon="icon.png",
        )
        used = {
            "models/crate.obj": "mtllib crate.mtl\n" + TRIANGLE,
            "models/crate.mtl": "newmtl wood\nmap_Kd C:\\art\\wood.png\n",
            "models/textures/wood.png": png(),
            "brass.mat.json": {"normalMap": "art/bumps.png"},
            "brass.mat.json.meta": {"guid": GUID},
            "hero.animctl.json": {"states": [{"clip": "models/moves.anim#Run"}]},
            "models/moves.glb": (EXAMPLES / "sky_isles/models/figure.glb").read_bytes(),
            "art/hero.atlas.json": {"image": "hero.png"},
            "art/cave.tileset.json": {"image": "../tiles/cave.png"},
            "intro.sequence.json": {"tracks": [{"keys": [{"clip": "audio/gong.wav"}]}]},
            "story/cook.dialogue": 'title: A\n---\nHi #portrait:cook\n<<ring "audio/a bell.wav">>\n===',
            "ui/look.uistyle.json": {"rules": {"button": {"image": "art/ui.atlas.json#frame"}}},
            "art/ui.atlas.json": {},
            "door.prefab.json": {"root": on_start('play_sound("audio/creak.wav")')},
            "door.prefab.json.meta": {"guid": GUID[::-1]},
            "scripts/hero.wander": '-- "audio/comment.wav"\nuse "lib/loot"\nconst NEXT = "shop"',
            "lib/loot.wander": 'const DROPS = ["prefab:coin.prefab.json", "audio/" + "coin.wav"]\n',
            "coin.prefab.json": {},
            "scripts/migrate.wander": "",
            "input.json": {},
            "audio.json": {},
        }
        used |= dict.fromkeys(
            ["levels/last.sky.json", "scenes/shop.sky.json", "scenes/cave.sky.json"], scene()
        )
        used |= dict.fromkeys(["art/bumps.png", "art/hero.png", "tiles/cave.png", "faces/cook.png"], png())
        used |= {"icon.png": png(), "fonts/title.ttf": ""}
        used |= {f"audio/{name}.wav": "" for name in ("gong", "a bell", "creak", "coin")}
        unused = dict.fromkeys(
            ["audio/comment.wav", "faces/thief.png", "hero.png", "scenes/credits.sky.json"], ""
        )
        report = self.expect_shipped(used, unused)
        self.assertEqual(report["warnings"], [])
        self.assertEqual(report["assets"]["coin.prefab.json"], "lib/loot.wander:1")

    def test_a_computed_path_ships_what_fits_and_warns(self) -> None:
        self.start_with({"behaviors": [{"path": "hero.wander"}]})
        lines = [
            'play_sound("audio/step{n + 1}.wav")',
            'let next = "level" + str(n)',
            'spawn("prefab:" + kind)',
            "music(folder + name)",
            'log "{n}/{m} left: " + str(n)',
            "play_sound(clips[n + 1])",
            'play_sound("audio/gone.wav")',
        ]
        used = {"hero.wander": "\n".join(lines), "audio/step1.wav": "", "audio/step2.wav": ""}
        unused = {"audio/jump.wav": "", "scenes/shop.sky.json": "", "orc.prefab.json": ""}
        warnings = self.expect_shipped({**used, "scenes/level2.sky.json": scene()}, unused)["warnings"]
        patterns = [
            r'1: the path "audio/step\*.wav" is computed.* 2 files',
            r'2: the path "level\*" is computed.* 1 file',
            r'3: the path "prefab:\*" .* `include`',
            r'4: the path "\*" .* `include`',
            r'7: the project has no file "audio/gone.wav"',
        ]
        for warning, pattern in zip(warnings, patterns, strict=True):
            self.assertRegex(warning, "^hero.wander:" + pattern)

    def test_include_adds_and_exclude_removes(self) -> None:
        self.start_with(
            on_start('music("audio/huge.ogg")'),
            include=["extra/", "*.txt", "mods/**/main.wander", "absent/*"],
            exclude=["*.ogg", "extra/draft*"],
        )
        used = dict.fromkeys(["extra/a/b.dat", "deep/er/notes.txt", "mods/main.wander", "found.wav"], "")
        used["mods/x/y/main.wander"] = 'const CLIP = "found.wav"'
        self.put({"extra/.secret": "", ".git/x.txt": ""})
        unused = dict.fromkeys(
            ["audio/huge.ogg", "extra/drafts/c.dat", "mods/x/other.wander", "x/mods/main.wander"], ""
        )
        warnings = "\n".join(self.expect_shipped(used, unused)["warnings"])
        self.assertRegex(
            warnings, r'^.*no file fits "absent/\*".*\n.*uses audio/huge.ogg, which `exclude`.*$'
        )

    def test_only_the_libraries_and_fonts_in_use_ship(self) -> None:
        self.start_with({"name": "Empty"})
        bare = self.build("--dry-run")
        self.assertEqual(bare["fonts"], [])
        self.assertNotRegex(" ".join(bare["libraries"]), "assimp|openal|harfbuzz")
        self.assertIn("libSDL2-2.0.so.0", bare["libraries"])

        components = {"text": {"text": "שלום"}, "mesh": {"mesh": "asset:a.obj"}, "audio": {"clip": "a.wav"}}
        self.start_with({"components": components})
        self.put({"a.obj": TRIANGLE, "a.wav": ""})
        full = self.build("--dry-run")
        self.assertLessEqual({"Inter-Regular.otf", "DejaVuSans.ttf"}, set(full["fonts"]))
        self.assertNotRegex(" ".join(full["libraries"]), r"lib(c|stdc\+\+|EGL|GL|X11|asound|pulse)\.|wayland")

        sources = "".join(path.read_text() for path in (SOURCE / "src/systems").rglob("*.c"))
        loaded = set(re.findall(r'sky_library_load\(\s*"([^"]+)"', sources))
        self.assertLessEqual({"libopenal.so.1"}, loaded)
        self.assertLessEqual(loaded, set(full["libraries"]))

    def test_what_cannot_ship_is_refused(self) -> None:
        self.put({"notes.txt": ""})
        self.assertIn("no scene", self.build(status=1)["message"])
        for settings, cause in [
            ({"exclude": ["scenes"]}, "where the game starts"),
            ({"icon": "none.png"}, "game.json:1: icon: "),
            ({"mounts": {"kit": ".."}}, "not allowed"),
            ({"include": "*"}, "game.json:1: "),
            ({"scenes": {"next": "torn.sky.json"}}, "torn.sky.json:2: "),
        ]:
            self.start_with(**settings)
            self.put({"torn.sky.json": "{\n]"})
            self.assertIn(cause, self.build(status=1)["message"])
        self.start_with()
        self.assertIn("mix", self.build("-o", "game/dist", status=1)["message"])
        self.put({"native/answer.c": MODULE})
        self.use_own_home()
        self.assertEqual(self.build(status=1)["error"], "native_not_allowed")


class Shipped(GameTest):
    def test_it_plays_from_its_archive_as_from_its_project(self) -> None:
        deep = "a folder with a long name/" * 5 + "red.png"
        self.start_with(
            on_start("log answer()", 'save_game("first")'),
            {"components": {"mesh": {"mesh": "asset:kit/crate.obj", "texture": "linked.png"}}},
            {"components": {"text": {"text": "Hello"}, "sprite": {"texture": "near/red.png"}}},
            mounts={"kit": "../art", "near": "art/2d"},
            version="2.1 beta",
            copyright="(c) Someone",
        )
        self.put({"native/answer.c": MODULE, deep: png(), "art/2d/red.png": png()})
        (self.folder / "game/linked.png").symlink_to(deep)
        self.write("art/crate.obj", TRIANGLE)
        source = self.write("art/deep.c", "int deep_thought(void) { return 42; }")
        self.expect(0, run(CC, "-shared", "-fPIC", source, "-o", source.with_name("libdeep.so")))
        linking = [f"-L{source.parent}", f"-Wl,--no-as-needed,-rpath,{source.parent}", "-ldeep"]
        self.put({"native/module.json": {"link": linking}})
        allowed = ("--allow-native", "--allow-mount", "art")
        self.use_own_home()
        report = self.build(*allowed)
        self.assertIs(report["check"]["bundled"], True)
        self.assertRegex(
            "\n".join(report["warnings"]), "^no Debian package tells the license of libdeep.so.*$"
        )
        self.expect(0, run(PLAYER, "game", *allowed, "--capture-frame", "before.png", cwd=self.folder))

        with tarfile.open(report["archive"]) as archive:
            self.assertEqual({(member.uid, member.uname) for member in archive}, {(0, "")})
            archive.extractall(self.folder / "[odd] place")
        (shipped,) = (self.folder / "[odd] place").iterdir()
        self.assertRegex(shipped.name, "^game-2.1_beta-linux-")
        self.expect(0, run("diff", "-r", "--no-dereference", shipped, report["folder"]))
        self.assertIn("(c) Someone", (shipped / "README.txt").read_text())
        licenses = (shipped / "licenses/README.txt").read_text()
        for name in {*report["libraries"], *report["fonts"]} - {"libdeep.so"}:
            package = re.findall(rf"^{re.escape(name)} +(\S+) \d", licenses, re.MULTILINE)[0]
            self.assertTrue((shipped / f"licenses/{package}.txt").read_text())

        shutil.rmtree(self.folder / "game")
        shutil.rmtree(self.folder / "art")
        home = self.use_own_home()
        bare = {
            **os.environ,
            "CC": "false",
            "SKYWALKER_FONTS": "none",
            "XDG_DATA_HOME": "",
            "LD_DEBUG": "libs",
        }
        (self.folder / "link").symlink_to(shipped / "game")
        after = self.folder / "after.png"
        done = self.expect(
            0, run(self.folder / "link", "--verbose", "--capture-frame", after, cwd="/", env=bare)
        )
        self.assertIn('"42"', done.stderr)
        self.assertEqual(after.read_bytes(), (self.folder / "before.png").read_bytes())
        started = set(re.findall(r"calling init: (.*)", done.stderr))
        self.assertLessEqual({str(shipped / "lib" / name) for name in report["libraries"]}, started)
        self.assertNotRegex(done.stderr, "trying file=[^/]")
        self.assertEqual(len(list(home.glob(".local/share/game/saves/first*"))), 1)

    def test_the_same_input_gives_the_same_bytes(self) -> None:
        self.start_with(on_start("log answer()"))
        self.put({"native/answer.c": MODULE})
        archives = []
        for name in ("one", "two"):
            self.use_own_home()
            shutil.copytree(self.folder / "game", self.folder / name / "game", copy_function=shutil.copy)
            self.skywalker("build", f"{name}/game", "--allow-native", "--no-check", "-o", f"{name}/{name}")
            archives.append((self.folder / name / f"{name}.tar.gz").read_bytes())
        self.assertTrue(archives[0] == archives[1])

    def test_it_replaces_only_its_own_output(self) -> None:
        def contents() -> set[Path]:
            return set(self.folder.rglob("*"))

        quick = ("-o", "out", "--no-archive", "--no-check")
        self.start_with(include=["old.txt"])
        self.put({"old.txt": ""})
        for stranger in ("out/mine.txt", "out.tar.gz"):
            path = self.write(stranger, "mine")
            self.assertIn("not an earlier build", self.build("-o", "out", status=1)["message"])
            path.unlink()
        self.build(*quick)

        self.start_with(on_start("log 1 / (time - time)"))
        added = self.write("out/data/mine.txt", "")
        self.assertIn("holds data/mine.txt", self.build(*quick, status=1)["message"])
        added.unlink()
        before = contents()
        self.assertRegex(self.build("-o", "out", status=1)["message"], "(?s)fails its check.*zero")
        self.assertEqual(contents(), before)
        self.build(*quick)
        self.assertEqual(before - contents(), {self.folder / "out/data/old.txt"})

    def test_a_shipped_example_replays_to_the_same_hashes(self) -> None:
        game = EXAMPLES / "sky_isles"
        done = self.skywalker("build", game, "-o", "out", "--no-archive", "--no-check")
        self.assertEqual(
            (re.findall("left out: (.*)", done.stdout), done.stderr), (["replays/win.replay"], "")
        )
        step = '{"action": "step", "ticks": 30}'
        hashes = [
            self.skywalker(
                "call", "sim_control", step, "--json", "--project", project, "--scene", "scenes/main.sky.json"
            )
            for project in (shutil.copytree(game, self.folder / "copy"), "out/data")
        ]
        self.assertEqual(*(json.loads(done.stdout)["hash"] for done in hashes))
