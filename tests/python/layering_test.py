"""The rules of the architecture that a compiler does not enforce. Each is also shown to catch a violation."""

import re
from collections.abc import Iterator
from pathlib import Path

from support import BUILD, CC, SOURCE, FolderTest, run

CORE = ["base", "value", "assets", "scene", "wander", "sim"]
LAYERS = [*CORE, "lsp", "http", "media", "render", "tools", "systems", "mcp", "editor", "engine"]
UNKNOWN_TO = {"wander": {"assets", "scene"}}
REACHED_BY_A_TICK = [*CORE, "systems"]

KEEPS_TIME = "sync.c.o calls clock_gettime"  # to sync the disk; it has no part in a tick

INCLUDE = re.compile(r'^\s*#\s*include\s*["<]([^">]+)[">]', re.MULTILINE)

# The last bit of these depends on the C library and the CPU. sqrt, fmod and the rounding functions are exact.
INEXACT = r"(a?(sin|cos|tan)h?|sincos|atan2|exp(2|10|m1)?|log(2|10|1p)?|pow|cbrt|hypot|erfc?|[lt]gamma)[fl]?"
OUTSIDE_WORLD = r"time|clock|clock_gettime|gettimeofday|timespec_get|s?rand(om)?|[dlm]rand48|getrandom"
UNREPEATABLE = re.compile(f"(__interceptor_)?({INEXACT}|{OUTSIDE_WORLD})")


def may_include(user: Path, header: Path) -> bool:
    """Both paths are relative to the repository."""
    if user.parts[0] != "src":
        shared = ("apps", "common") if user.parts[0] == "apps" else None
        return header.parts[0] == "include" or header.parts[:2] in (
            user.parts[:2],
            shared,
        )
    layer = user.parts[1]
    if header.parts[0] != "src":
        for_modules = layer == "sim" and header.name == "module.h"  # types only, which a play has to call
        return header.parts[0] == "include" and (layer == "engine" or for_modules)
    allowed = set(LAYERS[: LAYERS.index(layer) + 1]) - UNKNOWN_TO.get(layer, set())
    return header.parts[1] in allowed


def bad_includes(root: Path) -> Iterator[str]:
    for path in sorted(path for top in ("apps", "include", "src") for path in (root / top).rglob("*.[ch]")):
        user = path.relative_to(root)
        if user.parts[0] == "src" and user.parts[1] not in LAYERS:
            yield f"{user} is in no layer"
            continue
        for name in INCLUDE.findall(path.read_text(encoding="utf-8")):
            places = (
                folder / name
                for folder in (
                    path.parent,
                    root / "src",
                    root / "include",
                    root / "apps",
                )
            )
            header = next(
                (place.resolve().relative_to(root) for place in places if place.is_file()),
                None,
            )
            if header and not may_include(user, header):
                yield f"{user} includes {header}"


def symbols(archive: Path) -> Iterator[tuple[str, str, str]]:
    """The object file, name and section of each symbol."""
    listing = run("nm", "--print-file-name", "--format=sysv", archive, check=True).stdout
    for fields in (line.split("|") for line in listing.splitlines() if "|" in line):
        *_, file, name = fields[0].strip().split(":")
        yield Path(file).name, name, fields[-1].strip()


def unrepeatable_calls(archive: Path) -> list[str]:
    used = ((file, name) for file, name, section in symbols(archive) if section == "*UND*")
    return [f"{file} calls {name}" for file, name in used if UNREPEATABLE.fullmatch(name)]


def global_state(archive: Path) -> list[str]:
    """Names that start with two underscores or a dot belong to the compiler and its sanitizers."""
    writable = re.compile(r"\*COM\*|\.t?bss.*|\.t?data(?!\.rel\.ro).*")
    found = ((file, name) for file, name, section in symbols(archive) if writable.fullmatch(section))
    return [f"{file} has {name}" for file, name in found if not name.startswith(("__", "."))]


def archive_of(layer: str) -> Path:
    return BUILD / f"libsky_{layer}.a"


class Layering(FolderTest):
    def compile(self, source: str) -> Path:
        self.expect(0, run(CC, "-c", "-fPIC", self.write("bad.c", source), cwd=self.folder))
        return self.folder / "bad.o"

    def test_includes_point_one_way(self) -> None:
        self.assertEqual(list(bad_includes(SOURCE)), [])

    def test_a_tick_reaches_no_clock_and_no_inexact_math(self) -> None:
        calls = [call for layer in REACHED_BY_A_TICK for call in unrepeatable_calls(archive_of(layer))]
        self.assertEqual(
            [call for call in calls if call.replace("__interceptor_", "") != KEEPS_TIME],
            [],
        )

    def test_there_is_no_global_state(self) -> None:
        self.assertEqual([state for layer in LAYERS for state in global_state(archive_of(layer))], [])

    def test_a_wrong_include_is_caught(self) -> None:
        for name in (
            "src/base/buf.h",
            "src/scene/scene.h",
            "include/skywalker/api.h",
            "apps/cli/flags.h",
        ):
            self.write(name, "")
        self.write(
            "src/sim/fine.c",
            '#include <math.h>\n#include "base/buf.h"\n#include "scene/scene.h"',
        )
        self.write("apps/cli/fine.c", '#include <skywalker/api.h>\n#include "flags.h"')
        self.assertEqual(list(bad_includes(self.folder)), [])
        for user, include, header in [
            ("src/base/up.c", '"scene/scene.h"', "src/scene/scene.h"),
            ("src/base/around.c", '"../scene/scene.h"', "src/scene/scene.h"),
            ("src/wander/vm/aside.c", "<scene/scene.h>", "src/scene/scene.h"),
            ("src/tools/out.c", "<skywalker/api.h>", "include/skywalker/api.h"),
            ("apps/cli/inside.c", '"base/buf.h"', "src/base/buf.h"),
            ("apps/player/next_door.c", '"../cli/flags.h"', "apps/cli/flags.h"),
            ("include/skywalker/leak.h", '"base/buf.h"', "src/base/buf.h"),
        ]:
            path = self.write(user, f"#include {include}\n")
            self.assertEqual(list(bad_includes(self.folder)), [f"{user} includes {header}"])
            path.unlink()

    def test_a_folder_outside_the_order_is_caught(self) -> None:
        self.write("src/misc/stray.c", "")
        self.assertEqual(list(bad_includes(self.folder)), ["src/misc/stray.c is in no layer"])

    def test_an_unrepeatable_call_is_caught(self) -> None:
        source = "#include <math.h>\n#include <time.h>\nint f(int x) { return sinf(x) + sqrt(x) + time(0); }"
        self.assertEqual(
            unrepeatable_calls(self.compile(source)),
            ["bad.o calls sinf", "bad.o calls time"],
        )

    def test_global_state_is_caught(self) -> None:
        source = 'int calls; _Thread_local int depth = 1; const char *const names[] = {"fine"};'
        self.assertEqual(global_state(self.compile(source)), ["bad.o has calls", "bad.o has depth"])
