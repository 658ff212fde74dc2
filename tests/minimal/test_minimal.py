"""A build with no codecs and with generic lanes, beside the usual one. See `make test-minimal`."""

import os
import random
import subprocess
import unittest
from pathlib import Path

import basis_files
from box_models import box_model, textured_model
from harness import BURNISH, CommandTest

FULL = os.environ["BURNISH_FULL"]
SMALL = ["--size=96", "--env=none"]


class Minimal(CommandTest):
    def full(self, *arguments):
        subprocess.run([FULL, *arguments], cwd=self.folder, check=True, capture_output=True)

    def test_it_links_no_codec(self):
        for name in ["burnish", "libburnish.so"]:
            needs = subprocess.check_output(["readelf", "-d", Path(BURNISH).with_name(name)])
            self.assertRegex(needs, b"libcjson")
            self.assertNotRegex(needs, b"(?i)exr|jpeg|webp|zstd|deflate|isal|draco|meshopt|stdc")

    def test_it_renders_what_the_usual_build_does(self):
        scene = ["render", self.save("box.gltf", box_model()), "--size=96", "--ground"]
        self.burnish(*scene, "-o", "minimal.hdr")
        self.full(*scene, "-o", "full.hdr")
        # Instruction sets differ by at most one 8-bit step.
        self.full("compare", "minimal.hdr", "full.hdr", "--threshold=0.004")

    def test_an_exact_kernel_gives_the_same_bits(self):
        """The build integrates the BRDF's tables with its own instruction set."""
        ours, theirs = (Path(each).with_name("tables.c").read_text() for each in [BURNISH, FULL])
        self.assertTrue(ours == theirs)

    def test_it_names_its_instruction_set(self):
        render = ["render", *SMALL, "-o", "chart.hdr"]
        self.burnish(*render, env={"BURNISH_ISA": "generic"})
        message = self.burnish(*render, env={"BURNISH_ISA": "sse2"}, status=1).stderr
        self.assertIn("set BURNISH_ISA to generic", message)

    def test_it_names_each_missing_image_codec(self):
        for extension, name in dict(png="PNG", exr="OpenEXR", jpg="JPEG", webp="WebP").items():
            with self.subTest(name):
                words, path = f"this build has no {name}", f"image.{extension}"
                self.refused(words, "render", *SMALL, "-o", path)
                self.full("render", *SMALL, "-o", path)
                self.refused(words, "compare", path, path)
        self.refused("this build has no PNG", "bake", "studio", "--target=babylon", "-o", "baked")

    def test_it_names_each_missing_texture_codec(self):
        level = basis_files.uastc_level(random.Random(1), (4, 4))
        (self.folder / "a.ktx2").write_bytes(basis_files.uastc((4, 4), level))
        model = self.save("basis.gltf", textured_model("a.ktx2"))
        self.refused("this build has no Basis Universal", "render", model, *SMALL, "-o", "a.hdr")

        rgba8 = 37  # VK_FORMAT_R8G8B8A8_UNORM
        packed = basis_files.ktx2((2, 1), 1, [0], bytes(16), basis_files.ZSTD, b"", 8, rgba8)
        (self.folder / "sky.ktx2").write_bytes(packed)
        self.refused("this build has no Zstandard", "convert", "sky.ktx2", "sky.hdr")

    def test_it_names_each_missing_mesh_codec(self):
        draco, meshopt = "KHR_draco_mesh_compression", "EXT_meshopt_compression"
        models = {"Draco": box_model(extensionsUsed=[draco], extensionsRequired=[draco]),
                  "meshopt": box_model(extensionsUsed=[meshopt], extensionsRequired=[meshopt])}
        models["Draco"]["meshes"][0]["primitives"][0]["extensions"] = {
            draco: {"bufferView": 0, "attributes": {"POSITION": 0}}
        }
        models["meshopt"]["bufferViews"][0]["extensions"] = {
            meshopt: dict(buffer=0, byteLength=96, byteStride=12, count=8, mode="ATTRIBUTES")
        }
        for name, model in models.items():
            with self.subTest(name):
                path = self.save("packed.gltf", model)
                self.refused(f"this build has no {name}", "render", path, *SMALL, "-o", "a.hdr")


if __name__ == "__main__":
    unittest.main()
