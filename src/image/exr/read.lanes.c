// Undoes the predictor of OpenEXR's RLE and ZIP compressions.
#include "image/exr/exr.h"

#include "base/lanes/memory.h"

#define BIAS 128

// Wider vectors gain nothing: byte shuffles do not cross their 128-bit halves.
typedef uint8_t bytes16 __attribute__((vector_size(16)));

#define FOUR_FROM(i) (i), (i) + 1, (i) + 2, (i) + 3
#define SHIFT_UP(x, n)                                                                 \
    __builtin_shufflevector((bytes16){0}, x, FOUR_FROM(16 - (n)), FOUR_FROM(20 - (n)), \
                            FOUR_FROM(24 - (n)), FOUR_FROM(28 - (n)))
#define TWO_PAIRS(i) (i), (i) + 16, (i) + 1, (i) + 17
#define INTERLEAVE_EIGHT(a, b, i)                                                       \
    __builtin_shufflevector(a, b, TWO_PAIRS(i), TWO_PAIRS((i) + 2), TWO_PAIRS((i) + 4), \
                            TWO_PAIRS((i) + 6))

static void prefix_sum(uint8_t *deltas, size_t size)
{
    uint8_t last = BIAS;
    size_t i = 0;
    for (bytes16 sums; i + sizeof sums <= size; i += sizeof sums) {
        memcpy(&sums, deltas + i, sizeof sums);
        sums -= BIAS;
        sums += SHIFT_UP(sums, 1);
        sums += SHIFT_UP(sums, 2);
        sums += SHIFT_UP(sums, 4);
        sums += SHIFT_UP(sums, 8);
        const bytes16 values = sums + last;
        memcpy(deltas + i, &values, sizeof values);
        last += sums[15];
    }
    for (; i < size; i++)
        last = deltas[i] += last - BIAS;
}

void KERNEL(exr_unpredict)(uint8_t *deltas, size_t size, uint8_t *out)
{
    prefix_sum(deltas, size);
    const size_t half = size / 2;
    size_t i = 0;
    for (bytes16 even, odd; i + sizeof even <= half; i += sizeof even) {
        memcpy(&even, deltas + i, sizeof even);
        memcpy(&odd, deltas + half + i, sizeof odd);
        const bytes16 pairs[2] = {INTERLEAVE_EIGHT(even, odd, 0), INTERLEAVE_EIGHT(even, odd, 8)};
        memcpy(out + 2 * i, pairs, sizeof pairs);
    }
    for (; i < half; i++) {
        out[2 * i] = deltas[i];
        out[2 * i + 1] = deltas[half + i];
    }
}
