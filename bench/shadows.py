"""Compares Burnish, without and with --shadows, with the direct light of Blender's Cycles.

The error is the summed absolute difference of the linear colors, over the sum of Cycles's. In
white clay it comes from the shadows and from Cycles's noise. With the models' own materials it
also holds all that differs between the two shading models. The third setup adds the ground, over
white. Each setup leaves a sheet with three rows: without shadows, with them, and Cycles.
"""

import argparse
import importlib
import itertools
import json
import math
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from measure import run_once
from numpy.typing import NDArray
from peers import SHARED

oiio = importlib.import_module("OpenImageIO")  # It has no types.

Pixels = NDArray[np.float32]

MODELS = ["DamagedHelmet", "GlamVelvetSofa", "Duck", "CesiumMan", "Fox"]
ENVIRONMENTS = {"sun": "spruit_sunrise_1k_HDR.hdr", "studio": "studio_small_03_1k.hdr"}
FOV_DEG = 30
SUPERSAMPLING = 4  # Or the error would mostly be that of four samples a pixel, at the edges.
TOWARDS_EYE = np.array([-0.45, 0.35, 0.82])  # With the sun to one side, so that its shadows show.
CLAY = {"version": 1, "metallic": 0, "specular": 0}


@dataclass(frozen=True)
class View:
    model: Path
    env: Path
    camera: NDArray[np.float64]
    ground_height: float
    setup: str


def view_of(burnish: Path, model: Path, env: Path, setup: str) -> View:
    """From where the model's box about fills the image."""
    info = json.loads(run_once([burnish, "info", model, "--json"])[1])
    lower, upper = np.array(info["lower"]), np.array(info["upper"])
    back = TOWARDS_EYE / np.linalg.norm(TOWARDS_EYE)
    right = np.array([back[2], 0, -back[0]]) / math.hypot(back[2], back[0])
    distance = 0.6 * (upper - lower).max() / math.tan(math.radians(FOV_DEG / 2))
    eye = (lower + upper) / 2 + distance * back
    camera = np.vstack([np.column_stack([right, np.cross(back, right), back, eye]), [0, 0, 0, 1]])
    return View(model, env, camera, float(lower[1]), setup)


def view_options(camera: NDArray[np.float64]) -> list[str]:
    eye, target = camera[:3, 3], camera[:3, 3] - camera[:3, 2]
    eye_text, target_text = (",".join(map(str, point)) for point in (eye, target))
    return [f"--eye={eye_text}", f"--target={target_text}", f"--fov={FOV_DEG}"]


def read(path: Path, size: int, background: float) -> Pixels:
    pixels = oiio.ImageBuf(str(path)).get_pixels(oiio.FLOAT)
    pixels = pixels.reshape(size, len(pixels) // size, size, -1, 4).mean(axis=(1, 3))
    color: Pixels = pixels[..., :3] + background * (1 - pixels[..., 3:])
    return color


def error(pixels: Pixels, reference: Pixels) -> float:
    return float(np.abs(pixels - reference).sum() / reference.sum())


def print_errors(name: str, before: float, after: float) -> None:
    print(f"  {name:<26}{before:>9.3f}{after:>9.3f}{after / before:>9.2f}", flush=True)


def save_sheet(columns: list[Pixels], path: Path) -> None:
    linear = np.hstack(columns)
    oiio.ImageBuf((linear / (1 + linear)) ** (1 / 2.2)).write(str(path), "uint8")


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="for the images; Cycles's are reused")
    parser.add_argument("--burnish", type=Path, default="build/burnish", help="the command")
    parser.add_argument("--size", type=int, default=160, help="pixels (160)")
    parser.add_argument("--samples", type=int, default=128, help="of Cycles (128)")
    parser.add_argument("--models", nargs="+", default=MODELS, help="from ../shared/data/models")
    return parser.parse_args()


def draw_with_cycles(options: argparse.Namespace, view: View, output: Path) -> None:
    files = dict(model=str(view.model), env=str(view.env), output=str(output), setup=view.setup)
    numbers = dict(size=options.size, samples=options.samples, fov_deg=FOV_DEG,
                   ground_height=view.ground_height)
    jobs = output.with_name("jobs.json")
    jobs.write_text(json.dumps([{**files, **numbers, "camera": view.camera.tolist()}]))
    script = Path(__file__).with_name("cycles_scene.py")
    blender = ["blender", "-b", "--factory-startup", "--python-exit-code", "1"]
    run_once([*blender, "-P", script, "--", jobs])


def draw_all(options: argparse.Namespace, view: View, name: str) -> list[Pixels]:
    """Without shadows, with them, and by Cycles."""
    folder = options.folder.resolve()
    plain, shadowed = folder / f"{name}.exr", folder / f"{name}-shadows.exr"
    cycles = folder / f"{name}-cycles-{options.size}-{options.samples}.exr"
    if not cycles.exists():
        draw_with_cycles(options, view, cycles)
    render = [options.burnish, "render", view.model, "--env", view.env, *view_options(view.camera)]
    render += ["--size", SUPERSAMPLING * options.size]
    if view.setup == "clay":
        (folder / "clay.json").write_text(json.dumps(CLAY))
        render += ["--material", folder / "clay.json"]
    run_once([*render, "-o", plain])
    run_once([*render, "--ground" if view.setup == "ground" else "--shadows", "-o", shadowed])
    background = float(view.setup == "ground")
    return [read(path, options.size, background) for path in (plain, shadowed, cycles)]


def main() -> None:
    options = parse_arguments()
    options.folder.mkdir(parents=True, exist_ok=True)
    for setup in "clay", "materials", "ground":
        columns, errors = [], []
        print(f"\n{setup:<28}{'without':>9}{'with':>9}{'ratio':>9}")
        for name, light in itertools.product(options.models, ENVIRONMENTS):
            model = SHARED / f"data/models/{name}.glb"
            env = SHARED / "data/env" / ENVIRONMENTS[light]
            view = view_of(options.burnish, model, env, setup)
            images = draw_all(options, view, f"{name}-{light}-{setup}")
            errors.append([error(each, images[2]) for each in images[:2]])
            print_errors(f"{name}, {light}", *errors[-1])
            columns.append(np.vstack(images))
        print_errors("mean", *np.mean(errors, axis=0))
        save_sheet(columns, options.folder / f"{setup}.png")


if __name__ == "__main__":
    main()
