"""Our Basis decoder gives the very bytes of the transcoder that three.js ships."""

import os
import subprocess
import unittest
from pathlib import Path
from random import Random

import basis_files
from harness import SHARED, CommandTest


class Basis(CommandTest):
    def check(self, files):
        for name, content in files.items():
            (self.folder / name).write_bytes(content)
        transcode = Path(__file__).with_name("transcode.js")
        subprocess.run(["node", transcode, *files], cwd=self.folder, check=True)
        compared = 0
        for isa in ["sse2", "avx2", "avx512", "neon"]:
            decode = [os.environ["BURNISH_DECODE"], *files]
            env = {**os.environ, "BURNISH_ISA": isa}
            result = subprocess.run(decode, cwd=self.folder, env=env, capture_output=True)
            if b"BURNISH_ISA" in result.stderr:  # Not one of this machine's.
                continue
            self.assertEqual(result.stdout.splitlines(), [b"ok"] * len(files), result.stderr)
            for name in files:
                ours, theirs = (self.folder / (name + end) for end in (".rgba", ".three"))
                self.assertTrue(ours.read_bytes() == theirs.read_bytes(), f"{name} on {isa}")
            compared += 1
        self.assertGreater(compared, 0)

    def test_every_uastc_mode(self):
        random, size = Random(1), (256, 256)
        self.check({
            f"mode-{mode}": basis_files.uastc(size, basis_files.uastc_level(random, size, [mode]))
            for mode in range(len(basis_files.UASTC_CODES))
        })

    def test_uastc_of_any_size_with_and_without_zstd(self):
        random = Random(2)
        self.check({
            f"{size}-{zstd}": basis_files.uastc(size, basis_files.uastc_level(random, size), zstd)
            for size in [(1, 1), (4, 4), (3, 9), (261, 38), (520, 7)]
            for zstd in (False, True)
        })

    def test_etc1s(self):
        random = Random(3)
        cases = [
            dict(size=(1, 1), endpoints=1, selectors=1, history=1, coded=False),
            dict(size=(13, 6), alpha=True),
            dict(size=(64, 64), gray=True, endpoints=100),
            dict(size=(20, 300), coded=False, selectors=300, history=7),
            dict(size=(530, 131), alpha=True, endpoints=3000, selectors=9000, history=64),
        ]
        self.check({f"case-{i}": basis_files.etc1s(random, **case) for i, case in enumerate(cases)})

    def test_real_files(self):
        files = {f"real-{i}": path.read_bytes() for i, path in enumerate(SHARED.rglob("*.ktx2"))}
        if not files:
            self.skipTest("there is no ../shared folder")
        self.check(files)


if __name__ == "__main__":
    unittest.main()
