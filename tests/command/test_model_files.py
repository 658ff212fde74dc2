"""Models as people save them, models that are broken or name outside files, and `burnish info`."""

import base64
import json
import struct
import unittest
import urllib.parse

import numpy as np
from harness import CommandTest
from PIL import Image

POSITIONS = [-1, -1, 0, 1, -1, 0, -1, 1, 0, 1, 1, 0]
BUFFER = struct.pack("<20f", *POSITIONS, 0, 1, 1, 1, 0, 0, 1, 0)
NOISE = np.random.default_rng(1).integers(0, 256, (4, 4, 3), dtype=np.uint8)


def square(image="map.png", buffer="square.bin"):
    """A textured square, as a strip."""
    vectors = {"bufferView": 0, "componentType": 5126, "count": 4}
    primitive = {"attributes": {"POSITION": 0, "TEXCOORD_0": 1}, "mode": 5, "material": 0}
    return {
        "asset": {"version": "2.0"},
        "scene": 0,
        "scenes": [{"nodes": [0]}],
        "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": [primitive]}],
        "materials": [{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}],
        "textures": [{"source": 0}],
        "images": [{"uri": image}],
        "accessors": [{**vectors, "type": "VEC3"}, {**vectors, "type": "VEC2", "byteOffset": 48}],
        "bufferViews": [{"buffer": 0, "byteLength": len(BUFFER)}],
        "buffers": [{"uri": buffer, "byteLength": len(BUFFER)}],
    }


def changed(path, value):
    """The square, with one value set; `path` is its keys with dots between."""
    document = place = square()
    *steps, last = [int(key) if key.isdigit() else key for key in path.split(".")]
    for step in steps:
        place = place[step]
    place[last] = value
    return document


class ModelTest(CommandTest):
    def setUp(self):
        super().setUp()
        self.home = self.folder / "model"
        self.home.mkdir()
        (self.home / "square.bin").write_bytes(BUFFER)
        Image.fromarray(NOISE).save(self.home / "map.png")

    def save(self, document, name="square.gltf"):
        (self.home / name).write_text(json.dumps(document))
        return f"model/{name}"

    def pixels(self, model, *options):
        self.burnish("render", model, "--env=white", "--size=16", "-o", "out.png", *options)
        return np.asarray(Image.open(self.folder / "out.png")).tolist()

    def refused_model(self, words, document, *options):
        self.refused(words, "render", self.save(document), "--env=white", "-o", "no.png", *options)


