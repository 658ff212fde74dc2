// Decodes a file or the caller's pixels into planes of linear floats.
#include "environment/source_image.h"

#include <stdlib.h>

#include "base/macros.h"
#include "image/container/container.h"
#include "image/decode.h"
#include "image/orientation.h"

#define ROWS_PER_JOB 32

typedef struct source_unpack {
    isa set;
    const container *map;
    const float *srgb16_table; // For 16-bit sRGB, which no GPU format is.
    const burnish_environment *source;
} source_unpack;

static void unpack_job(void *data, size_t index, int worker)
{
    (void)worker;
    const source_unpack *all = data;
    const container *map = all->map;
    int first = (int)index * ROWS_PER_JOB, end = MIN(first + ROWS_PER_JOB, all->source->height);
    for (int y = first; y < end; y++) {
        float *rgb[3];
        for (int i = 0; i < 3; i++)
            rgb[i] = all->source->pixels.planes[i] + (size_t)y * map->width;
        container_read_row(all->set, map, 0, y / map->height, y % map->height, rgb);
        for (int i = 0; all->srgb16_table && i < 3; i++)
            for (int x = 0; x < map->width; x++)
                rgb[i][x] = all->srgb16_table[(int)(rgb[i][x] * UINT16_MAX + 0.5f)];
    }
}

static burnish_status allocate(int width, int height, int face_count, burnish_environment **out,
                               burnish_error *error)
{
    TRY(environment_check_resident(width, height * face_count, error));
    *out = environment_allocate(face_count == 6, width, height * face_count);
    if (!*out)
        return FAIL_IMAGE_MEMORY(error, width, height * face_count);
    if (face_count == 1)
        (*out)->layout = BURNISH_LAYOUT_AUTO;
    return BURNISH_OK;
}

static void unpack(burnish_context *context, const container *map, const float *srgb16_table,
                   const burnish_environment *out)
{
    rows_fault_in(context, &out->pixels, out->width);
    jobs_run(context->jobs, (size_t)DIVIDE_UP(out->height, ROWS_PER_JOB), unpack_job,
             &(source_unpack){context->isa, map, srgb16_table, out});
}

static container flat_view(texel_format format, int width, int height, const void *pixels)
{
    return (container){format,
                       width,
                       height,
                       1,
                       1,
                       .texels = {{pixels}},
                       .row_bytes = {(size_t)width * texel_layouts[format].bytes}};
}

burnish_status source_image_create(burnish_context *context, const burnish_image *image,
                                   burnish_environment **out, burnish_error *error)
{
    *out = NULL;
    burnish_image checked;
    TRY(image_check_view(image, &checked, error));
    container view =
        flat_view(image->format == BURNISH_PIXELS_RGBA8 ? TEXEL_RGBA8_SRGB : TEXEL_RGBA32F,
                  image->width, image->height, image->pixels);
    view.row_bytes[0] = checked.row_bytes;
    TRY(allocate(image->width, image->height, 1, out, error));
    unpack(context, &view, NULL, *out);
    return BURNISH_OK;
}

static burnish_status unpack_srgb16(burnish_context *context, const void *pixels,
                                    const burnish_environment *out, burnish_error *error)
{
    float *curve = ALLOC(float, UINT16_MAX + 1);
    if (!curve)
        return FAIL_MEMORY(error);
    for (int code = 0; code <= UINT16_MAX; code++)
        curve[code] = srgb_to_linear((double)code / UINT16_MAX);
    container view = flat_view(TEXEL_RGBA16, out->width, out->height, pixels);
    unpack(context, &view, curve, out);
    free(curve);
    return BURNISH_OK;
}

// The caller frees *pixels, even after a failure.
static burnish_status decode_upright(burnish_context *context, bytes file, const image_info *info,
                                     orientation turn, void **pixels, burnish_error *error)
{
    const size_t count = (size_t)info->width * info->height, pixel_bytes = info->is_deep ? 8 : 4;
    void *stored = *pixels = memory_alloc(count, pixel_bytes);
    if (!stored)
        return FAIL_IMAGE_MEMORY(error, info->width, info->height);
    TRY(info->is_deep ? image_decode_deep(context, file, info, stored, error)
                      : image_decode(context, file, info, stored, error));
    if (!turn.mirrors_x && !turn.mirrors_y && !turn.transposes)
        return BURNISH_OK;
    *pixels = memory_alloc(count, pixel_bytes);
    if (*pixels)
        orientation_apply(turn, stored, info->width, info->height, pixel_bytes, *pixels);
    free(stored);
    return *pixels ? BURNISH_OK : FAIL_IMAGE_MEMORY(error, info->width, info->height);
}

static burnish_status decode_image(burnish_context *context, bytes file, burnish_environment **out,
                                   burnish_error *error)
{
    image_info info;
    TRY(image_probe(file, &info, error));
    const orientation turn = orientation_of(file);
    const int width = turn.transposes ? info.height : info.width;
    const int height = turn.transposes ? info.width : info.height;
    TRY(allocate(width, height, 1, out, error));
    void *pixels;
    burnish_status status = decode_upright(context, file, &info, turn, &pixels, error);
    container view = flat_view(TEXEL_RGBA8_SRGB, width, height, pixels);
    if (status == BURNISH_OK && info.is_deep)
        status = unpack_srgb16(context, pixels, *out, error);
    else if (status == BURNISH_OK)
        unpack(context, &view, NULL, *out);
    free(pixels);
    return status;
}

static burnish_status decode_container(burnish_context *context, bytes file,
                                       burnish_environment **out, burnish_error *error)
{
    container map;
    TRY(container_open(file, &map, error));
    burnish_status status = allocate(map.width, map.height, map.face_count, out, error);
    if (status == BURNISH_OK)
        unpack(context, &map, NULL, *out);
    container_close(&map);
    return status;
}

static burnish_status decode(burnish_context *context, bytes file, burnish_environment **out,
                             burnish_error *error)
{
    if (container_recognizes(file))
        return decode_container(context, file, out, error);
    if (image_decoder_for(file))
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
    TRY(float_reader_read(context, reader, &source->pixels, error));
    float_reader_close(reader);
    source->reader = NULL;
    return BURNISH_OK;
}
