"""The option parser, mostly by way of `burnish compare`."""

import re
import unittest

from harness import CommandTest
from PIL import Image


class Options(CommandTest):
    def setUp(self):
        super().setUp()
        for name in ["a.png", "-b.png"]:
            Image.new("RGB", (2, 2)).save(self.folder / name)

    def test_every_spelling_of_an_option_in_any_place(self):
        for arguments in [
            ["--output", "x=y.png", "a.png", "a.png"],
            ["a.png", "--output=x=y.png", "a.png"],
            ["a.png", "a.png", "-o", "unused.png", "-o", "x=y.png", "--metric", "MAX"],
            ["-o", "x=y.png", "--", "a.png", "-b.png"],
        ]:
            self.burnish("compare", *arguments)
            (self.folder / "x=y.png").unlink()
        self.assertFalse((self.folder / "unused.png").exists())

    def test_wrong_usage_is_one_line_and_status_2(self):
        for arguments, words in [
            (["--thresh", "1"], "unknown option --thresh;"),
            (["--new\nline=1"], "unknown option --new?line;"),
            (["-ox.png"], "unknown option -ox.png"),
            (["--threshold"], "--threshold needs a value"),
            (["--help=yes"], "--help takes no value"),
            (["--output="], "expected FILE"),
            (["--metric", "psnr"], "expected rms|mean|max|relative"),
            (["third.png"], "unexpected argument 'third.png'"),
            *[(["--threads", n], "a whole number from 1 to 256") for n in ["0", "257", "1.5", "x"]],
            *[(["--threshold", n], "a number from 0") for n in ["", "-1", "nan", "1e999", "0,5"]],
        ]:
            with self.subTest(arguments):
                self.refused(words, "compare", "a.png", "a.png", *arguments, status=2)
        self.refused("expected: burnish compare IMAGE REFERENCE", "compare", "a.png", status=2)
        self.refused("unknown command 'paint'", "paint", status=2)
        self.assertIn("usage:", self.burnish(status=2).stderr)

    def test_every_command_has_help_and_takes_threads(self):
        names = re.findall(r"^  (\w+) ", self.burnish("--help").stdout, re.MULTILINE)
        self.assertIn("compare", names)
        for name in names:
            result = self.burnish(name, "--threads", 3, "--help")
            self.assertEqual(self.burnish("help", name).stdout, result.stdout)
            self.assertTrue(result.stdout.startswith(f"usage: burnish {name}"), result.stdout)
            self.assertEqual(result.stderr, "")
            options = re.findall(r"^  (?:-\w, )?(--[\w-]+)", result.stdout, re.MULTILINE)
            self.assertEqual(len(options), len(set(options)), f"{name} has an option twice")
        self.assertRegex(self.burnish("--version").stdout, r"^burnish \d+\.\d+\.\d+\n$")

    def test_an_unknown_instruction_set_is_refused(self):
        result = self.burnish("compare", "a.png", "a.png", env={"BURNISH_ISA": "mmx"}, status=1)
        self.assertIn("BURNISH_ISA", result.stderr)


if __name__ == "__main__":
    unittest.main()
