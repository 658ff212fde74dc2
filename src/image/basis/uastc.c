// Unpacks UASTC blocks (Khronos Data Format Specification 1.4, "Universal ASTC"). Endpoints widen
// as in ASTC's linear mode whatever the transfer function, which is what Basis Universal does.
#include <string.h>

#include "base/macros.h"
#include "image/basis/basis.h"

// Each mode's unpacking is compiled with its row of the table known, so that it has no branches.
#define SPECIALIZED static inline __attribute__((always_inline))

typedef unsigned __int128 block_bits;

// The subset of each texel, as in uastc_block.
static const uint32_t two_subsets[] = {
    0x50505050, 0x40404040, 0x01010101, 0x54505040, 0x05151555, 0x55545450, 0x00010515, 0x01051555,
    0x50400000, 0x00000105, 0x55544000, 0x01155555, 0x00000115, 0x00005555, 0x55555500, 0x00555555,
    0x55551501, 0x40545555, 0x00405054, 0x00004050, 0x15050100, 0x50545555, 0x15050501, 0x00404050,
    0x50545455, 0x14141414, 0x55000055, 0x11111111, 0x00550055, 0x05145041,
};
static const uint32_t three_subsets[] = {
    0xa5a50000, 0xaa005555, 0xaa000055, 0x0000aa55, 0x25252525, 0x94949494,
    0x58585858, 0x56560202, 0x92929292, 0x55aa0055, 0xa05050a0,
};
static const uint32_t mode_7_subsets[] = {
    0x00005500, 0x10101010, 0x00010505, 0x50504000, 0x55005555, 0x04040404, 0x55555040,
    0x50505054, 0x05500005, 0x00005454, 0x15150000, 0x05000005, 0x00005054, 0x55554000,
    0x14555555, 0x01050505, 0x01015555, 0x01051450, 0x00005455,
};

typedef struct uastc_mode {
    int code, code_bits; // What starts the block.
    int hint_bits;       // For transcoding to other block formats; we skip them.
    int channels;        // 2 is gray and alpha.
    int subsets, planes;
    int radix, endpoint_bits; // An endpoint's value is one digit in this base, and these bits.
    int weight_bits;
    const uint32_t *patterns;
    unsigned pattern_count;
} uastc_mode;

#define PATTERNS(table) table, COUNT_OF(table)
#define SOLID_MODE 8
#define MODE_COUNT 19
#define MAX_MODE_BITS 7

static const uastc_mode modes[MODE_COUNT] = {
    {0x01, 4, 15, 3, 1, 1, 3, 6, .weight_bits = 4},
    {0x35, 6, 15, 3, 1, 1, 1, 8, .weight_bits = 2},
    {0x1d, 5, 15, 3, 2, 1, 1, 4, .weight_bits = 3, PATTERNS(two_subsets)},
    {0x03, 5, 15, 3, 3, 1, 3, 2, .weight_bits = 2, PATTERNS(three_subsets)},
    {0x13, 5, 15, 3, 2, 1, 5, 3, .weight_bits = 2, PATTERNS(two_subsets)},
    {0x0b, 5, 15, 3, 1, 1, 1, 8, .weight_bits = 3},
    {0x1b, 5, 15, 3, 1, 2, 5, 5, .weight_bits = 2},
    {0x07, 5, 15, 3, 2, 1, 5, 3, .weight_bits = 2, PATTERNS(mode_7_subsets)},
    {0x17, 5, 0, 4, 1, 1, 1, 8, .weight_bits = 0},
    {0x0f, 5, 23, 4, 2, 1, 1, 4, .weight_bits = 2, PATTERNS(two_subsets)},
    {0x02, 3, 17, 4, 1, 1, 3, 4, .weight_bits = 4},
    {0x00, 2, 17, 4, 1, 2, 3, 4, .weight_bits = 2},
    {0x06, 3, 17, 4, 1, 1, 3, 6, .weight_bits = 3},
    {0x1f, 5, 23, 4, 1, 2, 1, 8, .weight_bits = 1},
    {0x0d, 5, 23, 4, 1, 1, 1, 8, .weight_bits = 2},
    {0x05, 7, 23, 2, 1, 1, 1, 8, .weight_bits = 4},
    {0x15, 6, 23, 2, 2, 1, 1, 8, .weight_bits = 2, PATTERNS(two_subsets)},
    {0x25, 6, 23, 2, 1, 2, 1, 8, .weight_bits = 2},
    {0x09, 4, 15, 3, 1, 1, 1, 5, .weight_bits = 5},
};

