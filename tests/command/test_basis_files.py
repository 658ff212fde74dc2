"""KTX2 images, whole and damaged. tests/engines/test_basis.py checks against another decoder."""

import os
import struct
import subprocess
import unittest
from random import Random

import basis_files
from harness import CommandTest
from PIL import Image


def small_files(random):
    level = basis_files.uastc_level(random, (9, 6))
    return [
        basis_files.uastc((9, 6), level),
        basis_files.uastc((9, 6), level, zstd=True),
        basis_files.etc1s(random, (45, 14), alpha=True),
        basis_files.etc1s(random, (5, 5), gray=True, coded=False),
    ]


class Ktx2Images(CommandTest):
    def decode(self, files):
        """One line for each file: "ok", or why it is refused."""
        names = [str(index) for index in range(len(files))]
        for name, content in zip(names, files):
            (self.folder / name).write_bytes(content)
        command = [os.environ["BURNISH_DECODE"], *names]
        lines = subprocess.check_output(command, cwd=self.folder, text=True).splitlines()
        self.assertEqual(len(lines), len(files))
        return lines

    def check_image(self, content, image):
        (self.folder / "a.ktx2").write_bytes(content)
        image.save(self.folder / "b.png")
        self.burnish("compare", "a.ktx2", "b.png", "--threshold", 0)

    def test_plain_bytes(self):
        for mode, vk_format in [("RGBA", 37), ("RGBA", 43), ("RGB", 23), ("RGB", 29)]:
            texels = Random(1).randbytes(7 * 5 * len(mode))
            content = basis_files.ktx2((7, 5), 1, [], texels, format=vk_format)
            self.check_image(content, Image.frombytes(mode, (7, 5), texels))

    def test_solid_blocks_are_cropped_at_the_edges(self):
        colors = [(255, 0, 0, 255), (1, 2, 3, 4), (0, 90, 0, 255), (9, 9, 200, 77)]
        blocks = [0x17 | int.from_bytes(bytes(color), "little") << 5 for color in colors]
        level = b"".join(block.to_bytes(16, "little") for block in blocks)
        image = Image.new("RGBA", (2, 2))
        image.putdata(colors)
        image = image.resize((8, 8), Image.NEAREST).crop((0, 0, 7, 5))
        self.check_image(basis_files.uastc((7, 5), level, zstd=True), image)

    def test_every_truncation_is_refused(self):
        files = small_files(Random(2))
        self.assertEqual(self.decode(files), ["ok"] * len(files))
        self.assertNotIn("ok", self.decode([f[:end] for f in files for end in range(len(f))]))

    def test_damage_to_any_byte_is_decoded_or_refused(self):
        random, damaged = Random(3), []
        for content in small_files(random):
            # Large sizes are valid, and would only take long.
            for at in sorted(set(range(len(content))) - {21, 25}):
                for change in [1 << random.randrange(8), random.randrange(1, 256)]:
                    damaged.append(content[:at] + bytes([content[at] ^ change]) + content[at + 1:])
        messages = "\n".join(self.decode(damaged))
        for part in ["global data", "Huffman table", "endpoints", "selectors", "blocks", "ok"]:
            self.assertIn(part, messages)

    def test_refusals_name_their_cause(self):
        def with_field(offset, value):
            content = bytearray(basis_files.uastc((4, 4), bytes(16)))
            struct.pack_into("<I", content, offset, value)
            return content

        cases = {
            "a block in row 0 is invalid": basis_files.uastc((4, 4), b"\x45" + bytes(15)),
            "is damaged": basis_files.uastc((4, 4), basis_files.uastc_block(Random(4), 3, 11)),
            "VkFormat 145": with_field(12, 145),
            "its texels take 32": with_field(20, 8),
            "an image has sides of": with_field(24, 2**32 - 1),
            "a cube": with_field(36, 6),
        }
        for words, content in cases.items():
            (self.folder / "bad.ktx2").write_bytes(content)
            self.refused(words, "compare", "bad.ktx2", "bad.ktx2")


if __name__ == "__main__":
    unittest.main()
