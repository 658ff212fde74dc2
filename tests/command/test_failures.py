"""Each command without room, memory or a reader: one clear line, and earlier outputs stay whole."""

import os
import resource
import subprocess
import unittest
from pathlib import Path

from box_models import DARK, RenderTest, box_model
from harness import BURNISH, IS_EMULATED

# The first file that each writes is over 1,000 bytes long.
WRITERS = [
    "bake sky.hdr -o out --size=16 --harmonics=glsl -q",
    "bake sky.hdr -o out --size=16 --target=babylon -q",
    "bake --lut-only -o out",
    "convert sky.hdr out/a.hdr",
    "convert sky.hdr out/a.exr --to=cube --size=32",
    "convert sky.hdr out/a.ktx2",
    "compare sky.hdr turned.hdr -o out/a.png",
    "furnace -o out/a.png",
    "render --env=white --size=200 -o out/a.jpg",
    "render table.gltf --env=white --size=64 --views=2 --aov=depth -o out/a.exr",
]
PRINTERS = [
    "--version",
    "help man",
    "render --help",
    "info table.gltf",
    "shader",
    "furnace",
    "compare sky.hdr turned.hdr",
    "bench table.gltf --env=none --size=8 --frames=1",
    "render table.gltf --env=none --size=8 --report=-",
]
IN_PRIVATE = ["unshare", "--map-root-user", "--mount", "sh", "-c"]


def limit(kind, size):
    return lambda: resource.setrlimit(kind, (size, size))


class Failures(RenderTest):
    def setUp(self):
        super().setUp()
        self.save("table.gltf", box_model())
        self.burnish("convert", "studio", "sky.hdr", "--size=256")
        self.burnish("convert", "sky.hdr", "turned.hdr", "--rotate=30")

    def contents(self, folder):
        return {name: (self.folder / folder / name).read_bytes() for name in self.files(folder)}

    def earlier_outputs(self, line):
        """Leaves out/ with other bytes under each name that `line` writes."""
        for name in self.files("out"):
            (self.folder / "out" / name).unlink()
        self.burnish(*line.split())
        for name in self.files("out"):
            (self.folder / "out" / name).write_text("earlier")
        return self.contents("out")

    def test_a_file_that_cannot_grow(self):
        for line in WRITERS:
            with self.subTest(line):
                before = self.earlier_outputs(line)
                result = self.burnish(*line.split(), "--threads=1", status=1,
                                      preexec_fn=limit(resource.RLIMIT_FSIZE, 1000))
                self.assertRegex(result.stderr, r"\Aburnish: .*out/.*: File too large\n\Z")
                self.assertEqual(self.contents("out"), before)

    def test_a_full_disk_and_a_read_only_one(self):
        probe = [*IN_PRIVATE, f"mount -t tmpfs tmpfs {self.folder}"]
        if subprocess.run(probe, capture_output=True, check=False).returncode:
            self.skipTest("a small disk cannot be mounted here")
        for line in WRITERS:
            before = self.earlier_outputs(line)
            for spoil, cause in [
                ("cat /dev/zero >out/filler 2>&-", "No space left on device; make room.*"),
                ("mount -o remount,bind,ro out", "Read-only file system"),
            ]:
                script = f"""rm -rf after; cp -r out before; mount -t tmpfs -o size=256k tmpfs out
                    mv before/* out; rmdir before; {spoil}
                    "$@"; echo $?; cp -r out after; rm -f after/filler"""
                with self.subTest(line, cause=cause):
                    result = subprocess.run([*IN_PRIVATE, script, "sh", BURNISH, *line.split()],
                                            cwd=self.folder, capture_output=True, text=True)
                    self.assertEqual(result.stdout, "1\n")
                    self.assertRegex(result.stderr, rf"\Aburnish: .*out/.*: {cause}\n\Z")
                    self.assertEqual(self.contents("after"), before)
        script = 'mount -t tmpfs -o ro tmpfs out; "$@" bake white -o out/new/folder'
        result = subprocess.run([*IN_PRIVATE, script, "sh", BURNISH], cwd=self.folder,
                                capture_output=True, text=True)
        self.assertIn("Read-only file system", result.stderr)

    def test_memory_that_runs_out(self):
        if IS_EMULATED or b"__asan_init" in Path(BURNISH).read_bytes():
            self.skipTest("ASan and qemu need the address space for themselves")
        for line in [
            "bake sky.hdr -o out -q --size",
            "convert sky.hdr out/a.ktx2 --size",
            "render table.gltf --env=none -o out/a.exr --size",
        ]:
            before = self.earlier_outputs(f"{line}=16")
            result = self.burnish(*line.split(), 4096, "--threads=2", status=1,
                                  preexec_fn=limit(resource.RLIMIT_AS, 64 << 20))
            self.assertRegex(result.stderr, r"\Aburnish: .*out of memory.*\n\Z")
            self.assertEqual(self.contents("out"), before)

    def test_standard_output_that_nobody_reads(self):
        reader, writer = os.pipe()
        os.close(reader)
        self.addCleanup(os.close, writer)
        for line in PRINTERS:
            result = subprocess.run([BURNISH, *line.split()], cwd=self.folder, stdout=writer,
                                    stderr=subprocess.PIPE, text=True)
            self.assertEqual(result.returncode, 1, line)
            self.assertRegex(result.stderr, r"\Aburnish: .*standard output.*: Broken pipe\n\Z")

    def test_no_file_takes_the_place_of_a_closed_stream(self):
        self.burnish("render", "gone.glb", "table.gltf", *DARK, "--size=8", "--report=report",
                     "--threads=1", status=1, preexec_fn=lambda: os.close(2))
        self.assertNotIn("burnish:", (self.folder / "report").read_text())

    def test_no_output_replaces_an_input(self):
        self.burnish("convert", "sky.hdr", "maps/specular.ktx2", "--size=8")
        self.burnish("convert", "sky.hdr", "faces/a.exr", "--size=8", "--to=cube")
        self.burnish("render", "table.gltf", *DARK, "--size=8", "--transforms", "-o", "x/a.png")
        (self.folder / "link.hdr").symlink_to("sky.hdr")
        before = self.contents(".")
        for line in [
            "bake maps/specular.ktx2 -o maps --size=8",
            "convert sky.hdr link.hdr",
            "convert link.hdr sky.hdr",
            "convert faces faces/a.exr --to=cube",
            "render --env=sky.hdr --size=8 -o sky.hdr",
            "render table.gltf --env=none --cameras=x/transforms.json --transforms -o x/b.png",
        ]:
            self.assertIn("is one of the inputs", self.burnish(*line.split(), status=1).stderr)
            self.assertLessEqual(before.items(), self.contents(".").items(), line)


if __name__ == "__main__":
    unittest.main()
