"""--material, --light and --lights, from the file to the image."""

import json
import re
import unittest
from pathlib import Path

import numpy as np
import OpenImageIO as oiio
from harness import CommandTest
from PIL import Image

MANUAL = (Path(__file__).resolve().parents[2] / "docs/materials.md").read_text()


class MaterialsAndLights(CommandTest):
    def save(self, name, content):
        path = self.folder / name
        path.parent.mkdir(exist_ok=True)
        if isinstance(content, dict):
            path.write_text(json.dumps(content))
        else:
            Image.fromarray(np.asarray(content, "u1")).save(path)

    def render(self, *arguments, env="none"):
        """The ball from the front, in linear light. Pixel [16, 16] faces the camera."""
        view = ["--size", 33, "--orbit", "0,90", "--env", env]
        self.burnish("render", *view, *arguments, "-o", "out.exr")
        return oiio.ImageInput.open(str(self.folder / "out.exr")).read_image("float")[..., :3]

    def test_the_examples_in_the_manual_render(self):
        for name in ["painted", "packed", "bumps", "paint", "planks/planks_diff_1k"]:
            self.save(f"{name}.png", [[[128, 128, 255, 128]]])
        panorama = oiio.ImageBuf(np.ones((4, 8, 3), "f4"))
        self.assertTrue(panorama.write(str(self.folder / "kitchen.hdr")))
        examples = [json.loads(text) for text in re.findall(r"```json\n(.*?)```", MANUAL, re.S)]
        self.assertEqual(len(examples), 4)
        for example in examples:
            self.save("example.json", example)
            option = "--lights" if "lights" in example else "--material"
            self.assertGreater(self.render(option, "example.json", env="white").max(), 0)
        for light in re.findall(r"--light '?(\w+:[^\s']+)", MANUAL):
            self.assertGreater(self.render("--light", light).max(), 0)

    def test_lights_have_their_units_and_add_up(self):
        self.save("matte.json", {"base_color": 0.5, "specular": 0, "roughness": 1})
        point = {"type": "point", "position": [0, 0, 3], "color": [0, 0, 1], "intensity": 12}
        self.save("lights.json", {"lights": [point]})
        image = self.render(
            *("--material", "matte.json", "--lights", "lights.json"),
            *("--light", "directional:direction=0,0,-1:color=#ff0000"),
            *("--light", "spot:position=0,0,2:color=0,1,0:intensity=2"),
        )
        # The middle pixel spans a few degrees of the ball, and the file holds half floats.
        np.testing.assert_allclose(image[16, 16], np.array([1, 2, 3]) * 0.5 / np.pi, rtol=0.01)

    def test_bumps_stay_bumps_when_their_map_is_turned_or_mirrored(self):
        # A dome is the same from every side, so each of these must look like the plain one.
        x, y = np.meshgrid(np.linspace(-0.6, 0.6, 61), np.linspace(0.6, -0.6, 61))
        self.save("dome.png", 128 + 127 * np.dstack([x, y, np.sqrt(1 - x * x - y * y)]))
        images = []
        for degrees, scale in zip([0, 180, 30, 0, 70], [[1, 1]] * 3 + [[1, -1], [-1, 1]]):
            c, s = np.cos(np.radians(degrees)), np.sin(np.radians(degrees))
            offset = 0.5 - np.array([[c, s], [-s, c]]) @ scale * 0.5  # Keeps the top in front.
            uv = {"rotation_deg": degrees, "scale": scale, "offset": offset.tolist()}
            self.save("bumpy.json", {"maps": {"normal": "dome.png"}, "uv": uv})
            images.append(self.render("--material=bumpy.json", "--debug=normals")[9:24, 9:24])
            # Rotated vectors are rounded to 8 bits again, and a step is 0.004 here.
            np.testing.assert_allclose(images[-1], images[0], atol=0.01)
        self.save("smooth.json", {})
        smooth = self.render("--material=smooth.json", "--debug=normals")[9:24, 9:24]
        self.assertGreater(np.abs(images[0] - smooth).max(), 0.05)

    def test_a_probe_lights_what_is_inside_it(self):
        self.save("white.json", {})
        for center, expected in [([0, 0, 0], 2), ([9, 0, 0], 0)]:
            probe = {"shape": "sphere", "center": center, "radius": 2, "environment": "white"}
            self.save("lights.json", {"probes": [{**probe, "face_size": 16, "exposure_ev": 1}]})
            image = self.render("--material", "white.json", "--lights", "lights.json")
            # A white dielectric conserves energy to within the error of its tables, about 1 %.
            np.testing.assert_allclose(image[16, 16], expected, atol=0.03)

    def probe(self, environment):
        probe = {"shape": "sphere", "radius": 2, "environment": environment}
        self.save("room/lights.json", {"probes": [probe]})
        return "--lights", "room/lights.json"

    def save_faces(self):
        (self.folder / "room").mkdir()
        for word in ["px", "nx", "py", "ny", "pz", "nz"]:
            self.save(f"room/faces/{word}.png", [[[188] * 3] * 2] * 2)

    def test_a_probe_takes_a_folder_of_faces(self):
        self.save_faces()
        self.save("white.json", {})
        image = self.render("--material", "white.json", *self.probe("faces"))
        # sRGB's 188 is 0.503, and the tables' error comes on top.
        np.testing.assert_allclose(image[16, 16], 0.5, atol=0.01)

    def test_a_probe_follows_no_link_out_of_its_folder(self):
        self.save_faces()
        self.burnish("bake", "white", "--size=4", "-o", "room/baked")
        for name in ["faces/nx.png", "baked/specular.ktx2"]:
            (self.folder / "room" / name).rename(self.folder / Path(name).name)
            (self.folder / "room" / name).symlink_to(self.folder / Path(name).name)
        for environment in ["faces", "faces/px.png", "baked"]:
            self.refused("is outside", "render", *self.probe(environment))
            self.render(*self.probe(environment), "--asset-root", ".")

    def test_a_probe_says_that_its_sun_was_taken_out(self):
        sky = np.ones((64, 128, 3), "f4")
        sky[20, 30] = 1e5
        self.assertTrue(oiio.ImageBuf(sky).write(str(self.folder / "sun.exr")))
        for options, count in [([], 0), (["--extract-sun"], 1)]:
            self.burnish("bake", "sun.exr", "--size=4", "--format=rgba32f", "-o", "room/a",
                         *options)
            result = self.burnish("render", "--size=4", "--env=none", *self.probe("a"))
            self.assertEqual(result.stderr.count("extracted sun"), count)

    def test_a_folders_opacity_may_be_in_alpha(self):
        self.save("a/x_color.png", [[[200] * 3]])
        images = []
        for texels in [[[0, 0, 0], [255] * 3], [[255, 255, 255, 0], [255] * 4]]:
            self.save("a/x_opacity.png", [texels])
            images.append(self.render("--material", "a", env="white"))
        np.testing.assert_array_equal(*images)

    def test_both_conventions_tilt_a_normal_the_same_way(self):
        self.save("gl/a_nor_gl_1k.png", [[[128, 204, 230]]])
        self.save("dx/A_1K-PNG_NormalDX.png", [[[128, 255 - 204, 230]]])
        for folder in ["gl", "dx"]:
            normal = 2 * self.render("--material", folder, "--debug", "normals")[16, 16] - 1
            # The map is rounded to 8 bits, with steps of 0.008 in each of its channels.
            np.testing.assert_allclose(normal, [0, 0.6, 0.8], atol=0.02)

    def test_a_mask_blends_the_parameters_of_layers(self):
        self.save("mask.png", [[0, 255, 0, 255]] * 2 + [[0] * 4] * 2)
        maps = {"mask": {"file": "mask.png", "uv": {"scale": [0, 1], "offset": [0.375, 0]}}}
        layer = {"roughness": 1, "mask": 0.5, "maps": maps}
        self.save("layers.json", {"roughness": 0.2, "layers": [layer]})
        roughness = self.render("--material", "layers.json", "--debug", "roughness")[..., 0]
        # Two 8-bit steps, and far less than the 0.4 between the two values.
        np.testing.assert_allclose([roughness[5, 16], roughness[27, 16]], [0.6, 0.2], atol=0.01)

    def test_refusals(self):
        self.save("m.json", {"maps": {"base_color": "a.png"}})
        self.save("a.png", [[0]])
        self.save("l.json", {"lights": [{"type": "point", "position": [0, 0, 0], "radius": 1}]})
        self.refused("l.json: lights[0].radius: is not a known key", "render", "--lights", "l.json")
        self.refused("m.json: maps: is not a known key", "render", "--lights", "m.json")
        self.refused("none: cannot open", "render", "--material", "none")
        self.refused("one of the inputs", "render", "--material", "m.json", "-o", "a.png")
        self.refused("--light 'sun': type: is \"sun\"", "render", "--light", "sun", status=2)
        self.refused("only one file", "render", "--lights", "a", "--lights", "b", status=2)
        many = ["--light", "point:position=0,0,9"] * 257
        self.refused("more than 256 lights", "render", *many, status=2)


if __name__ == "__main__":
    unittest.main()
