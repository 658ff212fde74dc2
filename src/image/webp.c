// Reading WebP and writing it losslessly, through libwebp.
#include <errno.h>
#include <webp/decode.h>
#include <webp/encode.h>

#include "base/byte_order.h"
#include "image/decode.h"
#include "image/encode.h"

#define EFFORT 1 // Of 0 to 9.

burnish_status webp_probe(bytes file, image_info *out, burnish_error *error)
{
    size_t whole = (size_t)load_le32(file.data + 4) + 8;
    if (file.size < whole)
        return FAIL(error, BURNISH_ERROR_FORMAT, "is truncated: %zu of %zu bytes", file.size,
                    whole);
    WebPBitstreamFeatures features;
    if (WebPGetFeatures(file.data, file.size, &features) != VP8_STATUS_OK)
        return FAIL(error, BURNISH_ERROR_FORMAT, "the header is damaged");
    if (features.has_animation)
        return FAIL(error, BURNISH_ERROR_UNSUPPORTED, "is an animation; save one frame of it");
    *out = (image_info){.width = features.width, .height = features.height};
    return BURNISH_OK;
}

burnish_status webp_decode(burnish_context *context, bytes file, const image_info *info,
                           void *pixels, burnish_error *error)
{
    (void)context;
    errno = 0; // libwebp reports most of its failed allocations as damage.
    if (WebPDecodeRGBAInto(file.data, file.size, pixels, 4 * (size_t)info->width * info->height,
                           4 * info->width))
        return BURNISH_OK;
    return errno == ENOMEM ? FAIL_MEMORY(error)
                           : FAIL(error, BURNISH_ERROR_FORMAT, "the compressed data is damaged");
}

// A RIFF chunk is its type, its size, and its content padded to an even size.
bytes webp_find_exif(bytes file)
{
    for (size_t at = 12, size; at + 8 <= file.size; at += 8 + size + size % 2) {
        size = load_le32(file.data + at + 4);
        if (memcmp(file.data + at, "EXIF", 4) == 0)
            return (bytes){file.data + at + 8, MIN(size, file.size - at - 8)};
    }
    return (bytes){0};
}

// `file` gets the encoded bytes, and the caller clears it.
static burnish_status encode(const burnish_image *image, WebPMemoryWriter *file,
                             burnish_error *error)
{
    if (MAX(image->width, image->height) > WEBP_MAX_DIMENSION || image->row_bytes > INT32_MAX)
        return FAIL(error, BURNISH_ERROR_LIMIT, "is %dx%d, but WebP stops at %d; write a PNG",
                    image->width, image->height, WEBP_MAX_DIMENSION);
    WebPConfig config;
    WebPPicture picture;
    if (!WebPConfigInit(&config) || !WebPConfigLosslessPreset(&config, EFFORT) ||
        !WebPPictureInit(&picture))
        return FAIL(error, BURNISH_ERROR_UNSUPPORTED, "libwebp is not the version built against");
    config.exact = 1; // Keeps the color under transparent pixels, as PNG does.
    picture.use_argb = 1;
    picture.width = image->width;
    picture.height = image->height;
    picture.writer = WebPMemoryWrite;
    picture.custom_ptr = file;
    errno = 0; // After one of its allocations fails, libwebp 1.2 can still report success.
    bool encoded = WebPPictureImportRGBA(&picture, image->pixels, (int)image->row_bytes) &&
                   WebPEncode(&config, &picture) && errno != ENOMEM;
    WebPPictureFree(&picture);
    return encoded ? BURNISH_OK : FAIL_MEMORY(error);
}

burnish_status webp_write(image_writer *writer, const burnish_image *image, burnish_error *error)
{
    WebPMemoryWriter file;
    WebPMemoryWriterInit(&file);
    burnish_status status = AT(error, encode(image, &file, error), "%s", writer->file->path);
    if (status == BURNISH_OK)
        status = image_writer_append(writer, file.mem, file.size, error);
    WebPMemoryWriterClear(&file);
    return status;
}
