// The table of image file formats, and decoding through it.
#include "image/codec.h"

#include <stdio.h>

#include "base/platform/text.h"
#include "image/container/ktx2.h"
#include "image/decode.h"

// The fields of a row that exist only if the build option, which is 0 or 1, is on.
#define IF_BUILT(flag, ...) .option = #flag, IF_BUILT_EXPANDED(flag, __VA_ARGS__)
#define IF_BUILT_EXPANDED(flag, ...) IF_BUILT_##flag(__VA_ARGS__)
#define IF_BUILT_0(...)
#define IF_BUILT_1(...) __VA_ARGS__

// clang-format off
static const image_codec codecs[] = {
    {"PNG", PNG_SIGNATURE, {".png"}, BURNISH_PIXELS_RGBA8, .keeps_alpha = true,
     IF_BUILT(BURNISH_WITH_PNG, png_probe, png_decode, png_find_exif,
              .write_band = png_write_band)},
    {"JPEG", "\xff\xd8\xff", {".jpg", ".jpeg"}, BURNISH_PIXELS_RGBA8,
     IF_BUILT(BURNISH_WITH_JPEG, jpeg_probe, jpeg_decode, jpeg_find_exif,
              .write_whole = jpeg_write)},
    {"WebP", "RIFF****WEBP", {".webp"}, BURNISH_PIXELS_RGBA8, .keeps_alpha = true,
     IF_BUILT(BURNISH_WITH_WEBP, webp_probe, webp_decode, webp_find_exif,
              .write_whole = webp_write)},
    {"KTX2", KTX2_SIGNATURE, {NULL}, BURNISH_PIXELS_RGBA8, .probe = ktx2_probe, ktx2_decode},
    {"OpenEXR", "v/1\x01", {".exr"}, BURNISH_PIXELS_RGBA32F, .keeps_alpha = true,
     IF_BUILT(BURNISH_WITH_OPENEXR, .open = exr_open, exr_read, exr_write_band)},
    {"Radiance", "#?", {".hdr"}, BURNISH_PIXELS_RGBA32F,
     .open = radiance_open, radiance_read, radiance_write_band},
};
// clang-format on

bool has_signature(bytes file, const char *signature)
{
    for (size_t i = 0; signature[i]; i++)
        if (i == file.size || (signature[i] != '*' && (uint8_t)signature[i] != file.data[i]))
            return false;
    return true;
}

bool has_extension(const char *path, const char *extension)
{
    const char *dot = strrchr(path, '.');
    return dot && text_equal_nocase(dot, extension);
}

const image_codec *image_codec_for_content(bytes file)
{
    for (size_t i = 0; i < COUNT_OF(codecs); i++)
        if (has_signature(file, codecs[i].signature))
            return &codecs[i];
    return NULL;
}

burnish_status image_codec_for_path(const char *path, const image_codec **out, burnish_error *error)
{
    char known[16 * COUNT_OF(codecs)];
    size_t length = 0;
    for (*out = codecs; *out < codecs + COUNT_OF(codecs); ++*out) {
        const char *const *extensions = (*out)->extensions;
        for (size_t i = 0; i < COUNT_OF((*out)->extensions) && extensions[i]; i++) {
            if (has_extension(path, extensions[i]))
                return BURNISH_OK;
            length += (size_t)snprintf(known + length, sizeof known - length, " %s", extensions[i]);
        }
    }
    return FAIL(error, BURNISH_ERROR_ARGUMENT, "%s: unknown image type; end the name in one of%s",
                path, known);
}

burnish_status image_codec_require(const image_codec *codec, burnish_error *error)
{
    return codec->probe || codec->open ? BURNISH_OK
                                       : FAIL_LEFT_OUT(error, codec->name, codec->option);
}

burnish_status image_probe(bytes file, image_info *out, burnish_error *error)
{
    const image_codec *codec = image_codec_for_content(file);
    if (!codec || codec->format != BURNISH_PIXELS_RGBA8)
        return FAIL(error, BURNISH_ERROR_FORMAT, "%s; use a PNG, JPEG, WebP or KTX2 image",
                    file.size ? "is not an image of a known type" : "is empty");
    TRY(image_codec_require(codec, error));
    TRY(AT(error, codec->probe(file, out, error), "%s", codec->name));
    out->decoder = codec;
    TRY(image_check_size(out->width, out->height, error));
    return image_check_file_size((uint64_t)out->width * out->height, file.size, error);
}

burnish_status image_decode_full_depth(burnish_context *context, bytes file, const image_info *info,
                                       void *pixels, burnish_error *error)
{
    TRY(context_poll(context, error));
    const image_codec *codec = info->decoder;
    return AT(error, codec->decode(context, file, info, pixels, error), "%s", codec->name);
}

burnish_status image_decode(burnish_context *context, bytes file, const image_info *info,
                            uint32_t *pixels, burnish_error *error)
{
    image_info as_8_bit = *info;
    as_8_bit.is_16_bit = false;
    return image_decode_full_depth(context, file, &as_8_bit, pixels, error);
}
