"""Builds the binary glTF files of the generated models."""

import json
import struct
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

Json = dict[str, Any]
Array = NDArray[Any]

COMPONENT_TYPES = {"uint8": 5121, "uint32": 5125, "float32": 5126}


class Model:
    """Its scene holds all of its nodes. Each method returns what refers to the new entry."""

    def __init__(self, **members: object) -> None:
        self.document: Json = {"asset": {"version": "2.0"}, **members}
        self.data = bytearray()

    def add(self, kind: str, entry: Json) -> int:
        self.document.setdefault(kind, []).append(entry)
        return len(self.document[kind]) - 1

    def view(self, block: bytes) -> int:
        entry = {"buffer": 0, "byteOffset": len(self.data), "byteLength": len(block)}
        self.data += block + bytes(-len(block) % 4)
        return self.add("bufferViews", entry)

    def accessor(self, values: Array, **more: object) -> int:
        values = values.astype("<f4") if values.dtype.kind == "f" else values
        return self.add("accessors", {
            "bufferView": self.view(values.tobytes()),
            "componentType": COMPONENT_TYPES[values.dtype.name],
            "type": f"VEC{values.shape[1]}" if values.ndim > 1 else "SCALAR",
            "count": len(values),
            **more,
        })

    def positions(self, points: Array) -> int:
        flat = points.reshape(-1, 3).astype("<f4")
        return self.accessor(flat, min=flat.min(axis=0).tolist(), max=flat.max(axis=0).tolist())

    def surface(self, points: Array, has_uvs: bool = False) -> Json:
        """A primitive, which is the smooth surface through a grid of points."""
        rows, columns, _ = points.shape
        normals = np.cross(np.gradient(points, axis=0), np.gradient(points, axis=1))
        normals /= np.linalg.norm(normals, axis=2, keepdims=True)
        corners = np.arange(rows * columns).reshape(rows, columns)[:-1, :-1].reshape(-1, 1)
        indices = (corners + [0, columns, 1, 1, columns, columns + 1]).astype("<u4").ravel()
        attributes = {"POSITION": self.positions(points)}
        attributes["NORMAL"] = self.accessor(normals.reshape(-1, 3))
        if has_uvs:
            uvs = np.dstack(np.meshgrid(np.linspace(0, 1, columns), np.linspace(0, 1, rows)))
            attributes["TEXCOORD_0"] = self.accessor(uvs.reshape(-1, 2))
        return {"attributes": attributes, "indices": self.accessor(indices)}

    def texture(self, image: bytes, kind: str) -> Json:
        """`kind` is png or ktx2."""
        entry = {"bufferView": self.view(image), "mimeType": f"image/{kind}"}
        source: Json = {"source": self.add("images", entry)}
        basis: Json = {"extensions": {"KHR_texture_basisu": source}}
        return {"index": self.add("textures", basis if kind == "ktx2" else source)}

    def mesh(self, primitive: Json, material: Json) -> int:
        with_material = {**primitive, "material": self.add("materials", material)}
        return self.add("meshes", {"primitives": [with_material]})

    def node(self, **members: object) -> int:
        return self.add("nodes", members)

    def write(self, path: Path) -> Path:
        scene = {"scene": 0, "scenes": [{"nodes": list(range(len(self.document["nodes"])))}]}
        buffers = [{"byteLength": len(self.data)}]
        text = json.dumps({**self.document, **scene, "buffers": buffers}).encode()
        text += b" " * (-len(text) % 4)
        with path.open("wb") as file:
            file.write(struct.pack("<4sII", b"glTF", 2, 28 + len(text) + len(self.data)))
            file.writelines([struct.pack("<I4s", len(text), b"JSON"), text])
            file.writelines([struct.pack("<I4s", len(self.data), b"BIN\0"), self.data])
        return path


def pbr_material(opacity: float = 1, **more: object) -> Json:
    """A material. `more` goes into its pbrMetallicRoughness."""
    surface = {"baseColorFactor": [0.8, 0.5, 0.3, opacity], "metallicFactor": 0}
    return {"pbrMetallicRoughness": {**surface, "roughnessFactor": 0.4, **more}}
