// Moving lanes to and from memory. No address needs more than its element's alignment.
#ifndef BASE_LANES_MEMORY_H
#define BASE_LANES_MEMORY_H

#include <string.h>

#include "base/lanes/lanes.h"

typedef struct real2 {
    real x, y;
} real2;

typedef struct real4 {
    real x, y, z, w;
} real4;

LANES_INLINE real lanes_load(const void *from)
{
    real x;
    memcpy(&x, from, sizeof x);
    return x;
}

LANES_INLINE ints lanes_load_ints(const void *from)
{
    return (ints)lanes_load(from);
}

LANES_INLINE void lanes_store(void *to, real x)
{
    memcpy(to, &x, sizeof x);
}

LANES_INLINE void lanes_store_ints(void *to, ints x)
{
    lanes_store(to, (real)x);
}

// Stores no more than the first `count` lanes.
LANES_INLINE void lanes_store_first(void *to, real x, int count)
{
    if (count >= LANES)
        lanes_store(to, x);
    else
        memcpy(to, &x, 4 * (size_t)count);
}

// The other lanes' memory is read and written back.
LANES_INLINE void lanes_masked_store(void *to, ints x, mask active)
{
    lanes_store_ints(to, lanes_select_ints(active, x, lanes_load_ints(to)));
}

// Packs the lanes of the mask together and returns their number. May write a whole vector.
LANES_INLINE int lanes_compress_store(void *to, ints x, mask active)
{
    unsigned bits = lanes_bitmask(active);
#if LANES == 16
    lanes_store_ints(to, (ints)_mm512_maskz_compress_epi32((__mmask16)bits, (raw_lanes)x));
    return __builtin_popcount(bits);
#elif LANES == 8
    // For each choice of four lanes, their numbers as bytes.
    static const uint32_t order[16] = {0,      0,        1,        0x0100,    2,      0x0200,
                                       0x0201, 0x020100, 3,        0x0300,    0x0301, 0x030100,
                                       0x0302, 0x030200, 0x030201, 0x03020100};
    uint64_t upper = (uint64_t)(order[bits >> 4] + 0x04040404) << 8 * __builtin_popcount(bits & 15);
    raw_lanes from = _mm256_cvtepu8_epi32(_mm_cvtsi64_si128((long long)(order[bits & 15] | upper)));
    lanes_store_ints(to, (ints)_mm256_permutevar8x32_epi32((raw_lanes)x, from));
    return __builtin_popcount(bits);
#else
    int count = 0;
#pragma GCC unroll 4
    for (int lane = 0; lane < LANES; lane++) {
        int32_t value = x[lane];
        memcpy((int32_t *)to + count, &value, sizeof value);
        count += (int)(bits >> lane & 1);
    }
    return count;
#endif
}

// Shuffles within each group of four lanes; 4 to 7 choose from `b`.
#define IN_FOUR(i, group) ((i) % 4 + (i) / 4 * LANES + 4 * (group))
#define FOUR(i, j, k, l, g) IN_FOUR(i, g), IN_FOUR(j, g), IN_FOUR(k, g), IN_FOUR(l, g)
#define REPEAT_FOUR(i) i, i, i, i
#define FOUR_ALTERNATE(i) (i), (i) + 2, (i) + 4, (i) + 6
#define INTERLEAVE_TWO(i) (i), (i) + LANES, (i) + 1, (i) + 1 + LANES
#if LANES == 16
#define EACH_GROUP(four) four(0), four(1), four(2), four(3)
#define INTERLEAVE(i) \
    INTERLEAVE_TWO(i), INTERLEAVE_TWO((i) + 2), INTERLEAVE_TWO((i) + 4), INTERLEAVE_TWO((i) + 6)
#define SHUFFLE_FOURS(a, b, ...)                                              \
    __builtin_shufflevector(a, b, FOUR(__VA_ARGS__, 0), FOUR(__VA_ARGS__, 1), \
                            FOUR(__VA_ARGS__, 2), FOUR(__VA_ARGS__, 3))
#define EVERY_OTHER(i) \
    FOUR_ALTERNATE(i), FOUR_ALTERNATE((i) + 8), FOUR_ALTERNATE((i) + 16), FOUR_ALTERNATE((i) + 24)
#elif LANES == 8
#define EACH_GROUP(four) four(0), four(1)
#define INTERLEAVE(i) INTERLEAVE_TWO(i), INTERLEAVE_TWO((i) + 2)
#define SHUFFLE_FOURS(a, b, ...) \
    __builtin_shufflevector(a, b, FOUR(__VA_ARGS__, 0), FOUR(__VA_ARGS__, 1))
#define EVERY_OTHER(i) FOUR_ALTERNATE(i), FOUR_ALTERNATE((i) + 8)
#else
#define EACH_GROUP(four) four(0)
#define INTERLEAVE(i) INTERLEAVE_TWO(i)
#define SHUFFLE_FOURS(a, b, ...) __builtin_shufflevector(a, b, FOUR(__VA_ARGS__, 0))
#define EVERY_OTHER(i) FOUR_ALTERNATE(i)
#endif

