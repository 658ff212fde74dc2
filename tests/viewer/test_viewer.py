"""burnish view under Xvfb, driven by real events. It waits for states, and never for a time."""

import json
import os
import queue
import shlex
import subprocess
import threading
import time
import unittest
from pathlib import Path

import numpy as np
from PIL import Image

import bake_files
from desktop import PATIENCE_S, Desktop, wait_for
from egl import needs_egl
from harness import BURNISH, CommandTest
from sphere_models import write_spheres

WIDTH, HEIGHT = 240, 200
ABOVE_MESSAGES = slice(0, 100)
BACKGROUND = np.array([0x44, 0x47, 0x4D])
ACCENT = np.array([0xFF, 0xC8, 0x60])


def write_gem(folder, stretch=1):
    """An octahedron with a variant and an animation, and its buffer in a file of its own."""
    corners = np.concatenate([np.eye(3), -np.eye(3)]) * [stretch, 1, 1]
    faces = [[x, y, z] if (x + y + z) % 2 else [x, z, y]
             for x in (0, 3) for y in (1, 4) for z in (2, 5)]
    numbers = np.concatenate([corners[faces].ravel(), [0, 600], [0, 0, 0, 0, 60, 0]])
    (folder / "draft").write_bytes(numbers.astype("<f4").tobytes())
    (folder / "draft").replace(folder / "gem.bin")
    floats = {"bufferView": 0, "componentType": 5126}
    mappings = {"KHR_materials_variants": {"mappings": [{"material": 1, "variants": [0]}]}}
    return {
        "asset": {"version": "2.0"},
        "extensions": {"KHR_materials_variants": {"variants": [{"name": "it's red"}]}},
        "scenes": [{"nodes": [0, 1]}],
        "nodes": [{"mesh": 0}, {"camera": 0, "translation": [0.5, 0, 6]}],
        "cameras": [{"type": "perspective", "perspective": {"yfov": 0.7, "znear": 0.1}}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "material": 0,
                                    "extensions": mappings}]}],
        "materials": [{"pbrMetallicRoughness": {"baseColorFactor": color, "roughnessFactor": 0.5}}
                      for color in ([0.9, 0.8, 0.4, 1], [0.8, 0.1, 0.1, 1])],
        "animations": [{"name": "rise", "samplers": [{"input": 1, "output": 2}],
                        "channels": [{"sampler": 0,
                                      "target": {"node": 0, "path": "translation"}}]}],
        "accessors": [{**floats, "type": "VEC3", "count": 24, "min": [-1] * 3, "max": [1] * 3},
                      {**floats, "type": "SCALAR", "count": 2, "byteOffset": 288},
                      {**floats, "type": "VEC3", "count": 2, "byteOffset": 296}],
        "bufferViews": [{"buffer": 0, "byteLength": 320}],
        "buffers": [{"uri": "gem.bin", "byteLength": 320}],
    }


def pixels(path):
    return np.asarray(Image.open(path).convert("RGBA"), int)


def option(command, name):
    return command[command.index(name) + 1] if name in command else None


def numbers(command, name):
    return [float(each) for each in option(command, name).split(",")]


def lines_of(stream):
    lines = queue.Queue()

    def read():
        with stream:
            for line in stream:
                lines.put(line.rstrip("\n"))
        lines.put("(the viewer has ended)")

    threading.Thread(target=read, daemon=True).start()
    return lambda: lines.get(timeout=PATIENCE_S)


