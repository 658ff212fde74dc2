"""Every layout, in and out, and the sun."""

import json
import subprocess
import unittest

import numpy as np
from numpy.testing import assert_allclose
from PIL import Image, ImageOps

from bake_files import cube_texels, direction_code, flux, read_levels, read_manifest
from environment_files import (EnvironmentTest, layout_directions, panorama_directions,
                               panorama_flux, read_image, write_image)

DETECTED = ["panorama", "horizontal-cross", "vertical-cross", "horizontal-strip", "vertical-strip"]
SQUARE = ["angular", "octahedral"]
CODED_CUBE = direction_code(cube_texels(16)[0])

# Tolerances. A wrong face, flip or rotation is off by 0.1 or more in the direction code.
RESAMPLED = 0.012  # A pixel's mean against the code at its center: a fraction of a texel.
RESAMPLED_TWICE = 0.015  # The same through a second grid.
FILTERED = 0.002  # A rough level averages that away, and leaves the error of the bake.
FLUX = 0.001  # Resampling conserves flux, but for the approximation of each pixel's solid angle.
FLOAT = 1e-6  # Values that are only copied, or scaled and rounded to floats.


def coded(directions):
    return direction_code(directions) * directions.any(-1, keepdims=True)


def sunny(directions, toward, radius=0.03):
    toward = np.array(toward) / np.linalg.norm(toward)
    is_sun = (directions @ toward > np.cos(radius))[..., None]
    return direction_code(directions) + is_sun * np.array([4000, 3000, 1000])


