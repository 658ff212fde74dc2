"""examples/webgl, in Chromium, draws what we draw: with each preset, from one default bake."""

import io
import json
import shutil
import unittest

import numpy as np
from PIL import Image

from browser import HERE, run_clients
from harness import CommandTest
from sphere_models import write_spheres

PAGES = {"default": 0, "walter": 70, "ue4": -130}  # A preset, and the environment's rotation.
# The page has true spheres and we draw meshes, which moves the edges of sharp reflections.
MAX_MEAN_STEPS = [0.1, 0.335, 0.1, 0.155]  # For each of ROWS: the figures of docs/shaders.md.
MAX_99TH_STEPS = 8

# What spheres.frag describes, as glTF and as options.
ROWS = [
    ([0.1, 0.45, 0.4], 0, {}),
    ([0.7, 0.05, 0.02], 1, {"clearcoat": {"clearcoatFactor": 1, "clearcoatRoughnessFactor": 0.1}}),
    ([0.05, 0.05, 0.3], 0,
     {"sheen": {"sheenColorFactor": [0.6, 0.5, 0.8], "sheenRoughnessFactor": 0.5},
      "diffuse_transmission": {"diffuseTransmissionFactor": 0.1}}),
    ([0.6, 0.6, 0.6], 1,
     {"iridescence": {"iridescenceFactor": 1}, "anisotropy": {"anisotropyStrength": 0.5}}),
]
VIEW = ["--size", "900x600", "--eye", "0,0,18", "--target", "0,0,0",
        "--light", "directional:direction=1,-1,-1:intensity=0.5",
        "--light", "point:position=6,-4,5:color=1,0.5,0.25:intensity=40:range=12",
        "--light", "spot:position=-4,0,8:direction=0,0,-1:intensity=50:"
        f"inner_cone_deg={np.degrees(0.2)}:outer_cone_deg={np.degrees(0.4)}"]


def spheres():
    for row, (color, metallic, extensions) in enumerate(ROWS):
        for column in range(6):
            yield [2.2 * (column - 2.5), 2.2 * (1.5 - row), 0], {
                "pbrMetallicRoughness": {"baseColorFactor": [*color, 1], "metallicFactor": metallic,
                                         "roughnessFactor": 0.1 + 0.18 * column},
                "extensions": {f"KHR_materials_{name}": each for name, each in extensions.items()}}


def pixels(file):
    return np.asarray(Image.open(file).convert("RGBA"), int)


class ShaderPage(CommandTest):
    def steps_from_ours(self, theirs, preset, degrees):
        """For each row of spheres, the differences where both images are opaque."""
        self.burnish("render", "spheres.glb", "--env", "bake", "--env-rotate", degrees,
                     "--shading", preset, *VIEW)
        ours = pixels(self.folder / "render.png")
        self.assertLess(np.abs(ours - theirs)[..., 3].mean(), 1)  # Only silhouettes differ.
        inside = (ours[..., 3] == 255) & (theirs[..., 3] == 255)
        steps = np.abs(ours - theirs)[..., :3]
        return [row[mask] for row, mask in zip(np.split(steps, [163, 300, 437]),
                                               np.split(inside, [163, 300, 437]))]

    def test_page(self):
        write_spheres(self.folder / "spheres.glb", list(spheres()))
        self.burnish("bake", "studio", "-o", "bake")
        for preset in PAGES:
            page = self.folder / preset
            shutil.copytree(HERE.parents[1] / "examples/webgl", page,
                            ignore=shutil.ignore_patterns("bake"))
            (page / "bake").symlink_to("../bake")
            shader = self.burnish("shader", "--lang", "essl", "--shading", preset).stdout
            (page / "burnish.essl").write_text(shader)
        (self.folder / "pages.json").write_text(json.dumps(list(PAGES.items())))
        posts = run_clients(self.folder, "clients/shader_page.html")
        self.assertEqual(posts["done"].decode(), "")

        images = {preset: pixels(io.BytesIO(posts[f"{preset}.png"])) for preset in PAGES}
        for preset, degrees in PAGES.items():
            for row, steps in enumerate(self.steps_from_ours(images[preset], preset, degrees)):
                with self.subTest(preset=preset, row=row):
                    mean, high = steps.mean(), np.percentile(steps, 99)
                    print(f"{preset}, row {row}: {mean:.2f} steps on average, 99 % within {high}")
                    self.assertLess(mean, MAX_MEAN_STEPS[row])
                    self.assertLessEqual(high, MAX_99TH_STEPS)
        # The tolerance is tight enough to tell one preset from another.
        wrong = self.steps_from_ours(images["default"], "walter", PAGES["default"])
        self.assertGreater(np.concatenate(wrong).mean(), max(MAX_MEAN_STEPS))


if __name__ == "__main__":
    unittest.main()
