// The first KTX container (Khronos, KTX File Format Specification 1.0).
#include <string.h>

#include "base/macros.h"
#include "image/container/types.h"

#define SAME_BYTE_ORDER 0x04030201

typedef struct ktx1_header {
    char signature[12];
    uint32_t byte_order;
    uint32_t gl_type, gl_type_size, gl_format, gl_internal_format, gl_base_internal_format;
    uint32_t width, height, depth, layer_count, face_count, level_count;
    uint32_t key_values_size;
} ktx1_header;

enum {
    UNSIGNED_BYTE = 0x1401,
    UNSIGNED_SHORT = 0x1403,
    FLOAT = 0x1406,
    HALF_FLOAT = 0x140b,

    UNSIGNED_10F_11F_11F_REV = 0x8c3b,
    UNSIGNED_5_9_9_9_REV = 0x8c3e,
    R11F_G11F_B10F = 0x8c3a,

    RGB = 0x1907,
    RGBA = 0x1908,
    BGRA = 0x80e1,
    RG = 0x8227
};

// The type and the format say how texels are stored; the internal format only how a GPU would keep
// them. Where a format has two rows, the first is the one written.
static const struct gl_storage {
    uint32_t gl_type, gl_format;
    texel_format format;
} gl_storages[] = {
    {R11F_G11F_B10F, RGB, TEXEL_R11G11B10F}, // As cmgen writes it.
    {UNSIGNED_10F_11F_11F_REV, RGB, TEXEL_R11G11B10F},
    {UNSIGNED_5_9_9_9_REV, RGB, TEXEL_RGB9E5},
    {HALF_FLOAT, RGBA, TEXEL_RGBA16F},
    {HALF_FLOAT, RGB, TEXEL_RGB16F},
    {HALF_FLOAT, RG, TEXEL_RG16F},
    {FLOAT, RGBA, TEXEL_RGBA32F},
    {FLOAT, RGB, TEXEL_RGB32F},
    {UNSIGNED_SHORT, RGBA, TEXEL_RGBA16},
    {UNSIGNED_SHORT, RG, TEXEL_RG16},
    {UNSIGNED_BYTE, RGBA, TEXEL_RGBA8},
    {UNSIGNED_BYTE, BGRA, TEXEL_BGRA8},
    {UNSIGNED_BYTE, RGB, TEXEL_RGB8},
};

static burnish_status find_format(const ktx1_header *header, container *out, burnish_error *error)
{
    if (!header->gl_type) // Compressed.
        return container_set_format(API_OPENGL, header->gl_internal_format, out, error);
    texel_format internal;
    bool is_srgb = texel_format_find(API_OPENGL, header->gl_internal_format, &internal) &&
                   texel_layouts[internal].coding == CODING_SRGB;
    for (const struct gl_storage *each = gl_storages; each < gl_storages + COUNT_OF(gl_storages);
         each++) {
        if (each->gl_type == header->gl_type && each->gl_format == header->gl_format) {
            out->format = each->format + (is_srgb && each->gl_type == UNSIGNED_BYTE);
            return BURNISH_OK;
        }
    }
    return FAIL(error, BURNISH_ERROR_UNSUPPORTED,
                "glType 0x%x with glFormat 0x%x is not read; save it as 8-bit, half or float RGBA",
                header->gl_type, header->gl_format);
}

burnish_status ktx1_open(bytes file, container *out, burnish_error *error)
{
    ktx1_header header;
    TRY(container_read_header(file, 0, &header, sizeof header, error));
    if (header.byte_order != SAME_BYTE_ORDER)
        return FAIL(error, BURNISH_ERROR_UNSUPPORTED, "is not little-endian; save it as KTX2");
    TRY(find_format(&header, out, error));
    TRY(container_set_shape((container_shape){header.width, header.height, header.depth,
                                              header.layer_count, header.face_count,
                                              header.level_count},
                            4, out, error));
    bytes part;
    TRY(container_slice(file, sizeof header, header.key_values_size, "the key and value data",
                        &part, error));
    TRY(ktx_check_orientation(part, error));
    size_t at = sizeof header + part.size;
    for (int level = 0; level < out->level_count; level++) {
        at += sizeof(uint32_t); // A size, which writers disagree on and the shape gives.
        TRY(container_slice(file, at, container_level_bytes(out, level), "a level", &part, error));
        container_set_level(out, level, part.data);
        at += part.size;
    }
    return BURNISH_OK;
}

static burnish_status write_key(const char *key, const char *value, const output *file, size_t *at,
                                burnish_error *error)
{
    size_t key_size = strlen(key) + 1;
    uint32_t size = (uint32_t)(key_size + strlen(value));
    TRY(output_write(file, *at, &size, sizeof size, error));
    TRY(output_write(file, *at + sizeof size, key, key_size, error));
    TRY(output_write(file, *at + sizeof size + key_size, value, strlen(value), error));
    *at += sizeof size + ROUND_UP(size, 4);
    return BURNISH_OK;
}

// R11G11B10F gets the glType that Filament insists on, not the standard one.
burnish_status ktx1_write(const container *image, container_extras extras, const output *file,
                          burnish_error *error)
{
    const texel_layout *layout = &texel_layouts[image->format];
    const struct gl_storage *gl_storage = gl_storages;
    while (gl_storage->format != image->format)
        gl_storage++;
    size_t at = sizeof(ktx1_header);
    if (extras.key)
        TRY(write_key(extras.key, extras.value, file, &at, error));
    const bool as_cmgen = gl_storage->gl_type == R11F_G11F_B10F;
    const ktx1_header header = {
        KTX1_SIGNATURE,
        SAME_BYTE_ORDER,
        .gl_type = gl_storage->gl_type,
        .gl_type_size = as_cmgen ? 1 : texel_type_size(layout),
        .gl_format = gl_storage->gl_format,
        .gl_internal_format = layout->codes[API_OPENGL],
        .gl_base_internal_format = as_cmgen ? R11F_G11F_B10F : gl_storage->gl_format,
        .width = image->width,
        .height = image->height,
        .face_count = image->face_count,
        .level_count = image->level_count,
        .key_values_size = at - sizeof header,
    };
    TRY(output_write(file, 0, &header, sizeof header, error));
    for (int level = 0; level < image->level_count; level++) {
        uint32_t face_size = (uint32_t)container_face_bytes(image, level);
        size_t size = (size_t)image->face_count * face_size;
        TRY(output_write(file, at, &face_size, sizeof face_size, error));
        TRY(output_write(file, at + sizeof face_size, image->texels[level][0], size, error));
        at += sizeof face_size + size;
    }
    return BURNISH_OK;
}
