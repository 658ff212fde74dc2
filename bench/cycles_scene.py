"""Sets a scene up for Cycles. It runs inside Blender:

    blender -b --factory-startup --python-exit-code 1 -P bench/cycles_scene.py -- JOBS.json

The file lists jobs, each with `model`, `env`, `output`, `size`, `samples`, `setup`,
`ground_height`, `fov_deg` and `camera`, the rows of a camera-to-world matrix in glTF's axes. It
draws direct light, as linear EXR.
"""

import importlib
import json
import math
import sys
from collections.abc import Sequence
from pathlib import Path

import numpy

bpy = importlib.import_module("bpy")  # These exist only inside Blender, and have no types.
mathutils = importlib.import_module("mathutils")

GLTF_TO_BLENDER = ((1, 0, 0, 0), (0, 0, -1, 0), (0, 1, 0, 0), (0, 0, 0, 1))


def import_model(path: str) -> None:
    """Starts an empty scene with the model in it."""
    vars(numpy).setdefault("bool", bool)  # Blender 3.4's importer uses what NumPy 1.24 removed.
    bpy.ops.wm.read_factory_settings(use_empty=True)
    bpy.ops.import_scene.gltf(filepath=path, convert_lighting_mode="COMPAT")  # Lux as it is.
    for armature in bpy.data.armatures:  # Burnish plays no animation unless it is asked to.
        armature.pose_position = "REST"


def set_world(panorama: str) -> None:
    world = bpy.context.scene.world = bpy.data.worlds.new("panorama")
    world.use_nodes = True
    nodes = world.node_tree.nodes
    texture = nodes.new("ShaderNodeTexEnvironment")
    texture.image = bpy.data.images.load(panorama)
    world.node_tree.links.new(texture.outputs["Color"], nodes["Background"].inputs["Color"])


def set_cycles(size: int, samples: int) -> None:
    """Every sample is taken, in a box one pixel wide, and the background is transparent."""
    scene = bpy.context.scene
    scene.render.engine = "CYCLES"
    scene.render.resolution_x = scene.render.resolution_y = size
    scene.render.film_transparent = True
    scene.cycles.samples = samples
    scene.cycles.use_adaptive_sampling = scene.cycles.use_denoising = False
    scene.cycles.pixel_filter_type = "BOX"


def set_camera(to_world: Sequence[Sequence[float]], fov_deg: float) -> None:
    scene = bpy.context.scene
    scene.camera = bpy.data.objects.new("camera", bpy.data.cameras.new("camera"))
    scene.collection.objects.link(scene.camera)
    scene.camera.matrix_world = mathutils.Matrix(GLTF_TO_BLENDER) @ mathutils.Matrix(to_world)
    scene.camera.data.angle = math.radians(fov_deg)
    scene.camera.data.clip_start, scene.camera.data.clip_end = 1e-4, 1e5


def override_with_clay() -> None:
    """Every surface becomes white and Lambertian."""
    clay = bpy.context.view_layer.material_override = bpy.data.materials.new("clay")
    clay.use_nodes = True
    nodes = clay.node_tree.nodes
    matte = nodes.new("ShaderNodeBsdfDiffuse")
    matte.inputs["Color"].default_value = (1, 1, 1, 1)
    clay.node_tree.links.new(matte.outputs["BSDF"], nodes["Material Output"].inputs["Surface"])


def add_ground(height: float) -> None:
    """A shadow catcher that, like Burnish's, takes no light from the model."""
    bpy.ops.mesh.primitive_plane_add(size=1e4, location=(0, 0, height))
    ground = bpy.context.object
    ground.is_shadow_catcher = True
    ground.visible_shadow = ground.visible_diffuse = ground.visible_glossy = False


def draw_direct_light(output: str) -> None:
    scene = bpy.context.scene
    scene.cycles.max_bounces = 0
    scene.render.image_settings.file_format = "OPEN_EXR"
    scene.render.filepath = output
    bpy.ops.render.render(write_still=True)


def main() -> None:
    for job in json.loads(Path(sys.argv[-1]).read_text()):
        import_model(job["model"])
        set_world(job["env"])
        set_cycles(job["size"], job["samples"])
        set_camera(job["camera"], job["fov_deg"])
        if job["setup"] == "clay":
            override_with_clay()
        if job["setup"] == "ground":
            add_ground(job["ground_height"])
        draw_direct_light(job["output"])


if __name__ == "__main__":
    main()
