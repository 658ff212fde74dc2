#include "render/shadows/sky.h"

#include "base/lanes/memory.h"

void KERNEL(sum_flux_columns)(const cube *radiance, int face, int first, int end,
                              float *const sums[FLUX_SUMS])
{
    size_t size = (size_t)radiance->size;
    float step = 2.0f / (float)size;
    for (int x = 0; x < radiance->size; x += LANES) {
        real u = (lanes_to_real(lanes_index() + x) + 0.5f) * step - 1.0f, sum[FLUX_SUMS] = {0};
        for (int y = first; y < end; y++) {
            float v = ((float)y + 0.5f) * step - 1.0f;
            real cosine = 1.0f / lanes_sqrt(u * u + (v * v + 1.0f)), gray = {0};
            real solid_angle = cosine * cosine * cosine * (step * step);
#pragma GCC unroll 3
            for (int c = 0; c < 3; c++) {
                real flux =
                    solid_angle * lanes_load(radiance->planes[c] + (face * size + y) * size + x);
                sum[c] += flux;
                gray += flux * (1.0f / 3);
            }
            sum[3] += gray * cosine * u;
            sum[4] += gray * cosine * v;
            sum[5] += gray * cosine;
        }
        for (int i = 0; i < FLUX_SUMS; i++)
            lanes_store(sums[i] + x, sum[i]);
    }
}

void KERNEL(assign_cells)(cell_clusters *clusters, const float direction[3], int light)
{
    for (int at = 0; at < clusters->count; at += LANES) {
        real cosine = lanes_load(clusters->direction[0] + at) * direction[0] +
                      lanes_load(clusters->direction[1] + at) * direction[1] +
                      lanes_load(clusters->direction[2] + at) * direction[2];
        mask is_nearer = (cosine > lanes_load(clusters->cosine + at)) &
                         (lanes_load(clusters->direction[1] + at) * direction[1] >= 0.0f);
        lanes_masked_store(clusters->cosine + at, (ints)cosine, is_nearer);
        lanes_masked_store(clusters->owner + at, INTS(light), is_nearer);
    }
}
