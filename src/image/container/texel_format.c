// The table of texel formats.
#include "image/container/texel_format.h"

#include <float.h>

const texel_layout texel_layouts[TEXEL_FORMAT_COUNT] = {
    [TEXEL_RGBA16F] = {"rgba16f", 8, 4, CODING_FLOAT, {97, 10, 0x881a}, .max_value = 65504},
    [TEXEL_RGBA32F] = {"rgba32f", 16, 4, CODING_FLOAT, {109, 2, 0x8814}, .max_value = FLT_MAX},
    [TEXEL_RGB9E5] = {"rgb9e5", 4, 3, CODING_PACKED, {123, 67, 0x8c3d}, .max_value = 65408},
    [TEXEL_R11G11B10F] = {"r11g11b10f", 4, 3, CODING_PACKED, {122, 26, 0x8c3a}, .max_value = 64512},
    [TEXEL_RG16F] = {"rg16f", 4, 2, CODING_FLOAT, {83, 34, 0x822f}, .max_value = 65504},
    [TEXEL_RG16] = {"rg16", 4, 2, CODING_UNORM, {77, 35, 0x822c}, .max_value = 1},
    [TEXEL_RGBD] = {"rgbd", 4, 3, CODING_PACKED, .max_value = 255},
    [TEXEL_RGB16F] = {"rgb16f", 6, 3, CODING_FLOAT, .codes = {90, 0, 0x881b}},
    [TEXEL_RGB32F] = {"rgb32f", 12, 3, CODING_FLOAT, .codes = {106, 6, 0x8815}},
    [TEXEL_RGBA16] = {"rgba16", 8, 4, CODING_UNORM, .codes = {91, 11, 0x805b}},
    [TEXEL_RGBA8] = {"rgba8", 4, 4, CODING_UNORM, .codes = {37, 28, 0x8058}},
    [TEXEL_RGBA8_SRGB] = {"rgba8 sRGB", 4, 4, CODING_SRGB, .codes = {43, 29, 0x8c43}},
    [TEXEL_BGRA8] = {"bgra8", 4, 4, CODING_UNORM, {44, 87}, .is_bgr = true},
    [TEXEL_BGRA8_SRGB] = {"bgra8 sRGB", 4, 4, CODING_SRGB, {50, 91}, .is_bgr = true},
    [TEXEL_RGB8] = {"rgb8", 3, 3, CODING_UNORM, .codes = {23, 0, 0x8051}},
    [TEXEL_RGB8_SRGB] = {"rgb8 sRGB", 3, 3, CODING_SRGB, .codes = {29, 0, 0x8c41}},
    [TEXEL_BGR8_SRGB] = {"bgr8 sRGB", 3, 3, CODING_SRGB, {36}, .is_bgr = true},
};

bool texel_format_find(texel_api api, uint32_t code, texel_format *out)
{
    for (int format = 0; code && format < TEXEL_FORMAT_COUNT; format++) {
        if (texel_layouts[format].codes[api] == code) {
            *out = (texel_format)format;
            return true;
        }
    }
    return false;
}
