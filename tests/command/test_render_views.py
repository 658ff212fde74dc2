"""Views, frames of an animation, passes and transforms.json."""

import filecmp
import unittest

import numpy as np
import OpenImageIO as oiio
from box_models import DARK, TABLE, RenderTest, box_model, distance_from, paint

Z_UP = np.array([[1, 0, 0], [0, 0, -1], [0, 1, 0]])  # From glTF's axes to Blender's.
SMALL = [*DARK, "--size=40x30"]
SLIDE = (1, [0, 0.7], [TABLE[1][0], [9, 2.5, 3.2]])  # The block leaves the table.
DOUBLE, FLOAT = 1e-9, 1e-6  # What rounding leaves in each, of values up to about 10.
SNAPPING = 1e-3  # Meters. A pixel is 0.15 wide here, and vertices snap to 1/256 of one.


class ViewTest(RenderTest):
    def setUp(self):
        super().setUp()
        self.table = self.save("table.gltf", box_model())

    def matrices(self, name="out/transforms.json"):
        return np.array([frame["transform_matrix"] for frame in self.read_json(name)["frames"]])

    def unproject(self, folder="out"):
        """Each image's points in the world, by the rays that NeRF casts."""
        transforms = self.read_json(f"{folder}/transforms.json")
        for frame in transforms["frames"]:
            depth = self.read(f"{folder}/{frame['file_path'][:-4]}.depth.exr")[..., 0]
            height, width = depth.shape
            focal = width / 2 / np.tan(transforms["camera_angle_x"] / 2)
            x, y = np.meshgrid(np.arange(width) + 0.5, np.arange(height) + 0.5)
            rays = np.dstack([(x - width / 2) / focal, (height / 2 - y) / focal, 0 * x - 1])
            matrix = np.array(frame["transform_matrix"])
            yield (rays * depth[..., None])[depth > 0] @ matrix[:3, :3].T + matrix[:3, 3]

    def data_set(self, model, *options):
        self.burnish("render", model, *SMALL, "--aov=depth", "--transforms", "-o", "out/", *options)

    def assert_whole(self, name):
        """The model is there, and nothing of it is cut off."""
        alpha = self.read(name)[..., 3]
        self.assertGreater(alpha.sum(), 0)
        self.assertEqual(alpha.sum(), alpha[1:-1, 1:-1].sum(), name)


