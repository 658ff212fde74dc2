"""Generated glTF models. All but the floors fit the benchmark view."""

import json
import math
from pathlib import Path

import numpy as np
from gltf import Array, Json, Model, pbr_material

FLOOR_SIDE = 32  # Meters, and lights in a row of the grid.
LIGHT_HEIGHT = 0.5


def write_glb(path: Path, points: Array, nodes: list[Json], **more: object) -> None:
    """A model of one mesh."""
    model = Model(nodes=nodes, **more)
    model.mesh(model.surface(points), pbr_material())
    model.write(path)


def torus(quads_around: int, quads_across: int, ripple: float) -> Array:
    """A torus that faces +Z and reaches about 1 from its center."""
    around = np.linspace(0, math.tau, quads_around + 1)[:, None]
    across = np.linspace(0, math.tau, quads_across + 1)[None, :]
    tube = 0.35 + ripple * np.sin(40 * around) * np.sin(16 * across)
    radius = 0.65 + tube * np.cos(across)
    return np.dstack([radius * np.cos(around), radius * np.sin(around), tube * np.sin(across)])


def write_dense(path: Path) -> None:
    """Five million triangles in one mesh."""
    write_glb(path, torus(2500, 1000, ripple=0.02), [{"mesh": 0}])


def write_many_nodes(path: Path) -> None:
    """50,000 nodes that share a mesh of 48 triangles."""
    places = np.random.default_rng(1).uniform(-0.8, 0.8, (50_000, 3)).round(4).tolist()
    nodes = [{"mesh": 0, "translation": place, "scale": [0.015] * 3} for place in places]
    write_glb(path, torus(6, 4, ripple=0), nodes)


def write_floor(path: Path, places: list[tuple[float, float]], light: Json) -> None:
    edge = np.linspace(-FLOOR_SIDE / 2, FLOOR_SIDE / 2, 9)
    x, z = np.meshgrid(edge, edge)
    name = "KHR_lights_punctual"
    lights = [
        {"translation": [at_x, LIGHT_HEIGHT, at_z], "extensions": {name: {"light": 0}}}
        for at_x, at_z in places
    ]
    write_glb(
        path,
        np.dstack([x, 0 * x, z]),
        [{"mesh": 0}, *lights],
        extensionsUsed=[name],
        extensions={name: {"lights": [{"type": "point", **light}]}},
    )


def write_few_lights(path: Path) -> None:
    """A floor under eight lights that reach all of it."""
    turns = [math.tau * index / 8 for index in range(8)]
    write_floor(path, [(10 * math.cos(turn), 10 * math.sin(turn)) for turn in turns], {})


def write_many_lights(path: Path) -> None:
    """The same floor under one light to the square meter, each of which reaches eight."""
    steps = [index - (FLOOR_SIDE - 1) / 2 for index in range(FLOOR_SIDE)]
    light_range = math.hypot(math.sqrt(8 / math.pi), LIGHT_HEIGHT)
    write_floor(path, [(x, z) for x in steps for z in steps], {"range": light_range})


def write_random_lights(path: Path) -> None:
    """1,024 lights in the cube from -1 to 1, about eight of which reach each point."""
    random = np.random.default_rng(1)
    places, colors = random.uniform(-1, 1, (1024, 3)), random.uniform(0, 1, (1024, 3))
    lights = [
        {"type": "point", "position": place, "color": color, "intensity": 0.02, "range": 0.25}
        for place, color in zip(places.tolist(), colors.tolist())
    ]
    path.write_text(json.dumps({"lights": lights}))
