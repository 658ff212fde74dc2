"""Real panoramas, against the independent brute-force check."""

import re
import unittest

from checkers import run_checker
from harness import SHARED, CommandTest, require_shared

PANORAMAS = "spruit_sunrise_1k_HDR.hdr", "aircraft_workshop_01_1k.hdr", "studio_small_03_1k.hdr"
# In percent, for the worst map: the figures of README.md and docs/environments.md.
MAX_MEAN_ERROR, MAX_ERROR = 0.06, 0.30
LAST_DIGIT = 0.015  # Another instruction set may round to the next hundredth.


class Bake(CommandTest):
    def test_real_panoramas_match_the_brute_force_sum(self):
        for name in PANORAMAS:
            with self.subTest(name):
                source = SHARED / "data/env" / name
                self.burnish("bake", source, "-o", "out")
                status, table = run_checker("check-bake", "main", source, self.folder / "out")
                self.assertEqual(status, 0, table)
                mean, worst = re.search(r"^mean (\S+)%, worst (\S+)%", table, re.M).groups()
                self.assertLessEqual(float(mean), MAX_MEAN_ERROR + LAST_DIGIT)
                self.assertLessEqual(float(worst), MAX_ERROR + LAST_DIGIT)

    def test_a_cube_from_cubemapgen_is_read(self):
        text = self.burnish("info", SHARED / "data/env/irradiance.dds").stdout
        self.assertIn("cube, 16x16", text)


if __name__ == "__main__":
    require_shared()
    unittest.main()
