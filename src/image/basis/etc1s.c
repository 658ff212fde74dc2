// ETC1S under BasisLZ: its global data and codebooks (KTX 2.0, "BasisLZ Global Data" and
// "BasisLZ/ETC1S Bitstream Specification").
#include <stdlib.h>

#include "base/macros.h"
#include "image/basis/slice.h"

typedef struct etc1s_header {
    uint16_t endpoint_count, selector_count;
    uint32_t endpoint_bytes, selector_bytes, table_bytes, extended_bytes;
} etc1s_header;

// One for each image, after the header.
typedef struct etc1s_image_desc {
    uint32_t flags;
    struct {
        uint32_t offset, size;
    } slices[2];
} etc1s_image_desc;

#define IS_PREDICTED_FRAME 2

typedef struct etc1s_file {
    const block_target *target;
    bytes endpoints, selectors, tables;
    bytes slices[2]; // Color, and alpha if its size is not 0.
    slice_model model;
    etc1s_image image;
} etc1s_file;

static burnish_status damaged(const char *part, burnish_error *error)
{
    return FAIL(error, BURNISH_ERROR_FORMAT, "is damaged: its ETC1S %s cannot be decoded", part);
}

static burnish_status locate_parts(bytes global_data, size_t image_count, bytes level,
                                   etc1s_file *file, burnish_error *error)
{
    etc1s_header header;
    etc1s_image_desc first;
    size_t start = sizeof header + image_count * sizeof first;
    if (global_data.size < start)
        return damaged("global data", error);
    memcpy(&header, global_data.data, sizeof header);
    memcpy(&first, global_data.data + sizeof header, sizeof first);
    size_t end = start + header.endpoint_bytes + header.selector_bytes + header.table_bytes;
    if (end > global_data.size || !header.endpoint_count || !header.selector_count ||
        first.flags & IS_PREDICTED_FRAME)
        return damaged("global data", error);

    file->model.endpoint_count = header.endpoint_count;
    file->model.selector_count = header.selector_count;
    file->endpoints = (bytes){global_data.data + start, header.endpoint_bytes};
    file->selectors = (bytes){file->endpoints.data + header.endpoint_bytes, header.selector_bytes};
    file->tables = (bytes){file->selectors.data + header.selector_bytes, header.table_bytes};
    for (int i = 0; i < 2; i++) {
        if ((size_t)first.slices[i].offset + first.slices[i].size > level.size)
            return damaged("global data", error);
        file->slices[i] = (bytes){level.data + first.slices[i].offset, first.slices[i].size};
    }
    return BURNISH_OK;
}

// ETC1's four colors around a base color of five bits a channel.
static void expand_endpoint(const uint32_t base[3], uint32_t intensity, uint32_t colors[4])
{
    static const int steps[8][2] = {{2, 8},   {5, 17},  {9, 29},   {13, 42},
                                    {18, 60}, {24, 80}, {33, 106}, {47, 183}};
    const int *step = steps[intensity], offsets[4] = {-step[1], -step[0], step[0], step[1]};
    for (int i = 0; i < 4; i++) {
        colors[i] = 0xff000000;
        for (int channel = 0; channel < 3; channel++) {
            int value = (int)(base[channel] << 3 | base[channel] >> 2) + offsets[i];
            colors[i] |= (uint32_t)CLAMP(value, 0, 255) << 8 * channel;
        }
    }
}

// Each is a delta from the one before. A channel's Huffman table depends on its previous value.
static bool decode_endpoints(bit_reader *bits, const huffman_table tables[4], etc1s_file *file)
{
    bool is_gray = bits_read(bits, 1);
    uint32_t base[3] = {16, 16, 16}, intensity = 0;
    for (uint32_t i = 0; i < file->model.endpoint_count; i++) {
        uint32_t step = huffman_decode(bits, &tables[3]);
        intensity = (intensity + step) % 8;
        for (int channel = 0; channel < (is_gray ? 1 : 3) && step != NO_SYMBOL; channel++) {
            step = huffman_decode(bits, &tables[(base[channel] > 9) + (base[channel] > 21)]);
            base[channel] = (base[channel] + step) % 32;
        }
        if (step == NO_SYMBOL)
            return false;
        if (is_gray)
            base[1] = base[2] = base[0];
        expand_endpoint(base, intensity, file->image.endpoints[i]);
    }
    return !bits_overran(bits);
}

