// The CPU's side of shading/shadows/lookups.h.
#ifndef RENDER_LIGHTING_SHADOW_LOOKUPS_H
#define RENDER_LIGHTING_SHADOW_LOOKUPS_H

#include "render/lighting/shadow_texels.h"
#include "shading/prelude_lanes.h"

#include "shading/shadows/lookups.h"

SHADING shadow_scene shadow_scene_of(shadow_set set)
{
    const burnish_shadows *all = set->all;
    return (shadow_scene){splat3(set->eye),
                          REAL(set->scale),
                          all->sharp_count,
                          all->sky_count,
                          REAL(all->sky_flux),
                          REAL(all->ground_height),
                          REAL(all->ground_irradiance),
                          REAL((float)all->ground_side)};
}

SHADING shadow_light shadow_light_at(shadow_set set, int index)
{
    const shadow_light_record *l = &set->all->lights.items[index];
    return (shadow_light){splat3(l->position), splat3(l->color), REAL(l->spread),
                          l->is_local,         l->taps,          l->first_map,
                          l->end_map};
}

SHADING shadow_map shadow_map_at(shadow_set set, int index)
{
    const shadow_map_record *m = &set->all->maps.items[index];
    return (shadow_map){
        splat3(m->origin), splat3(m->right),     splat3(m->down),       splat3(m->back),
        REAL(m->focal),    REAL(m->depth_scale), REAL(m->depth_offset), REAL(m->softness),
        REAL(m->side),     REAL(m->reach),       m->is_perspective,     m->is_partial,
        m->texels,         m->silhouettes};
}

SHADING shadow_texel unpack_layers(real near_word, real far_word)
{
    depth_layer near = unpack_layer(near_word), far = unpack_layer(far_word);
    return (shadow_texel){near.depth, near.opacity, far.depth, far.opacity};
}

SHADING shadow_quad shadow_texels(shadow_set set, int pyramid, real side, real column, real row)
{
    // LEVEL_START(), in floats, which hold these numbers exactly and multiply faster.
    ints texel =
        (lanes_truncate(side * side - 1.0f) & 0x55555555) + lanes_truncate(row * side + column);
    const uint32_t *words = set->all->words + pyramid;
    real4 rows[2];
    if (lanes_all(side == side[0])) {
        lanes_gather4_rows(words, texel << 1, 2 * (size_t)(int)side[0], rows);
    } else {
        rows[0] = lanes_gather4(words, texel << 1);
        rows[1] = lanes_gather4(words, (texel + lanes_truncate(side)) << 1);
    }
    return (shadow_quad){unpack_layers(rows[0].x, rows[0].y), unpack_layers(rows[0].z, rows[0].w),
                         unpack_layers(rows[1].x, rows[1].y), unpack_layers(rows[1].z, rows[1].w)};
}

// `side` is the same in all lanes.
SHADING real filter_grid(const void *grid, real side, real x, real y)
{
    bilinear_cell at = bilinear_cell_at(side, x, y);
    real4 rows[2];
    lanes_gather4_rows(grid, at.index, (size_t)(int)side[0], rows);
    return grid_blend(at, (real4){rows[0].x, rows[0].y, rows[1].x, rows[1].y});
}

SHADING real silhouette_depth(shadow_set set, int grid, real side, real x, real y)
{
    return filter_grid(set->all->words + grid, side, x, y);
}

SHADING real ground_occlusion(shadow_set set, real side, real x, real y)
{
    return filter_grid(set->ground, side, x, y);
}

#endif
