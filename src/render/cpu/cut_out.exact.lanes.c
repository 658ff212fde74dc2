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

// The texture's alpha at one sample.
static real alpha_at(const texture_read *read, const batch *in, int at, real shift_x, real shift_y)
{
    coordinate uv[2];
    for (int axis = 0; axis < 2; axis++)
        uv[axis] =
            at_sample(load_coordinate(in->uv[read->map->uv_set][axis], at), shift_x, shift_y);
    placed_footprint place;
    taps list;
    KERNEL(find_footprint)(read, uv, &place);
    KERNEL(find_taps)(read, &place, &list);
    real value[4];
    read_taps(&list, read->image->texels, 1 << 3, false, value);
    return value[3];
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
            lanes_to_real(PIXEL_X(place) + t->x) - camera->centre_x - lanes_load(in->x + at);
        real corner_y = lanes_to_real(PIXEL_Y(pixel_of(place)) + t->y) - camera->centre_y -
                        lanes_load(in->y + at);
        for (int sample = 0; sample < SAMPLES; sample++) {
            real alpha = factor;
            if (read && lanes_any(covers(place, sample)))
                alpha *=
                    alpha_at(read, in, at, corner_x + ((float)sample_cell_x[sample] + 0.5f) / 4,
                             corner_y + ((float)sample_cell_y[sample] + 0.5f) / 4);
            place &= ~(is_cut_out(alpha, shader->alpha_cutoff) & 1 << (COVER_SHIFT + sample));
        }
        lanes_store_first(places, (real)place, in->count - at);
    }
}
