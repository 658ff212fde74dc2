"""Each target's files hold the right light, the right way round."""

import re
import struct
import unittest

import numpy as np

import bake_files as files
from harness import CommandTest

NAMES = {
    "gltf": {"specular.ktx2", "sheen.ktx2", "irradiance.ktx2", "lut.ktx2"},
    "filament": {"sky_ibl.ktx", "sky_skybox.ktx", "sh.txt"},
    "three": {"specular.ktx2", "environment.js"},
    "babylon": {"environment.env"},
    "bevy": {"specular.ktx2", "irradiance.ktx2"},
    "dds": {"specular.dds", "irradiance.dds", "lut.dds"},
}
# The count of levels at size 64, and the level that holds roughness r.
CURVES = {
    "gltf": (3, lambda r: 2 * r),
    "filament": (3, lambda r: 2 * r * (2 - r)),
    "three": (4, lambda r: 3 * r * (2 - r)),
    "babylon": (7, lambda r: 0.8 * np.log2(64 * (r * r + 0.0005))),
    "bevy": (3, lambda r: 2 * r),
    "dds": (7, lambda r: 3 + 1.15 * np.log2(r)),
}
SH_ERROR = 2e-3  # Of light near 2, whose panorama is sampled at the centers of its pixels.
SUN = np.array([2, 3, -6]) / 7


def bands(n):
    """Light with a part in every harmonic: its constant, band 1 and band 2."""
    weights = np.random.default_rng(1).uniform(-0.3, 0.3, (9, 3))
    basis = files.harmonic_basis(n)
    return 2, basis[..., 1:4] @ weights[1:4], basis[..., 4:] @ weights[4:]


def irradiance(n):
    constant, linear, square = bands(n)
    return constant + linear * 2 / 3 + square / 4


def sunny(brightness):
    def light(directions):
        nearness = directions @ SUN
        return 0.2 + (nearness == nearness.max())[..., None] * [1, 0.7, 0.2] * brightness
    return light