class ViewerTest(CommandTest):
    SERVER = "400x300x24", "-extension", "GLX"  # It has no OpenGL at all.
    VARIABLES = {}

    @classmethod
    def setUpClass(cls):
        cls.desktop = Desktop(*cls.SERVER)
        cls.addClassCleanup(cls.desktop.close)

    def setUp(self):
        super().setUp()
        (self.folder / "gem.gltf").write_text(json.dumps(write_gem(self.folder)))

    def start(self, *arguments, device=("--device", "cpu")):
        """Returns the first screenshot and its command, with the keys hidden."""
        wait_for(lambda: not self.desktop.window(), "the last window to go")
        self.viewer = subprocess.Popen(
            [BURNISH, "view", "--size", f"{WIDTH}x{HEIGHT}", *device, *arguments], cwd=self.folder,
            env={**os.environ, **self.VARIABLES, "DISPLAY": self.desktop.name}, text=True,
            stdout=subprocess.PIPE, stderr=subprocess.PIPE)
        self.addCleanup(self.viewer.wait)
        self.addCleanup(self.viewer.kill)
        self.stdout_line = lines_of(self.viewer.stdout)
        self.stderr_line = lines_of(self.viewer.stderr)
        wait_for(lambda: self.desktop.window() or self.viewer.poll() is not None, "the window")
        self.desktop.point(WIDTH // 2, HEIGHT // 2)
        wait_for(lambda: self.desktop.pixels().any(), "its first pixels")
        self.desktop.type("h")
        return self.screenshot()

    def quit(self, how=None):
        self.desktop.type(how) if how else self.desktop.close_window()
        self.assertEqual(self.viewer.wait(PATIENCE_S), 0)

    def expect_message(self, words):
        while not (line := self.stderr_line()).startswith(("burnish: ", "(")):
            pass  # Mesa may have something to say.
        self.assertIn(words, line)
        return line

    def screenshot(self, panes=1):
        self.desktop.type("s")
        image = pixels(self.folder / self.expect_message("saved").removeprefix("burnish: saved "))
        return image, *(shlex.split(self.stdout_line()) for _ in range(panes))

    def rendered(self, command):
        self.assertEqual(command[:2], ["burnish", "render"])
        self.burnish(*command[1:])
        return pixels(self.folder / "render.png")

    def reproduced(self):
        """Takes a screenshot, which its command must draw exactly, and the window must show."""
        image, command = self.screenshot()
        np.testing.assert_array_equal(self.rendered(command), image, " ".join(command))
        if not option(command, "--samples"):
            self.wait_to_show(image)
        return image, command

    def wait_to_show(self, image, steps=2):
        """The window blends with 8-bit weights and then truncates, which each cost a step."""
        alpha = image[..., 3:] / 255
        flat = (image[..., :3] * alpha + BACKGROUND * (1 - alpha))[ABOVE_MESSAGES]
        wait_for(lambda: np.abs(self.desktop.pixels()[ABOVE_MESSAGES] - flat).max() <= steps,
                 "the image to be in the window")

    def wait_until_idle(self):
        """Until no thread runs or wakes for half a second, which a loop that polls never allows."""
        def activity():
            counts = [path.read_text().split("voluntary_ctxt_switches", 1)[1]
                      for path in Path(f"/proc/{self.viewer.pid}/task").glob("*/status")]
            states = [path.read_text().split()[2]
                      for path in Path(f"/proc/{self.viewer.pid}/task").glob("*/stat")]
            return set(states) == {"S"} and counts

        def is_idle():
            before = activity()
            return before and not time.sleep(0.5) and before == activity()

        wait_for(is_idle, "the viewer to be idle")


class Viewer(ViewerTest):
    def test_mouse(self):
        first, command = self.start("gem.gltf")
        self.assertEqual(command[2:], ["gem.gltf", "--size", f"{WIDTH}x{HEIGHT}"])
        self.assertEqual(self.desktop.window().get_wm_name(), "gem.gltf - Burnish")
        self.desktop.drag((150, 100), (125, 110))
        turned, command = self.reproduced()
        theta, phi, radius = numbers(command, "--orbit")
        self.assertEqual((theta, phi), (30, 63))

        self.desktop.scroll_up()
        self.desktop.drag((100, 100), (140, 100), holding="Control_L")
        near, command = self.screenshot()
        self.assertAlmostEqual(numbers(command, "--orbit")[2] / radius, 0.88, 3)  # As printed.
        self.assertEqual(option(command, "--env-rotate"), "60")

        # The model follows the pointer, but for parallax. That leaves 3, and not moving gives 27.
        self.desktop.drag((100, 100), (112, 100), button=3)
        self.desktop.drag((100, 100), (100, 94), holding="Shift_L")
        moved, _ = self.reproduced()
        self.assertLess(np.abs(np.roll(near, (-6, 12), (0, 1)) - moved)[8:-8, :, 3].mean(), 4)

        self.desktop.type("f", *["Left"] * 4)
        np.testing.assert_array_equal(self.screenshot()[0], first)
        self.assertFalse(np.array_equal(first, turned))
        self.desktop.window().configure(width=300, height=180)
        self.desktop.x.sync()
        self.assertEqual(self.reproduced()[0].shape, (180, 300, 4))
        self.quit()

    def test_keys(self):
        light = "point:position=0,2,3:color=#ffd0a0:intensity=20"
        last, _ = self.start("gem.gltf", "--light", light, "--screenshots", "kept")
        for keys, name, value in [
            ("Up Up Down", "--exposure", "0.25"), ("Right", "--env-rotate", "15"),
            ("t t Shift_L+t", "--tonemap", "aces"), ("p", "--shading", "walter"),
            ("v", "--variant", "it's red"), ("g", "--ground", "--size"),
            ("b", "--background", "env"), ("Shift_L+d", "--debug", "energy"),
        ]:
            self.desktop.type(*keys.split())
            image, command = self.reproduced() if name == "--background" else self.screenshot()
            self.assertEqual(option(command + ["--size"], name), value)
            self.assertFalse(np.array_equal(image, last), keys)
            last = image
        self.desktop.type("d", "g", "o", "i", "i", "c")
        line = self.stdout_line()
        self.assertEqual(self.desktop.clipboard(), line)
        self.assertIn(f"--light '{light}'", line)
        self.assertTrue(line.endswith("--shadows --ibl filtered"), line)
        self.assertEqual(len(list((self.folder / "kept").iterdir())), 9)

        self.desktop.type("h")
        wait_for(lambda: (self.desktop.pixels()[:, :80] == ACCENT).all(-1).any(), "the keys")
        self.quit("q")

    def test_animation_and_the_models_camera(self):
        still, command = self.start("gem.gltf", "--camera", "0")
        self.wait_to_show(still)
        before = self.desktop.pixels()[ABOVE_MESSAGES]
        self.desktop.type("space")
        wait_for(lambda: (self.desktop.pixels()[ABOVE_MESSAGES] != before).any(), "it to move")
        _, command = self.reproduced()
        self.assertEqual(option(command, "--animation"), "rise")
        self.assertEqual(option(command, "--camera"), "0")
        self.desktop.type("bracketright")
        stepped = numbers(self.screenshot()[1], "--time")[0] - numbers(command, "--time")[0]
        self.assertAlmostEqual(stepped, 1 / 30, delta=0.001)  # Times are printed to a millisecond.

        # Switching from the model's camera to an orbit does not make it jump.
        self.desktop.type("a")
        self.desktop.drag((100, 100), (110, 100))
        self.desktop.drag((110, 100), (100, 100))
        held, command = self.reproduced()
        self.assertEqual(numbers(command, "--orbit"), [0, 90, 6])
        self.assertLessEqual(np.abs(held - still).max(), 1)  # The two round differently.
        self.quit("Escape")

    def test_divider_converges_and_then_idles(self):
        self.start("gem.gltf", "--samples", "64")
        self.desktop.type("m", "Shift_L+n")
        self.desktop.drag((WIDTH // 2, 100), (100, 100))
        self.wait_until_idle()
        image, left, right = self.screenshot(panes=2)
        self.assertEqual(right, left + ["--ibl", "uniform", "--samples", "64"])
        sides = self.rendered(left), self.rendered(right)
        np.testing.assert_array_equal(image, np.hstack([sides[0][:, :100], sides[1][:, 100:]]))
        self.assertFalse(np.array_equal(*sides))
        self.quit()

    def test_screenshot_while_converging(self):
        self.start("gem.gltf", "--ibl", "uniform", "--samples", "1000000")
        wait_for(lambda: numbers(self.screenshot()[1], "--samples") >= [64], "more samples")
        self.desktop.type("Up")
        self.assertEqual(option(self.reproduced()[1], "--exposure"), "0.25")
        self.quit()

    def test_files(self):
        first, _ = self.start("gem.gltf", "--layout", "angular")  # Not that of a dropped file.
        write_gem(self.folder, stretch=0.4)
        self.wait_to_show(self.rendered(["burnish", "render", "gem.gltf", "--size", "240x200"]))
        thin, command = self.screenshot()
        self.assertFalse(np.array_equal(thin, first))

        (self.folder / "gem.gltf").write_text("{")
        self.expect_message("gem.gltf")
        wait_for(lambda: (self.desktop.pixels()[:, 10] @ [1, -2, 0] > 50).any(), "a red message")
        for name in "broken.hdr", "broken.glb":
            (self.folder / name).write_text("nothing")
            self.desktop.drop(self.folder / name)
            self.expect_message(name)
        kept, same = self.screenshot()
        np.testing.assert_array_equal(kept, thin)
        self.assertEqual(same, command)

        ball, sky = self.folder / "a ball.glb", self.folder / "sky.exr"
        write_spheres(ball, [([5, 0, 0], {"pbrMetallicRoughness": {"roughnessFactor": 0.2}})])
        bake_files.write_panorama(sky, bake_files.direction_code)
        self.desktop.scroll_up()
        self.desktop.drop(ball)
        self.desktop.drop(sky)
        _, command = self.reproduced()
        self.assertEqual(command[2:], [str(ball), "--size", "240x200", "--env", str(sky)])
        bake_files.write_panorama(sky, lambda n: bake_files.direction_code(-n))
        self.wait_to_show(self.rendered(command))
        self.quit()

    def test_refusals(self):
        (self.folder / "libglfw.so.3").touch()
        for words, env in [("cannot open a window", {"DISPLAY": "", "WAYLAND_DISPLAY": "none"}),
                           ("needs GLFW", {"LD_LIBRARY_PATH": str(self.folder)}),
                           ("lost.glb: cannot open", {"DISPLAY": self.desktop.name})]:
            result = self.burnish("view", "lost.glb", "--device", "cpu", status=1, env=env)
            self.assertEqual(result.stderr.count("\n"), 1, result.stderr)
            self.assertIn(words, result.stderr)
        self.refused("--eye cannot be used", "view", "--eye", "1,2,3", "--orbit", "0,9", status=2)
        needed = subprocess.check_output(["readelf", "-d", BURNISH], text=True)
        self.assertIn("libc.so", needed)
        self.assertNotRegex(needed, "libglfw|libX11|libGL|libEGL")


class Text(ViewerTest):
    def test_it_fits_the_pixel_grid_at_each_scale(self):
        """The first line of the keys starts with a D. Its stem must lie in one column, and end on
        whole pixels: split between two, neither would be three quarters covered."""
        for dpi, cap_height in (96, 9), (192, 19):
            self.desktop.set_dpi(dpi)
            self.start("gem.gltf")
            self.desktop.type("h")
            scale = dpi // 96

            def stem():
                letter = self.desktop.pixels()[16 * scale:32 * scale, 16 * scale:20 * scale]
                return (letter @ [1, 0, -1] > 0.75 * ACCENT @ [1, 0, -1]).sum(0).max()

            self.assertEqual(wait_for(stem, "the keys"), cap_height)
            self.quit()


class ThroughOpenGL(ViewerTest):
    SERVER = ("400x300x16",)  # X's own pixels will not do here, so OpenGL shows them.
    VARIABLES = {"ASAN_OPTIONS": "detect_leaks=0"}  # Mesa's GLX driver leaks as it is unloaded.

    def test_the_window_shows_the_image(self):
        # Five bits have steps of 8, and OpenGL may dither by half a step more.
        self.wait_to_show(self.start("gem.gltf")[0], steps=12)
        self.quit()

    @needs_egl
    def test_software_gpu_is_used_only_if_asked_for(self):
        ours, command = self.start("gem.gltf", device=())
        self.quit()
        asked = self.burnish("render", "--device", "gpu", "gem.gltf", "--size", 8).stderr
        self.assertEqual("--device" in command, "is not a GPU" not in asked)

        theirs, _ = self.start("gem.gltf", device=("--device", "gpu"))
        self.assertLess(np.abs(theirs - ours).mean(), 0.25)  # As in tests/gpu/test_gpu.c.
        self.desktop.type("v", "a", "bracketright")
        self.screenshot()
        self.desktop.type("bracketright", "Right")
        image, command = self.screenshot()
        self.assertEqual(option(command, "--device"), "gpu")
        np.testing.assert_array_equal(self.rendered(command), image)
        self.quit()


if __name__ == "__main__":
    unittest.main()
