"""The options of `burnish bake`, and reading its folders back."""

import json
import shutil
import subprocess
import unittest

import numpy as np
from PIL import Image

import bake_files as files
from harness import CommandTest

# Tolerances.
HALF = 1e-3  # One step of a half float, which is more than the bake's error in a smooth sky.
CODED = 0.01  # In the direction code: a texel's mean is not its center's value, in faces of 8.


class BakeTest(CommandTest):
    def setUp(self):
        super().setUp()
        files.write_panorama(self.folder / "in.exr", files.direction_code, height=64)

    def bake(self, *options, name="out"):
        self.burnish("bake", "in.exr", "-o", name, "--size", 32, *options)
        return self.folder / name


class Options(BakeTest):
    def test_the_default_bake(self):
        self.burnish("bake", "white", "-o", "a/b")
        folder = self.folder / "a/b"
        self.assertEqual({path.name for path in folder.iterdir()},
                         {"specular.ktx2", "irradiance.ktx2", "lut.ktx2", "ibl.json"})
        manifest = files.read_manifest(folder)
        self.assertEqual(manifest["version"], 1)
        self.assertEqual(manifest["specular"]["roughness"], [0, 0.25, 0.5, 0.75, 1])
        np.testing.assert_allclose(manifest["sh"]["radiance"][0], np.sqrt(4 * np.pi), HALF)
        for level in files.read_map(folder, "specular") + files.read_map(folder, "irradiance"):
            np.testing.assert_allclose(level, 1, HALF)

    def test_formats(self):
        exact = files.read_map(self.bake("--format", "rgba32f"), "specular")
        for target in "gltf", "dds", "bevy":
            for name, step in ("rgba32f", 1e-7), ("rgba16f", 2**-11), ("rgb9e5", 2**-9), \
                              ("r11g11b10f", 2**-6):
                folder = self.bake("--target", target, "--format", name, "--curve", "linear")
                self.assertEqual(files.read_manifest(folder)["specular"]["format"], name)
                level = files.read_map(folder, "specular")[0]
                np.testing.assert_allclose(level[0, :, ::-1 if target == "bevy" else 1],
                                           exact[0][0], atol=step / 2)  # Rounding.

    def test_sizes_curve_rotation_and_exposure(self):
        folder = self.bake("--levels", 3, "--curve", "filament", "--irradiance-size", 16,
                           "--rotate", 90, "--exposure", 2)
        np.testing.assert_allclose(files.read_manifest(folder)["specular"]["roughness"],
                                   [0, 1 - np.sqrt(0.5), 1], 1e-6)  # A float's precision.
        was_at = files.to_ours(files.cube_texels(16)[0], (-files.Z, files.X))
        np.testing.assert_allclose(files.read_map(folder, "irradiance")[0],
                                   4 * files.direction_code(was_at * 2 / 3), atol=CODED)

    def test_skybox(self):
        for options, size, length in [(["--skybox-size", 8], 8, 1),
                                      (["--skybox-blur", 1], 32, 2 / 3)]:
            np.testing.assert_allclose(files.read_map(self.bake(*options), "skybox")[0],
                                       files.direction_code(length * files.cube_texels(size)[0]),
                                       atol=CODED)
        files.write_panorama(self.folder / "in.exr", files.direction_code, height=256)
        for name, option in enumerate(["--skybox", "--skybox-blur=0"]):
            folder = self.bake(option, name=str(name))
            self.assertEqual(files.read_map(folder, "skybox")[0].shape[1], 128)

    def test_babylon_keeps_its_levels_under_another_curve(self):
        self.bake("--target=babylon", "--curve=linear")
        self.assertEqual(len(self.read_json("out/ibl.json")["specular"]["roughness"]), 6)

    def test_harmonics_as_shaders(self):
        for language, entry in ("glsl", "#version 450\n%s\nvoid main() {}"), \
                               ("hlsl", "%s\nvoid main() {}"):
            code = (self.bake("--harmonics", language) / f"sh.{language}").read_text()
            shader = self.folder / f"test.frag.{language}"
            shader.write_text(entry % code)
            subprocess.run(["glslangValidator", "-V", "-e", "main", shader], check=True,
                           cwd=self.folder, stdout=subprocess.DEVNULL)
        # The sum is also valid Python.
        code = (self.bake("--harmonics", "wgsl") / "sh.wgsl").read_text()
        normal = np.rec.array((0.48, -0.6, 0.64), names="x,y,z")
        value = eval(code.split("return")[1].split(";")[0],
                     {"n": normal, "max": np.maximum, "vec3f": lambda *rgb: np.array(rgb)})
        np.testing.assert_allclose(value, 0.5 + 0.3 * np.array(normal.item()), atol=HALF)

    def lut(self, name, *options):
        self.burnish("bake", "--lut-only", "-o", name, *options)
        return files.read_levels(self.folder / name)[0][0]

    def test_the_lut_alone(self):
        table = self.lut("a.ktx2")
        self.assertEqual(table.shape, (128, 128, 3))
        # The limits at the corners, from which the centers of the texels are half a texel away.
        self.assertAlmostEqual(table[0, -1, :2].sum(), 1, 2)
        self.assertAlmostEqual(table[-1, -1, :2].sum(), 1 - np.log(2), delta=0.01)
        np.testing.assert_array_equal(self.lut("a.ktx"), table)
        np.testing.assert_array_equal(files.read_map(self.bake(), "lut")[0][0], table)
        for name in "rg16", "rg16f":
            np.testing.assert_allclose(self.lut("a.dds", "--lut-format", name), table[..., :2],
                                       atol=HALF / 2)
        self.burnish("bake", "--lut-only", "-o", "tables")
        self.assertEqual([path.name for path in (self.folder / "tables").iterdir()], ["lut.ktx2"])
        (self.folder / "v1.2").mkdir()
        self.burnish("bake", "--lut-only", "-o", "v1.2")
        self.assertEqual(self.files("v1.2"), ["lut.ktx2"])

    def test_the_luts_terms_against_a_plain_integral(self):
        table = self.lut("a.ktx2", "--lut-size", 16, "--visibility", "schlick",
                         "--diffuse", "burley")
        n_l = (np.arange(400)[:, None] + 0.5) / 400
        turn = np.cos((np.arange(400) + 0.5) / 400 * np.pi)
        for x, y in (3, 12), (11, 8):
            n_v, r = (x + 0.5) / 16, (y + 0.5) / 16
            v_h = np.sqrt((1 + n_v * n_l + np.sqrt((1 - n_v**2) * (1 - n_l**2)) * turn) / 2)
            n_h, k = (n_v + n_l) / (2 * v_h), r * r / 2
            lobe = r**4 / (n_h**2 * (r**4 - 1) + 1) ** 2 / (4 * (n_l - n_l * k + k)
                                                            * (n_v - n_v * k + k))
            fifth, gain = (1 - v_h) ** 5, 2 * r * v_h**2 - 0.5
            burley = (1 + gain * (1 - n_l) ** 5) * (1 + gain * (1 - n_v) ** 5)
            expected = [2 * (f * n_l).mean() for f in (lobe * (1 - fifth), lobe * fifth, burley)]
            # The table takes 2048 samples, and this integral 400 steps each way.
            np.testing.assert_allclose(table[y, x], expected, atol=3e-3)

    def test_several_inputs_get_folders_of_their_own(self):
        (self.folder / "more").mkdir()
        files.write_panorama(self.folder / "more/IN.exr", lambda n: 3 + 0 * n, height=8)
        shutil.copy(self.folder / "in.exr", self.folder / "in-2.exr")
        said = self.burnish("bake", "in.exr", "more/IN.exr", "in-2.exr", "-o", "out", "--size", 4)
        self.assertEqual({path.name for path in (self.folder / "out").iterdir()},
                         {"in", "IN-2", "in-2-2"})
        self.assertIn("more/IN.exr -> out/IN-2\n", said.stderr)
        np.testing.assert_allclose(files.read_map(self.folder / "out/IN-2", "specular")[0], 3, HALF)

    def test_inputs_are_never_replaced(self):
        before = (self.bake(name="out/in") / "specular.ktx2").read_bytes()
        self.refused("one of the inputs", "bake", "out/in/specular.ktx2", "-o", "out/in")
        self.refused("choose another -o", "bake", "in.exr", "out/in/specular.ktx2", "-o", "out")
        self.assertEqual((self.folder / "out/in/specular.ktx2").read_bytes(), before)

    def test_a_folder_appears_whole_or_not_at_all(self):
        (self.folder / "out/ibl.json").mkdir(parents=True)
        self.refused("out/ibl.json", "bake", "in.exr", "-o", "out", "--size", 4)

    def test_filament_files_are_named_after_the_folder(self):
        (self.folder / "a.b.c/new").mkdir(parents=True)
        for spelling in "a.b.c/", "a.b.c/.", "a.b.c/new/..":
            self.bake("--target", "filament", name=spelling)
            self.assertEqual({path.name for path in self.folder.rglob("*.ktx")},
                             {"a.b_ibl.ktx", "a.b_skybox.ktx"})

    def test_wrong_usage(self):
        for words, options in {
            "a power of two": ["--size", 100],
            "--size of at least 512": ["--levels", 10],
            "babylon needs all 9 levels": ["--target", "babylon", "--levels", 5],
            "only rgba16f, rgba32f": ["--target", "three", "--format", "rgb9e5"],
            "no use for a sheen cube": ["--target", "bevy", "--sheen"],
            "a diffuse channel": ["--lut-format", "rg16", "--diffuse", "burley"],
            "takes no environment": ["--lut-only"],
        }.items():
            self.refused(words, "bake", "in.exr", "-o", "out", *options, status=2)
        self.refused("-o DIR", "bake", "in.exr", status=2)
        self.refused(".ktx2", "bake", "--lut-only", "-o", "lut.gif", status=2)

    def test_preview(self):
        sheet = np.array(Image.open(self.bake("--preview") / "preview.png")).astype(int)
        # The middle of the first cross's +Y, +Z and +X faces: each is plainly of one hue.
        for channel, (y, x) in (1, (70, 182)), (2, (182, 182)), (0, (182, 294)):
            self.assertGreater(sheet[y, x, channel], np.delete(sheet[y, x, :3], channel).max() + 30)
        self.assertGreater(sheet[-640:, :, :3].std(), 20)  # The chart is not blank.


