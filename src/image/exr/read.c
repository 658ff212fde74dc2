// From the blocks of an OpenEXR file to rows of floats.
#include "image/exr/exr.h"

#include <stdlib.h>

#include "base/byte_order.h"
#include "base/macros.h"
#include "image/compression/compression.h"
#include "image/container/texel_format.h"

#define MIN_ROWS_PER_JOB 16
#define MAX_BLOCK_BYTES ((size_t)1 << 30)
#define MAX_TILE_PADDING_BYTES ((size_t)1 << 26)

static exr_block block_at(const float_reader *reader, int column, int row)
{
    const exr_part *part = reader->state;
    const int left = column * part->block_width, top = row * part->block_height;
    return (exr_block){column,
                       row,
                       left,
                       top,
                       MIN(part->block_width, reader->width - left),
                       MIN(part->block_height, reader->height - top)};
}

size_t exr_row_bytes(const exr_channel *channel, const exr_block *block)
{
    return (size_t)(block->width / channel->x_sampling) * (channel->type == EXR_HALF ? 2 : 4);
}

int exr_channel_rows(const exr_channel *channel, const exr_block *block)
{
    return DIVIDE_UP(block->top + block->height, channel->y_sampling) -
           DIVIDE_UP(block->top, channel->y_sampling);
}

static size_t block_bytes(const exr_part *part, const exr_block *block)
{
    size_t size = 0;
    for (int i = 0; i < part->channel_count; i++) {
        const exr_channel *channel = &part->channels[i];
        size += exr_row_bytes(channel, block) * (size_t)exr_channel_rows(channel, block);
    }
    return size;
}

// Channels that are not read must be decompressed too, so they count.
static burnish_status check_limits(const float_reader *reader, burnish_error *error)
{
    const exr_block first = block_at(reader, 0, 0);
    const exr_block whole = {.width = reader->width, .height = reader->height};
    if (block_bytes(reader->state, &first) > MAX_BLOCK_BYTES)
        return FAIL(error, BURNISH_ERROR_LIMIT,
                    "has blocks of over %zu MiB; save it with fewer channels or smaller tiles",
                    MAX_BLOCK_BYTES >> 20);
    // The library allocates a whole tile, however little of it the image fills.
    const exr_part *part = reader->state;
    const exr_block tile = {.width = part->block_width, .height = part->block_height};
    if (part->is_tiled &&
        block_bytes(part, &tile) > 4 * block_bytes(part, &first) + MAX_TILE_PADDING_BYTES)
        return FAIL(error, BURNISH_ERROR_LIMIT,
                    "has tiles of %dx%d, far larger than its image; save it with smaller ones",
                    tile.width, tile.height);
    return image_check_file_size(block_bytes(reader->state, &whole) / (4 * sizeof(float)),
                                 reader->file.size, error);
}

burnish_status exr_open(burnish_context *context, float_reader *reader, burnish_error *error)
{
    (void)context;
    exr_part *part = reader->state = ALLOC(exr_part, 1);
    if (!part)
        return FAIL_MEMORY(error);
    TRY(exr_open_part(reader, part, error));
    reader->block_rows = MIN(part->block_height, reader->height);
    return AT(error, check_limits(reader, error), "%s", reader->path);
}

int exr_block_fields(const exr_part *part)
{
    return part->is_multipart + (part->is_tiled ? 4 : 1) + 1;
}

// Reads a block's compressed bytes. On entry, stored->size is the capacity of stored->data.
static burnish_status fetch_block(const float_reader *reader, const exr_block *block, bytes *stored,
                                  burnish_error *error)
{
    const exr_part *part = reader->state;
    const size_t index =
        (size_t)block->row * DIVIDE_UP(reader->width, part->block_width) + block->column;
    uint64_t offset;
    TRY(input_read(&reader->file, part->table + index * sizeof offset, &offset, sizeof offset,
                   error));
    const int32_t expected[] = {
        part->index, part->is_tiled ? block->column : part->top + block->top, block->row, 0, 0};
    const size_t name_size = 4 * (size_t)(exr_block_fields(part) - 1);
    uint8_t start[sizeof expected + 4];
    offset = MIN(offset, reader->file.size);
    TRY(input_read(&reader->file, offset, start, name_size + 4, error));
    if (memcmp(start, expected + !part->is_multipart, name_size) != 0 ||
        load_le32(start + name_size) > stored->size)
        return FAIL(error, BURNISH_ERROR_FORMAT, "%s: the block at %d,%d: its header is damaged",
                    reader->path, block->left, block->top);
    stored->size = load_le32(start + name_size);
    return input_read(&reader->file, offset + name_size + 4, stored->data, stored->size, error);
}

