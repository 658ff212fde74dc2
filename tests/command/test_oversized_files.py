"""Small files that ask for far more than they hold are refused before it is spent on them."""

import struct
import unittest
import zlib

import basis_files
from harness import CommandTest

NONE, RLE, ZIPS, ZIP, PIZ, PXR24, B44, DWAB = 0, 1, 2, 3, 4, 5, 6, 9
BLOCK_ROWS = {NONE: 1, RLE: 1, ZIPS: 1, ZIP: 16, PIZ: 32, PXR24: 16, B44: 32, DWAB: 256}
TOO_SMALL = "should be saved smaller"


def radiance(width, height):
    line = bytes([9, 9, 9, 128, 1, 1, 1, (width - 1) & 255, 1, 1, 1, (width - 1) >> 8])
    return b"#?RADIANCE\n\n-Y %d +X %d\n" % (height, width) + line * height


def exr(size, compression, block, channels=3, tiled=False):
    """Every block holds the same bytes. A tiled file has one."""
    names = sorted([b"R", b"G", b"B"] + [b"extra%d" % i for i in range(channels - 3)])
    window, one = struct.pack("<4i", 0, 0, size[0] - 1, size[1] - 1), struct.pack("<f", 1)
    halves = b"".join(name + struct.pack("<x4I", 1, 0, 1, 1) for name in names)
    attributes = {
        b"channels\0chlist": halves + b"\0", b"compression\0compression": bytes([compression]),
        b"dataWindow\0box2i": window, b"displayWindow\0box2i": window,
        b"lineOrder\0lineOrder": b"\0", b"pixelAspectRatio\0float": one,
        b"screenWindowCenter\0v2f": bytes(8), b"screenWindowWidth\0float": one,
        **({b"tiles\0tiledesc": struct.pack("<2IB", *size, 0)} if tiled else {}),
    }
    head = struct.pack("<2I", 20000630, 2 | tiled << 9) + b"".join(
        name + struct.pack("<xI", len(value)) + value for name, value in attributes.items()) + b"\0"
    places = [bytes(16)] if tiled else [
        struct.pack("<i", top) for top in range(0, size[1], BLOCK_ROWS[compression])]
    blocks = [place + struct.pack("<I", len(block)) + block for place in places]
    first = len(head) + 8 * len(blocks)
    table = [struct.pack("<Q", first + i * len(blocks[0])) for i in range(len(blocks))]
    return head + b"".join(table + blocks)


def png(width, height):
    chunks = [b"IHDR" + struct.pack(">2I5B", width, height, 1, 0, 0, 0, 0),
              b"IDAT" + zlib.compress(bytes((width // 8 + 1) * height)), b"IEND"]
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk))
        for chunk in chunks)


def webp(width, height):
    """Lossless, with codes of one symbol each, so that a pixel takes no bits."""
    sides = [basis_files.raw(side - 1, 14) for side in (width, height)]
    data = b"\x2f" + basis_files.pack([*sides, "0" * 7, "1000" * 5]).ljust(15, b"\0")
    return struct.pack("<4sI8sI", b"RIFF", 12 + len(data), b"WEBPVP8L", len(data)) + data


def jpeg(width, height, scans):
    """Progressive, with arithmetic coding, in which a scan may be empty."""
    segments = [(0xDB, b"\0" + b"\1" * 64),
                (0xCA, struct.pack(">B2H4B", 8, height, width, 1, 1, 0x11, 0)),
                *[(0xDA, b"\1\1\0\1\x3f\0")] * scans]
    return b"\xff\xd8" + b"".join(struct.pack(">2BH", 255, marker, len(data) + 2) + data
                                  for marker, data in segments) + b"\xff\xd9"


class OversizedFiles(CommandTest):
    def check(self, data, words):
        (self.folder / "in").write_bytes(data)
        self.refused(words, "info", "in")
        self.refused(words, "compare", "in", "in")

    def test_many_pixels_need_many_bytes(self):
        self.check(radiance(32768, 8193), "must have 16777216")
        self.check(radiance(32768, 4097), "must have 131072")
        self.check(exr((32768, 16384), ZIP, b"x"), TOO_SMALL)
        self.check(png(16384, 8193), TOO_SMALL)
        self.check(webp(16384, 8193), TOO_SMALL)
        self.check(jpeg(16384, 8193, 1), TOO_SMALL)
        self.check(basis_files.ktx2((16384, 8193), 1, [0], bytes(20000), basis_files.ZSTD,
                                    format=37), TOO_SMALL)

    def test_scans_of_a_jpeg_need_bytes(self):
        self.check(jpeg(1024, 512, 400), "save it as a baseline JPEG")

    def test_channels_of_an_exr_file_count(self):
        self.check(exr((2048, 1024), PIZ, b"x", channels=2000), TOO_SMALL)
        self.check(exr((16384, 256), DWAB, b"x", channels=200), "blocks of over 1024 MiB")
        self.check(exr((8, 4), ZIP, b"x", channels=4097), "over 4096 channels")

    def test_an_exr_block_must_fill_its_rows(self):
        """Or else they would show whatever was in memory."""
        for tiled in False, True:
            for compression in BLOCK_ROWS:
                self.check(exr((64, 32), compression, b"", tiled=tiled), "block")
            for compression, block in ((NONE, bytes(8)), (RLE, b"\7\0"), (RLE, b"\x80\0"),
                                       (RLE, b"\x7f\0" * 100), (ZIP, zlib.compress(bytes(8)))):
                self.check(exr((64, 32), compression, block, tiled=tiled), "the block at 0,0")


if __name__ == "__main__":
    unittest.main()
