"""Environments in each layout and type of file, made without the product."""

import numpy as np
import OpenImageIO as oiio

from bake_files import cube_texels, read_map
from harness import CommandTest


def write_image(path, pixels, names=None, texel=oiio.FLOAT, tile=0, origin=(0, 0), **attributes):
    spec = oiio.ImageSpec(pixels.shape[1], pixels.shape[0], pixels.shape[2], texel)
    spec.channelnames = names or spec.channelnames
    spec.x, spec.y = origin
    spec.tile_width = spec.tile_height = tile
    for name, value in attributes.items():
        spec.attribute(name, value)
    file = oiio.ImageOutput.create(str(path))
    assert file.open(str(path), spec), file.geterror()
    given = np.uint32 if texel == "uint" else np.float32  # Floats would be scaled to fit integers.
    assert file.write_image(np.ascontiguousarray(pixels, given)) and file.close()


def read_image(path):
    return oiio.ImageInput.open(str(path)).read_image(oiio.FLOAT)[..., :3].astype(float)


def square_grid(width, height):
    return np.meshgrid(*[(2 * np.arange(count) + 1) / count - 1 for count in (width, height)])


def panorama_directions(width, height):
    u, v = square_grid(width, height)
    ring, up = np.cos(v * np.pi / 2), -np.sin(v * np.pi / 2)
    return np.stack([ring * np.cos(u * np.pi), up, ring * np.sin(u * np.pi)], -1)


def panorama_flux(pixels):
    height, width = pixels.shape[:2]
    areas = -np.diff(np.cos(np.linspace(0, np.pi, height + 1))) * 2 * np.pi / width
    return areas @ pixels.sum(1)


def angular_directions(size):
    """Zero outside the disc."""
    u, v = square_grid(size, size)
    radius = np.maximum(np.hypot(u, v), 1e-9)
    spread = np.sin(np.pi * radius) / radius
    points = np.stack([u * spread, -v * spread, -np.cos(np.pi * radius)], -1)
    return points * (radius < 1)[..., None]


def octahedral_directions(size):
    u, v = square_grid(size, size)
    y = 1 - abs(u) - abs(v)
    x, z = np.where(y < 0, [(1 - abs(v)) * np.sign(u), (1 - abs(u)) * np.sign(v)], [u, v])
    points = np.stack([x, y, z], -1)
    return points / np.linalg.norm(points, axis=-1, keepdims=True)


def layout_directions(layout, size):
    """Where each pixel looks, or zero where a layout is blank. `size` is that of a face."""
    px, nx, py, ny, pz, nz = faces = cube_texels(size)[0]
    o = 0 * px
    grids = {"horizontal-cross": [[o, py, o, o], [nx, pz, px, nz], [o, ny, o, o]],
             "vertical-cross": [[o, py, o], [nx, pz, px], [o, ny, o], [o, nz[::-1, ::-1], o]],
             "horizontal-strip": [faces], "vertical-strip": [[face] for face in faces]}
    if layout in grids:
        return np.vstack([np.hstack(row) for row in grids[layout]])
    if layout == "panorama":
        return panorama_directions(4 * size, 2 * size)
    return {"angular": angular_directions, "octahedral": octahedral_directions}[layout](3 * size)


class EnvironmentTest(CommandTest):
    def baked(self, name, *options, size=16):
        """The levels of a bake, in floats."""
        self.burnish("bake", name, "-o", "out", "--size", size, "--format", "rgba32f", *options)
        return [level[..., :3] for level in read_map(self.folder / "out", "specular")]

    def converted(self, name, *options):
        self.burnish("convert", name, "converted.exr", *options)
        return read_image(self.folder / "converted.exr")
