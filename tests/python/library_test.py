"""libskywalker as it is installed: what it exports, and programs in C and C++ that link with it."""

import os
import re

from support import BUILD, CC, CFLAGS, SOURCE, FolderTest, run

PROGRAM = r"""
#include <skywalker/host.h>
#include <stdio.h>

/* The engine has a function of this name inside. */
int sky_buf_free(void) { return 0; }

int main(void)
{
    SkyEngine *engine = sky_engine_create(NULL);
    const SkyReply *reply = sky_run_tool(engine, "entity_create", "{\"name\": \"Linked\"}", NULL);
    sky_engine_destroy(engine);
    puts(reply->text);
    sky_reply_free(reply);
    return sky_buf_free();
}
"""


class Installed(FolderTest):
    def setUp(self) -> None:
        super().setUp()
        self.expect(0, run("cmake", "--install", BUILD, "--prefix", self.folder / "prefix"))
        self.libraries = next(self.folder.rglob("libskywalker.so")).parent

    def build_and_run(self, language: str, *linking: str) -> None:
        environment = {**os.environ, "PKG_CONFIG_PATH": str(self.libraries / "pkgconfig")}
        flags = self.expect(
            0, run("pkg-config", "--cflags", "--libs", *linking, "skywalker", env=environment)
        )
        strict = ["-Wall", "-Wextra", "-pedantic", "-Werror", f"-Wl,-rpath,{self.libraries}"]
        libraries = [*flags.stdout.split(), *(["-lstdc++"] if "c++" in language else [])]
        source = self.write("program.c", PROGRAM)
        self.expect(0, run(CC, *language.split(), *CFLAGS, *strict, source, *libraries, cwd=self.folder))
        self.assertIn("Linked", self.expect(0, run(self.folder / "a.out", cwd=self.folder)).stdout)

    def test_exactly_the_public_api_is_exported(self) -> None:
        headers = "".join(path.read_text() for path in (SOURCE / "include/skywalker").glob("*.h"))
        declared = set(re.findall(r"^SKY_API [^(]*?(\w+)\(", headers, re.MULTILINE))
        for library, scope in [("libskywalker.so", "--dynamic"), ("libskywalker.a", "--extern-only")]:
            listing = self.expect(0, run("nm", "--defined-only", scope, self.libraries / library)).stdout
            self.assertEqual(set(re.findall(r"^\w+ \w ([^_]\w*)$", listing, re.MULTILINE)), declared)

    def test_the_programs_are_installed(self) -> None:
        self.expect(0, run(self.folder / "prefix/bin/skywalker", "version"))
        self.expect(0, run(self.folder / "prefix/bin/skywalker-player", "--version"))

    def test_c_links_with_the_shared_library(self) -> None:
        self.build_and_run("-std=c99")

    def test_cpp_links_with_the_shared_library(self) -> None:
        self.build_and_run("-x c++ -std=c++11")

    def test_c_links_with_the_static_library(self) -> None:
        for shared in self.libraries.glob("libskywalker.so*"):
            shared.unlink()
        self.build_and_run("-std=c99", "--static")
