"""Random but valid Basis Universal files, which reach corners that no encoder's output does."""

import heapq
import struct
from collections import Counter

ETC1S, UASTC = 163, 166
BASIS_LZ, ZSTD = 1, 2


def ktx2(size, model, channels, level, scheme=0, global_data=b"", unpacked_size=None, format=0):
    """A file of one level. `channels` are the ids of its samples."""
    bits = 64 if model == ETC1S else 128
    plane = 0 if scheme else bits // 8
    samples = b"".join(
        struct.pack("<HBB4xII", 64 * index, bits - 1, channel, 0, 2**32 - 1)
        for index, channel in enumerate(channels)
    )
    block = struct.pack("<IHH4B4BB7x", 0, 2, 24 + len(samples), model, 1, 2, 0, 3, 3, 0, 0, plane)
    descriptor = struct.pack("<I", 28 + len(samples)) + block + samples
    global_start = -(-(104 + len(descriptor)) // 8) * 8
    level_start = -(-(global_start + len(global_data)) // 16) * 16
    if unpacked_size is None:
        unpacked_size = 0 if scheme else len(level)
    head = b"\xabKTX 20\xbb\r\n\x1a\n"
    head += struct.pack("<9I", format, 1, *size, 0, 0, 1, 1, scheme)
    head += struct.pack("<4I", 104, len(descriptor), 0, 0)
    head += struct.pack("<2Q", global_start if global_data else 0, len(global_data))
    head += struct.pack("<3Q", level_start, len(level), unpacked_size) + descriptor
    return (head.ljust(global_start, b"\0") + global_data).ljust(level_start, b"\0") + level


def blocks_across(size):
    return -(-size[0] // 4), -(-size[1] // 4)


# By mode: its code and the code's length; then the place, bits and count of its partition patterns.
UASTC_CODES = [
    *[(0x01, 4), (0x35, 6), (0x1D, 5), (0x03, 5), (0x13, 5), (0x0B, 5), (0x1B, 5), (0x07, 5)],
    *[(0x17, 5), (0x0F, 5), (0x02, 3), (0x00, 2), (0x06, 3), (0x1F, 5), (0x0D, 5), (0x05, 7)],
    *[(0x15, 6), (0x25, 6), (0x09, 4)],
]
UASTC_PATTERNS = {
    2: (20, 5, 30),
    3: (20, 4, 11),
    4: (20, 5, 30),
    7: (20, 5, 19),
    9: (28, 5, 30),
    16: (29, 5, 30),
}


def uastc_block(random, mode, pattern=None):
    code, length = UASTC_CODES[mode]
    block = random.getrandbits(128 - length) << length | code
    if mode in UASTC_PATTERNS:
        place, bits, count = UASTC_PATTERNS[mode]
        block &= ~((2**bits - 1) << place)
        block |= (random.randrange(count) if pattern is None else pattern) << place
    return block.to_bytes(16, "little")


def uastc_level(random, size, modes=range(len(UASTC_CODES))):
    columns, rows = blocks_across(size)
    return b"".join(uastc_block(random, random.choice(modes)) for _ in range(columns * rows))


def uastc(size, level, zstd=False):
    if not zstd:
        return ktx2(size, UASTC, [3], level)
    # RFC 8878: a frame that states its size, and its one block, stored as it is.
    frame = struct.pack("<IBI", 0xFD2FB528, 0xA0, len(level))
    frame += (len(level) << 3 | 1).to_bytes(3, "little") + level
    return ktx2(size, UASTC, [3], frame, ZSTD, unpacked_size=len(level))


def pack(fields):
    """Fields are strings of binary digits, in the order that they are read."""
    digits = "".join(fields)
    return int(digits[::-1] or "0", 2).to_bytes(-(-len(digits) // 8), "little")


def raw(value, bits):
    return format(value, f"0{bits}b")[::-1]


def huffman_codes(weights):
    """The canonical code of each symbol."""
    lengths = dict.fromkeys(weights, 0 if len(weights) > 1 else 1)
    heap = sorted((weight, [symbol]) for symbol, weight in weights.items())
    while len(heap) > 1:
        (first, some), (second, others) = heapq.heappop(heap), heapq.heappop(heap)
        for symbol in some + others:
            lengths[symbol] += 1
        heapq.heappush(heap, (first + second, some + others))
    codes, code, previous = {}, 0, 0
    for length, symbol in sorted((length, symbol) for symbol, length in lengths.items()):
        code <<= length - previous
        codes[symbol], code, previous = format(code, f"0{length}b"), code + 1, length
    return codes


def huffman_table(codes):
    lengths = [len(codes.get(symbol, "")) for symbol in range(max(codes, default=-1) + 1)]
    if not lengths:
        return raw(0, 14)
    tokens, at = [], 0
    while at < len(lengths):
        value, run = lengths[at], 1
        while run < 134 and lengths[at + run:at + run + 1] == [value]:
            run += 1
        if value == 0 and run >= 3:
            tokens.append((17, raw(run - 3, 3)) if run < 11 else (18, raw(run - 11, 7)))
        elif at and lengths[at - 1] == value and run >= 3:
            tokens.append((19, raw(run - 3, 2)) if run < 7 else (20, raw(run - 7, 7)))
        else:
            tokens.append((value, ""))
            run = 1
        at += run
    small = huffman_codes({symbol: 1 + symbol % 3 for symbol, _ in tokens})
    order = [17, 18, 19, 20, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15, 16]
    head = raw(len(lengths), 14) + raw(21, 5)
    head += "".join(raw(len(small.get(symbol, "")), 3) for symbol in order)
    return head + "".join(small[symbol] + extra for symbol, extra in tokens)


def entropy_code(table_count, *streams):
    """A stream holds raw fields and (table, symbol) pairs. Returns the tables, then each stream."""
    pairs = [item for stream in streams for item in stream if isinstance(item, tuple)]
    codes = [
        huffman_codes(Counter(symbol for table, symbol in pairs if table == index))
        for index in range(table_count)
    ]
    return ["".join(map(huffman_table, codes))] + [
        "".join(codes[item[0]][item[1]] if isinstance(item, tuple) else item for item in stream)
        for stream in streams
    ]


def endpoint_section(random, count, gray):
    stream, base = [raw(int(gray), 1)], [16] * (1 if gray else 3)
    for _ in range(count):
        stream.append((3, random.randrange(8)))
        for channel, value in enumerate(base):
            step = random.randrange(32)
            stream.append((0 if value <= 9 else 1 if value <= 21 else 2, step))
            base[channel] = (value + step) % 32
    # The transcoder wants all three color tables, used or not.
    return pack(entropy_code(4, stream, [(0, 0), (1, 0), (2, 0)])[:2])


def selector_section(random, count, coded):
    rows = [random.getrandbits(8) for _ in range(4 * count)]
    if not coded:
        return pack(["001", *(raw(row, 8) for row in rows)])
    stream = [raw(row, 8) for row in rows[:4]] + [(0, row) for row in rows[4:]]
    return pack(["000", *entropy_code(1, stream)])


def run_length(value, bits):
    more = value >> bits
    return raw(value % 2**bits, bits) + ("1" + run_length(more, bits) if more else "0")


def slice_stream(random, columns, rows, endpoints, selectors, history):
    stream, sources, symbol, repeats, selector_repeats = [], {}, 0, 0, 0
    for y, x in ((y, x) for y in range(rows) for x in range(columns)):
        if x % 2 == 0 and y % 2 == 0:
            room = (columns - x + 1) // 2  # A run stays in its row, clear of the edges.
            if repeats:
                repeats -= 1
            elif x and room >= 3 and random.random() < 0.1:
                repeats = random.randint(3, room) - 1
                stream += [(0, 256), run_length(repeats - 2, 4)]
            else:
                symbol = 0
                for corner in range(4):
                    left, above = x + corner % 2 > 0, y + corner // 2 > 0
                    allowed = [0] * left + [1] * above + [2] * (left and above) + [3]
                    symbol |= random.choice(allowed) << 2 * corner
                stream.append((0, symbol))
            sources[x // 2] = symbol
        if sources[x // 2] >> (y % 2 * 4 + x % 2 * 2) & 3 == 3:
            stream.append((1, random.randrange(endpoints)))

        room, chance = columns * (rows - y) - x, random.random()
        if selector_repeats:
            selector_repeats -= 1
        elif chance < 0.02 and room >= 3:
            run = random.randint(3, min(room, random.choice([8, 8, 8, 200]))) - 3
            stream += [(2, selectors + history), (3, min(run, 63))]
            stream += [run_length(run, 7)] * (run >= 63)
            selector_repeats = run + 2
        elif chance < 0.5:
            stream.append((2, selectors + random.randrange(history)))
        else:
            stream.append((2, random.randrange(selectors)))
    return stream


def etc1s(random, size, alpha=False, gray=False, coded=True, endpoints=9, selectors=9, history=4):
    streams = [
        slice_stream(random, *blocks_across(size), endpoints, selectors, history)
        for _ in range(1 + alpha)
    ]
    tables, _, *slices = entropy_code(4, [(table, 0) for table in range(4)], *streams)
    color, opacity = pack(slices[:1]), pack(slices[1:])
    sections = [
        endpoint_section(random, endpoints, gray),
        selector_section(random, selectors, coded),
        pack([tables, raw(history, 13)]),
    ]
    head = struct.pack("<2H4I", endpoints, selectors, *map(len, sections), 0)
    head += struct.pack("<5I", 0, 0, len(color), len(color) * alpha, len(opacity))
    channels = [0, 15] if alpha else [0]
    return ktx2(size, ETC1S, channels, color + opacity, BASIS_LZ, head + b"".join(sections))