class AsSaved(ModelTest):
    def test_every_spelling_gives_the_same_image(self):
        expected = self.pixels(self.save(square()))
        png = (self.home / "map.png").read_bytes()
        (self.home / "a b").mkdir()
        for name in ["a b/ü❤.png", "100%.png", "mislabelled.jpg", "5%face.png", "Mat:a.png"]:
            (self.home / name).write_bytes(png)
        Image.fromarray(NOISE).save(self.home / "map.webp", lossless=True)
        (self.home / "link.png").symlink_to("map.png")
        images = ["a b/ü❤.png", "a%20b/%C3%BC%E2%9D%A4.png", ".\\a b\\ü❤.png", "100%.png"]
        images += ["mislabelled.jpg", "map.webp", "link.png", "../model/map.png"]
        images += ["MAP.PNG", "A B/ü❤.Png", "5%face.png", "Mat:a.png"]
        images += ["data:image/jpeg;base64," + base64.encodebytes(png).decode()]
        buffers = ["data:;base64," + base64.urlsafe_b64encode(BUFFER).decode().rstrip("=")]
        buffers += ["data:application/octet-stream," + urllib.parse.quote(BUFFER)]
        buffers += ["data:;base64," + urllib.parse.quote(base64.b64encode(BUFFER), safe="")]
        documents = [square(image=uri) for uri in images] + [square(buffer=uri) for uri in buffers]
        documents += [changed("scene", None), {**changed("scenes", None), "scene": None}]
        late = changed("bufferViews.0.byteOffset", 1_000_000)  # Long data is decoded in parts.
        text = base64.b64encode(bytes(1_000_000) + BUFFER).decode()
        late["buffers"][0]["uri"] = "data:;base64," + text
        for document in [*documents, late]:
            with self.subTest(str(document)[-400:]):
                self.assertEqual(self.pixels(self.save(document)), expected)
        text = json.dumps(square(), indent=2).replace("\n", "\r\n")
        (self.home / "WINDOWS.GLB").write_bytes(text.encode("utf-8-sig"))
        self.assertEqual(self.pixels("model/WINDOWS.GLB"), expected)
        self.assertNotEqual(self.pixels(self.save(changed("textures.0", {}))), expected)

    def test_an_unknown_extension_is_refused_only_if_required(self):
        document = changed("extensionsUsed", ["ACME_shine"])
        self.assertIn("extension ACME_shine", self.burnish("info", self.save(document)).stderr)
        self.refused_model("ACME_shine", {**document, "extensionsRequired": ["ACME_shine"]})

    def test_case_is_not_guessed_between_two_files(self):
        expected = self.pixels(self.save(square()))
        Image.fromarray(255 - NOISE).save(self.home / "Map.png")
        self.assertEqual(self.pixels(self.save(square())), expected)
        self.refused_model("MAP.png: cannot open", square(image="MAP.png"))

    def test_maps_without_their_uvs_get_a_warning(self):
        self.assertEqual(self.burnish("info", self.save(square())).stderr, "")
        bare = changed("meshes.0.primitives.0.attributes", {"POSITION": 0})
        self.assertIn("lacks the UV set 0", self.burnish("info", self.save(bare)).stderr)

    def test_a_new_material_can_read_any_uv_set(self):
        results = []
        for uv_set in range(4):
            attributes = {"POSITION": 0, f"TEXCOORD_{uv_set}": 1, f"TEXCOORD_{3 - uv_set}": 0}
            document = changed("meshes.0.primitives.0.attributes", attributes)
            material = {"maps": {"base_color": "map.png"}, "uv": {"set": uv_set}}
            options = "--material", self.save(material, "new.json")
            results.append(self.pixels(self.save({**document, "materials": [{}]}), *options))
        self.assertEqual(results[1:], results[:1] * 3)
        for model in [[self.save(square())], []]:
            result = self.burnish("render", *model, "--env=none", "--size=4", *options)
            self.assertIn("lacks the UV set 3", result.stderr)

    def test_half_an_emoji_is_named(self):
        self.refused_model("half of a surrogate pair", changed("nodes.0.name", "a\ud83d"))

    def test_a_missing_texture_is_named_unless_it_is_allowed(self):
        self.refused_model("gone.png: cannot open", square(image="gone.png"))
        self.refused_model("gone.bin", square(buffer="gone.bin"), "--allow-missing")
        plain = self.pixels(self.save(changed("materials.0", {})))
        for uri in ["gone.png", "C:\\Users\\a\\map.png"]:
            self.assertEqual(self.pixels(self.save(square(image=uri)), "--allow-missing"), plain)


class Confinement(ModelTest):
    def test_files_outside_the_folder_need_an_asset_root(self):
        expected = self.pixels(self.save(square()))
        outside = self.folder / "model-other"  # It starts with the name of the model's folder.
        outside.mkdir()
        (self.home / "map.png").rename(outside / "map.png")
        (self.home / "link.png").symlink_to(outside / "map.png")
        (self.home / "door").symlink_to(outside)
        uris = ["../model-other/map.png", "%2e%2e%2fmodel-other%5Cmap.png", "link.png"]
        for uri in uris + ["door/map.png", str(outside / "map.png")]:
            with self.subTest(uri):
                self.refused_model("--asset-root", square(image=uri), "--allow-missing")
                model = self.save(square(image=uri))
                self.assertEqual(self.pixels(model, "--asset-root", outside), expected)
        self.refused_model("is outside", square(image="../model-other/gone.png"))

    def test_urls_and_things_that_are_not_files_are_refused(self):
        self.refused_model("is a URL", square(image=(self.home / "map.png").as_uri()))
        self.refused_model("is a URL", square(image="made-up://host/map.png"))
        self.refused_model("is not a file name", square(image="map.png%00.txt"))
        self.refused_model("a folder, not a file", square(image="."))

    def test_no_input_is_written_over(self):
        self.refused("map.png", "render", self.save(square()), "-o", "model/map.png")


