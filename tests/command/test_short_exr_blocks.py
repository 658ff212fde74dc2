"""An EXR block must fill its rows, or else they would show whatever was in memory."""

import struct
import unittest
import zlib

from exr_files import B44, BLOCK_ROWS, DWAA, DWAB, HALF, NONE, PIZ, PXR24, RLE, UINT, ZIP, exr
from harness import CommandTest

SIZE = 64, 32
SQUARES, CHANNEL_BYTES = 8 * 4, 64 * 32 * 2
DEFLATED, LOSSY, RUNS = 0, 1, 2
CHROMA = "Y", "RY", "BY"


def rule(suffix, scheme, color=0, sample=HALF, ignores_case=False):
    return suffix.encode() + bytes([0, color << 4 | scheme << 2 | ignores_case, sample])


COLORS = rule("R", LOSSY, 1) + rule("G", LOSSY, 2) + rule("B", LOSSY, 3)
RULES = COLORS + rule("Y", LOSSY) + rule("A", RUNS)


def dwa(squares, ac=None, has_ac=True, deflated=0, stated=None, runs=0, rules=RULES):
    """A block of flat squares, with `deflated` and `runs` bytes for the lossless channels."""
    ac = squares if ac is None else ac
    coded_runs = b"\x7f\0" * (runs // 128)
    sections = [zlib.compress(plain) if plain else b"" for plain in (
        bytes(deflated), b"\0\xff" * ac * has_ac, b"\x80" * 2 * squares, coded_runs)]
    header = struct.pack("<11QH", 2, stated or deflated, *map(len, sections), len(coded_runs), runs,
                         ac, squares, 1, 2 + len(rules))
    return header + rules + b"".join(sections)


class ShortBlocks(CommandTest):
    def check(self, data, words="the block at 0,0"):
        (self.folder / "in").write_bytes(data)
        if words:
            self.refused(words, "info", "in")
        else:
            self.burnish("info", "in")

    def check_dwa(self, channels, block, words, **options):
        for compression, tiled in (DWAA, False), (DWAB, True):
            with self.subTest(channels=channels, words=words, tiled=tiled):
                self.check(exr(SIZE, compression, block, channels, tiled, **options), words)

    def test_each_compression(self):
        for options in {}, {"tiled": True}, {"channels": CHROMA}:
            for compression in BLOCK_ROWS:
                self.check(exr(SIZE, compression, b"", **options))
            for compression, block in ((NONE, bytes(8)), (RLE, b"\7\0"), (RLE, b"\x80\0"),
                                       (ZIP, zlib.compress(bytes(8)))):
                self.check(exr(SIZE, compression, block, **options))
            for compression, block in ((PIZ, bytes(40)), (PXR24, zlib.compress(bytes(8))),
                                       (B44, b"\0\0\xfc")):
                self.check(exr(SIZE, compression, block, **options), "damaged")
        self.check(exr(SIZE, RLE, b"\x7f\0" * 100))

    def test_each_section_of_dwa(self):
        whole = {"squares": 4 * SQUARES, "deflated": CHANNEL_BYTES, "runs": CHANNEL_BYTES}
        for change, words in (
            ({}, None),
            ({"deflated": 0}, "compressed data"),
            ({"deflated": 8, "stated": CHANNEL_BYTES}, "fewer"),
            ({"runs": 0}, "runs"),
            ({"runs": 128}, "runs"),
            ({"squares": SQUARES, "ac": 4 * SQUARES}, "its DC"),
            ({"ac": 3 * SQUARES}, "its AC"),
        ):
            self.check_dwa("RGBYAZ", dwa(**whole | change), words)
        self.check_dwa("RGB", dwa(3 * SQUARES), None)
        self.check_dwa("RGB", dwa(3 * SQUARES, ac=63 * 3 * SQUARES, has_ac=False), "its AC")

    def test_colors_that_are_decoded_apart(self):
        """Each would be allowed all the AC coefficients, from wherever the one before stopped."""
        short = {"squares": 3 * SQUARES, "ac": 2 * SQUARES}
        self.check_dwa(["Y", "a.G", "b.B"], dwa(**short), "its AC")
        self.check_dwa("RGB", dwa(**short, rules=b"".join(rule(c, LOSSY) for c in "RGB")), "its AC")
        self.check(exr(SIZE, DWAA, dwa(**short, deflated=CHANNEL_BYTES // 4,
                                       rules=COLORS + rule("RY", DEFLATED, 1)),
                       ["R", "G", "B", "RY"]), "rules")

    def test_rules_of_dwa(self):
        self.check_dwa("Y", dwa(SQUARES, rules=rule("Y", LOSSY, sample=UINT)), "rules", sample=UINT)
        thrice = b"".join(rule("Y", LOSSY, color) for color in (1, 2, 3))
        self.check_dwa("Y", dwa(SQUARES, rules=thrice), "rules")
        any_case = rule("y", RUNS, ignores_case=True)
        self.check_dwa("Y", dwa(0, deflated=CHANNEL_BYTES, rules=any_case), "rules")

    def test_a_block_that_is_not_in_the_table(self):
        """The library reads on from one block to the next."""
        whole = zlib.compress(bytes(64 * 16 * 3))
        self.check(exr(SIZE, ZIP, whole, CHROMA), None)
        self.check(exr(SIZE, ZIP, whole, CHROMA, unlisted=zlib.compress(bytes(8))), "block at 0,16")


if __name__ == "__main__":
    unittest.main()
