// A tile of a shadow map. Each pixel's four samples become one texel.
//
// In place of a color, a sample holds the transmittance of its transparent surfaces, and the depth
// of the nearest of them.
#include "render/lighting/shadow_texels.h"
#include "render/raster/tile_lanes.h"
#include "render/shadows/draw.h"
#include "render/surface/material.h"

#include "shading/choices.h"
#include "shading/vectors.h"

void KERNEL(clear_transmittance)(tile *t)
{
    for (int at = 0; at < SAMPLES * TILE_PIXELS; at += LANES)
        lanes_store4(t->color[at], (real4){REAL(1.0f), REAL(-INFINITY), {0}, {0}});
}

// Light goes straight on through glass, and its shadow is gray.
SHADING real shadow_transmittance(const compiled_material *compiled, const material *m)
{
    const float unreflected = 0.92f; // By the two faces of a pane.
    real passed = REAL(0.0f);
    if (compiled->features & FEATURE_TRANSMISSION)
        passed =
            saturate(unreflected * m->transmission * (1.0f - m->metallic) * average(m->base_color));
    return compiled->is_blended ? mix(1.0f, passed, saturate(m->opacity)) : passed;
}

void KERNEL(attenuate_samples)(tile *t, const void *target)
{
    (void)target;
    const compiled_material *compiled = t->batch.material;
    const uint32_t first = t->batch.first;
    const surface_batch *in = &t->batch.surface;
    material_lanes materials[BATCH / LANES];
    KERNEL(evaluate_materials)(&t->binned->scene->materials, compiled, in, materials);
    for (int at = 0; at < in->count; at += LANES) {
        int count = in->count - at;
        ints fragment = load_up_to(t->fragments.items + first + at, count);
        real passed = shadow_transmittance(compiled, &materials[at / LANES].m), depths[SAMPLES];
        KERNEL(fragment_depths)
        (t, fragment, load_up_to(t->fragment_triangles.items + first + at, count), depths);
        mask attenuates = (lanes_index() < count) & (passed < 1.0f);
        // Lanes may share a pixel, so they go one by one.
        for (int sample = 0; sample < SAMPLES; sample++) {
            ints index = SAMPLE_INDEX(pixel_of(fragment), sample);
            EACH_LANE (lane, lanes_bitmask(attenuates & covers(fragment, sample))) {
                float *filtered = t->color[index[lane]];
                filtered[0] *= passed[lane];
                filtered[1] =
                    depths[sample][lane] > filtered[1] ? depths[sample][lane] : filtered[1];
            }
        }
    }
}

SHADING depth_layer layer_of(const depth_target *target, mask exists, real depth, real opacity)
{
    return (depth_layer){select(exists, depth * target->scale - target->offset, 0.0f),
                         select(exists, opacity * (float)OPACITY_BITS, 0.0f)};
}

SHADING real2 texels_at(const tile *t, const depth_target *target, int pixel, bool is_attenuated)
{
    depth_layer layers[2 * SAMPLES];
#pragma GCC unroll 4
    for (int sample = 0; sample < SAMPLES; sample++) {
        int at = SAMPLE_INDEX(pixel, sample);
        real4 filtered = is_attenuated ? lanes_load4(t->color[at]) : (real4){.x = REAL(1.0f)};
        layers[sample] = layer_of(target, lanes_load_ints(t->triangle + at) != NO_TRIANGLE,
                                  lanes_load(t->depth + at), filtered.x);
        layers[SAMPLES + sample] =
            layer_of(target, filtered.x < 1.0f, filtered.y, 1.0f - filtered.x);
    }
    return merge_layers(layers, is_attenuated ? 2 * SAMPLES : SAMPLES);
}

void KERNEL(store_depths)(const tile *t, const depth_target *target)
{
    size_t row_words = 2 * (size_t)t->binned->camera.width;
    uint32_t *corner = target->words + t->y * row_words + 2 * (size_t)t->x;
    for (int pixel = 0; pixel < TILE_PIXELS; pixel += LANES) {
        float rows[LANES / 4][8];
        lanes_store2(rows, t->is_empty          ? (real2){0}
                           : t->has_transparent ? texels_at(t, target, pixel, true)
                                                : texels_at(t, target, pixel, false));
#pragma GCC unroll 4
        for (int row = 0; row < LANES / 4; row++)
            memcpy(corner + (PIXEL_Y(pixel) + row) * row_words + 2 * (size_t)PIXEL_X(pixel),
                   rows[row], sizeof rows[row]);
    }
}
