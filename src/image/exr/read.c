// From the blocks of an OpenEXR file to rows of floats.
#include "image/exr/read.h"

#include <stdlib.h>

#include "base/byte_order.h"
#include "base/macros.h"
#include "image/compression/inflate.h"
#include "image/container/texel_format.h"
#include "image/view.h"

#define SIGNATURE 20000630
#define LEAST_ROWS_PER_JOB 16
#define MAX_BLOCK_BYTES ((size_t)1 << 30)
#define SPARE_TILE_BYTES ((size_t)1 << 26)

static exr_block block_at(const float_reader *reader, int column, int row)
{
    const exr_picture *picture = reader->state;
    const int left = column * picture->block_width, top = row * picture->block_height;
    return (exr_block){column,
                       row,
                       left,
                       top,
                       MIN(picture->block_width, reader->width - left),
                       MIN(picture->block_height, reader->height - top)};
}

size_t exr_row_bytes(const exr_channel *channel, const exr_block *place)
{
    return (size_t)(place->width / channel->x_step) * (channel->type == EXR_HALF ? 2 : 4);
}

int exr_channel_rows(const exr_channel *channel, const exr_block *place)
{
    return DIVIDE_UP(place->top + place->height, channel->y_step) -
           DIVIDE_UP(place->top, channel->y_step);
}

static size_t block_bytes(const exr_picture *picture, const exr_block *place)
{
    size_t size = 0;
    for (int i = 0; i < picture->channel_count; i++) {
        const exr_channel *channel = &picture->channels[i];
        size += exr_row_bytes(channel, place) * (size_t)exr_channel_rows(channel, place);
    }
    return size;
}

// Channels that are not read must be decompressed too, so they count.
static burnish_status check_amount(const float_reader *reader, burnish_error *error)
{
    const exr_block first = block_at(reader, 0, 0);
    const exr_block whole = {.width = reader->width, .height = reader->height};
    if (block_bytes(reader->state, &first) > MAX_BLOCK_BYTES)
        return FAIL(error, BURNISH_ERROR_LIMIT,
                    "has blocks of over %zu MiB; save it with fewer channels or smaller tiles",
                    MAX_BLOCK_BYTES >> 20);
    // The library makes room for a whole tile, however little of it the picture fills.
    const exr_picture *picture = reader->state;
    const exr_block tile = {.width = picture->block_width, .height = picture->block_height};
    if (picture->is_tiled &&
        block_bytes(picture, &tile) > 4 * block_bytes(picture, &first) + SPARE_TILE_BYTES)
        return FAIL(error, BURNISH_ERROR_LIMIT,
                    "has tiles of %dx%d, far larger than its picture; save it with smaller ones",
                    tile.width, tile.height);
    return image_check_claim(block_bytes(reader->state, &whole) / (4 * sizeof(float)),
                             reader->file.size, error);
}

static burnish_status open_file(burnish_context *context, float_reader *reader,
                                burnish_error *error)
{
    (void)context;
    exr_picture *picture = reader->state = ALLOC(exr_picture, 1);
    if (!picture)
        return FAIL_MEMORY(error);
    TRY(exr_check_headers(reader, &picture->table, error));
    TRY(exr_choose_picture(reader, picture, error));
    reader->block_rows = MIN(picture->block_height, reader->height);
    return AT(error, check_amount(reader, error), "%s", reader->path);
}

static burnish_status at_block(const float_reader *reader, const exr_block *place,
                               burnish_status status, burnish_error *error)
{
    return AT(error, status, "%s: the block at %d,%d", reader->path, place->left, place->top);
}

int exr_block_fields(const exr_picture *picture)
{
    return picture->is_multipart + (picture->is_tiled ? 4 : 1) + 1;
}

// stored->size comes in as the most allowed.
static burnish_status fetch_block(const float_reader *reader, const exr_block *place, bytes *stored,
                                  burnish_error *error)
{
    const exr_picture *picture = reader->state;
    const size_t index =
        (size_t)place->row * DIVIDE_UP(reader->width, picture->block_width) + place->column;
    uint64_t offset;
    TRY(input_read(&reader->file, picture->table + index * sizeof offset, &offset, sizeof offset,
                   error));
    const int32_t expected[] = {picture->part,
                                picture->is_tiled ? place->column : picture->top + place->top,
                                place->row, 0, 0};
    const size_t name_size = 4 * (size_t)(exr_block_fields(picture) - 1);
    uint8_t start[sizeof expected + 4];
    offset = MIN(offset, reader->file.size);
    TRY(input_read(&reader->file, offset, start, name_size + 4, error));
    if (memcmp(start, expected + !picture->is_multipart, name_size) != 0 ||
        load_le32(start + name_size) > stored->size)
        return at_block(reader, place, FAIL(error, BURNISH_ERROR_FORMAT, "its header is damaged"),
                        error);
    stored->size = load_le32(start + name_size);
    return input_read(&reader->file, offset + name_size + 4, stored->data, stored->size, error);
}

// A count n, and then either one byte that stands for n + 1, or -n plain bytes.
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

// Leaves `size` plain bytes where the stored ones were. A block that would not shrink is stored
// as it is.
static burnish_status decompress(isa set, int compression, bytes stored, size_t size,
                                 uint8_t *spare, burnish_error *error)
{
    if (stored.size >= size)
        return BURNISH_OK;
    TRY(expand(compression, stored, spare, size, error));
    PICK_KERNEL(set, exr_unpredict)(spare, size, stored.data);
    return BURNISH_OK;
}

