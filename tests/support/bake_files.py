"""Panoramas to bake, and readers for what a bake writes, made from the formats' specifications."""

import io
import json
import struct
import subprocess

import numpy as np
import OpenImageIO as oiio
from PIL import Image

# Where each engine looks up the middle of a panorama, and the point three quarters across.
X, Y, Z = np.eye(3)
LOOKUP = {"gltf": (X, Z), "filament": (Z, -X), "three": (-X, Z), "babylon": (Z, X),
          "bevy": (X, -Z), "dds": (X, Z)}
WORLD = {**LOOKUP, "three": (X, Z), "bevy": (X, Z)}

VK_FORMATS = {97: "rgba16f", 109: "rgba32f", 123: "rgb9e5", 122: "r11g11b10f", 83: "rg16f",
              77: "rg16"}
DXGI_FORMATS = {10: "rgba16f", 2: "rgba32f", 67: "rgb9e5", 26: "r11g11b10f", 34: "rg16f",
                35: "rg16"}
GL_FORMATS = {0x881A: "rgba16f", 0x8C3A: "r11g11b10f"}
TEXEL_BYTES = {"rgba16f": 8, "rgba32f": 16}


def to_ours(directions, axes):
    return directions @ np.array([axes[0], Y, axes[1]]).T


def write_panorama(path, light, height=128):
    """`light` takes unit directions and gives their colors."""
    theta = ((np.arange(height) + 0.5) / height * np.pi)[:, None]
    phi = ((np.arange(2 * height) + 0.5) / height - 1) * np.pi
    parts = np.sin(theta) * np.cos(phi), np.cos(theta) + 0 * phi, np.sin(theta) * np.sin(phi)
    pixels = np.ascontiguousarray(light(np.stack(parts, -1)), np.float32)
    file = oiio.ImageOutput.create(str(path))
    assert file.open(str(path), oiio.ImageSpec(2 * height, height, 3, oiio.FLOAT))
    assert file.write_image(pixels) and file.close()


def direction_code(directions):
    return 0.5 + 0.45 * directions


def cube_texels(size):
    """Unit directions (6, size, size, 3) and solid angles (size, size, 1)."""
    u, v = np.meshgrid(*2 * [(2 * np.arange(size) + 1) / size - 1])
    o = np.ones_like(u)
    faces = [(o, -v, -u), (-o, -v, u), (u, o, v), (u, -o, -v), (u, -v, o), (-u, -v, -o)]
    points = np.moveaxis(np.array(faces), 1, -1)
    a, b = np.meshgrid(*2 * [np.linspace(-1, 1, size + 1)])
    areas = np.diff(np.diff(np.arctan2(a * b, np.sqrt(1 + a * a + b * b))), axis=0)
    return points / np.linalg.norm(points, axis=-1, keepdims=True), areas[..., None]


def flux(level):
    return (level * cube_texels(level.shape[1])[1]).sum((0, 1, 2))


def decode(data, name, side):
    """Faces of (side, side, channels), without alpha."""
    words = np.frombuffer(data, "<u4")[:, None]
    if name == "rgb9e5":
        values = (words >> [0, 9, 18] & 511) * 2.0 ** ((words >> 27).astype(int) - 24)
    elif name == "r11g11b10f":
        fields = (words >> [0, 11, 22] & [2047, 2047, 1023]) << [4, 4, 5]
        values = fields.astype("<u2").view("<f2")
    elif name == "rg16":
        values = np.frombuffer(data, "<u2").reshape(-1, 2) / 65535
    else:
        values = np.frombuffer(data, "<f4" if name == "rgba32f" else "<f2")
        values = values.reshape(-1, 2 if name == "rg16f" else 4)[:, :3]
    return values.astype(float).reshape(-1, side, side, values.shape[1])


def read_ktx2(data):
    vk_format, _, size, _, _, _, _, count, scheme = struct.unpack_from("<9I", data, 12)
    for level in range(count):
        offset, length = struct.unpack_from("<2Q", data, 80 + 24 * level)
        texels = data[offset:offset + length]
        if scheme == 2:
            texels = subprocess.check_output(["zstd", "-d"], input=texels)
        yield decode(texels, VK_FORMATS[vk_format], size >> level)


def read_ktx1(data):
    internal, _, size, _, _, _, faces, count, key_bytes = struct.unpack_from("<9I", data, 28)
    at = 64 + key_bytes
    for level in range(count):
        length = faces * struct.unpack_from("<I", data, at)[0]
        yield decode(data[at + 4:at + 4 + length], GL_FORMATS[internal], size >> level)
        at += 4 + length
    assert at == len(data)


def read_dds(data):
    size, _, _, count = struct.unpack_from("<4I", data, 16)
    dxgi_format, _, flags = struct.unpack_from("<3I", data, 128)
    name = DXGI_FORMATS[dxgi_format]
    faces = np.frombuffer(data, np.uint8, offset=148).reshape(6 if flags & 4 else 1, -1)
    for level in range(count):
        part, faces = np.split(faces, [(size >> level) ** 2 * TEXEL_BYTES.get(name, 4)], 1)
        yield decode(part.tobytes(), name, size >> level)
    assert faces.size == 0


def env_parts(data):
    text, images = data[8:].split(b"\0", 1)
    return json.loads(text), images


def read_env(data):
    header, images = env_parts(data)
    faces = []
    for entry in header["specular"]["mipmaps"]:
        png = images[entry["position"]:entry["position"] + entry["length"]]
        rgbd = np.array(Image.open(io.BytesIO(png)))[::-1] / 255
        faces.append(rgbd[..., :3] ** 2.2 / rgbd[..., 3:])
    return (np.array(faces[i:i + 6]) for i in range(0, len(faces), 6))


def read_levels(path):
    readers = {".ktx2": read_ktx2, ".ktx": read_ktx1, ".dds": read_dds, ".env": read_env}
    return list(readers[path.suffix](path.read_bytes()))


def read_manifest(folder):
    return json.loads((folder / "ibl.json").read_text())


def read_map(folder, key):
    return read_levels(folder / read_manifest(folder)[key]["file"])


def harmonic_basis(n):
    x, y, z = np.moveaxis(n, -1, 0)
    return np.stack([1 + 0 * x, y, z, x, x * y, y * z, 3 * z * z - 1, x * z, x * x - y * y], -1)