class Broken(ModelTest):
    def test_the_message_says_where(self):
        for path, value, words in [
            ("accessors.1.bufferView", 12, "accessors[1].bufferView: is 12, but the file has 1"),
            ("accessors.0.count", 7, "accessors[0]: ends at byte 84, but its view has 80"),
            ("accessors.1.count", 3, "primitives[0]: uses vertex 3, but accessors[1] has only 3"),
            ("accessors.0.type", "VEC2", "attributes.POSITION: needs a VEC3"),
            ("bufferViews.0.byteOffset", 4, "bufferViews[0]: ends at byte 84"),
            ("buffers.0.byteLength", 99, "buffers[0]: is truncated"),
            ("buffers.0.uri", "data:;base64,AA*A", "buffers[0].uri: is a data URI that is not"),
            ("images.0.uri", "square.bin", "images[0]: square.bin: "),
            ("nodes.0.children", [0], "nodes[0]: is its own ancestor"),
            ("nodes", [{}, {"children": [0]}, {"children": [0]}], "already a child of node 1"),
            ("nodes.0.scale", [1, 1e200, 1], "nodes[0]: is moved or scaled past the limit"),
            ("asset.version", "1.0", "convert it to glTF 2.0"),
        ]:
            with self.subTest(path):
                self.refused_model(words, changed(path, value))


class Info(ModelTest):
    def test_json_and_text_list_what_the_file_holds(self):
        name = 'a "name"\n\x1b[2Jwith ü'
        document = changed("meshes.0.name", name)
        document["nodes"] += [{"name": "Eye", "camera": 0}]
        document["cameras"] = [{"type": "perspective", "perspective": {"yfov": 1, "znear": 1}}]
        document["extensionsUsed"] = ["KHR_materials_variants"]
        document["extensions"] = {"KHR_materials_variants": {"variants": [{"name": "Red"}]}}
        times = {"componentType": 5126, "type": "SCALAR", "count": 1, "max": [2.5]}
        document["accessors"].append(times)
        document["animations"] = [{"name": "Wave", "samplers": [{"input": 2}], "channels": []}]
        model = self.save(document, "no-extension")

        facts = json.loads(self.burnish("info", model, "--json").stdout)
        self.assertEqual((facts["triangles"], facts["upper"]), (2, [1, 1, 0]))
        self.assertEqual((facts["meshes"][0]["name"], facts["meshes"][0]["vertices"]), (name, 4))
        self.assertEqual(facts["cameras"], [{"name": None, "type": "perspective", "node": "Eye"}])
        self.assertEqual(facts["animations"], [{"name": "Wave", "channels": 0, "seconds": 2.5}])
        self.assertEqual(facts["variants"], [{"name": "Red"}])
        self.assertEqual(facts["images"][0]["width"], 4)

        text = self.burnish("info", model).stdout
        self.assertIn('0 a "name"??[2Jwith ü: primitives 1, vertices 4, triangles 2\n', text)
        self.assertIn("variants\n   0 Red\n", text)
        self.refused("choose from 0 'Wave'", "info", model, "--animation", "Run")

    def test_json_says_what_each_id_is(self):
        document = square()
        document["meshes"][0]["primitives"].append({"attributes": {"POSITION": 0}})
        copies = {"EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": 0}}}
        document["nodes"].append({"name": "Four", "mesh": 0, "extensions": copies})
        document["scenes"][0]["nodes"].append(1)
        ids = json.loads(self.burnish("info", self.save(document), "--json").stdout)["ids"]
        keys = "name", "first_id", "copies", "node", "mesh", "primitive", "material"
        rows = [(None, 1, 1, 0, 0, 0, 0), (None, 2, 1, 0, 0, 1, None)]
        rows += [("Four", 3, 4, 1, 0, 0, 0), ("Four", 7, 4, 1, 0, 1, None)]
        self.assertEqual(ids, [dict(zip(keys, row)) for row in rows])


if __name__ == "__main__":
    unittest.main()