LANES_INLINE real4 lanes_transpose_fours(real4 m)
{
    real low01 = SHUFFLE_FOURS(m.x, m.y, 0, 4, 1, 5), high01 = SHUFFLE_FOURS(m.x, m.y, 2, 6, 3, 7);
    real low23 = SHUFFLE_FOURS(m.z, m.w, 0, 4, 1, 5), high23 = SHUFFLE_FOURS(m.z, m.w, 2, 6, 3, 7);
    return (real4){SHUFFLE_FOURS(low01, low23, 0, 1, 4, 5), SHUFFLE_FOURS(low01, low23, 2, 3, 6, 7),
                   SHUFFLE_FOURS(high01, high23, 0, 1, 4, 5),
                   SHUFFLE_FOURS(high01, high23, 2, 3, 6, 7)};
}

// The even and the odd elements of 2 * LANES.
LANES_INLINE real2 lanes_load2(const void *from)
{
    real a = lanes_load(from), b = lanes_load((const float *)from + LANES);
    return (real2){__builtin_shufflevector(a, b, EVERY_OTHER(0)),
                   __builtin_shufflevector(a, b, EVERY_OTHER(1))};
}

LANES_INLINE void lanes_store2(void *to, real2 pairs)
{
    lanes_store(to, __builtin_shufflevector(pairs.x, pairs.y, INTERLEAVE(0)));
    lanes_store((float *)to + LANES,
                __builtin_shufflevector(pairs.x, pairs.y, INTERLEAVE(LANES / 2)));
}

// Indices on their way to scalar registers. A trip through memory is much faster than the lane
// extractions that the compiler would choose.
typedef struct lane_indices {
    uint32_t at[LANES];
} lane_indices;

#define SPILL_INDICES(name, index)      \
    lane_indices name;                  \
    lanes_store_ints((name).at, index); \
    __asm__("" : "+m"(name))

// Fills each group of four lanes from base + at[4 * group].
LANES_INLINE real lanes_load_fours(const float *base, const uint32_t *at)
{
#if LANES == 16
    real x = _mm512_broadcast_f32x4(_mm_loadu_ps(base + at[0]));
    x = _mm512_insertf32x4(x, _mm_loadu_ps(base + at[4]), 1);
    x = _mm512_insertf32x4(x, _mm_loadu_ps(base + at[8]), 2);
    return _mm512_insertf32x4(x, _mm_loadu_ps(base + at[12]), 3);
#elif LANES == 8
    return _mm256_loadu2_m128(base + at[4], base + at[0]);
#else
    return lanes_load(base + at[0]);
#endif
}

// Fills each group of four lanes with from[group].
LANES_INLINE real lanes_broadcast_fours(const float *from)
{
    real x = lanes_load(from);
    return __builtin_shufflevector(x, x, EACH_GROUP(REPEAT_FOUR));
}

LANES_INLINE void lanes_store_fours(float *base, const uint32_t *at, real x)
{
#pragma GCC unroll 4
    for (int group = 0; group < LANES / 4; group++)
        memcpy(base + at[4 * group], (const float *)&x + 4 * group, 4 * sizeof(float));
}

// For each lane, the four 32-bit words that start at word `index`. This costs less than one gather
// instruction, so keep what is read together side by side, and use it even for three words or two:
// base/memory.h leaves room to read past the end.
LANES_INLINE real4 lanes_gather4_at(const void *base, const uint32_t at[LANES])
{
    return lanes_transpose_fours((real4){lanes_load_fours(base, at), lanes_load_fours(base, at + 1),
                                         lanes_load_fours(base, at + 2),
                                         lanes_load_fours(base, at + 3)});
}

LANES_INLINE real4 lanes_gather4(const void *base, ints index)
{
    SPILL_INDICES(words, index);
    return lanes_gather4_at(base, words.at);
}

#if LANES == 8
LANES_INLINE __m256d lanes_broadcast_pair(const float *from)
{
    double pair; // `from` may not be aligned as one.
    memcpy(&pair, from, sizeof pair);
    return _mm256_set1_pd(pair);
}
#endif

// As lanes_gather4_at(), for two words, which less often reach into another cache line.
LANES_INLINE real2 lanes_gather2_at(const void *base, const uint32_t at[LANES])
{
#if LANES == 8
#define PAIR(lane) lanes_broadcast_pair((const float *)base + at[lane])
#define PAIRS(a, b, c, d)                                        \
    (real) _mm256_blend_pd(_mm256_blend_pd(PAIR(a), PAIR(b), 2), \
                           _mm256_blend_pd(PAIR(c), PAIR(d), 8), 12)
    real low = PAIRS(0, 1, 4, 5), high = PAIRS(2, 3, 6, 7);
    return (real2){SHUFFLE_FOURS(low, high, 0, 2, 4, 6), SHUFFLE_FOURS(low, high, 1, 3, 5, 7)};
#else
    real4 words = lanes_gather4_at(base, at);
    return (real2){words.x, words.y};
#endif
}

