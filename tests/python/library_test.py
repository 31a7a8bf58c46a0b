"""An installation: what the library exports, programs in C and C++ that link with it, and the rest."""

import json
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


CONSUMER = """
cmake_minimum_required(VERSION 3.20)
project(consumer C)
find_package(skywalker 0.1 REQUIRED)
foreach(kind skywalker static)
  add_executable(with_${kind} program.c)
  target_link_libraries(with_${kind} skywalker::${kind})
endforeach()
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

    def test_cmake_finds_both_libraries_in_a_tree_that_has_moved(self) -> None:
        moved = (self.folder / "prefix").rename(self.folder / "moved")
        self.write("program.c", PROGRAM)
        self.write("CMakeLists.txt", CONSUMER)
        self.expect(0, run("cmake", "-GNinja", "-Bout", f"-DCMAKE_PREFIX_PATH={moved}", cwd=self.folder))
        self.expect(0, run("ninja", "-C", self.folder / "out"))
        self.assertIn("Linked", self.expect(0, run(self.folder / "out/with_skywalker")).stdout)
        moved.rename(self.folder / "gone")
        self.assertIn("Linked", self.expect(0, run(self.folder / "out/with_static")).stdout)

    def test_uninstalling_leaves_what_is_not_ours(self) -> None:
        others = {self.write("prefix/bin/other", ""), self.write("prefix/share/doc/skywalker/mine.txt", "")}
        environment = {**os.environ, "DESTDIR": str(self.folder)}
        self.expect(0, run(SOURCE / "packaging/uninstall", BUILD, "/prefix", env=environment))
        self.assertEqual({path for path in self.folder.rglob("*") if not path.is_dir()}, others)
        self.assertFalse((self.folder / "prefix/include/skywalker").exists())

    def test_the_man_pages_and_completions_have_every_flag(self) -> None:
        share = self.folder / "prefix/share"
        commands = re.findall(r"^  ([\w-]+) ", self.skywalker("--help").stdout, re.MULTILINE)
        for program, *command in [["skywalker-player"], *(["skywalker", name] for name in commands)]:
            usage = self.expect(0, run(BUILD / "bin" / program, *command, "--help")).stdout
            flags = re.findall(r"^  (?:-\w, )?(--[\w-]+)", usage, re.MULTILINE)
            man = (share / f"man/man1/{program}.1").read_text().replace("\\-", "-")
            zsh = (share / f"zsh/site-functions/_{program}").read_text()
            fish = (share / f"fish/vendor_completions.d/{program}.fish").read_text()
            for flag in flags:
                self.assertIn(f"\\fB{flag}\\fR", man)
                self.assertRegex(zsh, rf"{flag}=?\[")
                self.assertRegex(fish, f"{''.join(command)}'? -l {flag[2:]} ")
            self.assertEqual(self.complete(program, *command, "--"), [*flags, "--help"])
        self.assertEqual(self.complete("skywalker", "rep"), ["replay"])
        self.assertEqual(self.complete("skywalker-player", "--quality", "=", "u"), ["ultra"])
        self.assertEqual(self.complete("skywalker", "render", "-o", ""), [])

    def complete(self, *words: str) -> list[str]:
        script = """source "$0"; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1))
                    $(complete -p "$1" | grep -o '_skywalker\\w*'); echo "${COMPREPLY[@]}" """
        file = self.folder / "prefix/share/bash-completion/completions" / words[0]
        return self.expect(0, run("bash", "-c", script, file, *words)).stdout.split()


class Packaging(FolderTest):
    def test_the_package_depends_on_what_is_loaded_at_run_time(self) -> None:
        sources = "".join(path.read_text() for path in (SOURCE / "src").rglob("*.c"))
        named = set(re.findall(r'(?:sky_library_load\(\s*"[^"]+",\s*"|"(?=fonts-))([^"]+)"', sources))
        self.assertLessEqual({"libopenal1", "fonts-inter"}, named)
        depends = re.findall(r"^Depends:(.*?)^\S", (SOURCE / "packaging/control").read_text(), re.M | re.S)[0]
        self.assertLessEqual(named, set(re.findall(r"[\w.+-]+", depends)))

    def test_the_notices_credit_all_that_the_page_bundles(self) -> None:
        packages = json.loads((SOURCE / "editor/package-lock.json").read_text())["packages"]
        bundled = {
            (path.removeprefix("node_modules/"), package["license"])
            for path, package in packages.items()
            if path and not package.get("dev") and "esbuild" not in path
        }
        words = re.findall(r"[@\w/-]+", (SOURCE / "packaging/notices.txt").read_text())
        self.assertIn(("@codemirror/view", "MIT"), bundled)
        self.assertLessEqual(bundled, {(word, "MIT") for word in words})
