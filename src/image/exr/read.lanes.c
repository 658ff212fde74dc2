// From the bytes of OpenEXR's RLE and ZIP compressions to rows.
#include "image/exr/read.h"

#include "base/lanes/memory.h"

#define BIAS 128

// Wider vectors gain nothing: bytes do not move freely between their halves.
typedef uint8_t sixteen __attribute__((vector_size(16)));

#define FOUR_FROM(i) (i), (i) + 1, (i) + 2, (i) + 3
#define SHIFT_UP(x, n)                                                                 \
    __builtin_shufflevector((sixteen){0}, x, FOUR_FROM(16 - (n)), FOUR_FROM(20 - (n)), \
                            FOUR_FROM(24 - (n)), FOUR_FROM(28 - (n)))
#define TWO_PAIRS(i) (i), (i) + 16, (i) + 1, (i) + 17
#define ZIP_EIGHT(a, b, i)                                                              \
    __builtin_shufflevector(a, b, TWO_PAIRS(i), TWO_PAIRS((i) + 2), TWO_PAIRS((i) + 4), \
                            TWO_PAIRS((i) + 6))

static void add_up(uint8_t *changes, size_t size)
{
    uint8_t last = BIAS;
    size_t i = 0;
    for (sixteen sums; i + sizeof sums <= size; i += sizeof sums) {
        memcpy(&sums, changes + i, sizeof sums);
        sums -= BIAS;
        sums += SHIFT_UP(sums, 1);
        sums += SHIFT_UP(sums, 2);
        sums += SHIFT_UP(sums, 4);
        sums += SHIFT_UP(sums, 8);
        const sixteen values = sums + last;
        memcpy(changes + i, &values, sizeof values);
        last += sums[15];
    }
    for (; i < size; i++)
        last = changes[i] += last - BIAS;
}

void KERNEL(exr_unpredict)(uint8_t *changes, size_t size, uint8_t *out)
{
    add_up(changes, size);
    const size_t half = size / 2;
    size_t i = 0;
    for (sixteen even, odd; i + sizeof even <= half; i += sizeof even) {
        memcpy(&even, changes + i, sizeof even);
        memcpy(&odd, changes + half + i, sizeof odd);
        const sixteen pairs[2] = {ZIP_EIGHT(even, odd, 0), ZIP_EIGHT(even, odd, 8)};
        memcpy(out + 2 * i, pairs, sizeof pairs);
    }
    for (; i < half; i++) {
        out[2 * i] = changes[i];
        out[2 * i + 1] = changes[half + i];
    }
}
