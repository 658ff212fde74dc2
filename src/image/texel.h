// RGBA8 pixels over lanes: one pixel in each 32-bit lane, red in the low byte.
#ifndef IMAGE_TEXEL_H
#define IMAGE_TEXEL_H

#include "base/lanes/memory.h"
#include "image/srgb.h"

// One channel as it is stored, 0 to 255.
LANES_INLINE real texel_byte(ints texels, int channel)
{
    return lanes_to_real(lanes_shift_right(texels, 8 * channel) & 0xff);
}

// One channel in linear light, 0 to 1.
LANES_INLINE real texel_channel(ints texels, int channel, bool is_srgb)
{
    real byte = texel_byte(texels, channel);
    return is_srgb && channel < 3 ? srgb_decode_byte(byte) : byte * (1 / 255.0f);
}

// Packs channels of 0 to 255.
LANES_INLINE ints texel_pack_bytes(real4 bytes)
{
    return lanes_round(bytes.x) | lanes_round(bytes.y) << 8 | lanes_round(bytes.z) << 16 |
           (ints)((uints)lanes_round(bytes.w) << 24);
}

// `linear` lies in 0 to 1; sRGB channels may lie outside.
LANES_INLINE ints texel_pack(real4 linear, bool is_srgb)
{
    if (is_srgb)
        linear =
            (real4){srgb_encode(linear.x), srgb_encode(linear.y), srgb_encode(linear.z), linear.w};
    return texel_pack_bytes(
        (real4){linear.x * 255.0f, linear.y * 255.0f, linear.z * 255.0f, linear.w * 255.0f});
}

#endif
