"""What `cmake --install` gives works outside the checkout, under a prefix chosen late."""

import json
import os
import re
import shlex
import subprocess
import unittest
from pathlib import Path

from box_models import box_model
from harness import BURNISH, CommandTest
from PIL import Image

HERE = Path(__file__).resolve().parent


class Install(CommandTest):
    def call(self, *command, **env):
        return subprocess.check_output(
            command, cwd=self.folder, env={**os.environ, **env}, text=True
        )

    def setUp(self):
        super().setUp()
        self.prefix = self.folder / "prefix"
        self.call("cmake", "--install", Path(BURNISH).parent, "--prefix", self.prefix)
        self.libraries = next(self.prefix.rglob("libburnish.a")).parent

    def check_program(self, program, **env):
        self.call(self.folder / program, **env)
        with Image.open(self.folder / "orange.png") as image:
            self.assertEqual(image.getpixel((0, 0))[:3], (255, 128, 0))
        (self.folder / "orange.png").unlink()

    def test_the_command_runs(self):
        self.assertIn("burnish", self.call(self.prefix / "bin/burnish", "--version"))

    def test_the_man_page_has_every_option(self):
        page = self.prefix / "share/man/man1/burnish.1"
        self.assertEqual(self.call("sh", "-c", f"groff -man -ww -z '{page}' 2>&1"), "")
        text = self.call("groff", "-man", "-Tascii", "-P-cbou", "-rLL=200n", page)
        for command in re.findall(r"^  (\w+)", self.burnish("--help").stdout, re.MULTILINE):
            for option in re.findall(r"--[\w-]+", self.burnish(command, "--help").stdout):
                self.assertIn(option, text)

    def test_bash_and_fish_complete_commands_options_and_choices(self):
        (zsh,) = self.prefix.glob("share/zsh/*/_burnish")
        self.call("zsh", "-n", zsh)
        bash = """. share/bash-completion/completions/burnish
            COMP_WORDS=(burnish "$@") COMP_CWORD=$#
            _burnish burnish "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"; echo "${COMPREPLY[@]}" """
        fish = 'source share/fish/vendor_completions.d/burnish.fish; complete -C "burnish $LINE"'
        for line, expected in [
            ("rend", "render"),
            ("render --tonem", "--tonemap"),
            ("bake --target fil", "filament"),
        ]:
            offered = self.call("bash", "-c", f"cd prefix; {bash}", "-", *line.split())
            self.assertEqual(offered.split(), [expected])
            offered = self.call("fish", "-c", f"cd prefix; {fish}", LINE=line, HOME=self.folder)
            self.assertEqual([row.split()[0] for row in offered.splitlines()], [expected])

    def test_the_thumbnailer_draws_models_and_panoramas(self):
        entry = (self.prefix / "share/thumbnailers/burnish.thumbnailer").read_text()
        program, *arguments = re.search(r"^Exec=(.*)", entry, re.MULTILINE)[1].split()
        (self.folder / "a {box}.gltf").write_text(json.dumps(box_model()))
        self.burnish("convert", "studio", "sky.hdr", "--size=128")
        for name, size in [("a {box}.gltf", (64, 64)), ("sky.hdr", (64, 32))]:
            fields = {"%s": "64", "%i": self.folder / name, "%o": self.folder / ".thumbnail.x7"}
            self.call(self.prefix / "bin" / program, *[fields[each] for each in arguments])
            with Image.open(fields["%o"]) as image:
                self.assertEqual((image.format, image.size), ("PNG", size))
                self.assertGreater(len(set(image.getdata())), 10)

    def test_both_libraries_export_the_api_and_nothing_else(self):
        headers = "".join(path.read_text() for path in self.prefix.glob("include/burnish/*.h"))
        declared = set(re.findall(r"^BURNISH_API [^(]*?(\w+)\(", headers, re.MULTILINE))
        for name, table in [("libburnish.a", "--extern-only"), ("libburnish.so", "--dynamic")]:
            symbols = self.call("nm", "-j", "--defined-only", table, self.libraries / name)
            self.assertEqual(set(symbols.split()), declared, name)

    def test_a_c_program_builds_with_pkg_config(self):
        search = {"PKG_CONFIG_PATH": str(self.libraries / "pkgconfig")}
        compile = ["cc", "-std=c11", "-Wall", "-Wpedantic", "-Werror", HERE / "outside.c"]
        flags = self.call("pkg-config", "--cflags", "--libs", "burnish", **search)
        self.call(*compile, *shlex.split(flags))
        self.check_program("a.out", LD_LIBRARY_PATH=str(self.libraries))

        (self.libraries / "libburnish.so").unlink()
        flags = self.call("pkg-config", "--static", "--cflags", "--libs", "burnish", **search)
        self.call(*compile, *shlex.split(flags))
        self.check_program("a.out")

    def test_the_manuals_program_bakes_and_renders(self):
        manual = (self.prefix / "share/doc/burnish/docs/api.md").read_text()
        (self.folder / "program.c").write_text(re.search("```c\n(.*?)```", manual, re.DOTALL)[1])
        (self.folder / "model.glb").write_text(json.dumps(box_model()))
        self.burnish("convert", "studio", "sky.hdr", "--size=64")
        self.call("sh", "-c", "cc -Wall -Werror program.c $(pkg-config --cflags --libs burnish)",
                  PKG_CONFIG_PATH=str(self.libraries / "pkgconfig"))
        self.call("./a.out", LD_LIBRARY_PATH=str(self.libraries))
        self.burnish("render", "model.glb", "--env=sky.hdr", "--size=640x480", "-o", "ours.png")
        self.burnish("compare", "model.png", "ours.png", "--threshold=0.004")

    def test_c_and_cpp_programs_build_with_cmake(self):
        self.call("cmake", "-S", HERE, "-B", "out", "-GNinja", f"-DCMAKE_PREFIX_PATH={self.prefix}")
        self.call("cmake", "--build", "out")
        self.check_program("out/with_static")
        self.check_program("out/with_shared")


if __name__ == "__main__":
    unittest.main()
