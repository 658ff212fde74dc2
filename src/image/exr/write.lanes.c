// Preparing rows for OpenEXR's ZIP compression.
#include "image/exr/exr.h"

#include "base/lanes/memory.h"

typedef uint16_t byte_pairs __attribute__((vector_size(4 * LANES)));
typedef uint8_t single_bytes __attribute__((vector_size(2 * LANES)));

void KERNEL(exr_split_channels)(const float *rgba, int width, float *abgr)
{
    int x = 0;
    for (; x + LANES <= width; x += LANES) {
        real4 pixel = lanes_load4(rgba + 4 * x);
        lanes_store(abgr + x, pixel.w);
        lanes_store(abgr + width + x, pixel.z);
        lanes_store(abgr + 2 * width + x, pixel.y);
        lanes_store(abgr + 3 * width + x, pixel.x);
    }
    for (; x < width; x++)
        for (int channel = 0; channel < 4; channel++)
            abgr[(3 - channel) * width + x] = rgba[4 * x + channel];
}

void KERNEL(exr_predict)(const uint8_t *raw, size_t size, uint8_t *out)
{
    const uint8_t bias = 128;
    size_t half = size / 2;
    out[0] = raw[0];
    out[half] = (uint8_t)(raw[1] - raw[size - 2] + bias);
    for (size_t odd = 0; odd < 2; odd++) {
        size_t i = 1;
        for (; i + sizeof(single_bytes) <= half; i += sizeof(single_bytes)) {
            byte_pairs now = (byte_pairs)lanes_load(raw + 2 * i + odd);
            byte_pairs before = (byte_pairs)lanes_load(raw + 2 * i + odd - 2);
            single_bytes change = __builtin_convertvector(now - before + bias, single_bytes);
            memcpy(out + odd * half + i, &change, sizeof change);
        }
        for (; i < half; i++)
            out[odd * half + i] = (uint8_t)(raw[2 * i + odd] - raw[2 * i + odd - 2] + bias);
    }
}
