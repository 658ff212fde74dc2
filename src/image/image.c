// Image files in the public API: the tables that lead from a file's content or name to its format.
#include "burnish/image.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/macros.h"
#include "image/encode.h"
#include "image/exr/write.h"
#include "image/jpeg.h"
#include "image/png/png.h"
#include "image/radiance/radiance.h"
#include "image/webp.h"

static const image_type types[] = {
    {".png", BURNISH_PIXELS_RGBA8, true, .write_band = png_write_band},
    {".jpg", BURNISH_PIXELS_RGBA8, false, .encode_whole = jpeg_encode},
    {".jpeg", BURNISH_PIXELS_RGBA8, false, .encode_whole = jpeg_encode},
    {".webp", BURNISH_PIXELS_RGBA8, true, .encode_whole = webp_encode},
    {".exr", BURNISH_PIXELS_RGBA32F, true, .write_band = exr_write_band},
    {".hdr", BURNISH_PIXELS_RGBA32F, false, .write_band = radiance_write_band},
};

static burnish_status decode(burnish_context *context, bytes file, burnish_image *out,
                             burnish_error *error)
{
    image_info info;
    TRY(image_probe(file, &info, error));
    TRY(burnish_image_create(info.width, info.height, BURNISH_PIXELS_RGBA8, out, error));
    return image_decode(context, file, &info, out->pixels, error);
}

static burnish_status load_bytes(burnish_context *context, const char *path, burnish_image *out,
                                 burnish_error *error)
{
    bytes file;
    TRY(input_read_all(context, path, &file, error));
    burnish_status status = AT(error, decode(context, file, out, error), "%s", path);
    free(file.data);
    return status;
}

burnish_status burnish_image_load(burnish_context *context, const char *path, burnish_image *out,
                                  burnish_error *error)
{
    *out = (burnish_image){0};
    float_reader *reader;
    TRY(float_reader_open(context, path, &reader, error));
    burnish_status status = reader ? float_reader_load(context, reader, out, error)
                                   : load_bytes(context, path, out, error);
    float_reader_close(reader);
    if (status != BURNISH_OK)
        burnish_image_destroy(out);
    return status;
}

burnish_status image_type_for(const char *path, const image_type **out, burnish_error *error)
{
    const char *extension = strrchr(path, '.');
    char known[8 * COUNT_OF(types)], *end = known;
    for (*out = types; *out < types + COUNT_OF(types); ++*out) {
        if (extension && strcasecmp(extension, (*out)->extension) == 0)
            return BURNISH_OK;
        end = stpcpy(stpcpy(end, " "), (*out)->extension);
    }
    return FAIL(error, BURNISH_ERROR_ARGUMENT, "%s: unknown image type; end the name in one of%s",
                path, known);
}

burnish_status burnish_image_format_for_path(const char *path, burnish_pixel_format *out,
                                             burnish_error *error)
{
    const image_type *type;
    TRY(image_type_for(path, &type, error));
    *out = type->format;
    return BURNISH_OK;
}

bool burnish_image_path_keeps_alpha(const char *path)
{
    const image_type *type;
    return image_type_for(path, &type, NULL) == BURNISH_OK && type->keeps_alpha;
}

burnish_status burnish_image_save(burnish_context *context, const burnish_image *image,
                                  const char *path, burnish_error *error)
{
    const image_type *type;
    TRY(image_type_for(path, &type, error));
    if (image->format != type->format)
        return FAIL(error, BURNISH_ERROR_ARGUMENT, "%s: a %s file takes %s pixels", path,
                    type->extension, type->format == BURNISH_PIXELS_RGBA8 ? "RGBA8" : "RGBA32F");
    burnish_image view;
    TRY(AT(error, image_check_view(image, &view, error), "%s", path));
    output file;
    TRY(output_open(context, path, &file, error));
    encoding to = {context, &file, .width = view.width, .height = view.height};
    return output_finish(&file, 1, encoding_add(&to, type, &view, error), error);
}
