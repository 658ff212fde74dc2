"""Small files that ask for a lot are refused before it is spent, or else at the time limit."""

import base64
import resource
import struct
import subprocess
import unittest
import zlib

from box_models import DARK, RenderTest
from harness import BURNISH


def zeros(count, kind="VEC3", **more):
    return {"componentType": 5126, "type": kind, "count": count, **more}


def data_uri(data):
    return "data:;base64," + base64.b64encode(data).decode()


def model(primitives, accessors, nodes=({"mesh": 0},), data=b"0", **more):
    """The first buffer view holds `data`."""
    return {
        "asset": {"version": "2.0"},
        "meshes": [{"primitives": primitives}],
        "accessors": accessors,
        "nodes": nodes,
        "bufferViews": [{"buffer": 0, "byteLength": len(data)}],
        "buffers": [{"uri": data_uri(data), "byteLength": len(data)}],
        **more,
    }


def primitive(positions=0, **more):
    return {"attributes": {"POSITION": positions}, **more}


def animation(path, samplers, channels):
    target = {"node": 0, "path": path}
    return {"samplers": samplers, "channels": [{"sampler": i, "target": target} for i in channels]}


def png_claiming(width, height):
    """Its data is long enough for that size, but cannot be decoded."""

    def chunk(data):
        return struct.pack(">I", len(data) - 4) + data + struct.pack(">I", zlib.crc32(data))

    header = b"IHDR" + struct.pack(">IIB4x", width, height, 1)
    return b"\x89PNG\r\n\x1a\n" + chunk(header) + chunk(b"IDAT" + bytes(140_000)) + chunk(b"IEND")


def varint(number):
    return bytes([number]) if number < 128 else bytes([number & 127 | 128]) + varint(number >> 7)


def draco_triangle(metadata=b"", triangles=1, width=3, copies=1):
    """In Draco's sequential encoding, with nothing compressed."""
    data = b"DRACO\2\2\1\0" + struct.pack("<H", 0x8000 if metadata else 0) + metadata
    data += varint(triangles) + bytes([3, 1, *[0, 1, 2] * copies, 1, 1, 0, 9, width, 0, 0, 0])
    return draco_model(data + struct.pack(f"<{3 * width}f", *range(3 * width)), 3)


def draco_model(data, vertices):
    packing = {"KHR_draco_mesh_compression": {"bufferView": 0, "attributes": {"POSITION": 0}}}
    return model([primitive(extensions=packing)], [zeros(vertices)], data=data)


class GreedyTest(RenderTest):
    def refused_model(self, words, document, *options):
        self.refused(words, "info", self.save("greedy.gltf", document), *options)

    def capped(self, *arguments, **more):
        """Runs the command in 1 GiB of address space."""

        def cap():
            resource.setrlimit(resource.RLIMIT_AS, (1 << 30, 1 << 30))

        if subprocess.run([BURNISH, "--version"], preexec_fn=cap, check=False).returncode:
            self.skipTest("a sanitizer or an emulator needs more address space")
        return self.burnish(*arguments, preexec_fn=cap, **more)


