"""Checks which files of src/ and cli/ include which, and how many files a folder holds.

usage: check_structure.py [ROOT]
"""

import re
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from posixpath import dirname, normpath

# A file includes only from its own layer and those before it. "/*" is the files directly in a
# folder.
LAYERS = [
    "src/base",
    "src/image",
    "src/shading",
    "src/environment",
    "src/ibl",
    "src/export",
    "src/scene",
    "src/render/prepare",
    "src/render/surface",
    "src/render/lighting",
    "src/render/view",
    "src/render/raster",
    "src/render/shadows",
    "src/render/gl",
    "src/render/*",
    "src/dataset",
]

# What the command may include, besides the public API.
COMMAND_INCLUDES = re.compile(r"cli/.*|src/base/macros\.h|src/base/platform/.*")

MAX_FILES = 25

# Only these files may include a header that is not among the portable ones.
PLATFORM_SOURCES = re.compile(r"src/base/platform/.*\.c")
PORTABLE_HEADERS = re.compile(
    # ISO C, without locale.h, signal.h and threads.h, and ISO C++.
    r"(assert|ctype|errno|float|inttypes|limits|math|setjmp|string|time)\.h"
    r"|std(align|arg|atomic|bool|def|int|io|lib)\.h|[a-z_]+"
    # Intrinsics, and the libraries that Burnish uses.
    r"|(.mmintrin|arm_neon|Im\w+|jerror|jpeglib|libdeflate|meshoptimizer|zstd)\.h"
    r"|(cjson|draco|EGL|GL|GLFW|isa-l|stb|webp)/.*"
)

INCLUDE = re.compile(r'\s*#\s*include\s*[<"]([^>"]+)[>"]')


def layer_of(path: str) -> int | None:
    for index, layer in enumerate(LAYERS):
        if path.startswith(f"{layer}/") or layer == f"{dirname(path)}/*":
            return index
    return None


def objection(path: str, name: str, files: set[str]) -> str | None:
    """Why the file at `path` may not include `name`, if it may not."""
    candidates = (normpath(f"{folder}/{name}") for folder in [dirname(path), "cli", "src"])
    target = next((each for each in candidates if each in files), None)
    if target is None:
        if name.startswith(("burnish/", "embedded/")) or PORTABLE_HEADERS.fullmatch(name):
            return None
        if PLATFORM_SOURCES.fullmatch(path):
            return None
        return "only a .c file in src/base/platform may include a header of the system"
    if path.startswith("cli/"):
        if COMMAND_INCLUDES.fullmatch(target):
            return None
        return "the command may include only the public API, base/macros.h and base/platform"
    own, other = layer_of(path), layer_of(target)
    if own is not None and (other is None or other > own):
        return f"{LAYERS[own]} may include only the layers before it"
    return None


def problems(root: Path) -> Iterator[str]:
    files = {
        path.relative_to(root).as_posix()
        for top in ["src", "cli"]
        for path in (root / top).rglob("*")
        if path.is_file() and not path.name.startswith(".")
    }
    for folder, count in sorted(Counter(dirname(path) for path in files).items()):
        if count > MAX_FILES:
            yield f"{folder}: has {count} files, but the limit is {MAX_FILES}; split it by topic"
        if folder.startswith("src") and layer_of(f"{folder}/file") is None:
            yield f"{folder}: is in no layer; add it to LAYERS in scripts/check_structure.py"
    for path in sorted(files):
        lines = (root / path).read_text(errors="replace").splitlines()
        for number, line in enumerate(lines, 1):
            if (match := INCLUDE.match(line)) and (why := objection(path, match[1], files)):
                yield f"{path}:{number}: includes {match[1]}, but {why}"


if __name__ == "__main__":
    found = list(problems(Path(sys.argv[1]) if sys.argv[1:] else Path(__file__).parents[1]))
    sys.exit("\n".join(found) or None)
