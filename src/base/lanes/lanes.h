// Lanes: SIMD vectors of as many 32-bit values as the instruction set holds. For *.lanes.c files
// only.
//
// Arithmetic and comparisons are C's operators, and a scalar operand stands for all lanes. What has
// no operator is in this folder, the only one with intrinsics. Each function has a generic form, in
// GCC's and Clang's vector extensions, and an intrinsic only where that gives better code. Every
// function gives the same bits on every instruction set and vendor: there are no reciprocal
// estimates.
#ifndef BASE_LANES_LANES_H
#define BASE_LANES_LANES_H

#include <stdbool.h>
#include <stdint.h>

#include "base/kernel.h"

#if defined(GENERIC_LANES)
#define LANES 4
#elif defined(__AVX512F__)
#include <immintrin.h>
#define LANES 16
#define X86(name) _mm512_##name
#elif defined(__AVX2__)
#include <immintrin.h>
#define LANES 8
#define X86(name) _mm256_##name
#elif defined(__SSE2__)
#include <emmintrin.h> // immintrin.h takes a third of a second to parse, in every kernel.
#define LANES 4
#define X86(name) _mm_##name
#else
#include <arm_neon.h>
#define LANES 4
#define NEON
#endif

// Sanitized builds leave inlining to the compiler, or they would take minutes to compile.
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
#define LANES_INLINE static inline
#else
#define LANES_INLINE static inline __attribute__((always_inline))
#endif

typedef float real __attribute__((vector_size(4 * LANES)));
typedef int32_t ints __attribute__((vector_size(4 * LANES)));
typedef uint32_t uints __attribute__((vector_size(4 * LANES)));
typedef long long raw_lanes __attribute__((vector_size(4 * LANES))); // As x86 intrinsics take them.
typedef ints mask; // What a comparison gives: all bits set or clear. Combine with &, | and ~.

// A scalar in every lane; a vector passes through. A cast between vectors keeps the bits.
#define REAL(x) ((x) - (real){0})
#define INTS(x) ((x) - (ints){0})

