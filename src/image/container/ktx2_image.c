// KTX2 files as images: the first level of a 2D texture, in ETC1S, UASTC (KHR_texture_basisu) or
// uncompressed bytes. Channels come out as they are stored, as they do from Basis Universal.
#include <stdlib.h>

#include "image/basis/basis.h"
#include "image/container/ktx2.h"
#include "image/decode.h"

// The color model's offset in a data format descriptor, and the two that are Basis Universal's.
#define MODEL_OFFSET 12
#define MODEL_ETC1S 163
#define MODEL_UASTC 166

#define CALL_BASIS(call) CALL_IF_BUILT(BURNISH_WITH_BASIS, "Basis Universal", error, call)

static burnish_status decode_uastc(burnish_context *context, const ktx2_file *file,
                                   const block_target *target, burnish_error *error)
{
    size_t size = (size_t)target->columns * target->rows * UASTC_BLOCK_BYTES;
    if (file->header.supercompression == KTX2_UNCOMPRESSED && file->levels[0].size == size)
        return CALL_BASIS(uastc_decode(context, file->levels[0].data, target, error));
    uint8_t *blocks = ALLOC(uint8_t, size);
    if (!blocks)
        return FAIL_MEMORY(error);
    burnish_status status = ktx2_read_level(file, 0, blocks, size, error);
    if (status == BURNISH_OK)
        status = CALL_BASIS(uastc_decode(context, blocks, target, error));
    free(blocks);
    return status;
}

// RGB is widened in place, from the last pixel back.
static burnish_status decode_bytes(const ktx2_file *file, size_t channels, uint32_t *pixels,
                                   size_t count, burnish_error *error)
{
    TRY(ktx2_read_level(file, 0, pixels, channels * count, error));
    while (channels == 3 && count--) {
        const uint8_t *rgb = (const uint8_t *)pixels + 3 * count;
        pixels[count] = 0xff000000 | rgb[2] << 16 | rgb[1] << 8 | rgb[0];
    }
    return BURNISH_OK;
}

// 3 for RGB8, 4 for RGBA8, and 0 for any other texels.
static int byte_channels(const ktx2_file *file)
{
    texel_format format;
    if (!texel_format_find(API_VULKAN, file->header.vk_format, &format))
        return 0;
    const texel_layout *layout = &texel_layouts[format];
    return layout->bytes == layout->channels && !layout->is_bgr ? layout->channels : 0;
}

static bool is_basis(const ktx2_file *file)
{
    const int model = file->header.supercompression == KTX2_BASIS_LZ ? MODEL_ETC1S : MODEL_UASTC;
    return !file->header.vk_format && file->descriptor.size > MODEL_OFFSET &&
           file->descriptor.data[MODEL_OFFSET] == model;
}

burnish_status ktx2_probe(bytes content, image_info *out, burnish_error *error)
{
    ktx2_file file;
    TRY(ktx2_parse(content, &file, error));
    const ktx2_header *header = &file.header;
    if (header->depth > 1 || header->layer_count > 1 || header->face_count != 1)
        return FAIL(error, BURNISH_ERROR_UNSUPPORTED,
                    "is a cube, an array or a volume; use a 2D texture");
    if (!is_basis(&file) && !byte_channels(&file))
        return FAIL(error, BURNISH_ERROR_UNSUPPORTED,
                    "its texels (VkFormat %u, supercompression %u) are not read as an image; use "
                    "ETC1S, UASTC or RGBA8",
                    header->vk_format, header->supercompression);
    *out = (image_info){.width = (int)MIN(header->width, INT32_MAX),
                        .height = (int)MIN(header->height, INT32_MAX)};
    return BURNISH_OK;
}

burnish_status ktx2_decode(burnish_context *context, bytes content, const image_info *info,
                           void *pixels, burnish_error *error)
{
    ktx2_file file;
    TRY(ktx2_parse(content, &file, error));
    if (!is_basis(&file))
        return decode_bytes(&file, byte_channels(&file), pixels, (size_t)info->width * info->height,
                            error);
    block_target target = {pixels, info->width, info->height, DIVIDE_UP(info->width, BLOCK_SIDE),
                           DIVIDE_UP(info->height, BLOCK_SIDE)};
    if (file.header.supercompression != KTX2_BASIS_LZ)
        return decode_uastc(context, &file, &target, error);
    return CALL_BASIS(
        etc1s_decode(context, file.global_data, file.level_count, file.levels[0], &target, error));
}
