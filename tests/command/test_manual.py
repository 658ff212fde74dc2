"""The README's commands run, the manual's are understood, and its links lead somewhere."""

import re
import shlex
import unittest
from pathlib import Path

from box_models import RenderTest, box_model

ROOT = Path(__file__).resolve().parents[2]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def commands_in(page):
    """The arguments of each `burnish` line of the page's shell blocks."""
    blocks = "".join(re.findall(r"^```sh\n(.*?)^```", page.read_text(), re.MULTILINE | re.DOTALL))
    lines = re.findall(r"^burnish ([^>|\n]*)", blocks.replace("\\\n", ""), re.MULTILINE)
    return [shlex.split(line, comments=True) for line in lines]


def anchors_in(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.MULTILINE)
    return [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]


class Manual(RenderTest):
    def test_the_readme_bakes_and_renders(self):
        self.save("model.glb", box_model())
        self.burnish("convert", "studio", "sky.hdr", "--size=64")
        for arguments in commands_in(PAGES[0]):
            self.burnish(*arguments)
        self.assertLessEqual({"out/specular.ktx2", "model.png"}, set(self.files()))

    def test_every_command_has_options_and_values_that_exist(self):
        commands = [arguments for page in PAGES for arguments in commands_in(page)]
        self.assertGreater(len(commands), 20)
        for arguments in commands:
            self.burnish(*arguments, "--help")

    def test_links_and_paths_lead_somewhere(self):
        for page in PAGES:
            text = page.read_text()
            for name, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", text):
                target = page.parent / name if name else page
                self.assertTrue(target.exists(), f"{page.name}: {name}")
                if anchor:
                    self.assertIn(anchor, anchors_in(target), page.name)
            for name in re.findall(r"`((?:src|cli|tests|bench|scripts)/[\w./-]*)`", text):
                self.assertTrue((ROOT / name).exists(), f"{page.name}: {name}")


if __name__ == "__main__":
    unittest.main()
