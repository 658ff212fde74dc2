// A tile of a shadow map. Each pixel's four samples become one texel.
//
// In place of a color, a sample holds the share of the light that its blended surfaces let
// through, and the depth of the nearest of them.
#include "render/cpu/parameters.h"
#include "render/shadows/layers.h"

void KERNEL(clear_dimming)(tile *t)
{
    for (int at = 0; at < SAMPLES * TILE_PIXELS; at += LANES)
        lanes_store4(t->color[at], (real4){REAL(1.0f), REAL(-INFINITY), {0}, {0}});
}

// Light goes straight on through glass, and its shadow is gray.
SHADING real share_passed(const program *shader, const material *m)
{
    const float unreflected = 0.92f; // By the two faces of a pane.
    real passed = REAL(0.0f);
    if (has(shader->features, FEATURE_TRANSMISSION))
        passed =
            saturate(unreflected * m->transmission * (1.0f - m->metallic) * average(m->base_color));
    return shader->is_blended ? mix(1.0f, passed, saturate(m->opacity)) : passed;
}

void KERNEL(dim_samples)(tile *t, const program *shader, uint32_t first)
{
    const batch *in = &t->attributes;
    material_lanes materials[BATCH / LANES];
    KERNEL(evaluate_materials)(&t->image->plan->materials, shader, in, materials);
    for (int at = 0; at < in->count; at += LANES) {
        int count = in->count - at;
        ints place = load_up_to(t->places.items + first + at, count);
        real passed = share_passed(shader, &materials[at / LANES].m), depths[SAMPLES];
        KERNEL(fragment_depths)(t, place, load_up_to(t->owners.items + first + at, count), depths);
        mask dims = (lanes_index() < count) & (passed < 1.0f);
        // Lanes may share a pixel, so they go one by one.
        for (int sample = 0; sample < SAMPLES; sample++) {
            ints index = SAMPLE_INDEX(pixel_of(place), sample);
            EACH_LANE (lane, lanes_bits(dims & covers(place, sample))) {
                float *dimming = t->color[index[lane]];
                dimming[0] *= passed[lane];
                dimming[1] = depths[sample][lane] > dimming[1] ? depths[sample][lane] : dimming[1];
            }
        }
    }
}

SHADING depth_layer layer_of(const depth_target *target, mask exists, real depth, real share)
{
    return (depth_layer){select(exists, depth * target->scale - target->offset, 0.0f),
                         select(exists, share * (float)SHARE_BITS, 0.0f)};
}

SHADING real2 texels_at(const tile *t, int pixel, bool is_dimmed)
{
    const depth_target *target = &t->image->depths;
    depth_layer layers[2 * SAMPLES];
#pragma GCC unroll 4
    for (int sample = 0; sample < SAMPLES; sample++) {
        int at = SAMPLE_INDEX(pixel, sample);
        real4 dimming = is_dimmed ? lanes_load4(t->color[at]) : (real4){.x = REAL(1.0f)};
        layers[sample] = layer_of(target, lanes_load_ints(t->triangle + at) != NO_TRIANGLE,
                                  lanes_load(t->depth + at), dimming.x);
        layers[SAMPLES + sample] = layer_of(target, dimming.x < 1.0f, dimming.y, 1.0f - dimming.x);
    }
    return merge_layers(layers, is_dimmed ? 2 * SAMPLES : SAMPLES);
}

void KERNEL(store_depths)(const tile *t)
{
    size_t row_words = 2 * (size_t)t->image->camera.width;
    uint32_t *corner = t->image->depths.words + t->y * row_words + 2 * (size_t)t->x;
    for (int pixel = 0; pixel < TILE_PIXELS; pixel += LANES) {
        float rows[LANES / 4][8];
        lanes_store2(rows, t->is_empty    ? (real2){0}
                           : t->has_veils ? texels_at(t, pixel, true)
                                          : texels_at(t, pixel, false));
#pragma GCC unroll 4
        for (int row = 0; row < LANES / 4; row++)
            memcpy(corner + (PIXEL_Y(pixel) + row) * row_words + 2 * (size_t)PIXEL_X(pixel),
                   rows[row], sizeof rows[row]);
    }
}