class Layouts(EnvironmentTest):
    def write(self, name, pixels, **options):
        write_image(self.folder / name, pixels, **options)

    def test_each_layout_is_read_the_right_way_round(self):
        self.write("plain.exr", coded(panorama_directions(256, 128)))
        expected = self.baked("plain.exr", "--rotate", 30)
        for layout in DETECTED + SQUARE:
            with self.subTest(layout):
                self.write("in.exr", coded(layout_directions(layout, 37)))
                options = ["--layout", layout] if layout in SQUARE else []
                assert_allclose(self.baked("in.exr", *options)[0], CODED_CUBE, atol=RESAMPLED)
                rotated = self.baked("in.exr", "--rotate", 30, *options)
                assert_allclose(rotated[0], expected[0], atol=RESAMPLED)
                assert_allclose(rotated[1], expected[1], atol=FILTERED)
                facts = json.loads(self.burnish("info", "in.exr", "--json", *options).stdout)
                self.assertEqual((facts["layout"], facts["sun"]), (layout, None))
                assert_allclose(facts["mean"], 0.5, atol=FLUX)

    def test_a_gradient_that_is_a_few_pixels_across_lights_from_every_side(self):
        column = coded(panorama_directions(1, 64))[..., [1, 1, 1]]
        self.write("whole.exr", column.repeat(128, axis=1))
        expected = self.baked("whole.exr")
        for width in [1, 3, 16]:
            self.write("narrow.exr", column.repeat(width, axis=1))
            for level, whole in zip(self.baked("narrow.exr"), expected):
                assert_allclose(level, whole, atol=FILTERED)

    def test_each_layout_is_written_the_right_way_round(self):
        self.write("in.exr", coded(panorama_directions(256, 128)))
        self.write("strip.exr", coded(layout_directions("vertical-strip", 64)))
        for source in ("in.exr", "strip.exr"):
            for layout in DETECTED + SQUARE:
                with self.subTest(source=source, layout=layout):
                    directions = layout_directions(layout, 21)
                    size = directions.shape[1] if layout in SQUARE + ["panorama"] else 21
                    pixels = self.converted(source, "--to", layout, "--size", size, "--rotate", 90)
                    was = directions[..., ::-1] * [-1, 1, 1]
                    is_shown = directions.any(-1)
                    assert_allclose(pixels[is_shown], coded(was)[is_shown], atol=RESAMPLED_TWICE)

    def test_converting_keeps_a_suns_light(self):
        for toward in [(0, 1, 0), (1, 1, 1), (0, 0, 1), (-1, -0.2, 0)]:
            pixels = sunny(panorama_directions(300, 150), toward)
            self.write("in.exr", pixels)
            for layout in ["panorama", "vertical-cross", "openexr-cube"] + SQUARE:
                with self.subTest(toward=toward, layout=layout):
                    self.burnish("convert", "in.exr", "mid.exr", "--to", layout, "--size", 75,
                                 "--rotate", 0.7)
                    back = self.converted("mid.exr", "--layout", layout, "--size", 200)
                    # Two conversions: the 0.2% of docs/environments.md.
                    assert_allclose(panorama_flux(back), panorama_flux(pixels), rtol=2 * FLUX)

    def test_the_slivers_at_a_panoramas_poles_are_not_black(self):
        self.burnish("convert", "white", "white.ktx2", "--size", 2)
        assert_allclose(self.converted("white.ktx2", "--size", 1024), 1, rtol=10 * FLOAT)

    def test_a_cube_passes_through_every_container_unchanged(self):
        faces = np.random.default_rng(1).random((6, 16, 16, 3)) * 1e5
        self.write("in.exr", np.hstack(faces))
        for name in ("a.ktx2", "a.ktx", "a.dds"):
            self.burnish("convert", "in.exr", name)
            assert_allclose(self.baked(name)[0], faces, rtol=FLOAT)
        assert_allclose(read_levels(self.folder / "a.ktx2")[0][..., :3], faces, rtol=FLOAT)
        self.burnish("convert", "a.dds", "six/sky.exr", "--to", "cube")
        assert_allclose(read_image(self.folder / "six/sky_ny.exr"), faces[3], rtol=FLOAT)
        self.refused("holds a cube", "info", "a.dds", "--layout", "angular")

    def test_openexrs_own_cube(self):
        self.write("in.exr", coded(panorama_directions(256, 128)))
        subprocess.run(["exrenvmap", "-li", "-c", "-w", "32", "in.exr", "theirs.exr"],
                       cwd=self.folder, check=True)
        assert_allclose(self.baked("theirs.exr")[0], CODED_CUBE, atol=RESAMPLED_TWICE)
        self.burnish("convert", "in.exr", "ours.exr", "--to", "openexr-cube", "--size", 32)
        assert_allclose(read_image(self.folder / "ours.exr"),
                        read_image(self.folder / "theirs.exr"), atol=RESAMPLED_TWICE)
        self.assertIn("openexr-cube", self.burnish("info", "ours.exr").stdout)

    def test_six_files_are_found_from_any_one_or_their_folder(self):
        for words in ("px nx py ny pz nz", "posX negX posY negY posZ negZ",
                      "Right Left Top Bottom Front Back"):
            folder = words.split()[0]
            (self.folder / folder).mkdir()
            names = [f"{folder}/sky_{word}.v2.exr" for word in words.split()]
            for name, face in zip(names, CODED_CUBE):
                self.write(name, face)
            for operand in (folder, names[3]):
                assert_allclose(self.baked(operand)[0], CODED_CUBE, atol=FLOAT)
        self.write(names[2], CODED_CUBE[0, :8, :8])
        self.refused("faces are 16x16", "info", names[0])
        (self.folder / names[2]).unlink()
        self.refused("sky_top.v2.exr: cannot open", "info", names[0])
        self.refused("no cube faces", "info", "out")

    def test_an_ambiguous_shape_asks_for_the_layout(self):
        for width, height in ((32, 32), (40, 30)):
            self.write("in.exr", coded(panorama_directions(width, height)))
            self.refused("--layout", "bake", "in.exr", "-o", "new")
            self.assertIn("panorama", self.burnish("info", "in.exr", "--layout=panorama").stdout)
        self.refused("6 by 1 square faces", "info", "in.exr", "--layout", "horizontal-strip")

    def test_a_photograph_is_oriented_as_its_tag_says(self):
        pixels = np.random.default_rng(1).integers(0, 256, (24, 40, 3), dtype=np.uint8)
        for code in range(1, 9):
            exif = Image.Exif()
            exif[0x010F], exif[0x0112] = "A camera", code
            exif.endian = "<>"[code % 2]
            for name in ["a.jpg", "a.png", "a.webp"]:
                Image.fromarray(pixels).save(self.folder / name, exif=exif.tobytes())
                with Image.open(self.folder / name) as image:
                    upright = np.asarray(ImageOps.exif_transpose(image))
                Image.fromarray(upright).save(self.folder / "upright.png")
                with self.subTest(name, code=code):
                    # Pillow may decode a lossy file a step differently.
                    assert_allclose(self.converted(name), self.converted("upright.png"), atol=0.01)

    def test_bytes_and_words_are_srgb(self):
        codes = np.linspace(0, 1, 8 * 16 * 3).reshape(8, 16, 3)
        for name, texel, steps in (("a.png", "uint8", 255), ("b.png", "uint16", 65535)):
            self.write(name, codes, texel=texel)
            stored = np.round(read_image(self.folder / name) * steps) / steps
            linear = np.where(stored <= 0.04045, stored / 12.92, ((stored + 0.055) / 1.055) ** 2.4)
            assert_allclose(self.converted(name), linear, atol=0.03 / steps)  # Far under a step.
        Image.new("RGB", (32, 16), (188, 188, 188)).save(self.folder / "gray.jpg")
        assert_allclose(self.converted("gray.jpg"), 0.503, atol=0.001)  # 188, to three digits.
        self.assertIn("brighter than white", self.burnish("convert", "studio", "c.png").stderr)
        self.refused("unknown type", "convert", "a.png", "c.tga", status=2)
        self.refused("input", "convert", "a.png", "a.png")

    def test_the_sun_becomes_a_light_and_no_light_is_lost(self):
        for layout, toward in (("panorama", (-1, 0.3, 0)), ("panorama", (0, 1, 0)),
                               ("vertical-strip", (1, 1, -1))):
            directions = layout_directions(layout, 100)
            self.write("in.exr", sunny(directions, toward))
            self.write("sky.exr", direction_code(directions))
            options = ["--rotate", 90, "--exposure", -1]
            whole, sky = self.baked("in.exr", *options), self.baked("sky.exr", *options)
            rest = self.baked("in.exr", "--extract-sun", *options)
            sun = read_manifest(self.folder / "out")["sun"]
            light = np.array(sun["color"]) * sun["intensity"]
            assert_allclose(flux(rest[0]) + light, flux(whole[0]), rtol=FLUX)
            assert_allclose(rest[0], sky[0], atol=0.01)  # The sky under the sun is made flat.
            assert_allclose(rest[1], sky[1], atol=0.001)  # Filtering spreads that thinly.
            x, y, z = toward / np.linalg.norm(toward)
            # The sun is drawn in whole pixels, 0.016 apart, which moves its centroid.
            assert_allclose(sun["direction"], [-z, -y, x], atol=0.003)
            reported = json.loads(self.burnish("info", "in.exr", "--json").stdout)["sun"]
            assert_allclose(reported["direction"], [-x, -y, -z], atol=0.003)
        self.assertIn("no sun", self.burnish("bake", "studio", "-o", "o", "--extract-sun").stderr)

    def test_a_streamed_panorama_bakes_like_a_resident_one(self):
        small = sunny(panorama_directions(2051, 1025), (1, 0.4, 0.2), 0.01)
        self.write("small.hdr", small)
        self.write("large.hdr", small.astype(np.float32).repeat(2, 0).repeat(2, 1))
        for options in (["--rotate", 10], ["--extract-sun"]):
            resident, streamed = (self.baked(name, *options, size=64)
                                  for name in ("small.hdr", "large.hdr"))
            # The finer copy cuts the sun's edge into other strips, and sums it from other nodes.
            assert_allclose(streamed[0], resident[0], rtol=0.03)
            assert_allclose(flux(streamed[0]), flux(resident[0]), rtol=FLUX)
            assert_allclose(streamed[1], resident[1], rtol=0.01)
        for size in 100, 700:  # One band of the result, and several.
            assert_allclose(self.converted("large.hdr", "--size", size),
                            self.converted("small.hdr", "--size", size), rtol=FLUX)


if __name__ == "__main__":
    unittest.main()
