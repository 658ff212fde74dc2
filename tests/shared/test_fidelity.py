"""The Khronos render-fidelity scenarios."""

import re
import subprocess
import unittest

from harness import BURNISH, SHARED, require_shared

# In 8-bit steps from the nearer golden: the figures of docs/rendering.md, which also says why the
# goldens of two scenarios are at fault.
SCENARIOS, MAX_DISTANCE = 33, 10
FAULTY = {"AnisotropyRotationTest": 18.8, "GlamVelvetSofa": 10.8}
LAST_DIGIT = 0.15  # Another instruction set may round to the next tenth.


class Fidelity(unittest.TestCase):
    def test_each_scenario_is_near_a_golden(self):
        table = subprocess.run([SHARED / "tools/check-fidelity", BURNISH], stdout=subprocess.PIPE,
                               text=True, check=False).stdout
        rows = re.findall(r"^(\w+) +([\d.]+) +([\d.]+) ", table, re.MULTILINE)
        self.assertEqual(len(rows), SCENARIOS, table)
        for name, *distances in rows:
            limit = FAULTY[name] + LAST_DIGIT if name in FAULTY else MAX_DISTANCE
            self.assertLessEqual(min(map(float, distances)), limit, name)


if __name__ == "__main__":
    require_shared()
    unittest.main()
