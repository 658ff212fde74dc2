"""Images an hour for a data set, beside Cycles with the same cameras and panorama.

Cycles has Blender's default bounces and keeps its scene between views. To save time it may draw
only some views of each model; the others then count as the mean of those after the first.
"""

import json
import math
import statistics
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import peers
from measure import Command, Result, print_row, run_once

VIEWS = 16
SIZE = 512
SAMPLES = 32

Job = dict[str, Any]


def ours(burnish: Path, models: Sequence[Path], folder: Path, *options: object) -> Command:
    return [
        *(burnish, "render", *models, "--env", peers.ENVIRONMENT, "--views", VIEWS, "--transforms"),
        *("-o", folder / "{model}/{view:03}.png", *options),
    ]


def plan_jobs(burnish: Path, models: list[Path], folder: Path, views: int) -> list[Job]:
    """Each model starts one view further around, so that no side of the flat ones is favored."""
    report = run_once(ours(burnish, models, folder / "cameras", "--size=1", "--report=-"))[1]
    lines = sorted(map(json.loads, report.splitlines()), key=lambda line: str(line["model"]))
    jobs = []
    for start, line in enumerate(lines):
        transforms = json.loads((folder / "cameras" / line["name"] / "transforms.json").read_text())
        frames = [transforms["frames"][(start + i * VIEWS // views) % VIEWS] for i in range(views)]
        jobs.append({
            "model": line["model"],
            "env": str(peers.ENVIRONMENT),
            "folder": str(folder / "cycles" / line["name"]),
            "size": SIZE,
            "samples": SAMPLES,
            "fov_deg": math.degrees(transforms["camera_angle_x"]),
            "cameras": [frame["transform_matrix"] for frame in frames],
        })
    return jobs


def time_cycles(jobs: list[Job], path: Path) -> tuple[Result, list[Path]]:
    """The time for all the views, without Blender's start, and the models that it could read."""
    path.write_text(json.dumps(jobs))
    script = Path(__file__).with_name("cycles_views.py")
    blender = ["blender", "-b", "--factory-startup", "--python-exit-code", 1, "-P", script]
    peak_mib = run_once([*blender, "--", path])[0].peak_mib
    done = [job for job in json.loads(path.read_text()) if "views_s" in job]
    seconds = sum(
        job["setup_s"] + job["views_s"][0] + (VIEWS - 1) * statistics.mean(job["views_s"][1:])
        for job in done
    )
    return Result(seconds * 1e3, peak_mib), [Path(job["model"]) for job in done]


def compare(burnish: Path, folder: Path, pattern: str, cycles_views: int) -> None:
    found = sorted(peers.MODELS.resolve().glob(pattern))
    if not found:
        raise SystemExit(f"bench: no shared model matches {pattern}")
    jobs = plan_jobs(burnish, found, folder, cycles_views)
    cycles, models = time_cycles(jobs, folder / "jobs.json")
    print(f"  Blender reads {len(models)} of the {len(jobs)} models; both draw those")
    if not models:
        return
    result = run_once(ours(burnish, models, folder / "burnish", "--size", SIZE, "--shadows"))[0]

    def rate(each: Result) -> str:
        return f"{len(models) * VIEWS * 3.6e6 / each.ms:,.0f} images an hour"

    estimate = f", estimated from {cycles_views} views of each" if cycles_views < VIEWS else ""
    print_row(f"Cycles, {SAMPLES} samples", cycles, rate(cycles) + estimate)
    print_row("Burnish --shadows", result, f"{rate(result)}, {cycles.ms / result.ms:.1f}x Cycles")
