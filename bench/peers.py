"""The programs that Burnish is timed beside, and the view that all of them draw."""

import os
import subprocess
from pathlib import Path

from measure import Command

SHARED = Path(os.environ.get("BURNISH_SHARED", Path(__file__).resolve().parents[2] / "shared"))
MODELS = SHARED / "data/models"
MODEL = MODELS / "DamagedHelmet.glb"
ENVIRONMENT = SHARED / "data/env/aircraft_workshop_01_1k.hdr"
FILAMENT_FRAME = SHARED / "peers/filament-frame"  # Has the same view built in.
FILAMENT_MEDIAN = r"^steady_ms median ([\d.]+)"

SIZE = 1024
EYE = "2,0.7,3.5"
TARGET = "0,0,-0.15"
FOV = 35


def cmgen(size: int, folder: Path) -> Command:
    return ["cmgen", "-q", "-s", size, "-f", "ktx", f"--deploy={folder}", ENVIRONMENT]


def f3d(model: Path, image: Path) -> Command:
    return [
        *("xvfb-run", "-a", "-s", f"-screen 0 {SIZE}x{SIZE}x24 -nolisten tcp"),
        *("f3d", model, "--dry-run", "--hdri", ENVIRONMENT, "--fxaa", "--tone-mapping"),
        *("--camera-position", EYE, "--camera-focal-point", TARGET, "--camera-view-up", "0,1,0"),
        *("--camera-view-angle", FOV, "--resolution", f"{SIZE},{SIZE}", "--output", image),
    ]


def filament(cmgen_folder: Path, image: Path, frames: int) -> Command:
    """Draws one image, and then times `frames` more."""
    return [FILAMENT_FRAME, MODEL, cmgen_folder / cmgen_folder.name, SIZE, image, frames]


def versions() -> str:
    packages = {
        "cmgen": "libfilament-tools",
        "Filament": "libfilament-dev",
        "f3d": "f3d",
        "Mesa": "libgl1-mesa-dri",
    }
    return ", ".join(f"{name} {version(package)}" for name, package in packages.items())


def version(package: str) -> str:
    query = f"dpkg-query -Wf '${{Version}}' {package} 2>/dev/null"
    return subprocess.getoutput(query) or "not installed"