// The same from two rows, `pitch` words apart, for little more than the cost of one.
LANES_INLINE void lanes_gather4_rows(const void *base, ints index, size_t pitch, real4 rows[2])
{
    SPILL_INDICES(words, index);
    const float *second = (const float *)base + pitch;
    real fours[2][4];
#pragma GCC unroll 4
    for (int i = 0; i < 4; i++) {
        fours[0][i] = lanes_load_fours(base, words.at + i);
        fours[1][i] = lanes_load_fours(second, words.at + i);
    }
    rows[0] = lanes_transpose_fours((real4){fours[0][0], fours[0][1], fours[0][2], fours[0][3]});
    rows[1] = lanes_transpose_fours((real4){fours[1][0], fours[1][1], fours[1][2], fours[1][3]});
}

LANES_INLINE void lanes_scatter4(void *base, ints index, real4 values)
{
    SPILL_INDICES(words, index);
    real4 rows = lanes_transpose_fours(values);
    lanes_store_fours(base, words.at, rows.x);
    lanes_store_fours(base, words.at + 1, rows.y);
    lanes_store_fours(base, words.at + 2, rows.z);
    lanes_store_fours(base, words.at + 3, rows.w);
}

// Adds lane by lane, so that several may have one index.
LANES_INLINE void lanes_add4(float *base, ints index, real4 values)
{
    SPILL_INDICES(words, index);
    const real4 rows = lanes_transpose_fours(values);
#pragma GCC unroll 16
    for (int lane = 0; lane < LANES; lane++) {
        float __attribute__((vector_size(16))) sum, part;
        memcpy(&sum, base + words.at[lane], sizeof sum);
        memcpy(&part, (const char *)&rows + lane % 4 * sizeof(real) + lane / 4 * sizeof part,
               sizeof part);
        sum += part;
        memcpy(base + words.at[lane], &sum, sizeof sum);
    }
}

LANES_INLINE real lanes_gather(const void *base, ints index)
{
    return lanes_gather4(base, index).x;
}

// LANES records of four words, such as RGBA floats.
LANES_INLINE real4 lanes_load4(const void *from)
{
    static const uint32_t at[] = {0, 4, 8, 12, 16, 20, 24, 28, 32, 36, 40, 44, 48, 52, 56, 60};
    return lanes_gather4_at(from, at);
}

LANES_INLINE void lanes_store4(void *to, real4 values)
{
    static const uint32_t at[] = {0, 4, 8, 12, 16, 20, 24, 28, 32, 36, 40, 44, 48, 52, 56, 60};
    real4 rows = lanes_transpose_fours(values);
    lanes_store_fours(to, at, rows.x);
    lanes_store_fours(to, at + 1, rows.y);
    lanes_store_fours(to, at + 2, rows.z);
    lanes_store_fours(to, at + 3, rows.w);
}

// x[index], for indices under LANES.
LANES_INLINE real lanes_permute(real x, ints index)
{
#if LANES == 16
    return _mm512_permutexvar_ps((raw_lanes)index, x);
#elif LANES == 8
    return _mm256_permutevar8x32_ps(x, (raw_lanes)index);
#else
    return (real){x[index[0]], x[index[1]], x[index[2]], x[index[3]]};
#endif
}

// table[index], for a table of sixteen words.
LANES_INLINE real lanes_lookup16(const void *table, ints index)
{
#if LANES == 16
    return _mm512_permutexvar_ps((raw_lanes)index, lanes_load(table));
#elif LANES == 8
    return lanes_select(
        index < 8, _mm256_permutevar8x32_ps(lanes_load(table), (raw_lanes)index),
        _mm256_permutevar8x32_ps(lanes_load((const float *)table + 8), (raw_lanes)index));
#else
    float words[16];
    memcpy(words, table, sizeof words);
    return (real){words[index[0]], words[index[1]], words[index[2]], words[index[3]]};
#endif
}

// Sixteen unsigned bits for each lane.
LANES_INLINE ints lanes_load_shorts(const void *from)
{
#if LANES == 8 // GCC would widen each half by itself.
    return (ints)_mm256_cvtepu16_epi32(_mm_loadu_si128(from));
#else
    uint16_t __attribute__((vector_size(2 * LANES))) shorts;
    memcpy(&shorts, from, sizeof shorts);
    return __builtin_convertvector(shorts, ints);
#endif
}

// One byte for each lane.
LANES_INLINE ints lanes_load_bytes(const uint8_t *from)
{
#if LANES == 16
    return (ints)_mm512_cvtepu8_epi32(_mm_loadu_si128((const __m128i *)from));
#elif LANES == 8
    return (ints)_mm256_cvtepu8_epi32(_mm_loadl_epi64((const __m128i *)from));
#else
    return (ints){from[0], from[1], from[2], from[3]};
#endif
}

#endif
