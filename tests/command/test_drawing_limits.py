"""Drawing is bounded by --memory-limit and --time-limit, and by no count of layers."""

import base64
import struct
import unittest

from box_models import DARK, RenderTest

VEC3 = {"componentType": 5126, "type": "VEC3"}


def sheets(count, grid=1, alpha=None):
    """An unlit white square of grid x grid quads, `count` times in one place."""
    corners = [(0, 0), (1, 0), (1, 1), (0, 0), (1, 1), (0, 1)]
    quads = [(x, y) for y in range(grid) for x in range(grid)]
    data = b"".join(struct.pack("<3f", x + i, y + j, 0) for x, y in quads for i, j in corners)
    material = {"extensions": {"KHR_materials_unlit": {}}}
    if alpha:
        color = {"baseColorFactor": [1, 1, 1, alpha]}
        material.update(alphaMode="BLEND", pbrMetallicRoughness=color)
    copies = {"EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": 1}}}
    uri = "data:;base64," + base64.b64encode(data).decode()
    return {
        "asset": {"version": "2.0"},
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "material": 0}]}],
        "accessors": [{**VEC3, "count": 6 * len(quads), "bufferView": 0}, {**VEC3, "count": count}],
        "nodes": [{"mesh": 0, "extensions": copies}],
        "materials": [material],
        "bufferViews": [{"buffer": 0, "byteLength": len(data)}],
        "buffers": [{"uri": uri, "byteLength": len(data)}],
    }


class DrawingLimits(RenderTest):
    def refused_image(self, words, document, *options):
        self.refused(words, "render", self.save("a.gltf", document), *DARK, *options)

    def test_thousands_of_transparent_layers_are_drawn(self):
        name = self.save("a.gltf", sheets(5000, alpha=1e-4))
        image = self.picture(name, *DARK, "--size=16", name="a.exr")
        # Each layer rounds alpha by up to 6e-8.
        self.assert_within(image[4, 9, 3], 1 - (1 - 1e-4) ** 5000, 5000 * 6e-8)

    def test_the_memory_limit_does_not_depend_on_the_threads(self):
        """Each of four tiles needs about 30 MiB: over one thread's part of 48, but not over all."""
        document = sheets(400, alpha=0.01)
        name = self.save("a.gltf", document)
        expected = self.picture(name, *DARK, "--size=64")
        for threads in "--threads=1", "--threads=7":
            image = self.picture(name, *DARK, "--size=64", "--memory-limit=48", threads)
            self.assert_within(image, expected, 0)
            self.refused_image("transparent surfaces takes more memory than the limit of 16 MiB",
                               document, "--size=64", "--memory-limit=16", threads)

    def test_transparent_triangles_and_shadows_are_counted(self):
        self.refused_image("transparent triangles takes more memory", sheets(800, 30, alpha=0.5),
                           "--size=256", "--memory-limit=16")
        self.refused_image("shadows takes more memory", sheets(1), "--shadows", "--env=white",
                           "--memory-limit=16")

    def test_occluded_triangles_fit_any_limit(self):
        """Three million triangles take 140 MiB if none is dropped."""
        options = *DARK, "--size=64", "--memory-limit=8"
        expected = self.picture(self.save("one.gltf", sheets(1, 30)), *options)
        image = self.picture(self.save("many.gltf", sheets(1700, 30)), *options)
        self.assert_within(image, expected, 0)

    def test_the_time_limit_ends_minutes_of_drawing(self):
        for document in sheets(200_000), sheets(10_000, alpha=0.5):
            self.refused_image("--time-limit", document, "--size=2048", "--time-limit=0.5")

    def test_plain_counts_are_refused(self):
        self.refused_image("the shadows need", sheets(100_000, 70), "--shadows", "--env=white")


if __name__ == "__main__":
    unittest.main()
