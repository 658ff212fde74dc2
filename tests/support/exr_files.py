"""OpenEXR files around blocks of any bytes."""

import struct

NONE, RLE, ZIPS, ZIP, PIZ, PXR24, B44, DWAA, DWAB = 0, 1, 2, 3, 4, 5, 6, 8, 9
BLOCK_ROWS = {NONE: 1, RLE: 1, ZIPS: 1, ZIP: 16, PIZ: 32, PXR24: 16, B44: 32, DWAA: 32, DWAB: 256}
UINT, HALF = 0, 1


def exr(size, compression, block, channels="RGB", tiled=False, sample=HALF, unlisted=None):
    """Every block holds the same bytes. A tiled file has one. RY and BY are subsampled.

    `tiled` may be the size of that tile.
    `unlisted` is another second block, which follows the first but is not in the table.
    """
    window, one = struct.pack("<4i", 0, 0, size[0] - 1, size[1] - 1), struct.pack("<f", 1)
    listed = b"".join(
        name.encode() + struct.pack("<x4I", sample, 0, *[1 + (name in ("RY", "BY"))] * 2)
        for name in sorted(channels))
    tile = tiled if isinstance(tiled, tuple) else size
    attributes = {
        b"channels\0chlist": listed + b"\0", b"compression\0compression": bytes([compression]),
        b"dataWindow\0box2i": window, b"displayWindow\0box2i": window,
        b"lineOrder\0lineOrder": b"\0", b"pixelAspectRatio\0float": one,
        b"screenWindowCenter\0v2f": bytes(8), b"screenWindowWidth\0float": one,
        **({b"tiles\0tiledesc": struct.pack("<2IB", *tile, 0)} if tiled else {}),
    }
    head = struct.pack("<2I", 20000630, 2 | bool(tiled) << 9) + b"".join(
        name + struct.pack("<xI", len(value)) + value for name, value in attributes.items()) + b"\0"
    places = [bytes(16)] if tiled else [
        struct.pack("<i", top) for top in range(0, size[1], BLOCK_ROWS[compression])]
    blocks = [place + struct.pack("<I", len(block)) + block for place in places]
    if unlisted is not None:
        blocks[0] += places[1] + struct.pack("<I", len(unlisted)) + unlisted
    table, offset = [], len(head) + 8 * len(blocks)
    for each in blocks:
        table.append(struct.pack("<Q", offset))
        offset += len(each)
    return head + b"".join(table + blocks)