// RLE: a signed count n, then one byte to repeat n + 1 times, or -n literal bytes if n is negative.
static bool expand_runs(bytes runs, uint8_t *out, size_t size)
{
    for (const uint8_t *at = runs.data, *end = at + runs.size; at < end;) {
        const bool is_run = *at <= INT8_MAX;
        const size_t count = is_run ? *at + 1 : 256 - *at, taken = is_run ? 1 : count;
        if (count > size || taken >= (size_t)(end - at))
            return false;
        if (is_run)
            memset(out, at[1], count);
        else
            memcpy(out, at + 1, count);
        at += 1 + taken, out += count, size -= count;
    }
    return size == 0;
}

static burnish_status expand(int compression, bytes stored, uint8_t *out, size_t size,
                             burnish_error *error)
{
    if (compression == EXR_ZIP || compression == EXR_ZIPS)
        return zlib_inflate(stored, out, size, error);
    if (compression == EXR_NONE || !expand_runs(stored, out, size))
        return FAIL(error, BURNISH_ERROR_FORMAT, "is damaged: it does not hold %zu bytes", size);
    return BURNISH_OK;
}

// Replaces the stored bytes with `size` decompressed ones. A block that would not shrink is stored
// uncompressed.
static burnish_status decompress(isa set, int compression, bytes stored, size_t size,
                                 uint8_t *scratch, burnish_error *error)
{
    if (stored.size >= size)
        return BURNISH_OK;
    TRY(expand(compression, stored, scratch, size, error));
    PICK_KERNEL(set, exr_unpredict)(scratch, size, stored.data);
    return BURNISH_OK;
}

static burnish_status check_length(const exr_part *part, const exr_block *block, bytes stored,
                                   burnish_error *error)
{
    const size_t size = block_bytes(part, block);
    if (stored.size >= size)
        return BURNISH_OK;
    if (!stored.size)
        return FAIL(error, BURNISH_ERROR_FORMAT, "is empty");
    if (part->compression >= EXR_DWAA)
        return exr_check_dwa(part, block, stored, error);
    if (part->compression > EXR_ZIP) // The decoders of PIZ, PXR24 and B44 check their own input.
        return BURNISH_OK;
    uint8_t *scratch = ALLOC(uint8_t, size);
    burnish_status status =
        scratch ? expand(part->compression, stored, scratch, size, error) : FAIL_MEMORY(error);
    free(scratch);
    return status;
}

burnish_status exr_check_block(const float_reader *reader, const int32_t *fields, bytes stored,
                               burnish_error *error)
{
    const exr_part *part = reader->state;
    const int32_t *at = fields + part->is_multipart;
    const exr_block block = part->is_tiled
                                ? block_at(reader, at[0], at[1])
                                : block_at(reader, 0, (at[0] - part->top) / part->block_height);
    return AT(error, check_length(part, &block, stored, error), "the block at %d,%d", block.left,
              block.top);
}

static void to_floats(isa set, exr_pixel_type type, const uint8_t *samples, int count, float *out)
{
    if (type == EXR_HALF)
        PICK_KERNEL(set, halves_unpack)(samples, count, out);
    else if (type == EXR_FLOAT)
        memcpy(out, samples, (size_t)count * sizeof *out);
    else
        for (int i = 0; i < count; i++)
            out[i] = (float)load_le32(samples + 4 * i);
}