class Models(GreedyTest):
    def test_accessors(self):
        self.refused_model("and no buffer view", model([primitive()], [zeros(200_000_000)]))
        large = [zeros(16_000_000)] * 50
        self.refused_model("8192 MiB of", model([primitive(i) for i in range(50)], large))
        samplers = [{"input": 50, "output": i} for i in range(50)]
        moves = [animation("scale", samplers, range(50))]
        document = model([], [*large, zeros(16_000_000, "SCALAR")], animations=moves)
        # At the default limit, this model uses up the 4 GiB of addresses that qemu is given.
        self.refused_model("2048 MiB of", document, "--time=1", "--memory-limit=2048")

    def test_instances(self):
        nodes = [{"mesh": 0}] * 400
        self.refused_model("after instancing", model([primitive()], [zeros(9_000_000)], nodes))
        self.refused_model("more instances", model([primitive()] * 4001, [zeros(3)], nodes * 10))
        copies = {"EXT_mesh_gpu_instancing": {"attributes": {"SCALE": 1}}}
        nodes = [{"mesh": 0, "extensions": copies}]
        document = model([primitive()], [zeros(3), zeros(16_500_000)], nodes)
        self.refused_model("more instances", document)

    def test_morph_targets(self):
        empty = [primitive(targets=[{}] * 5000)]
        self.refused_model("morph weights", model(empty, [zeros(3)], [{"mesh": 0}] * 4000))
        moves = [animation("weights", [{"input": 1, "output": 2}], [0] * 4000)]
        accessors = [zeros(3), zeros(1, "SCALAR"), zeros(5000, "SCALAR")]
        self.refused_model("morph weights", model(empty, accessors, animations=moves), "--time=1")
        full = [primitive(targets=[{"POSITION": 0}] * 100)]
        nodes = [{"mesh": 0, "weights": [1] * 100}] * 200
        document = model(full, [zeros(100_000, bufferView=0)], nodes, bytes(1_200_000))
        self.refused_model("morph offsets", document)
        tiny = [primitive(targets=[{"POSITION": 0}])] * 3900
        nodes = [{"mesh": 0, "weights": [1]}] * 3900
        self.refused_model("8192 MiB of", model(tiny, [zeros(3)], nodes))

    def test_the_time_limit_ends_what_no_count_refuses(self):
        # 3,000 million morph offsets in each of 1,000 poses: many minutes, in little memory.
        full = [primitive(targets=[{"POSITION": 0}] * 100)]
        nodes = [{"mesh": 0, "weights": [1] * 100}] * 100
        accessors = [zeros(100_000, bufferView=0), zeros(1, "SCALAR"), zeros(1)]
        moves = [animation("scale", [{"input": 1, "output": 2}], [0])]
        document = model(full, accessors, nodes, bytes(1_200_000), animations=moves)
        options = "--frames=0-999", "--time-limit=0.2", "--size=4", "-o", "frames/"
        name = self.save("slow.gltf", document)
        self.refused("raise it with --time-limit", "render", name, *DARK, *options)

    def test_images(self):
        def textured(sizes):
            ids = range(len(sizes))
            return model(
                [primitive(material=i) for i in ids],
                [zeros(3)],
                materials=[{"emissiveTexture": {"index": i}} for i in ids],
                textures=[{"source": i} for i in ids],
                images=[{"uri": data_uri(png_claiming(*size))} for size in sizes],
            )

        self.refused_model("images[1]: is 20000x4", textured([(4096, 4096), (20000, 4)]))
        self.refused_model("images[5]: takes the model past", textured([(16384, 16384)] * 6))

    def test_meshopt_is_not_decoded_before_the_rest_is_counted(self):
        document = model([primitive()], [zeros(9_000_000, bufferView=0)], [{"mesh": 0}] * 400)
        view = document["bufferViews"][0]
        packing = {**view, "mode": "ATTRIBUTES", "byteStride": 12, "count": 9_000_000}
        view["extensions"] = {"EXT_meshopt_compression": packing}
        self.refused_model("after instancing", document)
        packing["count"] *= 100
        self.refused_model("8192 MiB of", document)

    def test_draco(self):
        group = b"\1\4name\2hi"
        labelled = draco_triangle(b"\1\0" + group + b"\0" + group + b"\1\3sub\0\0")
        self.assertIn("upper: 6, 7, 8", self.burnish("info", self.save("a.gltf", labelled)).stdout)
        self.refused_model("Draco data is damaged", draco_triangle(triangles=9_000_000))
        self.refused_model("has 4 components", draco_triangle(width=4))
        self.refused_model("and 765 values, far more than", draco_triangle(width=255))
        nested = b"\0" + b"\0\1\0" * 1_000_000 + b"\0\0"  # Deep enough to overflow a stack.
        self.refused_model("Draco data is damaged", draco_triangle(nested))
        self.refused_model("has 25 triangles and", draco_triangle(triangles=25, copies=25))
        self.refused_model("--memory-limit", draco_model(b"DRACO", 16_000_000), "--memory-limit=99")

    def test_draco_data_decides_over_an_empty_index_accessor(self):
        document = draco_triangle()
        document["accessors"].append(zeros(0, "SCALAR", componentType=5123))
        document["meshes"][0]["primitives"][0]["indices"] = 1
        self.assertIn("upper: 6, 7, 8", self.burnish("info", self.save("a.gltf", document)).stdout)

    def test_lights(self):
        name = "KHR_lights_punctual"
        nodes = [{"extensions": {name: {"light": 0}}}] * 65_537
        lights = {name: {"lights": [{"type": "point"}]}}
        self.refused_model("more lights than", model([], [], nodes, extensions=lights))

    def test_json(self):
        document = model([], [], extras=[0] * 9000)
        self.refused_model("raise it with --memory-limit", document, "--memory-limit=1")
        self.refused_model("more keys", {**dict.fromkeys(range(2000), 0), **document})

    def test_the_limit_follows_the_address_space(self):
        document = model([primitive(i) for i in range(5)], [zeros(16_000_000)] * 5)
        arguments = "info", self.save("greedy.gltf", document), "--threads=1"
        self.assertIn("1024 MiB of", self.capped(*arguments, status=1).stderr)


class OtherFiles(GreedyTest):
    def refused_file(self, words, option, document):
        self.refused(words, "render", *DARK, option, self.save("greedy.json", document))

    def test_values_and_bytes(self):
        self.refused_file("more JSON values", "--lights", {"lights": [0] * 2_100_000})
        with open(self.folder / "holes.json", "wb") as file:
            file.truncate(2 << 30)
        for option in "--material", "--lights", "--cameras":
            self.refused("is larger than the limit", "render", *DARK, option, "holes.json")

    def test_maps_and_panoramas_are_counted_before_one_is_decoded(self):
        (self.folder / "large.png").write_bytes(png_claiming(16384, 16384))
        layer = {"maps": {"normal": "large.png"}}
        self.refused_file("the maps have more", "--material", {**layer, "layers": [layer] * 4})
        probe = {"shape": "sphere", "radius": 1, "environment": "large.png"}
        probes = [{**probe, "rotation_deg": angle} for angle in range(5)]
        self.refused_file("use smaller panoramas", "--lights", {"probes": probes})

    def test_lights(self):
        light = {"type": "point", "position": [0, 0, 0]}
        self.refused_file("more lights than", "--lights", {"lights": [light] * 65_537})

    def test_maps_count_against_the_models_memory_limit(self):
        (self.folder / "large.png").write_bytes(png_claiming(4096, 4096))
        material = self.save("greedy.json", {"maps": {"normal": "large.png"}})
        name = self.save("a.gltf", model([primitive()], [zeros(3)]))
        options = "--material", material, "--memory-limit=80"
        self.refused("raise it with --memory-limit", "render", name, *DARK, *options)

    def test_a_crowded_folder(self):
        for i in range(1001):
            (self.folder / f"{i}.png").touch()
        self.refused("more images than", "render", *DARK, "--material", ".")


if __name__ == "__main__":
    unittest.main()