static burnish_status check_length(const exr_picture *picture, const exr_block *place, bytes stored,
                                   burnish_error *error)
{
    const size_t size = block_bytes(picture, place);
    if (stored.size >= size)
        return BURNISH_OK;
    if (!stored.size)
        return FAIL(error, BURNISH_ERROR_FORMAT, "is empty");
    if (picture->compression >= EXR_DWAA)
        return exr_check_dwa(picture, place, stored, error);
    if (picture->compression > EXR_ZIP) // The decoders of PIZ, PXR24 and B44 count what they take.
        return BURNISH_OK;
    uint8_t *spare = ALLOC(uint8_t, size);
    burnish_status status =
        spare ? expand(picture->compression, stored, spare, size, error) : FAIL_MEMORY(error);
    free(spare);
    return status;
}

burnish_status exr_check_block(const float_reader *reader, const int32_t *fields, bytes stored,
                               burnish_error *error)
{
    const exr_picture *picture = reader->state;
    const int32_t *at = fields + picture->is_multipart;
    const exr_block place =
        picture->is_tiled ? block_at(reader, at[0], at[1])
                          : block_at(reader, 0, (at[0] - picture->top) / picture->block_height);
    return AT(error, check_length(picture, &place, stored, error), "the block at %d,%d", place.left,
              place.top);
}

static void to_floats(isa set, exr_sample type, const uint8_t *samples, int count, float *out)
{
    if (type == EXR_HALF)
        PICK_KERNEL(set, halves_unpack)(samples, count, out);
    else if (type == EXR_FLOAT)
        memcpy(out, samples, (size_t)count * sizeof *out);
    else
        for (int i = 0; i < count; i++)
            out[i] = (float)load_le32(samples + 4 * i);
}

static void store_block(isa set, const float_reader *reader, const exr_block *place,
                        const uint8_t *plain, const float_rows *rows)
{
    const exr_picture *picture = reader->state;
    for (int y = place->top; y < MIN(place->top + place->height, rows->first + rows->count); y++) {
        const ptrdiff_t at = (ptrdiff_t)(y - rows->first) * reader->width + place->left;
        for (int i = 0; i < picture->channel_count; i++) {
            const exr_channel *channel = &picture->channels[i];
            if (y >= rows->first && channel->plane >= 0 && rows->planes[channel->plane])
                to_floats(set, channel->type, plain, place->width,
                          rows->planes[channel->plane] + at);
            plain += y % channel->y_step ? 0 : exr_row_bytes(channel, place);
        }
    }
}

typedef struct reading {
    const float_reader *reader;
    const float_rows *rows;
    isa set;
    int rows_per_job;
    // Each worker makes one of these two when it first needs it.
    uint8_t *scratch[BURNISH_MAX_THREADS];
    exr_decoder *decoders[BURNISH_MAX_THREADS];
} reading;

static burnish_status read_blocks(reading *all, const float_rows *rows, int worker,
                                  burnish_error *error)
{
    const float_reader *reader = all->reader;
    const exr_picture *picture = reader->state;
    const exr_block largest = block_at(reader, 0, 0);
    const size_t room = block_bytes(picture, &largest);
    if (!all->scratch[worker] && !(all->scratch[worker] = memory_alloc(2, room)))
        return AT(error, FAIL_MEMORY(error), "%s", reader->path);
    for (int row = rows->first / largest.height; row * largest.height < rows->first + rows->count;
         row++) {
        for (int column = 0; column * largest.width < reader->width; column++) {
            const exr_block place = block_at(reader, column, row);
            bytes stored = {all->scratch[worker], room};
            TRY(fetch_block(reader, &place, &stored, error));
            burnish_status status =
                decompress(all->set, picture->compression, stored, block_bytes(picture, &place),
                           stored.data + room, error);
            TRY(at_block(reader, &place, status, error));
            store_block(all->set, reader, &place, stored.data, rows);
        }
    }
    return BURNISH_OK;
}

static void fill_missing_planes(const exr_picture *picture, const float_rows *rows, size_t count)
{
    for (int plane = 1; plane < 3 && picture->is_gray; plane++)
        memcpy(rows->planes[plane], rows->planes[0], count * sizeof(float));
    for (size_t i = 0; rows->planes[3] && !picture->has_alpha && i < count; i++)
        rows->planes[3][i] = 1;
}

static burnish_status read_job(void *data, size_t index, int worker, burnish_error *error)
{
    reading *all = data;
    const float_reader *reader = all->reader;
    const exr_picture *picture = reader->state;
    const int step = all->rows_per_job, top = (all->rows->first / step + (int)index) * step;
    const float_rows rows = rows_within(all->rows, reader->width, top, top + step);
    TRY(picture->compression <= EXR_ZIP
            ? read_blocks(all, &rows, worker, error)
            : exr_decoder_read(&all->decoders[worker], reader, &rows, error));
    fill_missing_planes(picture, &rows, (size_t)rows.count * reader->width);
    return BURNISH_OK;
}

static burnish_status read_rows(burnish_context *context, const float_reader *reader,
                                const float_rows *rows, burnish_error *error)
{
    const exr_picture *picture = reader->state;
    if (picture->has_chroma)
        return exr_read_chroma(reader, rows, error);
    const int step = ROUND_UP(LEAST_ROWS_PER_JOB, reader->block_rows);
    const int jobs = DIVIDE_UP(rows->first + rows->count, step) - rows->first / step;
    reading all = {reader, rows, context->isa, .rows_per_job = step};
    burnish_status status = jobs_try(context->jobs, (size_t)jobs, read_job, &all, error);
    for (int worker = 0; worker < context->threads; worker++) {
        free(all.scratch[worker]);
        exr_decoder_close(all.decoders[worker]);
    }
    return status;
}

static bool recognizes(bytes start)
{
    return start.size >= 4 && load_le32(start.data) == SIGNATURE;
}

const float_format exr_format = {recognizes, open_file, read_rows};
