"""Radiance and OpenEXR files give the same pixels in each of the ways that programs save them."""

import itertools
import struct
import subprocess
import unittest

import numpy as np
import OpenImageIO as oiio
from numpy.testing import assert_allclose

from environment_files import EnvironmentTest, read_image, write_image

RANDOM = np.random.default_rng(4)
CODES = np.dstack([RANDOM.integers(128, 256, (6, 4, 3)), RANDOM.integers(120, 150, (6, 4))])
CODES = CODES.repeat([1, 9, 1, 289], 1).astype(np.uint8)  # 300 wide, with long runs.
HEADER = b"#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n"
SMOOTH = np.dstack([np.outer(np.linspace(1, 2, 300), np.linspace(k, 3, 40)) for k in (1, 2, 4)])
FLOAT = 1e-6  # Relative: a few roundings of a 32-bit float, on the way through `convert`.


def decoded(codes):
    return codes[..., :3] * 2.0 ** (codes[..., 3:] - 136.0)


def raw(line):
    return line.tobytes()


def old_runs(line):
    data = b""
    for pixel, run in itertools.groupby(map(bytes, line)):
        data += pixel
        more = len(list(run)) - 1
        while more:
            data += bytes([1, 1, 1, more & 255])
            more >>= 8
    return data


def literals(line):
    pieces = [channel[at:at + 128] for channel in line.T for at in range(0, len(line), 128)]
    return struct.pack(">BBH", 2, 2, len(line)) + b"".join(
        bytes([len(piece)]) + piece.tobytes() for piece in pieces)


def radiance(codes, header=HEADER, order="-Y +X", code=raw, end=b"\n"):
    sizes = dict(zip("YX", codes.shape))
    codes = codes[::-1 if "+Y" in order else 1, ::-1 if "-X" in order else 1]
    lines = codes.swapaxes(0, 1) if order[1] == "X" else codes
    resolution = " ".join(f"{axis} {sizes[axis[1]]}" for axis in order.split())
    return header + resolution.encode() + end + b"".join(map(code, lines))


