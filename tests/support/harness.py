"""What the tests of the command share."""

import contextlib
import json
import os
import subprocess
import sys
import tempfile
import unittest
import zlib
from pathlib import Path

BURNISH = os.environ["BURNISH"]
SHARED = Path(os.environ["BURNISH_SHARED"]).resolve()
IS_EMULATED = BURNISH.endswith(".sh")  # A cross build runs it through a script.
SKIPPED = 77  # The status that CTest shows as a skip.


def require_shared():
    if not (SHARED / "data").is_dir():
        print("skipped: there is no ../shared folder")
        sys.exit(SKIPPED)


def keep_files(folder, seeds):
    """Copies a test's small files, for `make fuzz`."""
    for path in folder.rglob("*"):
        with contextlib.suppress(OSError):  # Some are unreadable on purpose.
            if path.is_file() and path.stat().st_size < 65536:
                data = path.read_bytes()
                (seeds / f"{zlib.crc32(data):08x}-{path.name}").write_bytes(data)


class CommandTest(unittest.TestCase):
    """Each test runs the command in its own empty folder, self.folder."""

    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)

    def save(self, name, document):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps(document))
        return name

    def files(self, folder="."):
        """Hidden ones too."""
        root = self.folder / folder
        return sorted(str(path.relative_to(root)) for path in root.rglob("*") if path.is_file())

    def read_json(self, name):
        return json.loads((self.folder / name).read_text())

    def burnish(self, *arguments, status=0, env=None, **more):
        result = subprocess.run(
            [BURNISH, *map(str, arguments)],
            cwd=self.folder,
            env={**os.environ, **(env or {})},
            capture_output=True,
            text=True,
            errors="replace",
            check=False,
            **more,
        )
        if "BURNISH_KEEP_FILES" in os.environ:
            keep_files(self.folder, Path(os.environ["BURNISH_KEEP_FILES"]))
        self.assertEqual(result.returncode, status, result.stderr)
        return result

    def refused(self, words, *arguments, status=1):
        """The command fails with one line that holds `words`, and leaves no file behind."""
        before = self.files()
        message = self.burnish(*arguments, status=status).stderr
        self.assertEqual(message.count("\n"), 1, message)
        self.assertIn(words, message)
        self.assertEqual(self.files(), before)