static burnish_status read_endpoints(etc1s_file *file, burnish_error *error)
{
    bit_reader bits = {file->endpoints, 0};
    huffman_table tables[4] = {0};
    burnish_status status = huffman_read_tables(&bits, tables, COUNT_OF(tables), error);
    if (status == BURNISH_OK && !decode_endpoints(&bits, tables, file))
        status = damaged("endpoints", error);
    huffman_destroy_tables(tables, COUNT_OF(tables));
    return status;
}

// A byte for each row. With a table, all selectors but the first are XORed with the one before.
static bool decode_selectors(bit_reader *bits, const huffman_table *table, etc1s_file *file)
{
    uint32_t *selectors = file->image.selectors;
    for (uint32_t i = 0; i < file->model.selector_count; i++) {
        bool is_coded = table && i > 0;
        selectors[i] = is_coded ? selectors[i - 1] : 0;
        for (int row = 0; row < BLOCK_SIDE; row++) {
            uint32_t byte = is_coded ? huffman_decode(bits, table) : bits_read(bits, 8);
            if (byte > UINT8_MAX)
                return false;
            selectors[i] ^= byte << 8 * row;
        }
    }
    return !bits_overran(bits);
}

static burnish_status read_selectors(etc1s_file *file, burnish_error *error)
{
    bit_reader bits = {file->selectors, 0};
    if (bits_read(&bits, 2)) // Reserved.
        return damaged("selectors", error);
    bool is_raw = bits_read(&bits, 1);
    huffman_table table = {0};
    burnish_status status = is_raw ? BURNISH_OK : huffman_read_tables(&bits, &table, 1, error);
    if (status == BURNISH_OK && !decode_selectors(&bits, is_raw ? NULL : &table, file))
        status = damaged("selectors", error);
    huffman_destroy_tables(&table, 1);
    return status;
}

static burnish_status read_slice(const etc1s_file *file, bytes slice, etc1s_block **out,
                                 burnish_error *error)
{
    int columns = file->target->columns, rows = file->target->rows;
    *out = ALLOC(etc1s_block, (size_t)columns * rows);
    if (!*out)
        return FAIL_MEMORY(error);
    return slice_decode(&file->model, slice, columns, rows, *out) ? BURNISH_OK
                                                                  : damaged("blocks", error);
}

// A stream can only be read from its start, but the four of them can be read at once.
#define STREAM_COUNT 4
static burnish_status read_stream(void *data, size_t index, int worker, burnish_error *error)
{
    (void)worker;
    etc1s_file *file = data;
    switch (index) {
    case 0:
        return read_slice(file, file->slices[0], &file->image.color, error);
    case 1:
        return file->slices[1].size ? read_slice(file, file->slices[1], &file->image.alpha, error)
                                    : BURNISH_OK;
    case 2:
        return read_endpoints(file, error);
    default:
        return read_selectors(file, error);
    }
}

static bool decode_block_run(const void *image, isa set, size_t first, int count, uint32_t *to,
                             int stride)
{
    PICK_KERNEL(set, etc1s_decode_blocks)(image, first, count, to, stride);
    return true;
}

static burnish_status decode(burnish_context *context, etc1s_file *file, burnish_error *error)
{
    etc1s_image *image = &file->image;
    image->endpoints = memory_alloc(file->model.endpoint_count, sizeof *image->endpoints);
    image->selectors = ALLOC(uint32_t, file->model.selector_count);
    if (!image->endpoints || !image->selectors)
        return FAIL_MEMORY(error);
    bit_reader bits = {file->tables, 0};
    TRY(huffman_read_tables(&bits, file->model.tables, SLICE_TABLE_COUNT, error));
    file->model.history_size = bits_read(&bits, HISTORY_SIZE_BITS);
    if (bits_overran(&bits))
        return damaged("tables", error);
    TRY(jobs_try(context->jobs, STREAM_COUNT, read_stream, file, error));
    return decode_blocks(context, decode_block_run, image, file->target, error);
}

burnish_status etc1s_decode(burnish_context *context, bytes global_data, size_t image_count,
                            bytes level, const block_target *target, burnish_error *error)
{
    etc1s_file file = {.target = target};
    TRY(locate_parts(global_data, image_count, level, &file, error));
    burnish_status status = decode(context, &file, error);
    huffman_destroy_tables(file.model.tables, SLICE_TABLE_COUNT);
    free(file.image.endpoints);
    free(file.image.selectors);
    free(file.image.color);
    free(file.image.alpha);
    return status;
}
