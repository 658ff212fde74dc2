"""Writes a .glb of unit spheres."""

import json
import struct

import numpy as np


def write_spheres(path, spheres):
    """`spheres` holds pairs of a center and a glTF material."""
    theta, phi = np.meshgrid(np.linspace(0, np.pi, 65), np.linspace(0, 2 * np.pi, 129))
    points = np.stack([np.sin(theta) * np.cos(phi), np.cos(theta), np.sin(theta) * np.sin(phi)], -1)
    tangents = np.stack([np.sin(phi), 0 * phi, -np.cos(phi), 1 + 0 * phi], -1)
    corners = np.arange(129 * 65).reshape(129, 65)[:-1, :-1, None] + [0, 65, 1, 1, 65, 66]
    parts = [points.astype("<f4"), tangents.astype("<f4"), corners.astype("<u4")]
    starts = np.cumsum([0] + [part.nbytes for part in parts]).tolist()
    attributes = {"POSITION": 0, "NORMAL": 0, "TANGENT": 1}
    model = {
        "asset": {"version": "2.0"},
        "scene": 0,
        "scenes": [{"nodes": list(range(len(spheres)))}],
        "nodes": [{"mesh": i, "translation": center} for i, (center, _) in enumerate(spheres)],
        "meshes": [{"primitives": [{"attributes": attributes, "indices": 2, "material": i}]}
                   for i in range(len(spheres))],
        "materials": [material for _, material in spheres],
        "accessors": [{"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": theta.size,
                       "min": [-1, -1, -1], "max": [1, 1, 1]},
                      {"bufferView": 1, "componentType": 5126, "type": "VEC4", "count": theta.size},
                      {"bufferView": 2, "componentType": 5125, "type": "SCALAR",
                       "count": corners.size}],
        "bufferViews": [{"buffer": 0, "byteOffset": start, "byteLength": part.nbytes}
                        for start, part in zip(starts, parts)],
        "buffers": [{"byteLength": starts[-1]}],
    }
    text = json.dumps(model).encode()
    chunks = (text + b" " * (-len(text) % 4), b"JSON"), (b"".join(map(bytes, parts)), b"BIN\0")
    body = b"".join(struct.pack("<I", len(data)) + kind + data for data, kind in chunks)
    path.write_bytes(b"glTF" + struct.pack("<2I", 2, 12 + len(body)) + body)
