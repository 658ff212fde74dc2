"""Other people's models: those in the shared data, and Debian's assimp-testmodels."""

import unittest
from pathlib import Path

import numpy as np
from harness import SHARED, CommandTest, require_shared
from PIL import Image

MODELS = SHARED / "data/models"
ASSIMP = Path("/usr/share/assimp/models/glTF2")

# Every other file in ASSIMP renders.
CAUSES = {
    "BoxTextured-glTF-techniqueWebGL/BoxTextured.gltf": "KHR_technique_webgl",
    "BoxWithInfinites-glTF-Binary/BoxWithInfinites.glb": "positions that are not finite",
    "IndexOutOfRange/AllIndicesOutOfRange.gltf": "has the index 65535",
    "IndexOutOfRange/IndexOutOfRange.gltf": "has the index 255",
    "MissingBin/BoxTextured.gltf": "cannot open",
    "RecursiveNodes/RecursiveNodes.gltf": "cycle",
    "SchemaFailures/sceneWrongType.gltf": "scene: is",
    "TestNoRootNode/NoScene.gltf": "has 0 scenes",
    "wrongTypes/badArray.gltf": "must be an array",
    "wrongTypes/badExtension.gltf": "must be an object",
    "wrongTypes/badNumber.gltf": "normalTexture",
    "wrongTypes/badObject.gltf": "must be an object",
    "wrongTypes/badUint.gltf": "must be a whole number",
}


def models_under(folder):
    return sorted([*folder.rglob("*.glb"), *folder.rglob("*.gltf")])


class Models(CommandTest):
    def render(self, model, *options, size=64):
        self.burnish("render", model, "--size", size, "-o", "out.png", *options)
        return np.asarray(Image.open(self.folder / "out.png")).astype(float)

    def assert_framed(self, model):
        """The model nearly spans the image, and does not touch its edges."""
        covered = self.render(model, "--env=white")[..., 3] > 0
        rows, columns = np.nonzero(covered)
        # The camera fits it into 59 of the 64 pixels, but some models have transparent edges.
        self.assertGreater(max(np.ptp(rows), np.ptp(columns)), 48)
        self.assertEqual(covered[1:-1, 1:-1].sum(), covered.sum())

    def test_every_shared_model_renders_and_is_framed(self):
        models = models_under(MODELS)
        self.assertTrue(models)
        for model in models:
            with self.subTest(model.name):
                self.assert_framed(model)

    def test_compressed_models_match_the_plain_ones(self):
        for packed, plain in [
            ("Duck-Draco/Duck.gltf", "Duck.glb"),
            ("Duck-KTX2/Duck.gltf", "Duck.glb"),
            ("Duck-Quantized/Duck.gltf", "Duck.glb"),
            ("MorphPrimitivesTest-Draco/MorphPrimitivesTest.gltf", "MorphPrimitivesTest.glb"),
        ]:
            with self.subTest(packed):
                images = [
                    self.render(MODELS / name, "--background=#808080", size=256)[..., :3]
                    for name in (packed, plain)
                ]
                # In 8-bit steps. The compression is lossy, and costs these models up to 0.12.
                self.assertLess(np.abs(images[0] - images[1]).mean(), 0.2)

    @unittest.skipUnless(ASSIMP.is_dir(), "assimp-testmodels is not installed")
    def test_assimp_models_render_or_are_refused_with_their_cause(self):
        for model in models_under(ASSIMP):
            name = str(model.relative_to(ASSIMP))
            with self.subTest(name):
                if name in CAUSES:
                    self.refused(CAUSES[name], "render", model, "--env=white", "-o", "no.png")
                elif model.name == "SceneWithoutNodes.gltf":
                    self.assertFalse(self.render(model).any())
                else:
                    self.assert_framed(model)


if __name__ == "__main__":
    require_shared()
    unittest.main()
