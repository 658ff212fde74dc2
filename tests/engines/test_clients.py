"""three.js, Babylon.js and Filament load our bakes, and draw what we draw.

The image is a mirror, a rough metal and a diffuse sphere before the skybox, in linear light.
"""

import json
import unittest

import numpy as np
import OpenImageIO as oiio

import bake_files as files
from browser import run_clients
from harness import CommandTest
from sphere_models import write_spheres

ENGINES = "three", "babylon", "filament"
WIDTH, HEIGHT, FOV = 384, 128, 24
EYE = np.array([3.0, 2.0, 6.0])
RIGHT = np.array([2.0, 0, -1]) / np.sqrt(5)
SPHERES = {"mirror": (-2.2 * RIGHT, 1, 0), "rough": (0 * RIGHT, 1, 0.5),
           "diffuse": (2.2 * RIGHT, 0, 1)}
RIM = 0.35  # Where n.v is less, engines differ in their shading more than in their light.

MAX_DEGREES = 1.5  # 8-bit pixels account for 0.4, and R11G11B10F for as much again.
# The limits that docs/baking.md prints: above what the engines reach, and below what a rotation of
# 15 degrees gives.
MAX_DIFFERENCE = {"sky": 0.015, "mirror": 0.015, "rough": 0.065, "diffuse": 0.025}


def soft_lights(directions):
    """A red, a green and a blue light on a gradient, with no symmetry between them."""
    places = np.array([[7, 4, 4], [-4, 7, 4], [-1, -4, 8]]).T / 9
    return 0.2 + 0.12 * directions + 0.65 * np.exp(8 * (directions @ places - 1))


def write_shot(path, shot):
    write_spheres(path, [(each["center"], {"pbrMetallicRoughness": {
        "metallicFactor": each["metallic"], "roughnessFactor": each["roughness"]}})
        for each in shot["spheres"]])


def shot_in(axes):
    def place(ours):
        return (ours @ np.array([axes[0], files.Y, axes[1]])).tolist()
    return {"width": WIDTH, "height": HEIGHT, "fov": FOV, "eye": place(EYE),
            "spheres": [{"center": place(center), "metallic": metallic, "roughness": roughness}
                        for center, metallic, roughness in SPHERES.values()]}


def unit(vectors):
    return vectors / np.linalg.norm(vectors, axis=-1, keepdims=True)


def trace():
    """For the sky and each sphere: its pixels, and the direction that a mirror there would show."""
    pitch = 2 * np.tan(np.radians(FOV / 2)) / HEIGHT
    x, y = np.meshgrid(np.arange(WIDTH) + (1 - WIDTH) / 2, np.arange(HEIGHT) + (1 - HEIGHT) / 2)
    rays = unit(pitch * (x[..., None] * RIGHT + y[..., None] * np.cross(RIGHT, unit(EYE)))
                - unit(EYE))
    regions, sky = {}, True
    for name, (center, _, _) in SPHERES.items():
        along = rays @ (center - EYE)
        inside = 1 - np.sum((center - EYE) ** 2) + along**2  # n.v squared, where the ray hits.
        n_v = np.sqrt(np.maximum(inside, 0))[..., None]
        normals = EYE + (along[..., None] - n_v) * rays - center
        regions[name] = inside > RIM**2, rays + 2 * n_v * normals
        sky = sky & (inside < -0.15)
    return {"sky": (sky, rays), **regions}


def difference(image, ours, pixels):
    return np.abs(image - ours)[pixels].mean() / ours[pixels].mean()


class Clients(CommandTest):
    def bake_shots(self):
        for panorama, stops in ("code", 0), ("lights", 7):  # The second goes far above 1.
            for engine in ENGINES:
                name, shot = f"{engine}-{panorama}", shot_in(files.WORLD[engine])
                wide = ["--format", "rgba32f"] if name == "three-code" else []
                self.burnish("bake", f"{panorama}.exr", "--target", engine, "--skybox", "-o", name,
                             "--exposure", stops, *wide)
                write_shot(self.folder / name / "spheres.glb", shot)
                yield {"name": name, "engine": engine, "intensity": 2**-stops, **shot}

    def render(self, *options):
        self.burnish("render", "spheres.glb", "--env", "lights.exr", "--background", "env",
                     "--size", f"{WIDTH}x{HEIGHT}", "--eye", ",".join(map(str, EYE)),
                     "--target", "0,0,0", "--fov", FOV, "-o", "ours.exr", *options)
        return oiio.ImageInput.open(str(self.folder / "ours.exr")).read_image(oiio.FLOAT)[..., :3]

    def test_engines(self):
        files.write_panorama(self.folder / "code.exr", files.direction_code, height=512)
        files.write_panorama(self.folder / "lights.exr", soft_lights, height=512)
        write_shot(self.folder / "spheres.glb", shot_in(files.WORLD["gltf"]))
        (self.folder / "shots.json").write_text(json.dumps(list(self.bake_shots())))
        # Babylon also reads the dds target's cube, with all its levels, as one of its skies.
        files.write_panorama(self.folder / "rotated.exr", lambda n: files.direction_code(
            files.to_ours(n, files.LOOKUP["babylon"])), height=512)
        self.burnish("bake", "rotated.exr", "--target", "dds", "-o", "dds")
        (self.folder / "dds/specular.dds").replace(self.folder / "babylon-code/skybox.dds")
        posts = run_clients(self.folder)
        self.assertEqual(posts.pop("done").decode(), "")
        images = {name: np.frombuffer(data, np.uint8).reshape(HEIGHT, WIDTH, 4)[::-1, :, :3] / 255
                  for name, data in posts.items()}
        ours, rotated = self.render(), self.render("--env-rotate", 15)
        for engine in ENGINES:
            for region, (pixels, directions) in trace().items():
                with self.subTest(engine=engine, region=region):
                    apart = difference(images[f"{engine}-lights"], ours, pixels)
                    print(f"{engine} {region}: the image differs by {apart:.1%}")
                    self.assertLess(apart, MAX_DIFFERENCE[region])
                    # The tolerance is tight enough to notice a small rotation.
                    self.assertGreater(difference(rotated, ours, pixels), MAX_DIFFERENCE[region])
                    if region in ("sky", "mirror"):
                        seen = unit(images[f"{engine}-code"][pixels] - 0.5)
                        degrees = np.degrees(np.linalg.norm(seen - directions[pixels], axis=-1))
                        print(f"{engine} {region}: directions within {degrees.max():.2f} degrees")
                        self.assertLess(degrees.max(), MAX_DEGREES)


if __name__ == "__main__":
    unittest.main()
