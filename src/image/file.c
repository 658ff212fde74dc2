// Loading and saving whole images: the public API over the table in codec.c.
#include <stdlib.h>

#include "base/stream/memory_fs.h"
#include "image/decode.h"
#include "image/encode.h"
#include "image/file.h"
#include "image/float_reader.h"

static burnish_status decode(burnish_context *context, bytes file, bool is_header_only,
                             burnish_image *out, burnish_error *error)
{
    image_info info;
    TRY(image_probe(file, &info, error));
    *out = (burnish_image){.width = info.width, .height = info.height};
    if (is_header_only)
        return BURNISH_OK;
    TRY(burnish_image_create(info.width, info.height, BURNISH_PIXELS_RGBA8, out, error));
    return image_decode(context, file, &info, out->pixels, error);
}

// With `is_header_only`, *out gets a size and no pixels. The caller releases it, even on failure.
static burnish_status load(burnish_context *context, const char *path, bool is_header_only,
                           burnish_image *out, burnish_error *error)
{
    float_reader *reader;
    TRY(float_reader_open(context, path, &reader, error));
    if (reader) {
        *out = (burnish_image){.width = reader->width, .height = reader->height};
        burnish_status status =
            is_header_only ? BURNISH_OK : float_reader_load(context, reader, out, error);
        float_reader_close(reader);
        return status;
    }
    bytes file;
    TRY(input_read_all(context, path, &file, error));
    burnish_status status =
        AT(error, decode(context, file, is_header_only, out, error), "%s", path);
    free(file.data);
    return status;
}

burnish_status image_read_size(burnish_context *context, const char *path, int *width, int *height,
                               burnish_error *error)
{
    burnish_image header = {0};
    burnish_status status = load(context, path, true, &header, error);
    *width = header.width;
    *height = header.height;
    return status;
}

burnish_status burnish_image_load(burnish_context *context, const char *path, burnish_image *out,
                                  burnish_error *error)
{
    CLEAR_OUT(out);
    REQUIRE(context, path);
    burnish_status status = load(context, path, false, out, error);
    if (status != BURNISH_OK)
        burnish_image_destroy(out);
    return status;
}

burnish_status burnish_image_load_memory(burnish_context *context, const burnish_file *files,
                                         size_t count, burnish_image *out, burnish_error *error)
{
    CLEAR_OUT(out);
    memory_fs fs;
    TRY(memory_fs_for_reading(context, files, count, &fs, error));
    return burnish_image_load(&fs.context, fs.first_path, out, error);
}

burnish_status burnish_image_format_for_path(const char *path, burnish_pixel_format *out,
                                             burnish_error *error)
{
    CLEAR_OUT(out);
    REQUIRE(path);
    const image_codec *codec;
    TRY(image_codec_for_path(path, &codec, error));
    *out = codec->format;
    return AT(error, image_codec_require(codec, error), "%s", path);
}

bool burnish_image_path_keeps_alpha(const char *path)
{
    const image_codec *codec;
    return path && image_codec_for_path(path, &codec, NULL) == BURNISH_OK && codec->keeps_alpha;
}

burnish_status burnish_image_save(burnish_context *context, const burnish_image *image,
                                  const char *path, burnish_error *error)
{
    REQUIRE(context, image, path);
    const image_codec *codec;
    TRY(image_codec_for_path(path, &codec, error));
    if (image->format != codec->format)
        return FAIL(error, BURNISH_ERROR_ARGUMENT, "%s: a %s file takes %s pixels", path,
                    strrchr(path, '.'),
                    codec->format == BURNISH_PIXELS_RGBA8 ? "RGBA8" : "RGBA32F");
    burnish_image valid;
    TRY(AT(error, image_validate(image, &valid, error), "%s", path));
    output file;
    TRY(output_open(context, path, &file, error));
    image_writer writer = {context, &file, .width = valid.width, .height = valid.height};
    return output_finish(&file, 1, image_writer_add(&writer, codec, &valid, error), error);
}

burnish_status burnish_image_save_memory(burnish_context *context, const burnish_image *image,
                                         const char *name, burnish_files *out, burnish_error *error)
{
    CLEAR_OUT(out);
    REQUIRE(context, image, name);
    memory_fs fs;
    memory_fs_for_writing(context, &fs);
    return memory_fs_finish(&fs, burnish_image_save(&fs.context, image, name, error), out);
}