typedef struct uastc_source {
    const uint8_t *blocks;
    uint8_t mode_of[1 << MAX_MODE_BITS]; // MODE_COUNT for the reserved code.
    uint8_t endpoints[MODE_COUNT][256];  // By digit << endpoint_bits | bits.
} uastc_source;

// ASTC's "Endpoint Unquantization", for the ranges that UASTC uses.
static uint8_t unquantize_endpoint(const uastc_mode *mode, int digit, int value)
{
    int bits = mode->endpoint_bits;
    if (mode->radix == 1)
        return (uint8_t)((value << bits | value) >> (2 * bits - 8));
    // By the number of bits: the constant C, and what spreads all bits but the lowest into 16 B.
    static const struct {
        int c, spread;
    } ranges[] = {[2] = {93, 0x1160}, {26, 0x828}, {22, 0x410}, {6, 0x202}, {5, 0x101}};
    int a = value & 1 ? 0x1ff : 0, b = (value >> 1) * ranges[bits].spread >> 4;
    return (uint8_t)((a & 0x80) | ((digit * ranges[bits].c + b) ^ a) >> 2);
}

static void fill_tables(uastc_source *source)
{
    memset(source->mode_of, MODE_COUNT, sizeof source->mode_of);
    for (int index = 0; index < MODE_COUNT; index++) {
        const uastc_mode *mode = &modes[index];
        for (int start = mode->code; start < 1 << MAX_MODE_BITS; start += 1 << mode->code_bits)
            source->mode_of[start] = (uint8_t)index;
        int values = 1 << mode->endpoint_bits;
        for (int i = 0; i < mode->radix * values; i++)
            source->endpoints[index][i] = unquantize_endpoint(mode, i / values, i % values);
    }
}

SPECIALIZED uint32_t take(block_bits *bits, int count)
{
    uint32_t field = (uint32_t)*bits & ((1u << count) - 1);
    *bits >>= count;
    return field;
}

// The digits come first, five trits or three quints to a group; then each value's plain bits.
SPECIALIZED void unpack_endpoints(const uastc_mode *mode, const uint8_t *unquantized,
                                  block_bits *bits, uastc_block *out)
{
    static const int trit_group_bits[] = {0, 2, 4, 5, 7, 8}, quint_group_bits = 7;
    const int count = 2 * mode->channels * mode->subsets, per_group = mode->radix == 3 ? 5 : 3;
    uint32_t digits[18], group = 0;
#pragma GCC unroll 18
    for (int i = 0; i < count; i++) {
        if (mode->radix > 1 && i % per_group == 0)
            group = take(bits, mode->radix == 3 ? trit_group_bits[MIN(count - i, per_group)]
                                                : quint_group_bits);
        digits[i] = group % mode->radix;
        group /= mode->radix;
    }
    uint32_t ends[2][3] = {0};
#pragma GCC unroll 18
    for (int i = 0; i < count; i++) {
        uint32_t value = digits[i] << mode->endpoint_bits | take(bits, mode->endpoint_bits);
        int channel = i / 2 % mode->channels;
        uint32_t place = mode->channels > 2 ? 1u << 8 * channel : channel ? 1u << 24 : 0x010101;
        ends[i % 2][i / 2 / mode->channels] += unquantized[value] * place;
    }
    const uint32_t opaque = mode->channels == 3 ? 0xff000000 : 0;
#pragma GCC unroll 3
    for (int subset = 0; subset < mode->subsets; subset++) {
        out->low[subset] = ends[0][subset] | opaque;
        out->high[subset] = ends[1][subset] | opaque;
    }
}