class Views(ViewTest):
    def test_depth_from_every_view_lands_on_the_model(self):
        for spread, up, axes in [("turntable", "y", np.eye(3)), ("sphere", "z", Z_UP)]:
            self.data_set(self.table, "--views=7", "--spread", spread, "--world-up", up)
            clouds = list(self.unproject())
            self.assertEqual(len(clouds), 7)
            self.assertGreater(min(map(len, clouds)), 80)
            self.assert_within(distance_from(TABLE, np.concatenate(clouds) @ axes), 0, SNAPPING)

    def test_a_turntable_keeps_its_distance_and_cuts_nothing_off(self):
        self.data_set(self.table, "--views=4", "--orbit=90,60")
        matrices = self.matrices()
        arms = matrices[:, :3, 3] - [2.5, 3, 4]
        radius, side = np.linalg.norm(arms[0]), np.sin(np.radians(60))
        turn = [[side, 0.5, 0], [0, 0.5, -side], [-side, 0.5, 0], [0, 0.5, side]]
        self.assert_within(arms / radius, turn, DOUBLE)
        self.assert_within(matrices[:, :3, 2], turn, DOUBLE)
        self.assert_within(np.linalg.det(matrices), 1, DOUBLE)
        for view in range(4):
            self.assert_whole(f"out/table_{view:03}.png")
        self.data_set(self.table, "--views=2", "--eye=3,1,9", "--target=1,1,1")
        self.assert_within(self.matrices()[:, :3, 3], [[3, 1, 9], [-1, 1, -7]], DOUBLE)

    def test_views_are_spread_evenly(self):
        for spread, mean_height, area in [("sphere", 0, 4 * np.pi), ("hemisphere", 0.5, 2 * np.pi)]:
            self.burnish("render", self.table, *DARK, "--size=1", "--views=50", "--spread", spread,
                         "--transforms", "-o", "out/")
            arms = self.matrices()[:, :3, 2]
            self.assert_within(arms.mean(axis=0), [0, mean_height, 0], 1 / 50)  # One view.
            gaps = np.linalg.norm(arms[:, None] - arms, axis=2) + 9 * np.eye(50)
            # A square grid of 50 over this area would have gaps of sqrt(area / 50).
            self.assertGreater(gaps.min(), 0.8 * np.sqrt(area / 50))

    def test_normalizing_gives_a_unit_box_that_looks_the_same(self):
        self.data_set(self.table, "--views=3", "--normalize")
        unit = (np.array(TABLE) - [2.5, 3, 4]) / 3
        points = np.concatenate(list(self.unproject()))
        self.assert_within(distance_from(unit, points), 0, SNAPPING)

        name = "KHR_lights_punctual"
        light = {"translation": [3, 5, 6], "extensions": {name: {"light": 0}}}
        lit = self.save("lit.gltf", box_model(
            nodes=[light, {"camera": 0, "translation": [2.5, 3.5, 9]}, *[{}] * 20],
            moves=SLIDE,
            cameras=[{"type": "perspective", "perspective": {"yfov": 1, "znear": 3.5}}],
            extensions={name: {"lights": [{"type": "point", "intensity": 9, "range": 5}]}},
        ))
        for options in [[], ["--camera=0"], ["--camera=0", "--frames=2:3"]]:
            self.burnish("render", lit, *SMALL, *options, "-o", "plain/")
            self.burnish("render", lit, *SMALL, *options, "--normalize", "-o", "unit/")
            for name in self.files("plain"):
                self.assertGreater(self.read(f"plain/{name}")[..., 0].max(), 100)
                # Rescaling rounds the vertices anew, which can move a byte by one step.
                self.assert_within(self.read(f"unit/{name}"), self.read(f"plain/{name}"), 1)

    def test_normalizing_keeps_the_color_of_glass(self):
        volume = dict(thicknessFactor=1, attenuationDistance=2, attenuationColor=[0.9, 0.4, 0.1])
        glass = paint([1, 1, 1], extensions={
            "KHR_materials_transmission": {"transmissionFactor": 1},
            "KHR_materials_volume": volume,
        })
        model = self.save("glass.gltf", box_model([([0, 0, 0], [4, 4, 4])], [glass]))
        options = [model, "--env=white", "--background=env", "--size=16"]
        plain = self.picture(*options)
        self.assertGreater(plain[8, 8, 0] - plain[8, 8, 2], 100)
        self.assert_within(self.picture(*options, "--normalize"), plain, 1)

    def test_names(self):
        for options, expected in [
            ("--views 2", ["render_000.png", "render_001.png"]),
            ("--views 2 -o {model}/v{view}.jpg", ["table/v0.jpg", "table/v1.jpg"]),
            ("-o {{{view:02d}}}.png", ["{00}.png"]),
            ("-o a/", ["a/table.png"]),
            ("--views 2 -o a/{model}", ["a/table/000.png", "a/table/001.png"]),
            ("--views 2 --frames 9:9 -o a.png", ["a_000_0009.png", "a_001_0009.png"]),
            ("--transforms --aov id -o a/{view}/b.c.webp",
             ["a/0/b.c.id.exr", "a/0/b.c.webp", "a/transforms.json"]),
        ]:
            with self.subTest(options):
                self.burnish("render", self.table, *DARK, "--size=1", *options.split())
                written = [name for name in self.files() if name != self.table]
                for name in written:
                    (self.folder / name).unlink()
                self.assertEqual(written, expected)