class Targets(CommandTest):
    def bake(self, target, *options, size=64):
        self.said = self.burnish("bake", "in.exr", "-o", "sky", "--target", target, "--size", size,
                                 *options).stderr
        return self.folder / "sky"

    def test_names_curves_and_directions(self):
        files.write_panorama(self.folder / "in.exr", files.direction_code)
        for target, (count, level_for) in CURVES.items():
            with self.subTest(target):
                for old in self.folder.glob("sky/*"):
                    old.unlink()
                folder = self.bake(target)
                self.assertEqual({p.name for p in folder.iterdir()}, NAMES[target] | {"ibl.json"})
                self.assertRegex(self.said, r"\Aburnish: to use sky: .*\n\Z")
                roughness = files.read_manifest(folder)["specular"]["roughness"]
                levels = files.read_map(folder, "specular")
                self.assertEqual((len(levels), len(roughness), roughness[-1]), (count, count, 1))
                for index, (level, r) in enumerate(zip(levels, roughness)):
                    if 0 < r < 1:
                        self.assertAlmostEqual(level_for(r), index, 3)  # ibl.json has floats.
                    # Filtering shortens the coded direction, and does not rotate it.
                    # The tolerance is for R11G11B10F, whose rounding grows as the code shortens.
                    coded = (level - 0.5) / np.linalg.norm(level - 0.5, axis=-1, keepdims=True)
                    ours = files.to_ours(files.cube_texels(64 >> index)[0], files.LOOKUP[target])
                    self.assertLess(np.abs(coded - ours).max(), 0.03)

    def test_large_faces_are_rotated_texel_for_texel(self):
        files.write_panorama(self.folder / "in.exr", files.direction_code)
        ours = files.read_map(self.bake("gltf", "--levels", 1, size=256), "specular")[0]
        theirs = files.read_map(self.bake("filament", "--levels", 1, size=256), "specular")[0]
        # Blue has five bits in Filament's format.
        np.testing.assert_allclose(theirs[[4, 5, 1, 0]], ours[[0, 1, 4, 5]], 1 / 64)
        np.testing.assert_allclose(theirs[2], np.rot90(ours[2], -1), 1 / 64)
        np.testing.assert_allclose(theirs[3], np.rot90(ours[3]), 1 / 64)

    def test_harmonics_in_every_form(self):
        files.write_panorama(self.folder / "in.exr", lambda n: sum(bands(n)))
        normals = files.cube_texels(2)[0]
        basis = files.harmonic_basis(normals)
        for target in NAMES:
            with self.subTest(target):
                folder = self.bake(target, size=16)
                forms = [basis @ files.read_manifest(folder)["sh"]["irradiance"]]
                if target == "filament":
                    lines = re.findall(r"\((.*),(.*),(.*)\); // L", (folder / "sh.txt").read_text())
                    data = (folder / "sky_ibl.ktx").read_bytes()
                    value = data[68:68 + struct.unpack_from("<I", data, 64)[0]].decode()
                    self.assertRegex(value, r"\Ash\0(\S+ \S+ \S+\n){9}\Z")
                    forms += [basis @ np.array(numbers, float).reshape(9, 3)
                              for numbers in (lines, value[3:].split())]
                if target == "babylon":  # It undoes the cosine lobe, so it is given it twice.
                    header = files.env_parts((folder / "environment.env").read_bytes())[0]
                    stored = sum(
                        normals[..., ["xyz".index(axis) for axis in name]].prod(-1, keepdims=True)
                        * rgb for name, rgb in header["irradiance"].items())
                    constant, linear, square = bands(files.to_ours(normals, files.WORLD[target]))
                    np.testing.assert_allclose(stored, constant + linear * 4 / 9 + square / 16,
                                               atol=SH_ERROR)
                expected = irradiance(files.to_ours(normals, files.WORLD[target]))
                for form in forms:
                    np.testing.assert_allclose(form, expected, atol=SH_ERROR)

    def test_a_sun_beyond_the_format_keeps_its_light(self):
        files.write_panorama(self.folder / "in.exr", sunny(4e5), height=256)
        whole = files.read_map(self.bake("gltf", "--format", "rgba32f", size=128), "specular")[0]
        self.assertGreater(whole.max(), 65504)
        # Each tolerance is the rounding step of the target's format.
        for target, tolerance in ("gltf", 1e-3), ("dds", 1e-3), ("bevy", 3e-3), \
                                 ("filament", 0.016), ("babylon", 0.01):
            with self.subTest(target):
                level = files.read_map(self.bake(target, size=128), "specular")[0]
                np.testing.assert_allclose(files.flux(level), files.flux(whole), tolerance)
                self.assertEqual("--extract-sun" in self.said, target == "babylon")

    def test_a_rough_level_that_cannot_fit_names_the_options(self):
        files.write_panorama(self.folder / "in.exr", sunny(1e10))
        arguments = "bake", "in.exr", "-o", "sky", "--size", 64
        self.refused("--format rgba32f", *arguments, "--target", "gltf")
        self.refused("--exposure", *arguments, "--target", "babylon")
        self.assertFalse((self.folder / "sky").exists())
        exposure = re.search(r"--exposure (\S+)", self.burnish(*arguments, status=1).stderr)[1]
        self.burnish(*arguments, "--exposure", exposure)
        self.burnish(*arguments, "--format", "rgba32f")

    def test_the_sun_is_in_the_engines_world(self):
        files.write_panorama(self.folder / "in.exr", sunny(1e4))
        for target in NAMES:
            sun = files.read_manifest(self.bake(target, "--extract-sun", size=16))["sun"]
            ours = files.to_ours(np.array([sun["to_sun"], sun["direction"]]), files.WORLD[target])
            np.testing.assert_allclose(ours, [SUN, -SUN], atol=0.02)  # The sun is at a pixel.

    def test_threads_do_not_change_a_byte(self):
        files.write_panorama(self.folder / "in.exr", sunny(1e6))
        for target in NAMES:
            bakes = [{path.name: path.read_bytes() for path in
                      self.bake(target, "--threads", threads, size=32).iterdir()}
                     for threads in (1, 2, 7)]
            self.assertTrue(bakes[0] == bakes[1] == bakes[2], target)


if __name__ == "__main__":
    unittest.main()