// The low bit of every texel of `subsets` that is not in the subset of `texel`.
SPECIALIZED uint32_t texels_in_other_subsets(uint32_t subsets, int texel)
{
    const uint32_t every_texel = 0x55555555;
    uint32_t difference = subsets ^ (subsets >> 2 * texel & 3) * every_texel;
    return (difference | difference >> 1) & every_texel;
}

// Inserts a zero bit at `position`, which is under 64, by doubling the bits from there up.
SPECIALIZED block_bits insert_zero(block_bits bits, int position)
{
    uint64_t lower = (uint64_t)bits & ((UINT64_C(1) << position) - 1);
    return bits + (bits - lower);
}

// The first weight of each subset and plane is stored without its top bit, which is zero.
SPECIALIZED void unpack_weights(const uastc_mode *mode, block_bits bits, uastc_block *out)
{
    const int width = mode->weight_bits;
    bits = insert_zero(bits, width - 1);
    if (mode->planes == 2)
        bits = insert_zero(bits, 2 * width - 1);
    uint32_t unseen = UINT32_MAX;
    for (int subset = 1, anchor = 0; subset < mode->subsets; subset++) {
        unseen &= texels_in_other_subsets(out->subsets, anchor);
        anchor = __builtin_ctz(unseen) / 2;
        bits = insert_zero(bits, (anchor + 1) * width - 1);
    }
#pragma GCC unroll 4
    for (int row = 0; row < BLOCK_SIDE; row++)
        out->weight_rows[row] = take(&bits, BLOCK_SIDE * mode->planes * width);
}

SPECIALIZED bool unpack_as(const uastc_source *source, int index, block_bits bits, uastc_block *out)
{
    const uastc_mode *mode = &modes[index];
    bits >>= mode->code_bits + mode->hint_bits;
    *out = (uastc_block){.weight_bits = mode->weight_bits};
    if (index == SOLID_MODE) {
        out->low[0] = (uint32_t)bits;
        return true;
    }
    if (mode->patterns) {
        uint32_t pattern = take(&bits, mode->subsets == 3 ? 4 : 5);
        if (pattern >= mode->pattern_count)
            return false;
        out->subsets = mode->patterns[pattern];
    }
    if (mode->planes == 2)
        out->second_plane = 0xffu << 8 * (mode->channels == 2 ? 3 : take(&bits, 2));
    unpack_endpoints(mode, source->endpoints[index], &bits, out);
    unpack_weights(mode, bits, out);
    return true;
}

static bool unpack(const uastc_source *source, const uint8_t *block, uastc_block *out)
{
    block_bits bits;
    memcpy(&bits, block, sizeof bits);
    // clang-format off
#define MODE(index) case index: return unpack_as(source, index, bits, out)
    switch (source->mode_of[block[0] % COUNT_OF(source->mode_of)]) {
    MODE(0); MODE(1); MODE(2); MODE(3); MODE(4); MODE(5); MODE(6); MODE(7); MODE(8); MODE(9);
    MODE(10); MODE(11); MODE(12); MODE(13); MODE(14); MODE(15); MODE(16); MODE(17); MODE(18);
    default: return false;
    }
    // clang-format on
}

static bool decode_block_run(const void *data, isa set, size_t first, int count, uint32_t *to,
                             int stride)
{
    const uastc_source *source = data;
    uastc_block run[MAX_BLOCK_RUN + DIVIDE_UP(MEMORY_SLACK, sizeof(uastc_block))];
    for (int i = 0; i < count; i++)
        if (!unpack(source, source->blocks + (first + i) * UASTC_BLOCK_BYTES, &run[i]))
            return false;
    PICK_KERNEL(set, uastc_decode_blocks)(run, count, to, stride);
    return true;
}

burnish_status uastc_decode(burnish_context *context, const uint8_t *blocks,
                            const block_target *target, burnish_error *error)
{
    uastc_source source = {.blocks = blocks};
    fill_tables(&source);
    return decode_blocks(context, decode_block_run, &source, target, error);
}
