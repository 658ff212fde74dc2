"""`burnish render` for one image: usage, cameras, backgrounds, formats and sameness."""

import platform
import unittest
from pathlib import Path

import numpy as np
from box_models import DARK, TABLE, RenderTest, box_model, paint
from egl import needs_egl
from environment_files import panorama_directions, write_image
from harness import IS_EMULATED

CUBE = [([-1, -1, -1], [1, 1, 1])]
RESAMPLING = 1e-3  # What turning a constant environment into a cube may change it by.


def extent(picture):
    """The left, right, top and bottom edges of what covers a pixel's center."""
    rows, columns = np.nonzero(picture[..., 3] > 127)
    return [columns.min(), columns.max() + 1, rows.min(), rows.max() + 1]


class Usage(RenderTest):
    def test_wrong_usage(self):
        for arguments, words in [
            ("--size 0", "sides from 1 to 16384"),
            ("--size 16385x1", "sides from 1 to 16384"),
            ("--size 4x", "expected N or WxH"),
            ("--orbit 1", "expected THETA,PHI[,RADIUS]"),
            ("--orbit 0,0,0", "radius must be above 0"),
            ("--eye 1,2", "expected X,Y,Z"),
            ("--eye 1,2,3 --orbit 0,0", "--eye cannot be used with --orbit"),
            ("--eye 1,2,3 --target 1,2,3", "must be different points"),
            ("--camera 0 --target 0,0,0", "--camera cannot be used"),
            ("--fov 180", "a number from"),
            ("--background #12345", "transparent|env|#rrggbb"),
            ("--background env --env none", "cannot be used with --env none"),
            ("--variant Navy", "need a model"),
            ("--tonemap filmic", "neutral|aces|agx|reinhard|none"),
            ("--device tpu", "cpu|gpu"),
            ("-o out.tiff", "end the name in one of .png"),
            ("-o out", "end the name in one of .png"),
            ("-o {camera}.png", "the fields are {model}, {view} and {frame}"),
            ("-o {view:x}.png", "the fields are"),
            ("-o {view:099}.png", "the fields are"),
            ("-o {view.png", "the fields are"),
            ("-o {view}0{frame}.png", "between the fields"),
            (f"-o {'x/' * 2100}.png", "too long"),
            ("--views 0", "a whole number from 1"),
            ("--views 2 --camera 0", "--views cannot be used with --camera"),
            ("--views 2 --cameras a.json", "--cameras cannot be used"),
            ("--spread sphere", "--spread needs --views"),
            ("--fps 24", "--fps needs --frames"),
            ("--aov depth,flow", "depth|normal|albedo|roughness|metallic|id"),
            ("--aov depth,", "depth|normal"),
            *[(f"--frames {text}", "FIRST:LAST") for text in ["0", "3:2", "-1", ":3", "1:2:3"]],
            *[(f"--shard {text}", "expected I/N") for text in ["3/2", "0/0", "1", "-1/2", "1/2x"]],
        ]:
            with self.subTest(arguments[:40]):
                self.refused(words, "render", *arguments.split(), status=2)

    def test_failures_name_their_file(self):
        model = self.save("table.gltf", box_model())
        self.refused("gone.glb: cannot open", "render", "gone.glb", *DARK)
        self.refused("gone.hdr: cannot open", "render", model, "--env", "gone.hdr")
        self.refused("table.gltf: there is no camera", "render", model, *DARK, "--camera", "0")
        cube = self.save("cube.gltf", box_model(CUBE))
        for views in ["--views=1", "--views=2"]:
            self.refused("cube.gltf: --eye is the middle", "render", cube, "--eye=0,0,0", views)
        self.refused("table.gltf/a.png: cannot write", "render", *DARK, "-o", "table.gltf/a.png")
        write_image(self.folder / "sky.exr", np.ones((8, 16, 3)))
        self.refused("one of the inputs", "render", "--size=8", "--env=sky.exr", "-o", "sky.exr")

    def test_the_defaults(self):
        result = self.burnish("render", self.save("table.gltf", box_model()))
        self.assertEqual(result.stdout + result.stderr, "")
        picture = self.read("render.png")
        self.assertEqual(picture.shape, (1024, 1024, 4))
        self.assertEqual(picture[0, 0, 3], 0)
        self.assertGreater(picture[picture[..., 3] == 255, 0].mean(), 100)


