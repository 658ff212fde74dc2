"""Structs that end in BURNISH_RESERVED keep their sizes, so that linked programs keep working.

A new field takes its room from the reserve. Only a new struct adds a row here.
"""

import re
import subprocess
import unittest
from pathlib import Path

from harness import CommandTest

INCLUDE = Path(__file__).resolve().parents[2] / "include"

# In bytes, where pointers have 64 bits.
SIZES = {
}


class StructSizes(CommandTest):
    def test_no_struct_with_a_reserve_changes_its_size(self):
        headers = "".join(path.read_text() for path in INCLUDE.glob("burnish/*.h"))
        names = re.findall(r"BURNISH_RESERVED\(\d+\);.*\n} (\w+);", headers)
        self.assertEqual(len(names), len(re.findall(r"BURNISH_RESERVED\(\d", headers)))
        prints = "".join(f'printf("%zu ", sizeof({name}));' for name in names)
        (self.folder / "sizes.c").write_text(
            f"#include <stdio.h>\n#include <burnish/burnish.h>\nint main(void) {{ {prints} }}"
        )
        subprocess.run(["cc", f"-I{INCLUDE}", "sizes.c"], cwd=self.folder, check=True)
        sizes = map(int, subprocess.check_output(self.folder / "a.out").split())
        self.maxDiff = None
        self.assertEqual(dict(zip(names, sizes)), SIZES)


if __name__ == "__main__":
    unittest.main()
