"""Sorts the files that the tests made into a first corpus for each target."""

import base64
import json
import struct

KTX2 = b"\xabKTX 20\xbb\r\n\x1a\n"
MAX_BYTES = 32768

# The first that fits takes the file. JSON that nothing else wants is a material.
TARGETS = {
    "radiance": lambda data: data.startswith(b"#?"),
    "exr": lambda data: data.startswith(b"v/1\x01"),
    "png": lambda data: data.startswith(b"\x89PNG"),
    "photo": lambda data: data.startswith((b"\xff\xd8", b"RIFF")),
    "dds": lambda data: data.startswith(b"DDS "),
    "ktx1": lambda data: data.startswith(b"\xabKTX 11"),
    "basis": lambda data: data.startswith(KTX2 + bytes(4)),
    "ktx2": lambda data: data.startswith(KTX2),
    "gltf": lambda data: data.startswith(b"glTF") or b'"asset"' in data,
    "transforms": lambda data: b'"transform_matrix"' in data,
    "ibl": lambda data: b'"lookup_axes"' in data,
    "lights": lambda data: b'"lights"' in data or b'"probes"' in data,
    "material": lambda data: data.startswith(b"{"),
}


def as_text(glb):
    """The same model as a .gltf, whose JSON a mutation may lengthen."""
    try:
        (length,) = struct.unpack_from("<I", glb, 12)
        document = json.loads(glb[20:][:length])
        binary = base64.b64encode(glb[28:][length:]).decode()
        document["buffers"][0]["uri"] = "data:;base64," + binary
    except (struct.error, ValueError, LookupError, TypeError):
        return glb
    return json.dumps(document, separators=(",", ":")).encode()


def sort_seeds(kept):
    """The seeds of each target, leaving out the truncations of other seeds."""
    files = {path.read_bytes() for path in kept.iterdir() if path.stat().st_size <= MAX_BYTES}
    files = sorted(files | {as_text(data) for data in files if data.startswith(b"glTF")})
    seeds = {name: [] for name in TARGETS}
    for data, following in zip(files, [*files[1:], b""]):
        name = next((name for name, fits in TARGETS.items() if fits(data)), None)
        if name and not following.startswith(data):
            seeds[name].append(data)
    return seeds
