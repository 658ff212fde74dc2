"""Each rule of scripts/check_structure.py can fail, and a tree that keeps them all passes."""

import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

SCRIPT = Path(__file__).resolve().parents[3] / "scripts/check_structure.py"

SOUND_TREE = {
    "src/base/macros.h": "<stdint.h>",
    "src/base/context.h": '"burnish/context.h"',
    "src/base/platform/file.h": "<limits.h>",
    "src/base/platform/file.c": "<unistd.h>",
    "src/image/webp.c": "<webp/decode.h>",
    "src/scene/scene.h": '"base/context.h"',
    "src/render/prepare/draws.h": '"scene/scene.h"',
    "src/render/raster/shade/tile.h": '"render/prepare/draws.h"',
    "src/render/renderer.h": '"render/raster/shade/tile.h"',
    "cli/core/options.h": '"base/platform/file.h"',
    "cli/main.c": '"core/options.h"',
    **{f"src/ibl/{i}.c": "<math.h>" for i in range(25)},
}


def check(more):
    with tempfile.TemporaryDirectory() as root:
        for name, header in {**SOUND_TREE, **more}.items():
            Path(root, name).parent.mkdir(parents=True, exist_ok=True)
            Path(root, name).write_text(f"#include {header}\n")
        return subprocess.run([sys.executable, SCRIPT, root], capture_output=True, text=True)


class Structure(unittest.TestCase):
    def test_a_sound_tree_passes(self):
        result = check({})
        self.assertEqual((result.returncode, result.stderr), (0, ""))

    def test_each_rule_can_fail(self):
        for name, header, words in [
            ("src/image/a.c", '"scene/scene.h"', "src/image may include only"),
            ("src/image/a.c", '"../scene/scene.h"', "src/image may include only"),
            ("src/image/a.c", '"../../cli/core/options.h"', "src/image may include only"),
            ("src/render/surface/a.c", '"render/raster/shade/tile.h"', "surface may include only"),
            ("src/render/gl/a.glsl", '"render/renderer.h"', "gl may include only"),
            ("src/render/other/a.c", "<math.h>", "src/render/other: is in no layer"),
            ("cli/a.c", '"base/context.h"', "the command may include only"),
            ("cli/a.c", '"../src/scene/scene.h"', "the command may include only"),
            ("src/ibl/25.c", "<math.h>", "src/ibl: has 26 files"),
            ("src/scene/a.c", "<unistd.h>", "a.c:1: includes unistd.h"),
            ("cli/a.c", "<sys/stat.h>", "a header of the system"),
            ("src/base/platform/a.h", "<pthread.h>", "a header of the system"),
        ]:
            with self.subTest(name=name, header=header):
                result = check({name: header})
                self.assertEqual((result.returncode, result.stderr.count("\n")), (1, 1))
                self.assertIn(words, result.stderr)


if __name__ == "__main__":
    unittest.main()
