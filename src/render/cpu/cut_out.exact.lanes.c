// The alpha test.
#include "render/cpu/taps.h"

// The read behind a layer's opacity, or NULL if that is constant.
static const texture_read *opacity_read(const program_set *set, const layer *source)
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
static void read_alphas(const texture_read *read, const batch *in, int at, ints place, vec2 corner,
                        real alphas[SAMPLES])
{
    const float(*from)[3][BATCH_ROOM] = in->uv[read->map->uv_set];
    const coordinate u = load_coordinate(from[0], at), v = load_coordinate(from[1], at);
    const real zero = {0};
    const coordinate center[2] = {at_sample(u, zero, zero), at_sample(v, zero, zero)};
    placed_footprint spot; // Its shape is the same for all the samples.
    KERNEL(find_footprint)(read, center, &spot);
    for (int sample = 0; sample < SAMPLES; sample++) {
        if (!lanes_any(covers(place, sample)))
            continue;
        real x = corner.x + ((float)sample_cell_x[sample] + 0.5f) / 4;
        real y = corner.y + ((float)sample_cell_y[sample] + 0.5f) / 4;
        const coordinate uv[2] = {at_sample(u, x, y), at_sample(v, x, y)};
        spot.u = on_map(read->map, uv, 0).value;
        spot.v = on_map(read->map, uv, 1).value;
        taps list;
        KERNEL(find_taps)(read, &spot, &list);
        real value[4];
        read_taps(&list, read->image->texels, 1 << 3, false, value);
        alphas[sample] = value[3];
    }
}

void KERNEL(cut_out)(tile *t, const program *shader, uint32_t first)
{
    const program_set *set = &t->image->plan->materials;
    const layer *bottom = &set->layers.items[shader->first_layer];
    const texture_read *read = opacity_read(set, bottom);
    const batch *in = &t->attributes;
    const viewport *camera = &t->image->camera;
    for (int at = 0; at < in->count; at += LANES) {
        int32_t *places = t->places.items + first + at;
        ints place = load_up_to(places, in->count - at);
        real factor = REAL(bottom->constants[OPACITY_PARAMETER]);
        if (shader->has_colors)
            factor *= lanes_load(in->color[3] + at);
        real corner_x =
            lanes_to_real(PIXEL_X(place) + t->x) - camera->center_x - lanes_load(in->x + at);
        real corner_y = lanes_to_real(PIXEL_Y(pixel_of(place)) + t->y) - camera->center_y -
                        lanes_load(in->y + at);
        real alphas[SAMPLES] = {REAL(1.0f), REAL(1.0f), REAL(1.0f), REAL(1.0f)};
        if (read)
            read_alphas(read, in, at, place, vec2(corner_x, corner_y), alphas);
        for (int sample = 0; sample < SAMPLES; sample++)
            place &= ~(is_cut_out(factor * alphas[sample], shader->alpha_cutoff) &
                       1 << (COVER_SHIFT + sample));
        lanes_store_first(places, (real)place, in->count - at);
    }
}
