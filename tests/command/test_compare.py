import unittest

import numpy as np
import OpenImageIO as oiio
from harness import CommandTest
from PIL import Image


def encode_srgb(linear):
    return np.where(linear <= 0.0031308, 12.92 * linear, 1.055 * linear ** (1 / 2.4) - 0.055)


class Compare(CommandTest):
    def setUp(self):
        super().setUp()
        self.random = np.random.default_rng(1)

    def save(self, name, pixels):
        if name.endswith(".exr"):
            self.assertTrue(oiio.ImageBuf(pixels.astype("f4")).write(str(self.folder / name)))
        else:
            Image.fromarray(np.asarray(pixels, "u1")).save(self.folder / name, lossless=True)

    def figures(self, *arguments, status=0):
        lines = self.burnish("compare", *arguments, status=status).stdout.splitlines()
        return {line.split()[0]: line.split()[1] for line in lines}

    def check_figures(self, figures, a, b):
        errors = np.abs(a - b)
        rms = np.sqrt(np.mean(errors**2))
        expected = dict(
            rms=rms, mean=errors.mean(), max=errors.max(), relative=errors.sum() / b.sum()
        )
        # Sums along a row are in floats, and PSNR is printed with two decimals.
        for name, value in expected.items():
            self.assertAlmostEqual(float(figures[name]) / value, 1, places=4, msg=name)
        self.assertAlmostEqual(float(figures["psnr"]), -20 * np.log10(rms), delta=0.006)
        y, x, _ = np.unravel_index(errors.argmax(), errors.shape)
        self.assertEqual(figures["worst"], f"{x},{y}")
        self.assertEqual(int(figures["differing"]), errors.any(axis=2).sum())

    def test_bytes_are_compared_as_they_are_stored(self):
        a = self.random.integers(10, 200, (37, 53, 3))
        b = a + self.random.integers(-1, 2, a.shape)
        b[30, 51, 2] += 40
        self.save("a.png", a)
        self.save("b.webp", b)
        figures = self.figures("a.png", "b.webp")
        self.assertEqual(figures["values"], "sRGB")
        self.check_figures(figures, a / 255, b / 255)
        self.assertEqual(figures, self.figures("a.png", "b.webp", "--threads", 7))

    def test_floats_are_compared_in_linear_light(self):
        a, b = self.random.exponential(30, (2, 21, 19, 3))
        self.save("a.exr", a)
        self.save("b.exr", b)
        figures = self.figures("a.exr", "b.exr")
        self.assertEqual(figures["values"], "linear")
        self.check_figures(figures, a, b)

    def test_one_image_as_floats_and_as_bytes_differs_by_rounding(self):
        color = self.random.uniform(0, 1.3, (20, 20, 3))
        alpha = self.random.integers(0, 4, (20, 20, 1)) / 3
        self.save("a.exr", np.dstack([color * alpha, alpha]))
        self.save("b.png", np.round(255 * np.dstack([encode_srgb(color.clip(0, 1)), alpha])))
        # The largest rounding is half a step, give or take the sRGB polynomial's fiftieth of one.
        for pair in [("a.exr", "b.png"), ("b.png", "a.exr")]:
            self.assertAlmostEqual(float(self.figures(*pair)["max"]) * 255, 0.5, delta=0.03)

    def test_opacity_counts_and_hidden_color_does_not(self):
        pixels = {"clear": [9, 9, 9, 0], "also-clear": [200, 0, 0, 0], "black": [0, 0, 0, 255]}
        for name, pixel in pixels.items():
            self.save(f"{name}.png", [[pixel]])
        self.burnish("compare", "clear.png", "also-clear.png", "--threshold", 0)
        self.assertEqual(self.figures("clear.png", "black.png")["mean"], "1")
        self.save("translucent.png", self.random.integers(0, 256, (9, 40, 4)))
        figures = self.figures("translucent.png", "translucent.png", "--threshold", 0)
        self.assertEqual(figures["differing"], "0")

    def test_the_threshold_sets_the_status_and_the_heat_map_is_written_either_way(self):
        self.save("a.png", [[0, 10, 40, 90]])
        self.save("b.png", [[0, 0, 0, 0]])
        self.burnish("compare", "a.png", "b.png", "--threshold", 0.2)
        failing = ["compare", "a.png", "b.png", "--threshold", 0.2, "--metric", "max"]
        self.refused("the max error against b.png is 0.352941", *failing)
        self.burnish(*failing, "-o", "heat.png", status=1)
        heat = np.asarray(Image.open(self.folder / "heat.png").convert("RGB"))
        self.assertEqual(heat[0].tolist(), [[0, 0, 0], [255, 0, 0], [255, 255, 0], [255] * 3])
        self.burnish("compare", "a.png", "b.png", "-o", "heat.png", "--scale", 10 / 255)
        self.assertEqual(Image.open(self.folder / "heat.png").getpixel((1, 0))[:3], (255,) * 3)

    def test_nan_and_infinity_never_pass(self):
        self.save("fine.png", np.zeros((3, 18, 4)))
        for value, channel in [(np.nan, 0), (np.nan, 3), (np.inf, 1), (-np.inf, 2)]:
            pixels = np.zeros((3, 18, 4))
            pixels[2, 17, channel] = value
            self.save("bad.exr", pixels)
            for pair in [("bad.exr", "bad.exr"), ("fine.png", "bad.exr")]:
                self.refused("NaN or infinity in 1 pixels, first at 17,2", "compare", *pair)
        figures = self.figures("bad.exr", "fine.png", "-o", "heat.png", status=1)
        self.assertEqual(figures["rms"], "inf")
        self.assertEqual(Image.open(self.folder / "heat.png").getpixel((17, 2))[:3], (0, 255, 255))

    def test_refusals(self):
        self.save("a.png", np.zeros((2, 3)))
        self.save("b.png", np.zeros((3, 2)))
        self.refused("b.png: the image is 3x2", "compare", "a.png", "b.png", "-o", "h.png")
        self.refused("c.png: cannot open", "compare", "a.png", "c.png")
        self.refused("is one of the inputs", "compare", "a.png", "a.png", "-o", "a.png")
        self.refused("a heat map is", "compare", "a.png", "a.png", "-o", "h.exr", status=2)


if __name__ == "__main__":
    unittest.main()
