"""Each kind of input and output through the command, small and then ten times as large.

The ratios are of whole processes, which include fixed costs, so they should be at most ten.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path

import peers
import scalable
from gltf import Model
from measure import BURNISH_MEDIAN, Command, Result, run_once, time_frames, time_process

RUNS = 3
BUDGET_S = 0.5
INTEGRATORS = ["split-sum", "split-sum-view", "filtered", "importance", "uniform", "reference"]
OUTPUT_FORMATS = ["png", "jpg", "webp", "exr", "hdr"]
BAKE_SIZES = [32, 128, 512, 2048]

# What is counted, how many the small model has, and the options for the image.
MODELS: list[tuple[str, Callable[[int], Model], int, Command]] = [
    ("triangles", scalable.dense, 500_000, []),
    ("triangles, at 64 pixels", scalable.dense, 500_000, ["--size", 64]),
    ("triangles, with shadows", scalable.dense, 100_000, ["--shadows"]),
    ("skinned triangles", scalable.skinned, 200_000, []),
    ("PNG textures", scalable.png_textures, 4, []),
    ("Basis textures", scalable.basis_textures, 20, []),
    ("Draco meshes", scalable.draco_meshes, 20, []),
    ("materials", scalable.materials, 2000, []),
    ("glass rings", scalable.glass, 10, []),
    ("slivers", scalable.slivers, 5000, []),
    ("masked leaves", scalable.foliage, 10_000, []),
    ("opaque layers", scalable.opaque_layers, 100, []),
    ("blended layers", scalable.blended_layers, 3, []),
]


def print_growth(name: str, small: Result, large: Result) -> None:
    costs = "".join(f"{each.ms:>9.1f} ms{each.peak_mib:>6.0f} MiB" for each in (small, large))
    growth = f"{large.ms / small.ms:>7.1f}x{large.peak_mib / small.peak_mib:>7.1f}x"
    print(f"  {name:<44}{costs}{growth}", flush=True)


@dataclass
class Survey:
    burnish: Path
    folder: Path

    def processes(self, name: str, commands: Iterable[Command]) -> None:
        """Times the small case and the large one."""
        results = [time_process([self.burnish, *each], RUNS, None, BUDGET_S) for each in commands]
        print_growth(name, *results)

    def frames(self, name: str, views: Iterable[Command]) -> None:
        commands = [[self.burnish, "bench", *view, "--frames", 1] for view in views]
        print_growth(name, *[time_frames(command, BURNISH_MEDIAN) for command in commands])

    def render(self, *options: object, extension: str = "png") -> Command:
        return ["render", *options, "-o", self.folder / f"image.{extension}"]

    def models(self) -> None:
        for name, make, count, options in MODELS:
            paths = [make(n).write(self.folder / f"{make.__name__}-{n}.glb")
                     for n in (count, 10 * count)]
            views = [[path, *options] for path in paths]
            self.processes(f"{count:,} {name}", [self.render(*view) for view in views])
            self.frames("  a frame, through the API", views)

    def images(self) -> None:
        view = [peers.MODEL, "--env", peers.ENVIRONMENT, "--background", "env", "--size"]
        for name, sizes in {
            "thumbnails, 20 and 64 pixels": ["20", "64"],
            "stills, 2429x1366 and 8K": ["2429x1366", "7680x4320"],
        }.items():
            self.processes(name, [self.render(*view, size) for size in sizes])
            self.frames("  a frame, through the API", [[*view, size] for size in sizes])
        for extension in OUTPUT_FORMATS:
            commands = [self.render(*view, size, extension=extension) for size in (648, 2048)]
            self.processes(f".{extension}, 648 and 2048 pixels", commands)
        for integrator in INTEGRATORS:
            commands = [self.render(*view, size, "--ibl", integrator) for size in (81, 256)]
            self.processes(f"--ibl {integrator}, 81 and 256 pixels", commands)

    def bakes(self) -> None:
        bake = ["bake", "-o", self.folder / "bake"]
        for extension in "hdr", "exr":
            panoramas = {size: self.folder / f"{size}.{extension}" for size in (5180, 16384)}
            for size, path in panoramas.items():
                run_once([self.burnish, "convert", peers.ENVIRONMENT, path, "--size", size])
            commands = [[*bake, path] for path in panoramas.values()]
            self.processes(f"bakes of a 5k and a 16k .{extension}", commands)
            for path in panoramas.values():
                path.unlink()
        for sizes in zip(BAKE_SIZES, BAKE_SIZES[1:]):
            commands = [[*bake, peers.ENVIRONMENT, "--size", size] for size in sizes]
            self.processes("bakes at {} and {}, 16x the texels".format(*sizes), commands)


def survey(burnish: Path, folder: Path) -> None:
    print(f"  {'':<44}{'small':>22}{'large':>22}{'time':>8}{'memory':>8}")
    cases = Survey(burnish, folder)
    cases.models()
    cases.images()
    cases.bakes()
