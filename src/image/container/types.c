// What the readers of KTX1, KTX2 and DDS share: bounds, formats, shapes and keys.
#include "image/container/types.h"

#include "base/byte_order.h"
#include "base/macros.h"
#include "image/texture/texture.h"

// The first and last code of each in Vulkan, DXGI and OpenGL.
static const struct {
    const char *name;
    uint32_t codes[API_COUNT][2];
} compressions[] = {
    {"BC1", {{131, 134}, {70, 72}, {0x83f0, 0x83f1}}},
    {"BC2", {{135, 136}, {73, 75}, {0x83f2, 0x83f2}}},
    {"BC3", {{137, 138}, {76, 78}, {0x83f3, 0x83f3}}},
    {"BC4", {{139, 140}, {79, 81}, {0x8dbb, 0x8dbc}}},
    {"BC5", {{141, 142}, {82, 84}, {0x8dbd, 0x8dbe}}},
    {"BC6H", {{143, 144}, {94, 96}, {0x8e8e, 0x8e8f}}},
    {"BC7", {{145, 146}, {97, 99}, {0x8e8c, 0x8e8d}}},
    {"S3TC", {[API_OPENGL] = {0x8c4c, 0x8c4f}}},
    {"ETC1", {[API_OPENGL] = {0x8d64, 0x8d64}}},
    {"ETC2", {{147, 156}, {0}, {0x9270, 0x9279}}},
    {"ASTC", {{157, 184}, {0}, {0x93b0, 0x93dd}}},
    {"ASTC HDR", {{1000066000, 1000066013}}},
    {"PVRTC", {{1000054000, 1000054007}, {0}, {0x8c00, 0x8c03}}},
};

burnish_status container_slice(bytes file, uint64_t offset, uint64_t size, const char *what,
                               bytes *out, burnish_error *error)
{
    if (offset > file.size || size > file.size - offset)
        return FAIL(error, BURNISH_ERROR_FORMAT,
                    "is truncated: %s takes %llu bytes from byte %llu, but the file has %zu", what,
                    (unsigned long long)size, (unsigned long long)offset, file.size);
    *out = (bytes){file.data + offset, size};
    return BURNISH_OK;
}

burnish_status container_read_header(bytes file, size_t offset, void *header, size_t size,
                                     burnish_error *error)
{
    bytes part;
    TRY(container_slice(file, offset, size, "the header", &part, error));
    memcpy(header, part.data, size);
    return BURNISH_OK;
}

burnish_status container_set_format(texel_api api, uint32_t code, container *image,
                                    burnish_error *error)
{
    static const char *const field_names[] = {"vkFormat", "DXGI format", "glInternalFormat"};
    if (texel_format_find(api, code, &image->format))
        return BURNISH_OK;
    for (size_t i = 0; code && i < COUNT_OF(compressions); i++)
        if (code >= compressions[i].codes[api][0] && code <= compressions[i].codes[api][1])
            return FAIL(error, BURNISH_ERROR_UNSUPPORTED,
                        "%s compression is not read; " CONTAINER_ADVICE, compressions[i].name);
    return FAIL(error, BURNISH_ERROR_UNSUPPORTED, "%s %u is not read; " CONTAINER_ADVICE,
                field_names[api], code);
}

burnish_status container_set_shape(container_shape shape, size_t row_alignment, container *image,
                                   burnish_error *error)
{
    uint32_t max_side = MAX(shape.width, shape.height);
    if (!shape.width || !shape.height || max_side > CONTAINER_MAX_SIDE)
        return FAIL(error, BURNISH_ERROR_LIMIT, "is %ux%u, but its sides must be 1 to %d",
                    shape.width, shape.height, CONTAINER_MAX_SIDE);
    if (shape.depth > 1 || shape.layers > 1)
        return FAIL(error, BURNISH_ERROR_UNSUPPORTED, "is %s; save a single cube or image",
                    shape.depth > 1 ? "a volume" : "an array");
    if (shape.faces != 1 && (shape.faces != 6 || shape.width != shape.height))
        return FAIL(error, BURNISH_ERROR_FORMAT,
                    "has %u faces of %ux%u, but a cube has six square ones", shape.faces,
                    shape.width, shape.height);
    uint32_t max_levels = 32 - (uint32_t)__builtin_clz(max_side);
    if (shape.levels > max_levels)
        return FAIL(error, BURNISH_ERROR_FORMAT, "has %u levels, but %ux%u allows %u", shape.levels,
                    shape.width, shape.height, max_levels);
    image->width = (int)shape.width;
    image->height = (int)shape.height;
    image->face_count = (int)shape.faces;
    image->level_count = (int)MAX(shape.levels, 1);
    for (int level = 0; level < image->level_count; level++)
        image->row_bytes[level] =
            ROUND_UP((size_t)mipmap_side(image->width, level) * texel_layouts[image->format].bytes,
                     row_alignment);
    return BURNISH_OK;
}

void container_set_level(container *image, int level, const uint8_t *data)
{
    for (int face = 0; face < image->face_count; face++)
        image->texels[level][face] = data + face * container_face_bytes(image, level);
}

// Both versions store a length, a key, a zero byte and a value, padded to four bytes.
burnish_status ktx_check_orientation(bytes key_values, burnish_error *error)
{
    static const char key[] = "KTXorientation"; // Its value is such as "rd" or "S=r,T=d".
    for (size_t at = 4, size; at <= key_values.size; at += ROUND_UP(size, 4) + 4) {
        size = load_le32(key_values.data + at - 4);
        if (size > key_values.size - at)
            break;
        if (size < sizeof key || memcmp(key_values.data + at, key, sizeof key) != 0)
            continue;
        const bytes value = {key_values.data + at + sizeof key, size - sizeof key};
        if (memchr(value.data, 'l', value.size) || memchr(value.data, 'u', value.size))
            return FAIL(error, BURNISH_ERROR_UNSUPPORTED,
                        "KTXorientation is %.*s; save it with the origin at the top left",
                        (int)MIN(value.size, 16), value.data);
    }
    return BURNISH_OK;
}
