"""Small models made of boxes, and what the tests of `burnish render` share."""

import base64

import numpy as np
import OpenImageIO as oiio
from harness import CommandTest
from PIL import Image

# Corner i of the unit box has x, y and z in bits 0, 1 and 2.
CORNERS = np.array([[i & 1, i >> 1 & 1, i >> 2] for i in range(8)], "<f4")
FACES = [[0, 4, 6, 2], [1, 3, 7, 5], [0, 1, 5, 4], [2, 6, 7, 3], [0, 2, 3, 1], [4, 5, 7, 6]]
INDICES = np.array(FACES, "<u4")[:, [0, 1, 2, 0, 2, 3]].ravel()

# A table with a block on it. No two sides look alike.
TABLE = [([1, 2, 3], [4, 2.5, 5]), ([1.2, 2.5, 3.2], [2, 4, 3.9])]
DARK = ["--env", "none"]  # Saves a bake where only the shape matters.


def paint(color, metallic=0.0, roughness=0.5, **more):
    factors = {"metallicFactor": metallic, "roughnessFactor": roughness}
    return {"pbrMetallicRoughness": {"baseColorFactor": [*color, 1], **factors}, **more}


def box_model(boxes=TABLE, materials=None, nodes=(), moves=None, **more):
    """`boxes` holds pairs of corners. `moves` is a node, its keys' times and its translations."""
    arrays = [(CORNERS, "VEC3"), (INDICES, "SCALAR"), (CORNERS[:, :2], "VEC2")]
    if moves:
        node, times, places = moves
        arrays += [(np.array(times, "<f4"), "SCALAR"), (np.array(places, "<f4"), "VEC3")]
        channel = {"sampler": 0, "target": {"node": node, "path": "translation"}}
        more["animations"] = [{"channels": [channel], "samplers": [{"input": 3, "output": 4}]}]
    nodes = [
        *[
            {"mesh": i, "translation": list(low), "scale": np.subtract(high, low).tolist()}
            for i, (low, high) in enumerate(boxes)
        ],
        *nodes,
    ]
    primitive = {"attributes": {"POSITION": 0, "TEXCOORD_0": 2}, "indices": 1}
    return {
        "asset": {"version": "2.0"},
        "scenes": [{"nodes": list(range(len(nodes)))}],
        "nodes": nodes,
        "meshes": [{"primitives": [{**primitive, "material": i}]} for i in range(len(boxes))],
        "materials": materials or [paint([0.8, 0.5, 0.3])] * len(boxes),
        "accessors": [
            {"bufferView": i, "type": kind, "count": len(values),
             "componentType": 5126 if values.dtype.kind == "f" else 5125}
            for i, (values, kind) in enumerate(arrays)
        ],
        "bufferViews": [{"buffer": i, "byteLength": v.nbytes} for i, (v, _) in enumerate(arrays)],
        "buffers": [
            {"uri": "data:;base64," + base64.b64encode(bytes(v)).decode(), "byteLength": v.nbytes}
            for v, _ in arrays
        ],
        **more,
    }


def textured_model(uri):
    material = {"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}
    return box_model(TABLE[:1], [material], textures=[{"source": 0}], images=[{"uri": uri}])


def distance_from(boxes, points):
    """To the nearest of the boxes' surfaces, for each point."""
    distances = []
    for low, high in boxes:
        beyond = np.maximum(np.subtract(low, points), np.subtract(points, high))
        outside = np.linalg.norm(np.maximum(beyond, 0), axis=-1)
        distances.append(outside - np.minimum(beyond.max(axis=-1), 0))
    return np.min(distances, axis=0)


class RenderTest(CommandTest):
    def read(self, name):
        if name.endswith((".exr", ".hdr")):
            return oiio.ImageInput.open(str(self.folder / name)).read_image(oiio.FLOAT)
        with Image.open(self.folder / name) as image:
            return np.asarray(image).astype(int)

    def picture(self, *arguments, name="picture.png", **options):
        self.burnish("render", "--size=48", *arguments, "-o", name, **options)
        return self.read(name)

    def assert_within(self, actual, expected, tolerance):
        self.assertLessEqual(np.abs(np.subtract(actual, expected)).max(), tolerance)
