"""How far the GPU's image is from the CPU's in each of Khronos's render-fidelity scenarios.

The error is the mean absolute difference of red, green and blue over the pixels that either image
covers, in 8-bit steps. Exits 0 when no scenario is over the limit.
"""

import argparse
import json
import runpy
import sys
import tempfile
from pathlib import Path

import numpy as np
from peers import SHARED
from PIL import Image

LIMIT = 0.535  # The worst that docs/gpu.md gives for llvmpipe, before rounding.


def mean_error(first: Path, second: Path) -> float:
    a, b = (np.asarray(Image.open(path).convert("RGBA"), float) for path in (first, second))
    covered = (a[..., 3] > 0) | (b[..., 3] > 0)
    return float(np.abs(a - b)[covered][:, :3].mean())


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--burnish", default="build/burnish", help="the command")
    parser.add_argument("names", nargs="*", help="of scenarios (all)")
    options = parser.parse_args()
    data = SHARED / "data"
    if not data.is_dir():
        sys.exit("devices: the scenarios are in ../shared, which is not there")
    render = runpy.run_path(str(SHARED / "tools/check-fidelity"))["render"]
    errors = []
    with tempfile.TemporaryDirectory() as scratch:
        images = [Path(scratch, f"{device}.png") for device in ("cpu", "gpu")]
        for scenario in json.loads((data / "goldens/scenarios.json").read_text())["scenarios"]:
            if options.names and scenario["name"] not in options.names:
                continue
            for image in images:
                done = render(options.burnish, data, scenario, image, ["--device", image.stem])
                if done.returncode:
                    sys.exit(done.stderr.strip())
            errors.append(mean_error(*images))
            print(f"{scenario['name']:<34}{errors[-1]:.3f}", flush=True)
    if not errors:
        sys.exit("devices: no scenario has such a name")
    print(f"{len(errors)} scenarios: mean {np.mean(errors):.3f}, worst {max(errors):.3f}")
    return int(max(errors) > LIMIT)


if __name__ == "__main__":
    sys.exit(main())
