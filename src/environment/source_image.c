// Decodes a file or the caller's pixels into planes of linear floats.
#include "environment/source_image.h"

#include <stdlib.h>

#include "base/macros.h"
#include "image/container/container.h"
#include "image/decode.h"
#include "image/orientation.h"

#define ROWS_PER_JOB 32

typedef struct source_unpack {
    const container *map;
    const float *srgb16_table; // For 16-bit sRGB, which no GPU format is.
    const burnish_environment *source;
} source_unpack;

static void unpack_row(const void *data, row_job job)
{
    const source_unpack *all = data;
    const container *map = all->map;
    const float_rows row = rows_within(&all->source->pixels, map->width, job.row, job.row + 1);
    float *const *rgb = row.planes;
    container_read_row(job.set, map, 0, job.row / map->height, job.row % map->height, rgb);
    for (int i = 0; all->srgb16_table && i < 3; i++)
        for (int x = 0; x < map->width; x++)
            rgb[i][x] = all->srgb16_table[(int)(rgb[i][x] * UINT16_MAX + 0.5f)];
}

static burnish_status unpack(burnish_context *context, const container *map, bool is_srgb16,
                             burnish_environment **out, burnish_error *error)
{
    TRY(environment_allocate(map->width, map->height, map->face_count, out, error));
    float *table = is_srgb16 ? ALLOC(float, UINT16_MAX + 1) : NULL;
    if (is_srgb16 && !table)
        return FAIL_MEMORY(error);
    for (int code = 0; table && code <= UINT16_MAX; code++)
        table[code] = srgb_to_linear((double)code / UINT16_MAX);
    rows_fault_in(context, &(*out)->pixels, map->width);
    for_each_row(context, (*out)->height, ROWS_PER_JOB, 0, unpack_row,
                 &(source_unpack){map, table, *out});
    free(table);
    return BURNISH_OK;
}

burnish_status source_image_create(burnish_context *context, const burnish_image *image,
                                   burnish_environment **out, burnish_error *error)
{
    *out = NULL;
    burnish_image view;
    TRY(image_validate(image, &view, error));
    const texel_format format =
        view.format == BURNISH_PIXELS_RGBA8 ? TEXEL_RGBA8_SRGB : TEXEL_RGBA32F;
    const container map = {
        format, view.width, view.height, 1, 1, {{view.pixels}}, .row_bytes = {view.row_bytes}};
    return unpack(context, &map, false, out, error);
}

// The caller frees *pixels, even after a failure.
static burnish_status decode_upright(burnish_context *context, bytes file, const image_info *info,
                                     orientation transform, void **pixels, burnish_error *error)
{
    const size_t count = (size_t)info->width * info->height, pixel_bytes = info->is_16_bit ? 8 : 4;
    void *stored = *pixels = memory_alloc(count, pixel_bytes);
    if (!stored)
        return FAIL_IMAGE_MEMORY(error, info->width, info->height);
    TRY(image_decode_full_depth(context, file, info, stored, error));
    if (!transform.mirrors_x && !transform.mirrors_y && !transform.transposes)
        return BURNISH_OK;
    *pixels = memory_alloc(count, pixel_bytes);
    if (*pixels)
        orientation_apply(transform, stored, info->width, info->height, pixel_bytes, *pixels);
    free(stored);
    return *pixels ? BURNISH_OK : FAIL_IMAGE_MEMORY(error, info->width, info->height);
}

static burnish_status decode_image(burnish_context *context, bytes file, burnish_environment **out,
                                   burnish_error *error)
{
    image_info info;
    TRY(image_probe(file, &info, error));
    const orientation transform = orientation_of(file);
    container map = {info.is_16_bit ? TEXEL_RGBA16 : TEXEL_RGBA8_SRGB,
                     transform.transposes ? info.height : info.width,
                     transform.transposes ? info.width : info.height, 1, .level_count = 1};
    void *pixels;
    burnish_status status = decode_upright(context, file, &info, transform, &pixels, error);
    map.texels[0][0] = pixels;
    map.row_bytes[0] = (size_t)map.width * texel_layouts[map.format].bytes;
    if (status == BURNISH_OK)
        status = unpack(context, &map, info.is_16_bit, out, error);
    free(pixels);
    return status;
}

static burnish_status decode(burnish_context *context, bytes file, burnish_environment **out,
                             burnish_error *error)
{
    if (container_type_for_content(file)) {
        container map;
        TRY(container_open(file, &map, error));
        burnish_status status = unpack(context, &map, false, out, error);
        container_close(&map);
        return status;
    }
    if (image_codec_for_content(file))
        return decode_image(context, file, out, error);
    return FAIL(error, BURNISH_ERROR_FORMAT,
                "is %s; an environment is a Radiance, OpenEXR, KTX, DDS, PNG, JPEG or WebP file",
                file.size ? "of an unknown type" : "empty");
}

burnish_status source_image_open(burnish_context *context, const char *path,
                                 burnish_environment **out, burnish_error *error)
{
    *out = NULL;
    float_reader *reader;
    TRY(float_reader_open(context, path, &reader, error));
    if (reader) {
        *out = ALLOC(burnish_environment, 1);
        if (!*out) {
            float_reader_close(reader);
            return FAIL_MEMORY(error);
        }
        **out = (burnish_environment){reader->layout,           reader->width,
                                      reader->height,           .width = reader->width,
                                      .height = reader->height, .reader = reader};
        return BURNISH_OK;
    }
    bytes file;
    TRY(input_read_all(context, path, &file, error));
    burnish_status status = AT(error, decode(context, file, out, error), "%s", path);
    free(file.data);
    return status;
}

burnish_status source_image_read(burnish_context *context, burnish_environment *source,
                                 burnish_error *error)
{
    float_reader *reader = source->reader;
    if (!reader)
        return BURNISH_OK;
    TRY(AT(error, environment_check_resident(source->width, source->height, error), "%s",
           reader->path));
    if (!rows_create(source->width, source->height, &source->pixels))
        return AT(error, FAIL_IMAGE_MEMORY(error, source->width, source->height), "%s",
                  reader->path);
    rows_fault_in(context, &source->pixels, source->width);
    TRY(reader->codec->read(context, reader, &source->pixels, error));
    float_reader_close(reader);
    source->reader = NULL;
    return BURNISH_OK;
}
