"""Times Burnish beside cmgen, f3d and Filament, in one run on one machine.

A process's time is the median of its runs, from start to exit; its memory is its peak resident set.
Burnish keeps nothing between runs. The peers keep Mesa's shader cache.
"""

import argparse
import os
import re
import shutil
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import models
import peers
import throughput
from measure import (
    BURNISH_MEDIAN,
    Command,
    Result,
    print_row,
    print_title,
    run_once,
    time_frames,
    time_process,
)
from scaling import survey

TARGETS = ["gltf", "filament", "three", "babylon", "bevy", "dds"]
BAKE_SIZES = [64, 256, 512, 1024]
VIEW = [
    *("--env", peers.ENVIRONMENT, "--size", peers.SIZE, "--eye", peers.EYE),
    *("--target", peers.TARGET, "--fov", peers.FOV, "--background", "env"),
]


def instruction_sets() -> list[str]:
    """The machine's best, and AVX2 beside AVX-512."""
    if os.uname().machine != "x86_64":
        return ["neon"]
    flags = Path("/proc/cpuinfo").read_text().split()
    return ["avx512", "avx2"] if "avx512vl" in flags else ["avx2" if "avx2" in flags else "sse2"]


def speed_up(ours: Result, others: dict[str, Result]) -> str:
    return ", ".join(f"{other.ms / ours.ms:.1f}x {name}" for name, other in others.items())


@dataclass
class Bench:
    burnish: Path
    folder: Path
    runs: int
    frames: int
    models: str
    cycles_views: int

    def time_burnish(self, arguments: Command, isa: str) -> Result:
        command = [self.burnish, *arguments]
        if arguments[0] == "bench":
            command += ["--frames", self.frames]
            return time_frames(command, BURNISH_MEDIAN, {"BURNISH_ISA": isa})
        return time_process(command, self.runs, {"BURNISH_ISA": isa})

    def compare(self, others: dict[str, Result], ours: dict[str, Command]) -> None:
        for name, result in others.items():
            print_row(name, result)
        for name, arguments in ours.items():
            for isa in instruction_sets():
                result = self.time_burnish(arguments, isa)
                print_row(f"{name}, {isa}", result, speed_up(result, others))

    def compare_bakes(self, cmgen: Result, size: int, targets: list[str]) -> None:
        command = ["bake", peers.ENVIRONMENT, "-o", self.folder / "bake", "--size", size]
        bakes: dict[str, Command] = {
            f"Burnish {target}": [*command, "--target", target] for target in targets
        }
        bakes = {"Burnish, no --target": command, **bakes}
        self.compare({"cmgen": cmgen}, bakes)

    def compare_images(self, model: Path, others: dict[str, Result]) -> None:
        f3d = time_process(peers.f3d(model, self.folder / f"{model.stem}-f3d.png"), self.runs)
        command = ["render", model, *VIEW, "-o", self.folder / f"{model.stem}-burnish.png"]
        self.compare({"f3d": f3d, **others}, {"Burnish": command})

    @cached_property
    def cmgen(self) -> Result:
        return time_process(peers.cmgen(256, self.folder / "cmgen"), self.runs)

    def filament(self, frames: int) -> Command:
        _ = self.cmgen  # Filament reads its bake.
        return peers.filament(self.folder / "cmgen", self.folder / "filament.ppm", frames)

    @cached_property
    def filament_frame(self) -> Result:
        return time_frames(self.filament(self.frames), peers.FILAMENT_MEDIAN)


def bake(bench: Bench) -> None:
    """Bake at 256, whole process"""
    bench.compare_bakes(bench.cmgen, 256, ["gltf", "filament"])


def image(bench: Bench) -> None:
    """One image, whole process"""
    run_once(bench.filament(0))  # The first run may compile the program.
    filament = bench.cmgen.then(time_process(bench.filament(0), bench.runs))
    bench.compare_images(peers.MODEL, {"cmgen then Filament": filament})


def frame(bench: Bench) -> None:
    """One more frame"""
    bench.compare({"Filament": bench.filament_frame}, {"Burnish": ["bench", peers.MODEL, *VIEW]})


def filtered(bench: Bench) -> None:
    """One more frame with --ibl filtered --samples 16, against Filament's split sum"""
    command = ["bench", peers.MODEL, *VIEW, "--ibl", "filtered", "--samples", 16]
    bench.compare({"Filament": bench.filament_frame}, {"Burnish": command})


def lights(bench: Bench) -> None:
    """One frame of a floor under 1,024 lights, about eight at each pixel, and under eight"""
    few, many = bench.folder / "few-lights.glb", bench.folder / "many-lights.glb"
    models.write_few_lights(few)
    models.write_many_lights(many)
    from_above = ["--size", peers.SIZE, "--eye", "0,60,0.5", "--target", "0,0,0", "--fov", 30]
    for isa in instruction_sets():
        eight = bench.time_burnish(["bench", few, *from_above], isa)
        all_lights = bench.time_burnish(["bench", many, *from_above], isa)
        print_row(f"8 lights, {isa}", eight)
        print_row(f"1,024 lights, {isa}", all_lights, f"costs {all_lights.ms / eight.ms:.2f}x")