// 0, 1, 2 ...
LANES_INLINE ints lanes_index(void)
{
#if LANES == 16
    return (ints){0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
#elif LANES == 8
    return (ints){0, 1, 2, 3, 4, 5, 6, 7};
#else
    return (ints){0, 1, 2, 3};
#endif
}

// Bit i is lane i.
LANES_INLINE unsigned lanes_bitmask(mask m)
{
#if LANES == 16
    return _mm512_movepi32_mask((raw_lanes)m);
#elif defined(X86)
    return (unsigned)X86(movemask_ps)((real)m);
#elif defined(NEON)
    return (unsigned)vaddvq_s32(m & (ints){1, 2, 4, 8});
#else
    m &= (ints){1, 2, 4, 8};
    return (unsigned)(m[0] | m[1] | m[2] | m[3]);
#endif
}

// A loop over the lanes that are set in `bits`.
#define EACH_LANE(lane, bits)                                                \
    for (unsigned lanes_left = (bits), lane;                                 \
         lanes_left && ((lane) = (unsigned)__builtin_ctz(lanes_left), true); \
         lanes_left &= lanes_left - 1)

LANES_INLINE bool lanes_any(mask m)
{
    return lanes_bitmask(m) != 0;
}

LANES_INLINE bool lanes_all(mask m)
{
    return lanes_bitmask(m) == (1u << LANES) - 1;
}

LANES_INLINE ints lanes_select_ints(mask m, ints if_set, ints if_clear)
{
    return if_clear ^ ((if_clear ^ if_set) & m);
}

LANES_INLINE real lanes_select(mask m, real if_set, real if_clear)
{
    return (real)lanes_select_ints(m, (ints)if_set, (ints)if_clear);
}

// If either is NaN, these give `b`: with the limit second, they also clean their input.
LANES_INLINE real lanes_min(real a, real b)
{
#ifdef X86
    return X86(min_ps)(a, b);
#else
    return lanes_select(a < b, a, b);
#endif
}

LANES_INLINE real lanes_max(real a, real b)
{
#ifdef X86
    return X86(max_ps)(a, b);
#else
    return lanes_select(a > b, a, b);
#endif
}

// NaN becomes `low`.
LANES_INLINE real lanes_clamp(real x, real low, real high)
{
    return lanes_min(lanes_max(x, low), high);
}

LANES_INLINE ints lanes_min_ints(ints a, ints b)
{
#if LANES > 4
    return (ints)X86(min_epi32)((raw_lanes)a, (raw_lanes)b);
#else
    return lanes_select_ints(a < b, a, b);
#endif
}

LANES_INLINE ints lanes_max_ints(ints a, ints b)
{
#if LANES > 4
    return (ints)X86(max_epi32)((raw_lanes)a, (raw_lanes)b);
#else
    return lanes_select_ints(a > b, a, b);
#endif
}

// max(x, 0) for a number. Comparing the bits as integers leaves the multipliers free.
LANES_INLINE real lanes_positive_part(real x)
{
    return LANES > 4 ? (real)lanes_max_ints((ints)x, INTS(0)) : lanes_max(x, REAL(0.0f));
}

// Shifts zeros in.
LANES_INLINE ints lanes_shift_right(ints x, int bits)
{
    return (ints)((uints)x >> bits);
}

LANES_INLINE real lanes_abs(real x)
{
    return (real)((ints)x & INT32_MAX);
}

// `x`, negated where `sign` has its sign bit set.
LANES_INLINE real lanes_flip_sign(real x, real sign)
{
    return (real)((ints)x ^ ((ints)sign & INT32_MIN));
}

LANES_INLINE real lanes_sqrt(real x)
{
#ifdef X86
    return X86(sqrt_ps)(x);
#elif defined(NEON)
    return vsqrtq_f32(x);
#else
    return (real){__builtin_sqrtf(x[0]), __builtin_sqrtf(x[1]), __builtin_sqrtf(x[2]),
                  __builtin_sqrtf(x[3])};
#endif
}

LANES_INLINE real lanes_to_real(ints x)
{
    return __builtin_convertvector(x, real);
}

// Towards zero. Here and in lanes_round, `x` must fit 32 bits.
LANES_INLINE ints lanes_truncate(real x)
{
    return __builtin_convertvector(x, ints);
}

#define NO_FRACTION 0x1p23f // Floats from here on are whole numbers.

// To the nearest, ties to even.
LANES_INLINE ints lanes_round(real x)
{
#ifdef X86
    return (ints)X86(cvtps_epi32)(x);
#elif defined(NEON)
    return vcvtnq_s32_f32(x);
#else
    real bias = lanes_flip_sign(REAL(NO_FRACTION), x); // Adding it rounds the fraction away.
    return lanes_truncate(lanes_select(lanes_abs(x) < NO_FRACTION, x + bias - bias, x));
#endif
}

LANES_INLINE real lanes_floor(real x)
{
#if LANES > 4
    return X86(floor_ps)(x);
#elif defined(NEON)
    return vrndmq_f32(x);
#else
    real whole = lanes_to_real(lanes_truncate(x));
    whole += lanes_to_real(whole > x);
    return lanes_select(lanes_abs(x) < NO_FRACTION, whole, x);
#endif
}

// Reductions across the lanes. A sum's rounding depends on the lane count.
LANES_INLINE float lanes_reduce_add(real x)
{
#if LANES == 16
    return _mm512_reduce_add_ps(x);
#else
    float sum = x[0];
    for (int lane = 1; lane < LANES; lane++)
        sum += x[lane];
    return sum;
#endif
}

LANES_INLINE float lanes_reduce_max(real x)
{
#if LANES == 16
    return _mm512_reduce_max_ps(x);
#else
    float max = x[0];
    for (int lane = 1; lane < LANES; lane++)
        max = x[lane] > max ? x[lane] : max;
    return max;
#endif
}

LANES_INLINE float lanes_reduce_min(real x)
{
    return -lanes_reduce_max(-x);
}

#endif
