"""Decompression bombs: small files that would take much memory or time are refused first."""

import struct
import unittest
import zlib

import basis_files
from exr_files import DWAB, PIZ, ZIP, exr
from harness import CommandTest

TOO_SMALL = "should be saved smaller"


def radiance(width, height):
    line = bytes([9, 9, 9, 128, 1, 1, 1, (width - 1) & 255, 1, 1, 1, (width - 1) >> 8])
    return b"#?RADIANCE\n\n-Y %d +X %d\n" % (height, width) + line * height


def with_extras(count):
    return ["R", "G", "B"] + [f"extra{i}" for i in range(count - 3)]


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

    def test_a_jpeg_has_a_limited_number_of_scans(self):
        self.check(jpeg(64, 32, 101), "has over 100 scans")
        (self.folder / "in").write_bytes(jpeg(64, 32, 100))
        self.burnish("compare", "in", "in")

    def test_the_unused_part_of_an_exr_tile_counts(self):
        self.check(exr((8, 4), PIZ, b"x", tiled=(32768, 32768)), "far larger than its image")
        self.check(exr((8, 4), PIZ, b"x", tiled=(32769, 4)), "tiles of over 32768")

    def test_channels_of_an_exr_file_count(self):
        self.check(exr((2048, 1024), PIZ, b"x", with_extras(2000)), TOO_SMALL)
        self.check(exr((16384, 256), DWAB, b"x", with_extras(200)), "blocks of over 1024 MiB")
        self.check(exr((8, 4), ZIP, b"x", with_extras(4097)), "over 4096 channels")


if __name__ == "__main__":
    unittest.main()
