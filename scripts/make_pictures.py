#!/usr/bin/python3
"""Regenerates the pictures of the README and docs/shading.md, and the table in that page.

usage: make_pictures.py [BURNISH]     Takes about a minute. Needs NumPy, Pillow and OpenImageIO.
"""

import json
import math
import re
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
import numpy.typing as npt
import OpenImageIO as oiio
from PIL import Image, ImageDraw

ROOT = Path(__file__).resolve().parent.parent
IMAGES = ROOT / "docs/images"
BURNISH = sys.argv[1] if len(sys.argv) > 1 else str(ROOT / "build/burnish")
BACKGROUND = "#26282c"
CELL, MARGIN = 150, 100

MATERIALS = {"metal": ([1, 0.77, 0.34], 1), "dielectric": ([0.03, 0.01, 0.01], 0)}
ROUGHNESS = (0.1, 0.25, 0.4, 0.55, 0.7, 0.85, 1.0)
ROWS = ("reference", "split-sum-view", "split-sum")
# The sample counts that each mode is timed at.
MODES = {
    "split-sum": [1],
    "split-sum-view": [16, 128, 1024],
    "filtered": [4, 16, 64, 256, 1024],
    "importance": [16, 64, 256, 1024],
    "uniform": [64, 512, 4096],
    "reference": [8, 32, 128, 512, 2048],
}
COLORS = ("#000000", "#888888", "#0072b2", "#009e73", "#cc79a7", "#d55e00")
TEXTBOOK = ("--shading", "walter")  # Its split sum is the plain one, with no correction.

Point = tuple[int, float, float]  # Samples, milliseconds and percent error.


def burnish(*arguments: object) -> str:
    command = [BURNISH, *map(str, arguments)]
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def draw_approximations(scratch: Path, name: str) -> None:
    color, metallic = MATERIALS[name]
    sheet = Image.new("RGB", (MARGIN + CELL * len(ROUGHNESS), 20 + CELL * len(ROWS)), BACKGROUND)
    pen = ImageDraw.Draw(sheet)
    for column, roughness in enumerate(ROUGHNESS):
        material = {"version": 1, "base_color": color, "metallic": metallic, "roughness": roughness}
        (scratch / "ball.json").write_text(json.dumps(material))
        pen.text((MARGIN + CELL * column + 30, 6), f"roughness {roughness}")
        for row, mode in enumerate(ROWS):
            burnish("render", "--material", scratch / "ball.json", *TEXTBOOK, "--ibl", mode,
                    "--size", CELL, "--background", BACKGROUND, "--env-rotate", 60,
                    "--exposure", 0 if metallic else 2.5, "-o", scratch / "ball.png")
            sheet.paste(Image.open(scratch / "ball.png"), (MARGIN + CELL * column, 20 + CELL * row))
    for row, mode in enumerate(ROWS):
        pen.text((8, 15 + CELL * row + CELL // 2), mode)
    sheet.save(IMAGES / f"split-sum-{name}.webp", quality=92)


def specular_chart(scratch: Path, options: list[object]) -> npt.NDArray[np.float64]:
    burnish("render", *options, "-o", scratch / "chart.exr")
    pixels = oiio.ImageInput.open(str(scratch / "chart.exr")).read_image(oiio.FLOAT)
    return np.asarray(pixels[..., :3], np.float64)


def measure_modes(scratch: Path) -> dict[str, list[Point]]:
    def options(mode: str, samples: int) -> list[object]:
        return [*TEXTBOOK, "--debug", "specular", "--size", "256x112", "--ibl", mode,
                "--samples", samples]

    truth = specular_chart(scratch, options("reference", 16384))
    results: dict[str, list[Point]] = {mode: [] for mode in MODES}
    for mode, counts in MODES.items():
        for samples in counts:
            error = np.abs(specular_chart(scratch, options(mode, samples)) - truth).sum()
            timing = burnish("bench", "--frames", 1, *options(mode, samples))
            milliseconds = float(re.findall(r"^frame +([\d.]+)", timing, re.MULTILINE)[0])
            results[mode].append((samples, milliseconds, 100 * error / truth.sum()))
    return results


def plot(results: dict[str, list[Point]]) -> None:
    def x(milliseconds: float) -> float:
        return round(70 + 110 * math.log10(milliseconds / 0.1), 1)

    def y(percent: float) -> float:
        return round(20 + 100 * math.log10(100 / percent), 1)

    def label(left: float, top: float, text: str, style: str = 'text-anchor="middle"') -> str:
        return f'<text x="{left}" y="{top}" {style}>{text}</text>'

    parts = ['<rect width="780" height="420" fill="white"/>', label(345, 410, "time of a frame")]
    for milliseconds in (0.1, 1, 10, 100, 1000, 10000):
        parts += [f'<path d="M{x(milliseconds)} 20V370" stroke="#ddd"/>',
                  label(x(milliseconds), 388, f"{milliseconds} ms")]
    for percent in (100, 10, 1, 0.1):
        parts += [f'<path d="M70 {y(percent)}H620" stroke="#ddd"/>',
                  label(40, y(percent) + 4, f"{percent} %")]
    for index, ((mode, points), color) in enumerate(zip(results.items(), COLORS)):
        line = " ".join(f"{x(ms)},{y(error)}" for _, ms, error in points)
        parts += [f'<polyline points="{line}" fill="none" stroke="{color}" stroke-width="2"/>',
                  label(640, 40 + 22 * index, mode, f'fill="{color}"')]
        parts += [f'<circle cx="{x(ms)}" cy="{y(error)}" r="4" fill="{color}"/>'
                  for _, ms, error in points]
    (IMAGES / "error-against-time.svg").write_text(
        '<svg xmlns="http://www.w3.org/2000/svg" width="780" height="420" '
        'font-family="sans-serif" font-size="14">\n' + "\n".join(parts) + "\n</svg>\n")


def rewrite_table(results: dict[str, list[Point]]) -> None:
    head = "| Mode | Samples: error |\n|---|---|\n"
    rows = ""
    for mode, points in results.items():
        cells = [f"{samples}: " * (len(points) > 1) + f"{error:.2f} %"
                 for samples, _, error in points]
        rows += f"| `{mode}` | {'; '.join(cells)} |\n"
    page = ROOT / "docs/shading.md"
    page.write_text(re.sub(re.escape(head) + r"(\|.*\n)*", head + rows, page.read_text()))


def main() -> None:
    IMAGES.mkdir(exist_ok=True)
    burnish("render", "--size", "1400x620", "--background", BACKGROUND, "-o", IMAGES / "chart.webp")
    burnish("furnace", "--shading", "walter", "--max-gain", 100, "-o", IMAGES / "furnace.png")
    with tempfile.TemporaryDirectory() as folder:
        for name in MATERIALS:
            draw_approximations(Path(folder), name)
        results = measure_modes(Path(folder))
    plot(results)
    rewrite_table(results)


if __name__ == "__main__":
    main()