class ReadingBack(BakeTest):
    def image(self, environment):
        self.burnish("render", "--env", environment, "--size", "96x48", "--background", "env",
                     "-o", "chart.png")
        return np.array(Image.open(self.folder / "chart.png")).astype(int)

    def test_every_target_lights_a_render_the_same_way(self):
        source = self.image("in.exr")
        for target in "gltf", "filament", "three", "bevy", "dds":
            self.bake("--target", target, "--size", 128, name=target).rename(self.folder / "moved")
            # The curves and the texel formats differ, by under one 8-bit step.
            self.assertLess(np.abs(self.image("moved") - source).mean(), 1, target)
            shutil.rmtree(self.folder / "moved")
        self.bake("--target", "babylon")
        self.refused("a babylon bake", "render", "--env", "out", "-o", "b.png")

    def test_an_extracted_sun_comes_back_as_a_light(self):
        files.write_panorama(self.folder / "in.exr",
                             lambda n: 0.1 + 300 * (n @ np.full((3, 3), 3**-0.5) > 0.999))
        source = self.image("in.exr")
        folder = self.bake("--target", "filament", "--size", 128, "--extract-sun")
        # A light's highlight is exact, where the split sum only approximates it.
        self.assertLess(np.abs(self.image("out") - source).mean(), 3)
        (folder / "ibl.json").write_text(json.dumps(files.read_manifest(folder) | {"sun": None}))
        self.assertGreater(np.abs(self.image("out") - source).mean(), 10)  # Without the sun.

    def test_the_minimal_manifest_of_version_1(self):
        folder = self.bake()
        expected, full = self.image("out"), files.read_manifest(folder)
        minimal = {"version": 1, "specular": {"roughness": full["specular"]["roughness"]},
                   "sh": {"radiance": full["sh"]["radiance"]}, "added later": 1}
        (folder / "ibl.json").write_text(json.dumps(minimal))
        np.testing.assert_array_equal(self.image("out"), expected)

    def test_damage_is_named(self):
        folder = self.bake()
        good, render = files.read_manifest(folder), ("render", "--env", "out", "-o", "a.png")
        for words, change in {
            "is version 2": {"version": 2},
            "'godot' is unknown": {"target": "godot"},
            "in the same folder": {"irradiance": {"file": "../in.exr"}},
            "must be a cube": {"irradiance": {"file": "lut.ktx2"}},
            "calls for 3": {"specular": {"roughness": [0, 0.5, 1]}},
            "never fall": {"specular": {"roughness": [1, 0]}},
            "must have 9": {"sh": {"radiance": [[1, 1, 1]]}},
            "no length": {"sun": {"direction": [0, 0, 0]}},
        }.items():
            (folder / "ibl.json").write_text(json.dumps(good | change))
            self.refused(words, *render)
        (folder / "ibl.json").write_text(json.dumps(good))
        cube = (folder / "specular.ktx2").read_bytes()
        for words, data in ("is truncated", cube[:-1]), ("is inf", cube[:-8] + 4 * b"\0\x7c"):
            (folder / "specular.ktx2").write_bytes(data)
            self.refused(words, *render)


if __name__ == "__main__":
    unittest.main()
