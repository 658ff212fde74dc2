"""Generated models of each kind that is hard on a renderer, each sized by one count."""

import json
import math
import tempfile
from collections.abc import Iterable

import numpy as np
import OpenImageIO as oiio
import peers
from gltf import Array, Json, Model, pbr_material
from models import torus

SQUARE = np.array([[[-1, -1, 0], [-1, 1, 0]], [[1, -1, 0], [1, 1, 0]]], float)
ROUGH_GLASS = {
    "KHR_materials_transmission": {"transmissionFactor": 1},
    "KHR_materials_volume": {"thicknessFactor": 0.2},
}


def png(pixels: Array) -> bytes:
    """From values between 0 and 1."""
    with tempfile.NamedTemporaryFile(suffix=".png") as file:
        oiio.ImageBuf(pixels.astype("f4")).write(file.name, "uint8")
        return file.read()


def torus_of(triangles: int) -> Array:
    across = math.isqrt(triangles // 5)
    return torus(triangles // (2 * across), across, ripple=0.02)


def grid_of(model: Model, meshes: Iterable[int], size: float = 1) -> Model:
    """Lays out meshes that reach `size` from their centers, in rows that make a square."""
    listed = list(meshes)
    across = math.ceil(math.sqrt(len(listed)))
    for index, mesh in enumerate(listed):
        place = [2 * size * step for step in divmod(index, across)]
        model.node(mesh=mesh, translation=[*place, 0])
    return model


def dense(triangles: int) -> Model:
    model = Model()
    return grid_of(model, [model.mesh(model.surface(torus_of(triangles)), pbr_material())])


def skinned(triangles: int) -> Model:
    """Four of 64 joints move each vertex."""
    random, model, points = np.random.default_rng(1), Model(), torus_of(triangles)
    primitive, count = model.surface(points), points.size // 3
    nearby = (np.arange(count)[:, None] * 60 // count + np.arange(4)).astype("u1")
    primitive["attributes"]["JOINTS_0"] = model.accessor(nearby)
    primitive["attributes"]["WEIGHTS_0"] = model.accessor(random.dirichlet([1] * 4, count))
    joints = [model.node(translation=random.uniform(0, 0.01, 3).tolist()) for _ in range(64)]
    skin = model.add("skins", {"joints": joints})
    model.node(mesh=model.mesh(primitive, pbr_material()), skin=skin)
    return model


def textured(image: bytes, kind: str, count: int) -> Model:
    """Each square has its own copy of the image."""
    model = Model()
    square = model.surface(SQUARE, has_uvs=True)
    variants = [pbr_material(baseColorTexture=model.texture(image, kind)) for _ in range(count)]
    return grid_of(model, [model.mesh(square, each) for each in variants])


def png_textures(count: int) -> Model:
    waves = np.sin(np.indices((1024, 1024, 3)).prod(axis=0) / 9000)
    grain = np.random.default_rng(1).uniform(0, 0.02, waves.shape)
    return textured(png(0.5 + 0.4 * waves + grain), "png", count)


def basis_textures(count: int) -> Model:
    return textured((peers.MODELS / "Duck-KTX2/DuckCM.ktx2").read_bytes(), "ktx2", count)


def draco_meshes(count: int) -> Model:
    """Each duck has its own copy of the data."""
    duck = json.loads((peers.MODELS / "Duck-Draco/Duck.gltf").read_text())
    data = (peers.MODELS / "Duck-Draco/Duck.bin").read_bytes()
    name, source = "KHR_draco_mesh_compression", duck["meshes"][0]["primitives"][0]
    model = Model(extensionsUsed=[name])

    def copy() -> Json:
        ids = [model.add("accessors", accessor) for accessor in duck["accessors"]]
        return {
            "attributes": {key: ids[index] for key, index in source["attributes"].items()},
            "indices": ids[source["indices"]],
            "extensions": {name: {**source["extensions"][name], "bufferView": model.view(data)}},
        }

    return grid_of(model, [model.mesh(copy(), pbr_material()) for _ in range(count)], size=80)


def materials(count: int) -> Model:
    model = Model()
    shape = model.surface(torus(6, 4, ripple=0))
    variants = [pbr_material(roughnessFactor=index / count) for index in range(count)]
    return grid_of(model, [model.mesh(shape, each) for each in variants])


def slivers(count: int) -> Model:
    """Hairs that cross the whole image, each a twentieth of a pixel wide."""
    ends = np.random.default_rng(1).uniform(-1, 1, (count, 2, 3)) * [1, 1, 0.1]
    ends[:, :, 0] = [-1, 1]
    model = Model()
    points = np.concatenate([ends, ends[:, 1:] + [0, 2e-4, 0]], axis=1)
    primitive = {"attributes": {"POSITION": model.positions(points)}}
    return grid_of(model, [model.mesh(primitive, pbr_material())])


def layers(count: int, material: Json) -> Model:
    """Squares that fill the image, from the back to the front."""
    model = Model()
    mesh = model.mesh(model.surface(SQUARE), material)
    for index in range(count):
        model.node(mesh=mesh, translation=[0, 0, 0.2 * index / count])
    return model


def opaque_layers(count: int) -> Model:
    return layers(count, pbr_material())


def blended_layers(count: int) -> Model:
    return layers(count, {**pbr_material(opacity=0.1), "alphaMode": "BLEND"})


def scatter(model: Model, mesh: int, count: int, size: float) -> Model:
    """Instances of a mesh, turned at random, in the cube from -1 to 1."""
    random, name = np.random.default_rng(1), "EXT_mesh_gpu_instancing"
    turns = random.normal(size=(count, 4))
    attributes = {
        "TRANSLATION": model.accessor(random.uniform(-1, 1, (count, 3))),
        "ROTATION": model.accessor(turns / np.linalg.norm(turns, axis=1, keepdims=True)),
        "SCALE": model.accessor(np.full((count, 3), size)),
    }
    model.node(mesh=mesh, extensions={name: {"attributes": attributes}})
    return model


def foliage(leaves: int) -> Model:
    model = Model()
    x, y = np.meshgrid(*[np.linspace(-1, 1, 64)] * 2)
    leaf = np.dstack([*[np.ones_like(x)] * 3, np.hypot(x, 1.5 * y) < 1])
    material = pbr_material(baseColorTexture=model.texture(png(leaf), "png"))
    material.update(alphaMode="MASK", doubleSided=True)
    mesh = model.mesh(model.surface(SQUARE, has_uvs=True), material)
    return scatter(model, mesh, leaves, size=0.05)


def glass(count: int) -> Model:
    model = Model()
    material = {**pbr_material(), "extensions": ROUGH_GLASS}
    mesh = model.mesh(model.surface(torus(48, 24, ripple=0)), material)
    return scatter(model, mesh, count, size=0.4)
