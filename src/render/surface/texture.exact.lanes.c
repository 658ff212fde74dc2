// From a footprint to the texels under it, and their weights.
#include "render/surface/texture.h"
#include "base/macros.h"

// Two neighboring texels along one axis, and the weight of the second.
typedef struct texel_pair {
    ints first, second;
    real weight;
} texel_pair;

// From 0 to 1.
LANES_INLINE real wrapped(real u, burnish_wrap wrap)
{
    if (wrap == BURNISH_WRAP_REPEAT)
        u -= lanes_floor(u);
    if (wrap == BURNISH_WRAP_MIRROR)
        u = lanes_abs(u - 2.0f * lanes_floor(0.5f * u + 0.5f));
    return lanes_clamp(u, REAL(0.0f), REAL(1.0f));
}

LANES_INLINE texel_pair texel_pair_at(real u, ints size, burnish_wrap wrap, mask is_nearest)
{
    real x = wrapped(u, wrap) * lanes_to_real(size) - 0.5f, whole = lanes_floor(x);
    texel_pair s = {lanes_truncate(whole), lanes_truncate(whole) + 1, x - whole};
    s.weight = lanes_select(is_nearest, lanes_floor(s.weight + 0.5f), s.weight);
    if (wrap == BURNISH_WRAP_REPEAT)
        return (texel_pair){s.first + (size & (s.first < 0)), s.second & (s.second < size),
                            s.weight};
    // Beyond an edge both are one texel, so the first can take all the weight and hide the seam.
    mask is_beyond = (s.first < 0) | (s.second >= size);
    s.first = lanes_max_ints(s.first, INTS(0));
    return (texel_pair){s.first, lanes_min_ints(s.first + 1, size - 1),
                        (real)((ints)s.weight & ~is_beyond)};
}

LANES_INLINE void add_bilinear(taps *list, const texture *image, const burnish_sampler *sampler,
                               real u, real v, ints level, mask is_nearest, real weight)
{
    ints width = lanes_max_ints(INTS(image->width) >> level, INTS(1));
    ints height = lanes_max_ints(INTS(image->height) >> level, INTS(1));
    texel_pair x = texel_pair_at(u, width, sampler->wrap_u, is_nearest);
    texel_pair y = texel_pair_at(v, height, sampler->wrap_v, is_nearest);
    ints start = (ints)lanes_lookup16(image->level_start, level);
    ints top = start + y.first * width, bottom = start + y.second * width;
    real lower = weight * y.weight, upper = weight - lower;

    mask is_apart = (x.second != x.first + 1) & (x.weight > 0.0f);
    real left = 1.0f - x.weight, right = (real)((ints)x.weight & ~is_apart);
    list->at[list->count++] = (tap){{top + x.first, bottom + x.first},
                                    {{upper * left, upper * right}, {lower * left, lower * right}}};
    if (lanes_any(is_apart))
        list->at[list->count++] =
            (tap){{top + x.second, bottom + x.second},
                  {{upper * (x.weight - right)}, {lower * (x.weight - right)}}};
}

void KERNEL(find_footprint)(const texture_read *read, const dual uv[2], placed_footprint *out)
{
    dual u = uv_on_map(read->map, uv, 0), v = uv_on_map(read->map, uv, 1);
    *out = (placed_footprint){footprint_of(filtering_of(read), u, v), u.value, v.value};
}

LANES_INLINE ints cell_at(real u, burnish_wrap wrap)
{
    return lanes_truncate(min(wrapped(u, wrap) * OCCUPANCY_CELLS, OCCUPANCY_CELLS - 1.0f));
}

bool KERNEL(sees_only_black)(const texture_read *read, const placed_footprint *placed)
{
    const texture *image = read->image;
    const footprint *f = &placed->shape;
    ints column = cell_at(placed->u, read->map->sampler.wrap_u);
    ints row = cell_at(placed->v, read->map->sampler.wrap_v);
    ints word = (ints)lanes_gather(image->occupancy, 2 * row + (column >> 5));
    // A sample reads texels that end up to one and a half from it, and where sides are odd, each
    // has taken in less than one more.
    ints side = INTS(MIN(image->width, image->height)) >> lanes_truncate(-floor(-f->level));
    real reach = 0.5f * (f->sample_count - 1.0f) * max(abs(f->step_u), abs(f->step_v));
    mask stays_near = (1.0f / OCCUPANCY_CELLS - reach) * lanes_to_real(side) >= 2.5f;
    return lanes_all(stays_near & ((word >> (column & 31) & 1) == 0));
}

void KERNEL(find_taps)(const texture_read *read, const placed_footprint *placed, taps *out)
{
    const texture *image = read->image;
    const burnish_sampler *sampler = &read->map->sampler;
    footprint f = placed->shape;
    mask is_nearest =
        lanes_select_ints(f.is_magnified, INTS(-(sampler->mag_filter == BURNISH_FILTER_NEAREST)),
                          INTS(-(sampler->min_filter == BURNISH_FILTER_NEAREST)));
    ints finer = lanes_truncate(f.level);
    real blend = f.level - lanes_to_real(finer), sample_weight = 1.0f / f.sample_count;
    out->count = 0;
    for (int index = 0; index < MAX_ANISOTROPY; index++) {
        mask exists = f.sample_count > (float)index;
        if (!lanes_any(exists))
            break;
        vec2 at = sample_position(f, placed->u, placed->v, (float)index);
        real weight = (real)((ints)sample_weight & exists), coarse = weight * blend;
        add_bilinear(out, image, sampler, at.x, at.y, finer, is_nearest, weight - coarse);
        if (lanes_any(coarse > 0.0f))
            add_bilinear(out, image, sampler, at.x, at.y, finer - (blend > 0.0f), is_nearest,
                         coarse);
    }
}
