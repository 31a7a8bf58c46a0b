"""scripts/install-packages, on made-up systems: PATH holds nothing but mocks."""

import shutil

from support import SOURCE, Finished, FolderTest, run

BUILD_TOOLS = ["cc", "c++", "objcopy", "cmake", "ninja", "node", "npm"]


class InstallPackages(FolderTest):
    def setUp(self) -> None:
        super().setUp()
        self.log = self.write("log", "")
        for tool in BUILD_TOOLS:
            self.mock(tool)
        self.mock("pkg-config")
        self.mock("id", "echo 0")
        self.mock("dpkg-query", "printf installed")
        self.mock("apt-get", f'echo "apt-get $*" >>{self.log}')
        self.mock("env", f'exec {shutil.which("env")} "$@"')

    def mock(self, name: str, body: str = "") -> None:
        self.write(f"bin/{name}", f"#!/bin/sh\n{body}\n").chmod(0o755)

    def remove(self, *names: str) -> None:
        for name in names:
            (self.folder / "bin" / name).unlink()

    def install(self, *groups: str, status: int = 0) -> Finished:
        script = SOURCE / "scripts/install-packages"
        return self.expect(status, run(script, *groups, env={"PATH": str(self.folder / "bin")}))

    def calls(self) -> list[str]:
        return self.log.read_text().splitlines()

    def test_a_complete_system_is_left_alone_in_silence(self) -> None:
        done = self.install("build")
        self.assertEqual((done.stdout, done.stderr, self.calls()), ("", "", []))

    def test_only_what_is_missing_is_named_and_installed(self) -> None:
        self.remove("ninja")
        self.mock("pkg-config", '[ "$2" != sleef ]')
        self.mock("dpkg-query", '[ "$4" != libgl1-mesa-dri ] && printf installed')
        missing = "ninja-build libsleef-dev libgl1-mesa-dri"
        self.assertEqual(self.install("build").stdout, f"Installing with apt-get: {missing}\n")
        update, install = self.calls()
        self.assertRegex(update, "^apt-get update")
        self.assertRegex(install, f"^apt-get install -y .*--no-install-recommends {missing}$")

    def test_a_bare_system_gets_every_group_that_is_asked_for(self) -> None:
        self.remove("pkg-config", *BUILD_TOOLS)
        self.mock("dpkg-query", "exit 1")
        self.install("build", "test")
        installed = set(self.calls()[1].split())
        self.assertLessEqual({"gcc", "libc6-dev", "libepoxy-dev", "libegl-mesa0", "npm"}, installed)
        self.assertNotIn("clang-tidy", installed)

    def test_a_user_goes_through_sudo(self) -> None:
        self.remove("cmake")
        self.mock("id", "echo 1000")
        self.mock("sudo", f'echo sudo >>{self.log}; exec "$@"')
        self.install("build")
        self.assertEqual([call.split()[0] for call in self.calls()], ["sudo", "apt-get"] * 2)

    def test_a_user_without_sudo_is_given_the_command(self) -> None:
        self.remove("cmake")
        self.mock("id", "echo 1000")
        self.assertIn("apt-get install cmake", self.install("build", status=1).stderr)
        self.assertEqual(self.calls(), [])

    def test_another_system_is_told_what_it_needs(self) -> None:
        self.remove("apt-get", "dpkg-query")
        self.install("build")
        self.remove("cmake")
        self.assertRegex(self.install("build", status=1).stderr, r"(?s) cmake\n.*llvmpipe")

    def test_a_failed_update_is_survived_but_a_failed_install_is_not(self) -> None:
        self.remove("cmake")
        self.mock("apt-get", '[ "$1" = install ]')
        self.install("build")
        self.mock("apt-get", '[ "$1" = update ]')
        self.install("build", status=1)

    def test_an_unknown_group_is_refused(self) -> None:
        self.assertIn('"tset"', self.install("tset", status=1).stderr)