def targets(bench: Bench) -> None:
    """Each target's bake, whole process"""
    for size in BAKE_SIZES:
        print(f" at {size}")
        cmgen = time_process(peers.cmgen(size, bench.folder / f"cmgen-{size}"), bench.runs)
        bench.compare_bakes(cmgen, size, TARGETS)


def triangles(bench: Bench) -> None:
    """One image of five million triangles, whole process"""
    models.write_dense(bench.folder / "dense.glb")
    bench.compare_images(bench.folder / "dense.glb", {})


def nodes(bench: Bench) -> None:
    """One image of 50,000 nodes, whole process"""
    models.write_many_nodes(bench.folder / "many-nodes.glb")
    bench.compare_images(bench.folder / "many-nodes.glb", {})


def gpu(bench: Bench) -> None:
    """One more frame with --device gpu, read back, and the same among 1,024 lights"""
    view = ["bench", peers.MODEL, *VIEW, "--device", "gpu"]
    device = run_once([bench.burnish, *view, "--frames", 1])[1].split("threads, ")[1].split(";")[0]
    print(f"  on {device}")
    is_software = "llvmpipe" in device
    others = {"Filament": bench.filament_frame} if is_software and shutil.which("cmgen") else {}
    for name, other in others.items():
        print_row(name, other)
    models.write_random_lights(bench.folder / "lights.json")
    frames = bench.frames if is_software else max(bench.frames, 1000)  # A card must clock up.
    command = [bench.burnish, *view, "--frames", frames]
    plain = time_frames(command, BURNISH_MEDIAN)
    print_row("Burnish", plain, speed_up(plain, others))
    lit = time_frames([*command, "--lights", bench.folder / "lights.json"], BURNISH_MEDIAN)
    print_row("Burnish, 1,024 lights", lit)


def views(bench: Bench) -> None:
    """16 views at 512 pixels of each shared model, with shadows"""
    throughput.compare(bench.burnish, bench.folder, bench.models, bench.cycles_views)


def everywhere(bench: Bench) -> None:
    """Each kind of input and output, small and ten times as large, whole process"""
    survey(bench.burnish, bench.folder)


Part = Callable[[Bench], None]
HEADLINE: list[Part] = [bake, image, frame]
PARTS: list[Part] = [*HEADLINE, filtered, lights, targets, triangles, nodes, gpu, views, everywhere]
SELF_CONTAINED: list[Part] = [lights]


def parse_arguments() -> tuple[argparse.Namespace, list[Part]]:
    parser = argparse.ArgumentParser(
        description=__doc__,
        epilog="parts:\n" + "\n".join(f"  {part.__name__:<11}{part.__doc__}" for part in PARTS),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("parts", nargs="*", help="names from below, or all (the first three)")
    parser.add_argument("--burnish", type=Path, default="build/burnish", help="the command")
    parser.add_argument("--runs", type=int, default=7, help="of each process, at most (7)")
    parser.add_argument("--frames", type=int, default=24, help="in an orbit (24)")
    parser.add_argument("--models", default="*", metavar="GLOB", help="for views: shared ones (*)")
    parser.add_argument(
        "--cycles-views",
        type=int,
        choices=[2, 4, 8, 16],
        default=2,
        help="for views: how many of the 16 Cycles draws (2)",
    )
    parser.add_argument("--keep", type=Path, metavar="DIR", help="leave images and bakes here")
    options = parser.parse_args()
    if min(options.runs, options.frames) < 1:
        parser.error("--runs and --frames must be 1 or more")
    named = {"all": PARTS, **{part.__name__: [part] for part in PARTS}}
    for name in set(options.parts) - set(named):
        parser.error(f"unknown part '{name}'; choose from {', '.join(named)}")
    return options, [part for name in options.parts for part in named[name]] or HEADLINE


def main() -> None:
    options, parts = parse_arguments()
    cpu = re.search(r"^model name\s*: (.*)", Path("/proc/cpuinfo").read_text(), re.MULTILINE)
    print(f"{cpu[1] if cpu else os.uname().machine}, {len(os.sched_getaffinity(0))} CPUs")
    print(f"{run_once([options.burnish, '--version'])[1].strip()}; {peers.versions()}")
    with tempfile.TemporaryDirectory() as scratch:
        amounts = options.runs, options.frames, options.models, options.cycles_views
        bench = Bench(options.burnish.resolve(), Path(scratch), *amounts)
        if options.keep:
            bench.folder = options.keep.resolve()
            bench.folder.mkdir(parents=True, exist_ok=True)
        for part in parts:
            print_title(part.__doc__ or "")
            if part in SELF_CONTAINED or peers.SHARED.is_dir():
                part(bench)
            else:
                print("  skipped: its model and panorama are in ../shared, which is not there")


if __name__ == "__main__":
    main()
