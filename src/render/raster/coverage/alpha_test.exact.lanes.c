// The alpha test of masked materials, made at each sample so that their edges are anti-aliased.
#include "render/raster/coverage/coverage.h"
#include "render/raster/tile_lanes.h"
#include "render/surface/texture.h"

// The read behind a layer's opacity, or NULL if that is constant.
static const texture_read *opacity_read(const material_set *set, const material_layer *source)
{
    for (uint32_t i = 0; i < source->read_count; i++) {
        const texture_read *read = &set->reads.items[source->first_read + i];
        for (int b = 0; b < read->binding_count; b++)
            if (read->bindings[b].parameter == OPACITY_PARAMETER)
                return read;
    }
    return NULL;
}

// The texture's alpha at each sample that some lane covers. The corner is the pixel's, as seen from
// the fragment.
static void read_alphas(const texture_read *read, const surface_batch *in, int at, ints fragment,
                        vec2 corner, real alphas[SAMPLES])
{
    const float(*from)[3][BATCH_ROOM] = in->uv[read->map->uv_set];
    const dual u = load_dual(from[0], at), v = load_dual(from[1], at);
    const real zero = {0};
    const dual center[2] = {at_sample(u, zero, zero), at_sample(v, zero, zero)};
    placed_footprint placed; // Its shape is the same for all the samples.
    KERNEL(find_footprint)(read, center, &placed);
    for (int sample = 0; sample < SAMPLES; sample++) {
        if (!lanes_any(covers(fragment, sample)))
            continue;
        real x = corner.x + ((float)sample_cell_x[sample] + 0.5f) / 4;
        real y = corner.y + ((float)sample_cell_y[sample] + 0.5f) / 4;
        const dual uv[2] = {at_sample(u, x, y), at_sample(v, x, y)};
        placed.u = uv_on_map(read->map, uv, 0).value;
        placed.v = uv_on_map(read->map, uv, 1).value;
        taps list;
        KERNEL(find_taps)(read, &placed, &list);
        real value[4];
        read_taps(&list, read->image->texels, 1 << 3, false, value);
        alphas[sample] = value[3];
    }
}

void KERNEL(alpha_test)(tile *t, const void *target)
{
    (void)target;
    const compiled_material *compiled = t->batch.material;
    const material_set *set = &t->binned->scene->materials;
    const material_layer *bottom = &set->layers.items[compiled->first_layer];
    const texture_read *read = opacity_read(set, bottom);
    const surface_batch *in = &t->batch.surface;
    const viewport *camera = &t->binned->camera;
    for (int at = 0; at < in->count; at += LANES) {
        int32_t *fragments = t->fragments.items + t->batch.first + at;
        ints fragment = load_up_to(fragments, in->count - at);
        real factor = REAL(bottom->constants[OPACITY_PARAMETER]);
        if (compiled->has_colors)
            factor *= lanes_load(in->color[3] + at);
        real corner_x = lanes_to_real(PIXEL_X(fragment) + t->x) - camera->center_x -
                        lanes_load(t->batch.screen[0] + at);
        real corner_y = lanes_to_real(PIXEL_Y(pixel_of(fragment)) + t->y) - camera->center_y -
                        lanes_load(t->batch.screen[1] + at);
        real alphas[SAMPLES] = {REAL(1.0f), REAL(1.0f), REAL(1.0f), REAL(1.0f)};
        if (read)
            read_alphas(read, in, at, fragment, vec2(corner_x, corner_y), alphas);
        for (int sample = 0; sample < SAMPLES; sample++)
            fragment &= ~(fails_alpha_test(factor * alphas[sample], compiled->alpha_cutoff) &
                          1 << (COVERAGE_SHIFT + sample));
        lanes_store_first(fragments, (real)fragment, in->count - at);
    }
}