static void store_block(isa set, const float_reader *reader, const exr_block *block,
                        const uint8_t *raw, const float_rows *rows)
{
    const exr_part *part = reader->state;
    for (int y = block->top; y < MIN(block->top + block->height, rows->first + rows->count); y++) {
        const ptrdiff_t at = (ptrdiff_t)(y - rows->first) * reader->width + block->left;
        for (int i = 0; i < part->channel_count; i++) {
            const exr_channel *channel = &part->channels[i];
            if (y >= rows->first && channel->plane >= 0 && rows->planes[channel->plane])
                to_floats(set, channel->type, raw, block->width, rows->planes[channel->plane] + at);
            raw += y % channel->y_sampling ? 0 : exr_row_bytes(channel, block);
        }
    }
}

typedef struct exr_work {
    const float_reader *reader;
    const float_rows *rows;
    burnish_context *context;
    int rows_per_job;
    // Each worker makes one of these two when it first needs it.
    uint8_t *scratch[BURNISH_MAX_THREADS];
    exr_decoder *decoders[BURNISH_MAX_THREADS];
} exr_work;

static burnish_status read_blocks(exr_work *work, const float_rows *rows, int worker,
                                  burnish_error *error)
{
    const float_reader *reader = work->reader;
    const exr_part *part = reader->state;
    const exr_block first = block_at(reader, 0, 0);
    const size_t capacity = block_bytes(part, &first);
    if (!work->scratch[worker] && !(work->scratch[worker] = memory_alloc(2, capacity)))
        return AT(error, FAIL_MEMORY(error), "%s", reader->path);
    for (int row = rows->first / first.height; row * first.height < rows->first + rows->count;
         row++) {
        for (int column = 0; column * first.width < reader->width; column++) {
            const exr_block block = block_at(reader, column, row);
            bytes stored = {work->scratch[worker], capacity};
            TRY(fetch_block(reader, &block, &stored, error));
            burnish_status status =
                decompress(work->context->isa, part->compression, stored, block_bytes(part, &block),
                           stored.data + capacity, error);
            TRY(AT(error, status, "%s: the block at %d,%d", reader->path, block.left, block.top));
            store_block(work->context->isa, reader, &block, stored.data, rows);
        }
    }
    return BURNISH_OK;
}

static void fill_missing_planes(const exr_part *part, const float_rows *rows, size_t count)
{
    for (int plane = 1; plane < 3 && part->is_gray; plane++)
        memcpy(rows->planes[plane], rows->planes[0], count * sizeof(float));
    for (size_t i = 0; rows->planes[3] && !part->has_alpha && i < count; i++)
        rows->planes[3][i] = 1;
}

static burnish_status read_job(void *data, size_t index, int worker, burnish_error *error)
{
    exr_work *work = data;
    const float_reader *reader = work->reader;
    const exr_part *part = reader->state;
    const int step = work->rows_per_job, top = (work->rows->first / step + (int)index) * step;
    const float_rows rows = rows_within(work->rows, reader->width, top, top + step);
    TRY(AT(error, context_poll(work->context, error), "%s", reader->path));
    TRY(part->compression <= EXR_ZIP
            ? read_blocks(work, &rows, worker, error)
            : exr_decoder_read(&work->decoders[worker], reader, &rows, error));
    fill_missing_planes(part, &rows, (size_t)rows.count * reader->width);
    return BURNISH_OK;
}

burnish_status exr_read(burnish_context *context, const float_reader *reader,
                        const float_rows *rows, burnish_error *error)
{
    const exr_part *part = reader->state;
    if (part->has_chroma)
        return exr_read_chroma(context, reader, rows, error);
    const int step = ROUND_UP(MIN_ROWS_PER_JOB, reader->block_rows);
    const int jobs = DIVIDE_UP(rows->first + rows->count, step) - rows->first / step;
    exr_work work = {reader, rows, context, .rows_per_job = step};
    burnish_status status = jobs_try(context->jobs, (size_t)jobs, read_job, &work, error);
    for (int worker = 0; worker < context->threads; worker++) {
        free(work.scratch[worker]);
        exr_decoder_close(work.decoders[worker]);
    }
    return status;
}