class CameraFiles(ViewTest):
    def test_written_cameras_give_the_same_images(self):
        self.data_set(self.table, "--views=3", "--spread=sphere", "--world-up=z", "--fov=50")
        self.burnish("render", self.table, *DARK, "--cameras=out/transforms.json", "--world-up=z",
                     "-o", "again/")
        for name in self.files("again"):
            self.assert_within(self.read(f"again/{name}"), self.read(f"out/{name}"), 0)
        self.assertEqual(len(self.files("again")), 3)
        self.refused("one of the inputs", "render", self.table, *DARK, "--resume", "--transforms",
                     "--cameras=out/transforms.json", "-o", "out/")

    def test_each_way_to_state_the_intrinsics(self):
        matrix = [[1, 0, 0, 2.5], [0, 1, 0, 3], [0, 0, 1, 9], [0, 0, 0, 1]]
        expected = self.picture(self.table, *SMALL, "--eye=2.5,3,9", "--fov=90")
        frame = {"transform_matrix": matrix}
        for document in [
            {"camera_angle_x": 2 * np.arctan(4 / 3), "frames": [frame]},
            {"camera_angle_y": np.pi / 2, "frames": [{"transform_matrix": matrix[:3]}]},
            {"fl_x": 1, "w": 800.0, "h": 600.0, "frames": [{**frame, "fl_x": 300}]},
        ]:
            result = self.burnish("render", self.table, *SMALL, "--cameras",
                                  self.save("cameras.json", document), "-o", "{view}.png")
            self.assertEqual(result.stderr, "")
            self.assert_within(self.read("0.png"), expected, 0)
        for intrinsics in [{"k1": 0.1}, {"camera_model": "OPENCV_FISHEYE"}]:
            self.save("cameras.json", {**document, **intrinsics})
            result = self.burnish("render", *SMALL, "--cameras=cameras.json")
            self.assertIn("distortion", result.stderr)

    def test_an_orthographic_camera_goes_there_and_back(self):
        flat = {"type": "orthographic", "orthographic": dict(xmag=2, ymag=2, znear=0, zfar=99)}
        model = box_model(nodes=[{"camera": 0, "translation": [2, 3, 9]}], cameras=[flat])
        self.data_set(self.save("flat.gltf", model), "--camera=0")
        self.assertNotIn("camera_angle_x", self.read_json("out/transforms.json"))
        self.burnish("render", "flat.gltf", *DARK, "--cameras=out/transforms.json")
        self.assert_within(self.read("render_000.png"), self.read("out/flat.png"), 0)

    def test_broken_files(self):
        def holding(matrix):
            return {"camera_angle_x": 1, "frames": [{"transform_matrix": matrix.tolist()}]}

        moved = np.eye(4) + np.eye(4, k=3)
        sized = [{**holding(moved)["frames"][0], "w": w, "h": 12 - w} for w in (8, 4)]
        for document, words in [
            ({}, "frames"),
            ({"frames": []}, "frames: has 0 cameras"),
            ({"frames": holding(moved)["frames"]}, "frames[0]: has no field of view"),
            ({**holding(moved), "camera_angle_x": 40}, "camera_angle_x: is 40"),
            ({**holding(moved), "w": 1e9}, "w: is"),
            ({**holding(moved), "camera_model": "EQUIRECTANGULAR"}, "camera_model: is EQUI"),
            ({"camera_angle_x": 1, "frames": sized}, "frames[1]: is 4x8, but"),
            (holding(moved.ravel()), "4 rows of 4"),
            (holding(moved.T), "transposed"),
            (holding(moved * [1, 1, -1, 1]), "mirrors"),
        ]:
            with self.subTest(words):
                self.refused(words, "render", *DARK, "--cameras", self.save("bad.json", document))