class Cameras(RenderTest):
    def shape(self, boxes, *options, **more):
        return self.picture(self.save("model.gltf", box_model(boxes, **more)), *DARK, *options)

    def test_eye_target_and_field_of_view(self):
        # The near face is 4 away, and the image is 2 x 4 tan 45 high there.
        view = ["--eye", "0,0,5", "--target", "0,0,0", "--fov", 90]
        self.assertEqual(extent(self.shape(CUBE, *view)), [18, 30, 18, 30])
        self.assertEqual(extent(self.shape(CUBE, *view, "--size=96x48")), [42, 54, 18, 30])
        left_and_below = ["--eye", "-1,-1,5", "--target", "-1,-1,0", "--fov", 90]
        self.assertEqual(extent(self.shape(CUBE, *left_and_below)), [24, 36, 12, 24])

    def test_an_orbit_turns_from_z_towards_x_and_down_from_the_top(self):
        theta, phi = np.radians([40, 60])
        arm = [np.sin(phi) * np.sin(theta), np.cos(phi), np.sin(phi) * np.cos(theta)]
        eye = ",".join(map(str, np.add([2.5, 3, 4], np.multiply(arm, 9))))
        self.assert_within(self.shape(TABLE, "--orbit=40,60,9"), self.shape(TABLE, "--eye", eye), 0)

    def test_framing_fills_the_image_without_touching_its_edge(self):
        # The margin is 2 pixels here, and an edge falls on the nearest whole one.
        for size, sides in [("48x200", [0, 1]), ("200x48", [2, 3])]:
            picture = self.shape(TABLE, "--size", size, "--orbit", "30,70")
            self.assert_within(np.array(extent(picture))[sides], [2, 46], 1)

    def test_the_cameras_of_the_file(self):
        lens = {"type": "perspective", "perspective": {"yfov": np.pi / 2, "znear": 0.1}}
        flat = {"type": "orthographic", "orthographic": dict(xmag=2, ymag=2, znear=0, zfar=9)}
        nodes = [{"camera": i, "translation": [0, 0, 5]} for i in range(2)]
        more = {"nodes": nodes, "cameras": [lens, {**flat, "name": "flat"}]}
        self.assertEqual(extent(self.shape(CUBE, "--camera=0", **more)), [18, 30, 18, 30])
        self.assertEqual(extent(self.shape(CUBE, "--camera=flat", **more)), [12, 36, 12, 36])


class Pixels(RenderTest):
    def setUp(self):
        super().setUp()
        glow = paint([0, 0, 0], emissiveFactor=[0.5, 0.2, 0.05])
        self.glow = [self.save("glow.gltf", box_model(CUBE, [glow])), *DARK, "--orbit=30,60"]

    def test_backgrounds(self):
        clear = self.picture(*self.glow)
        self.assertEqual([clear[0, 0, 3], clear[24, 24, 3]], [0, 255])
        edge = clear[(clear[..., 3] > 0) & (clear[..., 3] < 255)]
        self.assert_within(edge[:, :3], clear[24, 24, :3], 1)  # Straight alpha: no dark fringe.
        for color in ["#3366cc", "3366CC", "#36c"]:
            picture = self.picture(*self.glow, "--background", color, "--exposure=2")
            self.assertEqual(picture[0, 0, :3].tolist(), [0x33, 0x66, 0xCC])
        white = self.picture(self.glow[0], "--env=white", "--background=env", name="white.exr")
        self.assert_within(white[0, 0], 1, RESAMPLING)

    def test_every_format_holds_the_same_image(self):
        options = [*self.glow, "--tonemap=none"]
        linear = np.array([0.5, 0.2, 0.05])
        srgb = 255 * (1.055 * linear ** (1 / 2.4) - 0.055)
        # The tolerances: rounding to a byte, lossy coding, a float, and an 8-bit mantissa.
        for name, middle, corner, tolerance in [
            ("a.png", [*srgb, 255], [0, 0, 0, 0], 1),
            ("B.PNG", [*srgb, 255], [0, 0, 0, 0], 1),
            ("a.webp", [*srgb, 255], None, 3),
            ("a.jpg", srgb, [255, 255, 255], 5),
            ("a.exr", [*linear, 1], [0, 0, 0, 0], 1e-6),
            ("a.hdr", linear, [0, 0, 0], 4e-3),
        ]:
            with self.subTest(name):
                picture = self.picture(*options, name=name)
                self.assert_within(picture[24, 24], middle, tolerance)
                self.assert_within(picture[0, 0] if corner else picture[0, 0, 3], corner or 0,
                                   tolerance)

    def test_float_files_are_exposed_and_premultiplied_but_not_tone_mapped(self):
        picture = self.picture(*self.glow, "--exposure=3", "--tonemap=aces", name="a.exr")
        self.assertIn(0.5, picture[..., 3])
        self.assert_within(picture[..., :3], picture[..., 3:] * [4, 1.6, 0.4], 1e-5)  # Floats.

    def test_the_ground_is_only_a_shadow(self):
        scene = [self.glow[0], *DARK, "--orbit=0,60,16", "--light=directional:direction=1,-1,0"]
        added = self.picture(*scene, "--ground")[..., 3] - self.picture(*scene)[..., 3]
        self.assertGreater(added[:, 24:].sum(), 20 * 255)
        self.assertLess(added[:, :16].max(), 3)  # The lit side, but for rounding.
        self.assertIn("shadows", self.burnish("bench", *scene, "--size=16", "--shadows").stdout)


