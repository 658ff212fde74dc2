// The uncompressed texel formats of GPUs, and what each container calls them.
#ifndef IMAGE_CONTAINER_TEXEL_FORMAT_H
#define IMAGE_CONTAINER_TEXEL_FORMAT_H

#include "base/kernel.h"

typedef enum texel_format {
    TEXEL_RGBA16F,
    TEXEL_RGBA32F,
    TEXEL_RGB9E5,
    TEXEL_R11G11B10F,
    TEXEL_RG16F,
    TEXEL_RG16,
    TEXEL_RGBD, // Only written. Babylon.js: RGBA8, where the light is rgb^2.2 / a.
    // The rest are only read.
    TEXEL_RGB16F,
    TEXEL_RGB32F,
    TEXEL_RGBA16,
    TEXEL_RGBA8, // Each 8-bit format is followed by its sRGB form.
    TEXEL_RGBA8_SRGB,
    TEXEL_BGRA8,
    TEXEL_BGRA8_SRGB,
    TEXEL_RGB8,
    TEXEL_RGB8_SRGB,
    TEXEL_BGR8_SRGB,
    TEXEL_FORMAT_COUNT,
} texel_format;

typedef enum texel_coding {
    CODING_UNORM,
    CODING_SRGB,
    CODING_FLOAT,
    CODING_PACKED, // Bit fields of one 32-bit word.
} texel_coding;

// Each is 0 where the API has no such format.
typedef enum texel_api {
    API_VULKAN, // VkFormat, in KTX2.
    API_DXGI,   // DXGI_FORMAT, in DDS.
    API_OPENGL, // The sized internal format, in KTX1.
    API_COUNT,
} texel_api;

typedef struct texel_layout {
    const char *name;
    int bytes, channels;
    texel_coding coding;
    uint32_t codes[API_COUNT];
    float max_value; // That every color channel holds. For the formats that are written.
    bool is_bgr;
} texel_layout;

extern const texel_layout texel_layouts[TEXEL_FORMAT_COUNT];

bool texel_format_find(texel_api api, uint32_t code, texel_format *out);

// The size of the type that the texel is made of, for byte swapping.
static inline uint32_t texel_type_size(const texel_layout *layout)
{
    return (uint32_t)(layout->bytes / (layout->coding == CODING_PACKED ? 1 : layout->channels));
}

// Rounds to the nearest, after clamping to the format's range. The planes have the slack of
// base/memory.h. A fourth plane of NULL is an alpha of 1. Writes exactly `count` texels.
DECLARE_KERNEL(void, texels_pack,
               (texel_format format, const float *const planes[4], int count, uint8_t *out));

// Reads and writes exactly `count` texels. sRGB is decoded and alpha dropped.
DECLARE_KERNEL(void, texels_unpack,
               (texel_format format, const uint8_t *texels, int count, float *const rgb[3]));

// `halves` has the slack of base/memory.h. Writes exactly `count` floats.
DECLARE_KERNEL(void, halves_unpack, (const uint8_t *halves, int count, float *out));

#endif
