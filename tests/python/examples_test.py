"""The programs in examples/c, built against the library and run."""

from support import BUILD, CC, CFLAGS, SOURCE, FolderTest, run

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
