"""--device gpu, as a user runs it. test_gpu.c compares the images feature by feature."""

import os
import subprocess
import unittest

import numpy as np
from box_models import TABLE, RenderTest, box_model, paint, textured_model
from egl import needs_egl
from harness import BURNISH
from PIL import Image

GPU = "--device=gpu"


class WithoutDeviceTest(RenderTest):
    def test_the_command_links_no_gl_library(self):
        libraries = subprocess.check_output(["ldd", BURNISH], text=True)
        self.assertIn("libc.so", libraries)
        self.assertNotRegex(libraries, "libE?GL|libOpenGL|libepoxy")

    def test_a_missing_driver_is_one_clear_line(self):
        no_drivers = {"__EGL_VENDOR_LIBRARY_FILENAMES": ""}
        message = self.burnish("render", GPU, "--env=none", status=1, env=no_drivers).stderr
        self.assertRegex(message, r"\A[^\n]*no GPU[^\n]*use the CPU[^\n]*\n\Z")
        self.assertEqual(self.files(), [])


@needs_egl
class DeviceTest(RenderTest):
    @classmethod
    def setUpClass(cls):
        os.environ["MESA_SHADER_CACHE_DISABLE"] = "true"

    def test_a_device_that_is_not_there_is_refused(self):
        result = self.burnish("render", GPU, "--env=none", status=1, env={"BURNISH_GPU": "99"})
        self.assertIn("BURNISH_GPU is '99'", result.stderr)

    def test_an_animation_that_deforms_with_its_passes(self):
        model = box_model(moves=(1, [0, 1], [TABLE[1][0], [3, 2.5, 3.2]]))
        model["meshes"][0]["primitives"][0]["targets"] = [{"POSITION": 0}]
        animation = model["animations"][0]
        animation["samplers"].append({"input": 3, "output": 3})
        animation["channels"].append({"sampler": 1, "target": {"node": 0, "path": "weights"}})
        self.save("table.gltf", model)
        for device in "cpu", "gpu":
            self.burnish(
                *("render", "table.gltf", "--size=48", "--animation=0", "--frames=3"),
                *("--aov=depth", "--device", device, "-o", f"{device}/"),
            )
        names = self.files("cpu")
        self.assertEqual((len(names), self.files("gpu")), (6, names))
        for name in names:
            errors = np.abs(self.read(f"gpu/{name}") - self.read(f"cpu/{name}"))
            # Nothing is textured, so only rounding differs: 4e-8 m and 0.004 steps on llvmpipe.
            self.assertLess(errors.mean(), 1e-5 if name.endswith(".exr") else 0.05, name)
        first, *_, last = (self.read(f"gpu/{name}") for name in names if name.endswith(".png"))
        self.assertGreater(np.abs(first - last).mean(), 5)  # It has plainly moved.

    def test_the_shaders_pass_the_reference_compiler(self):
        """Mesa accepts some GLSL that other drivers need not."""
        Image.new("RGBA", (2, 2), "red").save(self.folder / "red.png")
        model = textured_model("red.png")
        glass = paint([1, 1, 1], extensions={"KHR_materials_transmission": {}}, alphaMode="MASK")
        glass["extensions"]["KHR_materials_transmission"]["transmissionFactor"] = 1
        glass["pbrMetallicRoughness"]["baseColorTexture"] = {"index": 0}
        model["materials"] = [glass]
        dump = self.folder / "dump"
        dump.mkdir()
        lights = [f"--light=point:position={x},9,9" for x in range(5)]
        self.picture(self.save("glass.gltf", model), GPU, *lights, "--aov=id", "--env=none",
                     env={"MESA_SHADER_DUMP_PATH": str(dump)})
        stages = {"CS": "comp", "FS": "frag", "VS": "vert"}
        sources = sorted(dump.iterdir())
        if not sources:
            self.skipTest("only Mesa gives back the shaders")
        for source in sources:
            command = ["glslangValidator", "-S", stages[source.name[:2]], source]
            done = subprocess.run(command, capture_output=True, text=True, check=False)
            self.assertEqual(done.returncode, 0, done.stdout)


if __name__ == "__main__":
    unittest.main(verbosity=2)
