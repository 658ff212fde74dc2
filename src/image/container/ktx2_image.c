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

typedef burnish_status (*level_decoder)(burnish_context *context, const ktx2_file *file,
                                        const block_target *target, burnish_error *error);

static burnish_status decode_etc1s(burnish_context *context, const ktx2_file *file,
                                   const block_target *target, burnish_error *error)
{
    return CALL_BASIS(etc1s_decode(context, file->global_data, file->level_count, file->levels[0],
                                   target, error));
}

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

static burnish_status decode_rgba8(burnish_context *context, const ktx2_file *file,
                                   const block_target *target, burnish_error *error)
{
    (void)context;
    return ktx2_read_level(file, 0, target->pixels, (size_t)4 * target->width * target->height,
                           error);
}

// Widens in place, from the last pixel back.
static burnish_status decode_rgb8(burnish_context *context, const ktx2_file *file,
                                  const block_target *target, burnish_error *error)
{
    (void)context;
    size_t count = (size_t)target->width * target->height;
    TRY(ktx2_read_level(file, 0, target->pixels, 3 * count, error));
    while (count--) {
        const uint8_t *rgb = (const uint8_t *)target->pixels + 3 * count;
        target->pixels[count] = 0xff000000 | rgb[2] << 16 | rgb[1] << 8 | rgb[0];
    }
    return BURNISH_OK;
}

static level_decoder decoder_for(const ktx2_file *file)
{
    texel_format format;
    if (file->header.vk_format) {
        if (!texel_format_find(API_VULKAN, file->header.vk_format, &format))
            return NULL;
        return format == TEXEL_RGBA8 || format == TEXEL_RGBA8_SRGB ? decode_rgba8
               : format == TEXEL_RGB8 || format == TEXEL_RGB8_SRGB ? decode_rgb8
                                                                   : NULL;
    }
    int model = file->descriptor.size > MODEL_OFFSET ? file->descriptor.data[MODEL_OFFSET] : 0;
    if (file->header.supercompression == KTX2_BASIS_LZ)
        return model == MODEL_ETC1S ? decode_etc1s : NULL;
    return model == MODEL_UASTC ? decode_uastc : NULL;
}

burnish_status ktx2_probe(bytes content, image_info *out, burnish_error *error)
{
    ktx2_file file;
    TRY(ktx2_parse(content, &file, error));
    const ktx2_header *header = &file.header;
    if (header->depth > 1 || header->layer_count > 1 || header->face_count != 1)
        return FAIL(error, BURNISH_ERROR_UNSUPPORTED,
                    "is a cube, an array or a volume; use a 2D texture");
    if (!decoder_for(&file))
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
    block_target target = {pixels, info->width, info->height, DIVIDE_UP(info->width, BLOCK_SIDE),
                           DIVIDE_UP(info->height, BLOCK_SIDE)};
    return decoder_for(&file)(context, &file, &target, error);
}
