// Radiance scanlines: run-length encoding, and RGBE to and from floats.
#include "image/radiance/radiance.h"

#include "base/lanes/bytes.h"
#include "base/lanes/memory.h"
#include "base/macros.h"

// The four channels one after another, each as runs and literals.
LANES_INLINE const uint8_t *unpack_channels(const uint8_t *at, const uint8_t *end, int length,
                                            uint8_t *planes)
{
    for (int done = 0, stop = length; done < 4 * length; stop += length) {
        while (done < stop) {
            if (at >= end)
                return NULL;
            int code = *at++;
            bool is_run = code > RADIANCE_MAX_RUN;
            int count = is_run ? code - RADIANCE_MAX_RUN : code;
            if (count == 0 || count > stop - done)
                return NULL;
            // Writing a full-length run every time avoids a mispredicted branch.
            ints repeated = INTS((int32_t)(*at * 0x01010101u));
            for (int i = 0; planes && i < RADIANCE_MAX_RUN; i += 4 * LANES)
                lanes_store_ints(planes + done + i, lanes_select_ints(INTS(-is_run), repeated,
                                                                      lanes_load_ints(at + i)));
            at += is_run ? 1 : count;
            done += count;
        }
    }
    return at <= end ? at : NULL;
}

// The older encoding: whole pixels, where 1 1 1 n repeats the previous pixel n times. Each further
// such code in a row counts 256 times more.
static const uint8_t *unpack_pixels(const uint8_t *at, const uint8_t *end, int length,
                                    uint8_t *planes)
{
    const uint8_t *pixel = NULL;
    for (int done = 0, shift = 0; done < length; at += 4) {
        if (end - at < 4)
            return NULL;
        bool is_run = pixel && at[0] == 1 && at[1] == 1 && at[2] == 1;
        int count = is_run ? at[3] << shift : 1;
        if (count > length - done || (is_run && shift > 8))
            return NULL;
        shift = is_run ? shift + 8 : 0;
        pixel = is_run ? pixel : at;
        for (int i = done; planes && i < done + count; i++)
            for (int channel = 0; channel < 4; channel++)
                planes[channel * length + i] = pixel[channel];
        done += count;
    }
    return at;
}

const uint8_t *KERNEL(radiance_unpack)(const uint8_t *at, const uint8_t *end, int length,
                                       uint8_t *planes)
{
    if (length < RADIANCE_MIN_RLE_LENGTH || end - at < 4 || at[0] != 2 || at[1] != 2)
        return unpack_pixels(at, end, length, planes);
    if ((at[2] << 8 | at[3]) != length) // With its top bit set, the third byte is a blue mantissa.
        return at[2] & 0x80 ? unpack_pixels(at, end, length, planes) : NULL;
    return planes ? unpack_channels(at + 4, end, length, planes)
                  : unpack_channels(at + 4, end, length, NULL);
}

void KERNEL(radiance_to_floats)(const uint8_t *planes, int length, bool is_xyz, float *const rgb[3])
{
    static const float rec709_from_xyz[3][3] = {{3.2409699f, -1.5373832f, -0.4986108f},
                                                {-0.9692436f, 1.8759675f, 0.0415551f},
                                                {0.0556301f, -0.2039770f, 1.0569715f}};
    for (int x = 0; x < length; x += LANES) {
        // 2^(e - 136), or 0 where that is no normal float.
        ints exponent = lanes_load_bytes(planes + 3 * length + x) + (127 - 136);
        real scale = (real)(lanes_max_ints(exponent, INTS(0)) << 23), stored[3];
#pragma GCC unroll 3
        for (int channel = 0; channel < 3; channel++)
            stored[channel] = lanes_to_real(lanes_load_bytes(planes + channel * length + x));
#pragma GCC unroll 3
        for (int channel = 0; channel < 3; channel++) {
            const float *mix = rec709_from_xyz[channel];
            real value = is_xyz ? mix[0] * stored[0] + mix[1] * stored[1] + mix[2] * stored[2]
                                : stored[channel];
            lanes_store_first(rgb[channel] + x, value * scale, length - x);
        }
    }
}

