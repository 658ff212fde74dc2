#include "image/float_reader.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/macros.h"
#include "image/view.h"

static const float_format *const formats[] = {&radiance_format, &exr_format};

static const float_format *float_format_for(bytes start)
{
    for (size_t i = 0; i < COUNT_OF(formats); i++)
        if (formats[i]->recognises(start))
            return formats[i];
    return NULL;
}

static burnish_status open_format(burnish_context *context, float_reader *reader,
                                  burnish_error *error)
{
    TRY(input_open(context, reader->path, &reader->file, error));
    uint8_t signature[16];
    bytes start = {signature, MIN(sizeof signature, reader->file.size)};
    TRY(input_read(&reader->file, 0, start.data, start.size, error));
    reader->format = float_format_for(start);
    return reader->format ? reader->format->open(context, reader, error) : BURNISH_OK;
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
    burnish_status status = open_format(context, reader, error);
    if (status == BURNISH_OK && reader->format)
        *out = reader;
    else
        float_reader_close(reader);
    return status;
}

void float_reader_close(float_reader *reader)
{
    if (!reader)
        return;
    if (reader->format)
        reader->format->close(reader->state);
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
    reader->width = (int)width;
    reader->height = (int)height;
    return BURNISH_OK;
}

burnish_status float_reader_load(burnish_context *context, const float_reader *reader,
                                 burnish_image *out, burnish_error *error)
{
    TRY(AT(error,
           burnish_image_create(reader->width, reader->height, BURNISH_PIXELS_RGBA32F, out, error),
           "%s", reader->path));
    size_t count = (size_t)reader->width * (size_t)reader->height;
    float *planes = ALLOC(float, 4 * count), *pixels = out->pixels;
    if (!planes)
        return FAIL_MEMORY(error);
    float_rows all = {
        0, reader->height, {planes, planes + count, planes + 2 * count, planes + 3 * count}};
    burnish_status status = float_reader_read(context, reader, &all, error);
    for (size_t i = 0; i < count && status == BURNISH_OK; i++)
        for (size_t channel = 0; channel < 4; channel++)
            pixels[4 * i + channel] = all.planes[channel][i];
    free(planes);
    return status;
}
