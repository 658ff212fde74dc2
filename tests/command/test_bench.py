"""burnish bench."""

import re
import unittest

from harness import CommandTest


class Bench(CommandTest):
    def test_it_prints_each_stage_and_writes_nothing(self):
        output = self.burnish("bench", "--frames", 2, "--size", 64, "--env", "white").stdout
        stages = re.findall(r"^(\w+) +[\d.]+ ms", output, re.MULTILINE)
        self.assertEqual(stages, "load bake plan geometry raster shade resolve frame".split())
        self.assertEqual(list(self.folder.iterdir()), [])


if __name__ == "__main__":
    unittest.main()
