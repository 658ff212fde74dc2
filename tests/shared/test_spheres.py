"""The sampling integrators on twelve spheres, against a sum over every pixel of the panorama."""

import unittest

from checkers import run_checker
from harness import SHARED, CommandTest, require_shared

PIXELS = 60  # Of each sphere. With fewer, their choice moves the mean by over 0.05 %.
LAST_DIGIT = 0.05  # The manual's figures are rounded to a tenth.


class Spheres(CommandTest):
    def check(self, environment, documented, *options):
        """`documented` is the mean error in docs/shading.md, in percent."""
        source = SHARED / "data/env" / environment
        scene, image = self.folder / "spheres.gltf", self.folder / "spheres.exr"
        run_checker("check-spheres", "write_scene", scene)
        self.burnish("render", scene, "--env", source, "--camera", 0, "--size", "384x288",
                     "--shading", "walter", *options, "-o", image)
        limit = documented + LAST_DIGIT
        status, table = run_checker("check-spheres", "compare", source, image, limit, PIXELS)
        self.assertEqual(status, 0, table)

    def test_reference_under_a_sun(self):
        self.check("spruit_sunrise_1k_HDR.hdr", 0.2, "--ibl", "reference")

    def test_reference_in_a_studio(self):
        self.check("studio_small_03_1k.hdr", 0.3, "--ibl", "reference")

    def test_reference_in_a_workshop(self):
        self.check("aircraft_workshop_01_1k.hdr", 0.4, "--ibl", "reference")

    def test_filtered_in_a_workshop(self):
        self.check("aircraft_workshop_01_1k.hdr", 1.4, "--ibl", "filtered", "--samples", 1024)


if __name__ == "__main__":
    require_shared()
    unittest.main()
