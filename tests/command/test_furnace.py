"""burnish furnace."""

import re
import unittest

import numpy as np
from harness import CommandTest
from PIL import Image


class Furnace(CommandTest):
    def picture(self):
        return np.asarray(Image.open(self.folder / "furnace.png").convert("RGB"), int)

    def test_the_default_preset_vanishes(self):
        self.burnish("furnace", "--ibl", "reference", "--samples", 512)
        # The noise of 512 samples. A gain is drawn ten times as strong, so 12 steps is under 0.5 %.
        self.assertLessEqual(np.ptp(self.picture()), 12)

    def test_a_gain_fails_and_is_drawn_in_red(self):
        result = self.burnish("furnace", "--shading", "ue4", status=1)
        self.assertIn("--max-gain", result.stderr)
        self.assertIn([255, 0, 0], self.picture().reshape(-1, 3).tolist())

    def test_a_loss_is_printed_and_may_be_bounded(self):
        walter = ("furnace", "--shading", "walter", "--max-gain", 100)
        roughest = re.search(r"^ +1\.0 +(\S+)", self.burnish(*walter).stdout, re.MULTILINE)
        # At alpha = 1 the albedo is 1 - ln 2. The table is read between texels, to 0.1 %.
        self.assertAlmostEqual(float(roughest[1]), -100 * np.log(2), delta=0.1)
        self.assertIn("--max-loss", self.burnish(*walter, "--max-loss", 50, status=1).stderr)


if __name__ == "__main__":
    unittest.main()
