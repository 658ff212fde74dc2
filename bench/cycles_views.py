"""Times Cycles on several views of each model. It runs inside Blender:

    blender -b --factory-startup --python-exit-code 1 -P bench/cycles_views.py -- JOBS.json

The file lists jobs, each with `model`, `env`, `folder`, `size`, `samples`, `fov_deg` and `cameras`.
It is written back with `setup_s` and `views_s` added to each job that Blender could import.
"""

import importlib
import json
import sys
import time
from pathlib import Path

sys.dont_write_bytecode = True
sys.path.append(str(Path(__file__).parent))  # Blender does not do this.
cycles_scene = importlib.import_module("cycles_scene")


def time_view(output: Path) -> float:
    start = time.perf_counter()
    cycles_scene.bpy.context.scene.render.filepath = str(output)
    cycles_scene.bpy.ops.render.render(write_still=True)
    return time.perf_counter() - start


def main() -> None:
    path = Path(sys.argv[-1])
    jobs = json.loads(path.read_text())
    for job in jobs:
        start = time.perf_counter()
        try:
            cycles_scene.import_model(job["model"])
        except RuntimeError:
            continue
        cycles_scene.set_world(job["env"])
        cycles_scene.set_cycles(job["size"], job["samples"])
        cycles_scene.bpy.context.scene.render.use_persistent_data = True  # Views share the BVH.
        job["setup_s"], job["views_s"] = time.perf_counter() - start, []
        for index, camera in enumerate(job["cameras"]):
            cycles_scene.set_camera(camera, job["fov_deg"])
            job["views_s"].append(time_view(Path(job["folder"], f"{index:03}.png")))
    path.write_text(json.dumps(jobs))


if __name__ == "__main__":
    main()
