// DirectDraw Surface files (Microsoft, Programming Guide for DDS), with either header.

#include "base/macros.h"
#include "image/container/types.h"

typedef struct dds_header {
    char signature[4];
    uint32_t size, flags, height, width, pitch, depth, level_count, reserved[11];
    uint32_t format_size, format_flags, four_cc, bits, masks[4];
    uint32_t caps, caps2, unused[3];
} dds_header;

typedef struct dx10_header {
    uint32_t dxgi_format, dimension, flags, layer_count, alpha_mode;
} dx10_header;

#define FOUR_CC(a, b, c, d) ((a) | (b) << 8 | (c) << 16 | (uint32_t)(d) << 24)
#define DX10 FOUR_CC('D', 'X', '1', '0')

enum {
    HAS_CAPS_SIZE_AND_FORMAT = 0x1007,
    HAS_PITCH = 0x8,
    HAS_LEVEL_COUNT = 0x20000,

    FORMAT_IS_FOUR_CC = 0x4,

    CAPS_COMPLEX = 0x8,
    CAPS_TEXTURE = 0x1000,
    CAPS_MIPMAP = 0x400000,

    CAPS2_CUBE = 0x200,
    CAPS2_FACES = 0xfc00,
    CAPS2_VOLUME = 0x200000,

    DIMENSION_2D = 3,
    DX10_CUBE = 0x4,
    DXGI_BGRX8 = 88,
    DXGI_BGRX8_SRGB = 93
};

// The formats of the header without DX10. It names no color space, so 8-bit color is taken as sRGB.
static const struct legacy_format {
    uint32_t four_cc, bits, red_mask;
    texel_format format;
} legacy_formats[] = {
    {36, .format = TEXEL_RGBA16}, // These numbers are D3DFORMAT's.
    {113, .format = TEXEL_RGBA16F},  {116, .format = TEXEL_RGBA32F},
    {0, 32, 0xff, TEXEL_RGBA8_SRGB}, {0, 32, 0xff0000, TEXEL_BGRA8_SRGB},
    {0, 24, 0xff, TEXEL_RGB8_SRGB},  {0, 24, 0xff0000, TEXEL_BGR8_SRGB},
};

static burnish_status find_legacy_format(const dds_header *header, container *out,
                                         burnish_error *error)
{
    bool has_four_cc = header->format_flags & FORMAT_IS_FOUR_CC;
    for (size_t i = 0; i < COUNT_OF(legacy_formats); i++) {
        const struct legacy_format *each = &legacy_formats[i];
        if (has_four_cc ? each->four_cc && each->four_cc == header->four_cc
                        : each->bits && each->bits == header->bits &&
                              each->red_mask == header->masks[0] && header->masks[1] == 0xff00) {
            out->format = each->format;
            return BURNISH_OK;
        }
    }
    if (has_four_cc && header->four_cc > UINT8_MAX)
        return FAIL(error, BURNISH_ERROR_UNSUPPORTED,
                    "%.4s compression is not read; " CONTAINER_ADVICE,
                    (const char *)&header->four_cc);
    if (has_four_cc)
        return FAIL(error, BURNISH_ERROR_UNSUPPORTED, "D3DFORMAT %u is not read; " CONTAINER_ADVICE,
                    header->four_cc);
    return FAIL(error, BURNISH_ERROR_UNSUPPORTED,
                "%u-bit texels with red mask 0x%x are not read; " CONTAINER_ADVICE, header->bits,
                header->masks[0]);
}

static burnish_status read_dx10(bytes file, container_shape *shape, container *out,
                                burnish_error *error)
{
    dx10_header extra;
    TRY(container_read_header(file, sizeof(dds_header), &extra, sizeof extra, error));
    shape->layers = extra.layer_count;
    shape->faces = extra.flags & DX10_CUBE ? 6 : 1;
    if (extra.dxgi_format != DXGI_BGRX8 && extra.dxgi_format != DXGI_BGRX8_SRGB)
        return container_set_format(API_DXGI, extra.dxgi_format, out, error);
    out->format = extra.dxgi_format == DXGI_BGRX8 ? TEXEL_BGRA8 : TEXEL_BGRA8_SRGB;
    return BURNISH_OK;
}

burnish_status dds_open(bytes file, container *out, burnish_error *error)
{
    dds_header header;
    TRY(container_read_header(file, 0, &header, sizeof header, error));
    container_shape shape = {
        .width = header.width,
        .height = header.height,
        .depth = header.caps2 & CAPS2_VOLUME ? header.depth : 1,
        .faces = header.caps2 & CAPS2_CUBE ? __builtin_popcount(header.caps2 & CAPS2_FACES) : 1,
        .levels = header.level_count,
    };
    bool is_dx10 = header.format_flags & FORMAT_IS_FOUR_CC && header.four_cc == DX10;
    TRY(is_dx10 ? read_dx10(file, &shape, out, error) : find_legacy_format(&header, out, error));
    TRY(container_set_shape(shape, 1, out, error));
    size_t at = sizeof header + (is_dx10 ? sizeof(dx10_header) : 0);
    for (int face = 0; face < out->face_count; face++) {
        for (int level = 0; level < out->level_count; level++) {
            bytes part;
            TRY(container_slice(file, at, container_face_bytes(out, level), "a level", &part,
                                error));
            out->texels[level][face] = part.data;
            at += part.size;
        }
    }
    return BURNISH_OK;
}

burnish_status dds_write(const container *image, container_extras extras, const output *file,
                         burnish_error *error)
{
    (void)extras;
    bool is_cube = image->face_count == 6, has_levels = image->level_count > 1;
    const struct {
        dds_header old;
        dx10_header extra;
    } header = {
        {
            DDS_SIGNATURE,
            .size = sizeof header.old - sizeof header.old.signature,
            .flags = HAS_CAPS_SIZE_AND_FORMAT | HAS_PITCH | HAS_LEVEL_COUNT,
            .height = image->height,
            .width = image->width,
            .pitch = image->row_bytes[0],
            .level_count = image->level_count,
            .format_size = offsetof(dds_header, caps) - offsetof(dds_header, format_size),
            .format_flags = FORMAT_IS_FOUR_CC,
            .four_cc = DX10,
            .caps = CAPS_TEXTURE | (is_cube || has_levels ? CAPS_COMPLEX : 0) |
                    (has_levels ? CAPS_MIPMAP : 0),
            .caps2 = is_cube ? CAPS2_CUBE | CAPS2_FACES : 0,
        },
        {texel_layouts[image->format].codes[API_DXGI], DIMENSION_2D, is_cube ? DX10_CUBE : 0,
         .layer_count = 1},
    };
    TRY(output_write(file, 0, &header, sizeof header, error));
    size_t at = sizeof header;
    for (int face = 0; face < image->face_count; face++) {
        for (int level = 0; level < image->level_count; level++) {
            size_t size = container_face_bytes(image, level);
            TRY(output_write(file, at, image->texels[level][face], size, error));
            at += size;
        }
    }
    return BURNISH_OK;
}