// Mantissas are rounded, because they are decoded with no half step.
LANES_INLINE ints pack_rgbe(real4 pixel)
{
    const real min_value = REAL(0x1p-110f), max_value = REAL(0x1.fep126f), zero = REAL(0.0f);
    real r = lanes_clamp(pixel.x, zero, max_value), g = lanes_clamp(pixel.y, zero, max_value);
    real b = lanes_clamp(pixel.z, zero, max_value), max_channel = lanes_max(lanes_max(r, g), b);
    const int32_t half_step = 1 << 15; // Carries into the exponent if the mantissa would be 256.
    ints exponent = ((ints)lanes_max(max_channel, min_value) + half_step) >> 23;
    real scale = (real)((127 + 134 - exponent) << 23);
    ints mantissas =
        lanes_round(r * scale) | lanes_round(g * scale) << 8 | lanes_round(b * scale) << 16;
    return (mantissas | (ints)((uints)(exponent + 2) << 24)) & (max_channel >= min_value);
}

typedef uint8_t lane_bytes __attribute__((vector_size(LANES)));

LANES_INLINE void store_planes(const float *rgba, int count, uint8_t *planes, int length)
{
    ints packed = pack_rgbe(lanes_load4(rgba));
#pragma GCC unroll 4
    for (int channel = 0; channel < 4; channel++) {
        lane_bytes part = __builtin_convertvector(packed >> 8 * channel, lane_bytes);
        memcpy(planes + channel * length, &part, (size_t)count);
    }
}

void KERNEL(radiance_from_floats)(const float *rgba, int length, uint8_t *planes)
{
    int x = 0;
    for (; x + LANES <= length; x += LANES)
        store_planes(rgba + 4 * x, LANES, planes + x, length);
    float rest[4 * LANES] = {0}; // The caller's memory has no slack.
    memcpy(rest, rgba + 4 * x, 4 * sizeof(float) * (size_t)(length - x));
    store_planes(rest, length - x, planes + x, length);
}

LANES_INLINE octets same_as_next(const uint8_t *at)
{
    return (octets)((octets)lanes_load(at) == (octets)lanes_load(at + 1));
}

// The first index from `at` on where four equal bytes start, or else `length`. Shorter runs gain
// nothing.
LANES_INLINE int find_run(const uint8_t *plane, int at, int length)
{
    for (; at + 4 <= length; at += 4 * LANES) {
        const uint8_t *from = plane + at;
        uint64_t starts =
            octets_bitmask(same_as_next(from) & same_as_next(from + 1) & same_as_next(from + 2));
        if (starts)
            return at + __builtin_ctzll(starts) + 4 <= length ? at + __builtin_ctzll(starts)
                                                              : length;
    }
    return length;
}

LANES_INLINE int run_length(const uint8_t *from, int max_count)
{
    for (int count = 1; count < max_count; count += 4 * LANES) {
        uint64_t ends = octets_bitmask(~same_as_next(from + count - 1));
        if (ends)
            return MIN(count + __builtin_ctzll(ends), max_count);
    }
    return max_count;
}

uint8_t *KERNEL(radiance_pack)(const uint8_t *plane, int length, uint8_t *out)
{
    for (int at = 0, count; at < length; at += count) {
        for (int end = find_run(plane, at, length); at < end; at += count, out += count) {
            count = MIN(end - at, RADIANCE_MAX_RUN);
            *out++ = (uint8_t)count;
            memcpy(out, plane + at, RADIANCE_MAX_RUN);
        }
        if (at == length)
            break;
        count = run_length(plane + at, MIN(length - at, RADIANCE_MAX_RUN - 1));
        *out++ = (uint8_t)(RADIANCE_MAX_RUN + count);
        *out++ = plane[at];
    }
    return out;
}
