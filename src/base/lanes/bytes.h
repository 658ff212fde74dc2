// Vectors of unsigned bytes, four to a lane. Sums and differences wrap unless they say otherwise.
#ifndef BASE_LANES_BYTES_H
#define BASE_LANES_BYTES_H

#include "base/lanes/lanes.h"

typedef uint8_t octets __attribute__((vector_size(4 * LANES)));

#if defined(X86)
#define BYTEWISE(x86, neon, generic) ((octets)X86(x86)((raw_lanes)a, (raw_lanes)b))
#elif defined(NEON)
#define BYTEWISE(x86, neon, generic) ((octets)neon((uint8x16_t)a, (uint8x16_t)b))
#else
#define BYTEWISE(x86, neon, generic) (generic)
#endif

LANES_INLINE octets octets_select(octets m, octets if_set, octets if_clear)
{
    return (octets)lanes_select_ints((mask)m, (ints)if_set, (ints)if_clear);
}

LANES_INLINE octets octets_min(octets a, octets b)
{
    return BYTEWISE(min_epu8, vminq_u8, octets_select((octets)(a < b), a, b));
}

LANES_INLINE octets octets_max(octets a, octets b)
{
    return BYTEWISE(max_epu8, vmaxq_u8, octets_select((octets)(a > b), a, b));
}

LANES_INLINE octets octets_add_saturating(octets a, octets b)
{
    return BYTEWISE(adds_epu8, vqaddq_u8, a + octets_min(b, ~a));
}

// Rounded down. The instructions round up.
LANES_INLINE octets octets_average(octets a, octets b)
{
    return BYTEWISE(avg_epu8, vrhaddq_u8, (a | b) - ((a ^ b) >> 1)) - ((a ^ b) & 1);
}

LANES_INLINE octets octets_abs_diff(octets a, octets b)
{
    return octets_max(a, b) - octets_min(a, b);
}

// Bit i is byte i, which has all its bits set or clear.
LANES_INLINE uint64_t octets_bitmask(octets m)
{
#if LANES == 16
    return _mm512_movepi8_mask((raw_lanes)m);
#elif defined(X86)
    return (uint32_t)X86(movemask_epi8)((raw_lanes)m);
#elif defined(NEON)
    octets weighted = m & (octets){1, 2, 4, 8, 16, 32, 64, 128, 1, 2, 4, 8, 16, 32, 64, 128};
    return vaddv_u8(vget_low_u8((uint8x16_t)weighted)) |
           (uint64_t)vaddv_u8(vget_high_u8((uint8x16_t)weighted)) << 8;
#else
    uint64_t bits = 0;
    for (int i = 0; i < 4 * LANES; i++)
        bits |= (uint64_t)(m[i] & 1) << i;
    return bits;
#endif
}

// Moves every 32-bit lane up by one and puts `first` in lane 0.
LANES_INLINE ints lanes_shift_in(ints x, int32_t first)
{
#if LANES == 16
    return __builtin_shufflevector(INTS(first), x, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26,
                                   27, 28, 29, 30);
#elif LANES == 8
    return __builtin_shufflevector(INTS(first), x, 7, 8, 9, 10, 11, 12, 13, 14);
#else
    return __builtin_shufflevector((ints){0}, x, 3, 4, 5, 6) | (ints){first};
#endif
}

#endif
