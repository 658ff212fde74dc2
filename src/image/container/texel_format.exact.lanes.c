// Floats to texels and back. Half floats and those of R11G11B10F differ only in their mantissas:
// all have a five-bit exponent with a bias of 15.
#include "image/container/texel_format.h"

#include "base/macros.h"
#include "image/texel.h"

#define BIAS_CHANGE ((127 - 15) << 23)
#define MIN_NORMAL 0x1p-14f

LANES_INLINE real power_of_two(ints exponent)
{
    return (real)((exponent + 127) << 23);
}

// `x` is in range and not negative. Ties go to even.
LANES_INLINE uints pack_small_float(real x, int mantissa_bits)
{
    int dropped = 23 - mantissa_bits;
    ints bits = (ints)x - BIAS_CHANGE;
    ints normal = (bits + ((1 << (dropped - 1)) - 1) + (bits >> dropped & 1)) >> dropped;
    ints subnormal =
        lanes_round(lanes_min(x, REAL(MIN_NORMAL)) * ((float)(1 << mantissa_bits) / MIN_NORMAL));
    return (uints)lanes_select_ints(x < MIN_NORMAL, subnormal, normal);
}

// Ignores whatever lies above the exponent.
LANES_INLINE real unpack_small_float(ints field, int mantissa_bits)
{
    ints bits = field & ((32 << mantissa_bits) - 1), exponent = bits >> mantissa_bits;
    ints normal = (bits << (23 - mantissa_bits)) + BIAS_CHANGE + ((exponent == 31) & BIAS_CHANGE);
    real subnormal = lanes_to_real(bits) * (MIN_NORMAL / (float)(1 << mantissa_bits));
    return lanes_select(exponent == 0, subnormal, (real)normal);
}

LANES_INLINE real unpack_half(ints field)
{
    return lanes_flip_sign(unpack_small_float(field, 10), (real)((uints)field << 16));
}

LANES_INLINE real pack_halves(real low, real high)
{
    return (real)(pack_small_float(low, 10) | pack_small_float(high, 10) << 16);
}

LANES_INLINE real max_channel(real4 color)
{
    return lanes_max(lanes_max(color.x, color.y), color.z);
}

// EXT_texture_shared_exponent: each channel is its mantissa times 2^(exponent - 24).
LANES_INLINE real pack_rgb9e5(real4 color)
{
    const int32_t half_step = 1 << (23 - 9); // So that a mantissa cannot round up to 512.
    ints exponent = lanes_max_ints((((ints)max_channel(color) + half_step) >> 23) - 111, INTS(0));
    real scale = power_of_two(24 - exponent);
    return (real)((uints)(lanes_round(color.x * scale) | lanes_round(color.y * scale) << 9 |
                          lanes_round(color.z * scale) << 18) |
                  (uints)exponent << 27);
}

// The divisor is the largest that keeps the color within 1.
LANES_INLINE real pack_rgbd(real4 color)
{
    real divisor = lanes_floor(255.0f / lanes_max(max_channel(color), REAL(1.0f))) * (1 / 255.0f);
    real power = REAL(1 / 2.2f);
    real4 coded = {lanes_pow(color.x * divisor, power), lanes_pow(color.y * divisor, power),
                   lanes_pow(color.z * divisor, power), divisor};
    return (real)texel_pack(coded, false);
}

LANES_INLINE real pack_word(texel_format format, real4 color)
{
    switch (format) {
    case TEXEL_RGB9E5:
        return pack_rgb9e5(color);
    case TEXEL_R11G11B10F:
        return (real)(pack_small_float(color.x, 6) | pack_small_float(color.y, 6) << 11 |
                      pack_small_float(color.z, 5) << 22);
    case TEXEL_RGBD:
        return pack_rgbd(color);
    case TEXEL_RG16:
        return (real)((uints)lanes_round(color.x * 65535.0f) |
                      (uints)lanes_round(color.y * 65535.0f) << 16);
    default:
        return pack_halves(color.x, color.y);
    }
}

LANES_INLINE real load_clamped(const float *plane, int x, real largest)
{
    return plane ? lanes_clamp(lanes_load(plane + x), REAL(0.0f), largest) : REAL(1.0f);
}

void KERNEL(texels_pack)(texel_format format, const float *const planes[4], int count, uint8_t *out)
{
    const size_t bytes = (size_t)texel_layouts[format].bytes;
    const real largest = REAL(texel_layouts[format].max_value);
    for (int x = 0; x < count; x += LANES) {
        real4 color = {load_clamped(planes[0], x, largest), load_clamped(planes[1], x, largest),
                       load_clamped(planes[2], x, largest), load_clamped(planes[3], x, largest)};
        float last[4 * LANES];
        void *to = x + LANES <= count ? (void *)(out + x * bytes) : last;
        if (format == TEXEL_RGBA32F)
            lanes_store4(to, color);
        else if (format == TEXEL_RGBA16F)
            lanes_store2(to, (real2){pack_halves(color.x, color.y), pack_halves(color.z, color.w)});
        else
            lanes_store(to, pack_word(format, color));
        if (to == last)
            memcpy(out + x * bytes, last, (count - x) * bytes);
    }
}

// The words of each texel, for up to LANES texels.
LANES_INLINE real4 load_words(const uint8_t *from, size_t bytes, int count)
{
    if (count >= LANES && bytes == 4)
        return (real4){.x = lanes_load(from)};
    if (count >= LANES && bytes == 8) {
        real2 pair = lanes_load2(from);
        return (real4){.x = pair.x, .y = pair.y};
    }
    float spread[LANES][4] = {0};
    for (int lane = 0; lane < MIN(count, LANES); lane++)
        memcpy(spread[lane], from + lane * bytes, bytes);
    return lanes_load4(spread);
}

LANES_INLINE real unpack_channel(texel_format format, real4 words, int channel)
{
    const texel_layout *layout = &texel_layouts[format];
    ints first = (ints)words.x;
    if (format == TEXEL_RGB9E5)
        return lanes_to_real(first >> 9 * channel & 511) *
               power_of_two(lanes_shift_right(first, 27) - 24);
    if (format == TEXEL_R11G11B10F)
        return unpack_small_float(first >> 11 * channel, channel < 2 ? 6 : 5);
    if (channel >= layout->channels)
        return REAL(0.0f);
    if (layout->bytes == layout->channels)
        return texel_channel(first, layout->is_bgr ? 2 - channel : channel,
                             layout->coding == CODING_SRGB);
    if (layout->bytes == 4 * layout->channels)
        return channel == 0 ? words.x : channel == 1 ? words.y : words.z;
    ints field = channel < 2 ? first >> 16 * channel : (ints)words.y;
    if (layout->coding == CODING_UNORM)
        return lanes_to_real(field & 0xffff) / 65535.0f;
    return unpack_half(field);
}

void KERNEL(texels_unpack)(texel_format format, const uint8_t *texels, int count,
                           float *const rgb[3])
{
    const size_t bytes = (size_t)texel_layouts[format].bytes;
    for (int x = 0; x < count; x += LANES) {
        real4 words = load_words(texels + x * bytes, bytes, count - x);
#pragma GCC unroll 3
        for (int channel = 0; channel < 3; channel++)
            lanes_store_first(rgb[channel] + x, unpack_channel(format, words, channel), count - x);
    }
}

void KERNEL(halves_unpack)(const uint8_t *halves, int count, float *out)
{
    for (int x = 0; x < count; x += LANES)
        lanes_store_first(out + x, unpack_half(lanes_load_shorts(halves + 2 * x)), count - x);
}
