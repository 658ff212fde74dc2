// Checks that a DWAA or DWAB block holds all the data that its channels need. OpenEXR 3.1 decodes
// each section to the size that the block states, and then reads what the channels need, even past
// that size.
#include "image/exr/exr.h"

#include <stdlib.h>

#include "base/platform/text.h"
#include "image/compression/compression.h"

#define VERSION 2          // The only one that OpenEXR has written.
#define MAX_RULE_BYTES 256 // All of OpenEXR's rules together take 66.
#define SQUARE_SIDE 8 // Of a DCT block, called a square here because a block is rows of the file.
#define AC_PER_SQUARE 63
#define AC_SKIP 0xff00 // Plus a count of zeros; alone, it ends the square.

// The rules follow this, and then the four sections in the order of their stored sizes.
typedef struct __attribute__((packed)) dwa_header {
    uint64_t version;
    uint64_t deflated_bytes;
    uint64_t deflated_stored, ac_stored, dc_stored, runs_stored;
    uint64_t runs_coded, runs_bytes;
    uint64_t ac_count, dc_count;
    uint64_t is_ac_deflated; // Or else in Huffman codes.
    uint16_t rule_bytes;     // Including this field.
} dwa_header;

typedef enum dwa_scheme {
    DEFLATED,
    LOSSY,
    RUNS
} dwa_scheme;

// How much the channels read from each section.
typedef struct dwa_sizes {
    size_t deflated_bytes, runs_bytes, squares;
    int lossy_channels;
    unsigned colors; // A bit for each of the unnamed layer's three, which are decoded together.
} dwa_sizes;

// A rule is the end of a channel's name, a byte of fields, and a pixel type. The fields are the
// index among the colors from 1 (bits 4 up), the scheme (2 and 3), and whether to ignore case (0).
// Gives the fields for `channel`, or -1 unless the rules are as simple as those that OpenEXR
// writes.
static int find_rule(bytes rules, const exr_channel *channel)
{
    int fields = 0, matches = 0;
    for (size_t at = 0, length; at < rules.size; at += length + 3) {
        const char *suffix = (const char *)rules.data + at;
        length = text_length(suffix, rules.size - at);
        if (length + 1 >= sizeof channel->suffix || at + length + 3 > rules.size ||
            suffix[length + 1] & 1)
            return -1;
        if (strcmp(suffix, channel->suffix) == 0 && rules.data[at + length + 2] == channel->type) {
            fields = rules.data[at + length + 1];
            matches++;
        }
    }
    return matches > 1 ? -1 : fields;
}

static bool add_channel(bytes rules, const exr_channel *channel, const exr_block *block,
                        dwa_sizes *needed)
{
    const int fields = find_rule(rules, channel);
    if (fields < 0)
        return false;
    const dwa_scheme scheme = fields >> 2 & 3;
    const int rows = exr_channel_rows(channel, block);
    if (scheme != LOSSY) {
        *(scheme == RUNS ? &needed->runs_bytes : &needed->deflated_bytes) +=
            exr_row_bytes(channel, block) * (size_t)rows;
        return fields >> 4 == 0; // Only a lossy channel can be one of three colors.
    }
    needed->squares += (size_t)DIVIDE_UP(block->width / channel->x_sampling, SQUARE_SIDE) *
                       (size_t)DIVIDE_UP(rows, SQUARE_SIDE);
    needed->lossy_channels++;
    if (!channel->has_layer && channel->x_sampling == 1 && channel->y_sampling == 1)
        needed->colors |= 1U << (fields >> 4) >> 1;
    return channel->type != EXR_UINT; // Only half of each row would be written.
}

static burnish_status mismatch(const char *section, burnish_error *error)
{
    return FAIL(error, BURNISH_ERROR_FORMAT, "its %s do not match its channels", section);
}

static burnish_status check_deflated(bytes stored, size_t size, burnish_error *error)
{
    uint8_t *raw = ALLOC(uint8_t, size);
    burnish_status status = raw ? zlib_inflate(stored, raw, size, error) : FAIL_MEMORY(error);
    free(raw);
    return status;
}

static size_t count_squares(const uint16_t *codes, size_t count)
{
    size_t squares = 0;
    for (size_t i = 0, filled = 0; i < count; i++) {
        filled += codes[i] < AC_SKIP ? 1 : codes[i] == AC_SKIP ? AC_PER_SQUARE : codes[i] - AC_SKIP;
        squares += filled >= AC_PER_SQUARE;
        filled = filled >= AC_PER_SQUARE ? 0 : filled;
    }
    return squares;
}

static burnish_status check_ac(const dwa_header *header, bytes stored, burnish_error *error)
{
    const size_t count = header->ac_count;
    uint16_t *codes = ALLOC(uint16_t, count);
    if (!codes)
        return FAIL_MEMORY(error);
    burnish_status status = header->is_ac_deflated
                                ? zlib_inflate(stored, codes, count * sizeof *codes, error)
                                : exr_decode_huffman(stored, codes, count, error);
    if (status == BURNISH_OK && count_squares(codes, count) < header->dc_count)
        status = mismatch("AC coefficients", error);
    free(codes);
    return status;
}

// Takes `size` bytes from the front of `rest`.
static bool take(bytes *rest, uint64_t size, bytes *out)
{
    if (size > rest->size)
        return false;
    *out = (bytes){rest->data, size};
    *rest = (bytes){rest->data + size, rest->size - size};
    return true;
}

burnish_status exr_check_dwa(const exr_part *part, const exr_block *block, bytes stored,
                             burnish_error *error)
{
    dwa_header header = {0};
    bytes start, rules, deflated, ac;
    if (take(&stored, sizeof header, &start))
        memcpy(&header, start.data, sizeof header);
    if (header.version != VERSION || header.rule_bytes > MAX_RULE_BYTES ||
        !take(&stored, header.rule_bytes - sizeof header.rule_bytes, &rules) ||
        !take(&stored, header.deflated_stored, &deflated) || !take(&stored, header.ac_stored, &ac))
        return FAIL(error, BURNISH_ERROR_FORMAT, "its header is not that of DWA version 2");

    dwa_sizes needed = {0};
    for (int i = 0; i < part->channel_count; i++)
        if (!add_channel(rules, &part->channels[i], block, &needed))
            return mismatch("rules", error);
    if (header.runs_bytes != needed.runs_bytes)
        return mismatch("runs", error);
    if (header.dc_count != needed.squares)
        return mismatch("DC coefficients", error);
    if (header.ac_count > AC_PER_SQUARE * needed.squares || (needed.squares && !ac.size))
        return mismatch("AC coefficients", error);
    if (needed.deflated_bytes)
        TRY(check_deflated(deflated, needed.deflated_bytes, error));
    // The library finds the end of the AC coefficients only for the channels that it decodes first.
    const bool is_one_pass = needed.lossy_channels == 3 && needed.colors == 7;
    return needed.squares && !is_one_pass ? check_ac(&header, ac, error) : BURNISH_OK;
}