class SavedFiles(EnvironmentTest):
    def check(self, data, expected, name="in.hdr", **tolerance):
        (self.folder / name).write_bytes(data)
        assert_allclose(self.converted(name), expected, **(tolerance or {"rtol": FLOAT}))

    def test_radiance_headers(self):
        for header in (b"#?RGBE\n\n", HEADER[:-1] + b"# after\nSOFTWARE=x\nGAMMA=1\n\n",
                       b"#?RADIANCE\nEXPOSURE=0\nEXPOSURE= 2.5\nFORMAT=32-bit_rle_rgbe \n\n",
                       b"#?RADIANCE\n#" + b"long " * 2000 + b"\n\n\n"):
            self.check(radiance(CODES, header), decoded(CODES))
        self.check(radiance(CODES, HEADER.replace(b"\n", b"\r\n"), end=b"\r\n"), decoded(CODES))
        for name in ("SKY.HDR", "sky.exr", "sky"):
            self.check(radiance(CODES), decoded(CODES), name)

    def test_radiance_rows(self):
        for code in (old_runs, literals, lambda line: (raw, literals)[line[0, 0] % 2](line)):
            self.check(radiance(CODES, code=code), decoded(CODES))
        for axes, signs in itertools.product(("YX", "XY"), itertools.product("+-", repeat=2)):
            order = " ".join(map("".join, zip(signs, axes)))
            self.check(radiance(CODES, order=order, code=old_runs), decoded(CODES))
        self.check(radiance(CODES[:3, 6:13]), decoded(CODES[:3, 6:13]))

    def test_pixels_that_look_like_the_start_of_a_scanline(self):
        codes = np.tile(CODES, (60, 1, 1))  # Enough for several jobs.
        codes[100:250, :, 0] = np.resize([2, 2, 1, 44], 300)
        data = radiance(codes, code=literals)
        self.check(data, decoded(codes))
        at = len(radiance(codes[:300], code=literals))
        (self.folder / "in.hdr").write_bytes(data[:at + 4] + b"\0" + data[at + 5:])
        self.refused("scanline 301 of 360", "info", "in.hdr")

    def test_radiance_xyze(self):
        xyz = np.full((2, 4, 4), [150, 160, 200, 130], np.uint8)
        from_rgb = [[0.4124, 0.3576, 0.1805], [0.2126, 0.7152, 0.0722], [0.0193, 0.1192, 0.9505]]
        self.check(radiance(xyz, HEADER.replace(b"rgbe", b"xyze")),
                   decoded(xyz) @ np.linalg.inv(from_rgb).T, rtol=1e-3)  # It has four digits.

    def test_radiance_agrees_with_openimageio_both_ways(self):
        write_image(self.folder / "theirs.hdr", decoded(CODES))
        self.burnish("convert", "theirs.hdr", "ours.hdr")
        assert_allclose(read_image(self.folder / "ours.hdr"), decoded(CODES), rtol=0)

    def test_exr_storage(self):
        pixels = np.round(16 * SMOOTH[:, :37])
        names = ["R", "G", "B", "Coverage"]  # The last is stored between two of the others.
        for compression, options in itertools.product(
            ("none", "rle", "zips", "zip", "piz", "pxr24", "dwaa", "dwab"),
            ({"texel": "half", "origin": (-7, 1000)}, {"tile": 24},
             {"texel": "uint", "openexr:lineOrder": "decreasingY"}),
        ):
            write_image(self.folder / "in.exr", pixels[..., [0, 1, 2, 0]], names,
                        compression=compression, **options)
            assert_allclose(self.converted("in.exr"), pixels,
                            rtol=0.03 if "dwa" in compression else FLOAT)  # DWA is lossy.

    def test_exr_channels(self):
        path = self.folder / "in.exr"
        write_image(path, SMOOTH[..., :1], ["Y"])
        assert_allclose(self.converted("in.exr"), SMOOTH[..., [0, 0, 0]], rtol=FLOAT)
        for layer in ("", "View Layer.Combined."):
            names = [prefix + name for prefix in ("Albedo.", layer) for name in "RGB"]
            write_image(path, np.dstack([0 * SMOOTH, SMOOTH]), names)
            assert_allclose(self.converted("in.exr"), SMOOTH, rtol=FLOAT)
        write_image(self.folder / "depth.exr", SMOOTH[..., :2], ["U", "V"])
        self.refused("R, G and B", "info", "depth.exr")
        write_image(self.folder / "normals.exr", SMOOTH, ["X", "Y", "Z"])
        self.refused("R, G and B", "info", "normals.exr")
        for options in {}, {"tile": 32}, {"compression": "piz"}:
            write_image(path, SMOOTH, **options)
            subprocess.run("exrmultipart -combine -i depth.exr in.exr -o two.exr".split(),
                           cwd=self.folder, check=True, capture_output=True)
            assert_allclose(self.converted("two.exr"), SMOOTH, rtol=FLOAT)

    def test_bad_pixels_are_repaired_and_counted(self):
        pixels = np.ones((8, 20, 3))
        pixels[0, 0], pixels[1, 4:6], pixels[2, 19, 1], pixels[3, :3] = np.nan, np.inf, np.nan, -2
        write_image(self.folder / "in.exr", pixels)
        self.assertIn("7 pixels: 3 negative, 2 NaN, 2 infinite",
                      self.burnish("info", "in.exr").stderr)
        assert_allclose(self.converted("in.exr"), np.where(pixels < 0, 0, 1), rtol=FLOAT)

    def test_refusals_name_their_cause(self):
        write_image(self.folder / "in.exr", SMOOTH, texel=oiio.HALF, compression="zip")
        exr = (self.folder / "in.exr").read_bytes()
        compression = b"compression\0compression\0\1\0\0\0"
        window = b"dataWindow\0box2i\0\20\0\0\0" + bytes(8)
        for data, words in (
            (b"", "is empty"),
            (b"GIF89a" + bytes(50), "unknown type"),
            (HEADER + b"-Y 99999 +X 99999\n", "1 to 32768"),
            (HEADER + b"-Y 0 +X 8\n", "1 to 32768"),
            (HEADER + b"-Y 16384 +X 32768\n" + bytes(99), "truncated"),
            (radiance(CODES, HEADER.replace(b"rgbe", b"spec")), "32-bit_rle_spec"),
            (exr.replace(compression + b"\3", compression + b"\12"), "HTJ2K"),
            (exr.replace(window + b"\47\0\0", window + b"\47\0\1"), "1 to 32768"),
            (exr[:-9], "truncated"),
        ):
            (self.folder / "bad").write_bytes(data)
            self.refused(words, "bake", "bad", "-o", "out")


if __name__ == "__main__":
    unittest.main()