class Frames(ViewTest):
    def setUp(self):
        super().setUp()
        self.slide = self.save("slide.gltf", box_model(moves=SLIDE))

    def test_the_camera_holds_still_and_sees_the_whole_range(self):
        self.data_set(self.slide, "--frames=all", "--fps=10")
        frames = self.read_json("out/transforms.json")["frames"]
        self.assertEqual([each["file_path"] for each in frames],
                         [f"slide_{frame:04}.png" for frame in range(8)])
        self.assert_within([each["time"] for each in frames], np.arange(8) / 7, DOUBLE)
        self.assert_within(self.matrices(), self.matrices()[0], 0)
        for frame, points in zip(frames, self.unproject()):
            self.assert_whole(f"out/{frame['file_path']}")
            block = np.add(TABLE[1], [7.8 * frame["seconds"] / 0.7, 0, 0])
            # The camera is twice as far off as for the table alone.
            self.assert_within(distance_from([TABLE[0], block], points), 0, 2 * SNAPPING)
            self.assertGreater((distance_from([block], points) < 2 * SNAPPING).sum(), 5)

    def test_a_frame_is_the_image_at_its_time(self):
        view = [self.slide, *SMALL, "--eye=5,4,20", "--target=5,3,4"]
        self.burnish("render", *view, "--frames=2:3", "--fps=10", "--time=0.1", "-o", "{frame}.png")
        self.assert_within(self.read("3.png"), self.picture(*view, "--time=0.4"), 0)
        self.assertFalse(np.array_equal(self.read("2.png"), self.read("3.png")))

    def test_a_time_of_zero_is_the_first_key_and_not_the_rest_pose(self):
        leap = self.save("leap.gltf", box_model(moves=(1, [0, 1], [[3, 2.5, 4], [3, 5, 4]])))
        first = self.picture(leap, *DARK, "--animation=0")
        self.assert_within(self.picture(leap, *DARK, "--time=0"), first, 0)
        self.assertFalse(np.array_equal(self.picture(leap, *DARK), first))

    def test_ranges(self):
        for text, expected in [("3", "012"), ("1-2", "12"), ("6:", "67"), ("9:", "9")]:
            self.burnish("render", self.slide, *DARK, "--size=1", "--fps=10", "--frames", text,
                         "-o", text + "/{frame}.png")
            self.assertEqual(self.files(text), [f"{digit}.png" for digit in expected])
        self.refused("the limit is", "render", self.slide, *DARK, "--frames=all", "--views=99999")
        still = self.burnish("render", self.table, *SMALL, "--frames=all")
        self.assertIn("table.gltf: has no animation", still.stderr)

    def test_a_camera_of_the_file_moves(self):
        intrinsics = {"type": "perspective", "perspective": {"yfov": 1, "znear": 0.1}}
        path = [[0, 3, 9], [4, 3, 9]]
        model = box_model(nodes=[{"camera": 0}], cameras=[intrinsics], moves=(2, [0, 1], path))
        self.data_set(self.save("dolly.gltf", model), "--camera=0", "--frames=all", "--fps=2")
        self.assert_within(self.matrices()[:, 0, 3], [0, 2, 4], DOUBLE)
        points = np.concatenate(list(self.unproject()))
        self.assert_within(distance_from(TABLE, points), 0, SNAPPING)

    def test_the_ground_holds_still_under_a_jump(self):
        upwards = (0, [0, 1], [[0, 0, 0], [0, 4, 0]])
        jump = self.save("jump.gltf", box_model(TABLE[:1], moves=upwards))
        self.burnish("render", jump, *SMALL, "--frames=all", "--fps=1", "--ground", "--aov=id",
                     "--light=directional:direction=0,-1,0", "-o", "{frame}.png")
        was_covered = self.read("0.id.exr")[..., 3] > 0
        self.assertFalse((self.read("1.id.exr")[..., 3] > 0)[was_covered].any())
        self.assertGreater(self.read("1.png")[was_covered, 3].max(), 100)


class Passes(ViewTest):
    def test_each_holds_its_own_values_and_no_blend_of_two(self):
        paints = [paint([0.1, 0.2, 0.3], 0.25, 0.4), paint([0.9, 0.8, 0.7], 0.75, 0.6)]
        model = self.save("two.gltf", box_model(materials=paints))
        names = ["depth", "normal", "albedo", "roughness", "metallic", "id"]
        for up, axes in [("y", np.eye(3)), ("z", Z_UP)]:
            self.picture(model, *DARK, "--orbit=30,60", "--aov", ",".join(names), "--world-up", up)
            passes = {name: self.read(f"picture.{name}.exr") for name in names}
            ids = passes["id"][..., 0].astype(int)
            self.assertEqual(set(passes["id"][..., 0].ravel()), {0, 1, 2})
            self.assertTrue(np.array_equal(passes["depth"][..., 0] > 0, ids > 0))
            colors = np.array([[0, 0, 0], [0.1, 0.2, 0.3], [0.9, 0.8, 0.7]])
            self.assert_within(passes["albedo"][..., :3], colors[ids], FLOAT)
            self.assert_within(passes["metallic"][..., 0], np.array([0, 0.25, 0.75])[ids], FLOAT)
            self.assert_within(passes["roughness"][..., 0], np.array([0, 0.4, 0.6])[ids], FLOAT)
            normals = (passes["normal"][ids > 0, :3] @ axes).round(4)
            self.assertEqual(set(map(tuple, normals)), set(map(tuple, np.eye(3))))
        for name in names:
            spec = oiio.ImageBuf(str(self.folder / f"picture.{name}.exr")).nativespec()
            self.assertEqual(spec.format, oiio.FLOAT)

    def test_large_passes_that_take_turns_in_memory_are_the_same(self):
        options = "render", self.table, *DARK, "--size=2400", "--world-up=z"
        self.burnish(*options, "--aov=depth,normal,albedo,roughness,metallic,id", "-o", "all/a.png")
        self.burnish(*options, "--aov=normal,id", "-o", "two/a.png")
        self.assertEqual(len(self.files("all")), 7)
        for name in "a.png", "a.normal.exr", "a.id.exr":
            self.assertTrue(filecmp.cmp(self.folder / "all" / name, self.folder / "two" / name,
                                        shallow=False), name)


if __name__ == "__main__":
    unittest.main()
