"""examples/turntable.c, against the command that does the same."""

import json
import os
import struct
import subprocess
import unittest
from pathlib import Path

from box_models import RenderTest, box_model
from egl import needs_egl

SOURCE = Path(__file__).resolve().parents[2] / "examples/turntable.c"


def glb(document):
    text = json.dumps(document).encode()
    text += b" " * (-len(text) % 4)
    return struct.pack("<4sIII4s", b"glTF", 2, 20 + len(text), len(text), b"JSON") + text


class Turntable(RenderTest):
    def setUp(self):
        super().setUp()
        (self.folder / "model.glb").write_bytes(glb(box_model()))

    def check_against_the_command(self, device):
        subprocess.run([os.environ["BURNISH_TURNTABLE"], "model.glb", device, "example"],
                       cwd=self.folder, check=True)
        self.burnish("render", "model.glb", "--device", device, "--size=256", "--views=8",
                     "--aov=depth", "--transforms", "-o", "command")
        self.assertEqual(len(self.files("example")), 2 * 8 + 1)
        self.assertEqual(self.files("example"), self.files("command"))
        for name in self.files("command"):
            self.assertEqual((self.folder / "example" / name).read_bytes(),
                             (self.folder / "command" / name).read_bytes(), name)
        self.assertGreater(self.read("example/model_007.depth.exr")[..., 0].max(), 0)

    def test_on_the_cpu(self):
        self.check_against_the_command("cpu")

    @needs_egl
    def test_on_the_gpu(self):
        self.check_against_the_command("gpu")

    def test_it_is_short(self):
        self.assertLess(len(SOURCE.read_text().splitlines()), 60)


if __name__ == "__main__":
    unittest.main()