@needs_egl
class Devices(RenderTest):
    def test_the_gpu_draws_a_batch_of_frames_as_the_cpu_does(self):
        slide = (1, [0, 1], [TABLE[1][0], [3, 2.5, 3.2]])
        for i in range(3):
            self.save(f"in/{i}.gltf", box_model(TABLE + CUBE * i, moves=slide))
        options = ["in", *DARK, "--light=directional:direction=1,-2,-3", "--size=32", "--views=3",
                   "--frames=all", "--fps=1", "--threads=2"]
        self.burnish("render", *options, "--device=gpu", "-o", "gpu")
        self.burnish("render", *options, "-o", "cpu")
        self.assertEqual(self.files("gpu"), self.files("cpu"))
        for name in self.files("cpu"):
            ours, theirs = (self.read(f"{side}/{name}") for side in ["cpu", "gpu"])
            # Half a step on average: the devices may cover the samples along an edge differently.
            self.assert_within(np.abs(ours - theirs).mean(), 0, 0.5)


class Light(RenderTest):
    def setUp(self):
        super().setUp()
        self.directions = panorama_directions(64, 32)
        write_image(self.folder / "sky.exr", 0.5 + 0.5 * self.directions)
        self.chart = ["--env=sky.exr", "--background=env", "--size=96x48"]

    def test_a_baked_folder_lights_as_its_panorama_does(self):
        self.burnish("bake", "sky.exr", "-o", "baked")
        # The folder holds half floats, whose rounding can move a byte by one step.
        self.assert_within(self.picture(*self.chart, "--env=baked"), self.picture(*self.chart), 1)

    def test_a_folder_of_faces_and_a_named_layout_are_environments(self):
        (self.folder / "faces").mkdir()
        for face in ["px", "nx", "py", "ny", "pz", "nz"]:
            write_image(self.folder / f"faces/{face}.exr", np.full((4, 4, 3), 0.25))
        for options in [["--env=faces"], ["--env=faces/px.exr", "--layout=octahedral"]]:
            sky = self.picture(*options, "--background=env", "--size=8", name="seen.exr")
            self.assert_within(sky[0, 0, :3], 0.25, RESAMPLING)

    def test_a_quarter_turn_takes_the_light_at_z_to_x(self):
        sky = self.picture(
            *("--env=sky.exr", "--background=env", "--env-rotate=90", "--fov=2"),
            *("--eye=100,0,0", "--target=101,0,0"),
            name="sky_seen.exr",
        )
        # The source has 64 pixels around, each of which changes the color by up to 0.05.
        self.assert_within(sky[24, 24, :3], [0.5, 0.5, 1], 0.01)
        cube = [self.save("cube.gltf", box_model(CUBE)), "--env=sky.exr"]
        turned = self.picture(*cube, "--env-rotate=90", "--orbit=110,60")
        # The two read other faces of the cube, and each rounds to a byte.
        self.assert_within(turned, self.picture(*cube, "--orbit=20,60"), 2)

    def test_the_bytes_do_not_depend_on_the_threads(self):
        model = self.save("table.gltf", box_model())
        for threads in [1, 2, 7]:
            self.burnish("render", model, *self.chart, "--size=140x70", "--shadows", "--aov=depth",
                         "--views=2", "--threads", threads, "-o", f"{threads}/a.png")
        for name in self.files("1"):
            contents = {(self.folder / threads / name).read_bytes() for threads in "127"}
            self.assertEqual(len(contents), 1, name)

    @unittest.skipIf(IS_EMULATED or platform.machine() != "x86_64", "there is one instruction set")
    def test_instruction_sets_are_within_one_step(self):
        flags = Path("/proc/cpuinfo").read_text().split()
        for view in [self.chart, [*self.chart, "--ground", "--orbit=30,60", "--background=#fff"]]:
            narrow = self.picture(*view, env={"BURNISH_ISA": "sse2"})
            for name, flag in [("avx2", "avx2"), ("avx512", "avx512vl")]:
                if flag in flags:
                    self.assert_within(self.picture(*view, env={"BURNISH_ISA": name}), narrow, 1)


if __name__ == "__main__":
    unittest.main()
