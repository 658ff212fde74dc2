// Opening a Radiance or OpenEXR file, and reading it in bands of rows.
#include "image/float_reader.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/pages.h"

static burnish_status open_codec(burnish_context *context, float_reader *reader,
                                 burnish_error *error)
{
    TRY(input_open(context, reader->path, &reader->file, error));
    uint8_t signature[SIGNATURE_BYTES];
    bytes start = {signature, MIN(sizeof signature, reader->file.size)};
    TRY(input_read(&reader->file, 0, start.data, start.size, error));
    const image_codec *codec = image_codec_for_content(start);
    if (!codec || codec->format != BURNISH_PIXELS_RGBA32F)
        return BURNISH_OK;
    TRY(AT(error, image_codec_require(codec, error), "%s", reader->path));
    reader->codec = codec;
    return codec->open(context, reader, error);
}

burnish_status float_reader_open(burnish_context *context, const char *path, float_reader **out,
                                 burnish_error *error)
{
    *out = NULL;
    size_t path_bytes = strlen(path) + 1;
    float_reader *reader = memory_zeroed(1, sizeof *reader + path_bytes);
    if (!reader)
        return FAIL_MEMORY(error);
    memcpy(reader->path, path, path_bytes);
    burnish_status status = open_codec(context, reader, error);
    if (status == BURNISH_OK && reader->codec)
        *out = reader;
    else
        float_reader_close(reader);
    return status;
}

void float_reader_close(float_reader *reader)
{
    if (!reader)
        return;
    free(reader->state);
    input_close(&reader->file);
    free(reader);
}

burnish_status float_reader_set_size(float_reader *reader, int64_t width, int64_t height,
                                     burnish_error *error)
{
    if (MIN(width, height) < 1 || MAX(width, height) > IMAGE_MAX_SIDE)
        return FAIL(error, BURNISH_ERROR_LIMIT,
                    "%s: is %" PRId64 "x%" PRId64 ", but each side must be 1 to %d pixels",
                    reader->path, width, height, IMAGE_MAX_SIDE);
    TRY(AT(error, image_check_file_size((uint64_t)(width * height), reader->file.size, error), "%s",
           reader->path));
    reader->width = (int)width;
    reader->height = (int)height;
    return BURNISH_OK;
}

int float_reader_band_rows(const float_reader *reader)
{
    return reader->block_rows < DEFAULT_BAND_ROWS ? DEFAULT_BAND_ROWS : MAX_BAND_ROWS;
}

burnish_status float_reader_load(burnish_context *context, const float_reader *reader,
                                 burnish_image *out, burnish_error *error)
{
    const int width = reader->width, height = reader->height;
    TRY(AT(error, burnish_image_create(width, height, BURNISH_PIXELS_RGBA32F, out, error), "%s",
           reader->path));
    const int step = MIN(ROUND_UP(float_reader_band_rows(reader), reader->block_rows), height);
    const size_t count = (size_t)width * (size_t)step;
    float *planes = ALLOC(float, 4 * count);
    if (!planes)
        return AT(error, FAIL_IMAGE_MEMORY(error, width, height), "%s", reader->path);
    pages_fault_in(context, out->pixels, out->row_bytes * height);
    float_rows band = {.planes = {planes, planes + count, planes + 2 * count, planes + 3 * count}};
    burnish_status status = BURNISH_OK;
    for (; band.first < height && status == BURNISH_OK; band.first += step) {
        band.count = MIN(step, height - band.first);
        const burnish_image part = image_rows(out, band.first, band.count);
        status = reader->codec->read(context, reader, &band, error);
        if (status == BURNISH_OK)
            rows_to_image(context, &band, &part);
    }
    free(planes);
    return status;
}
