#include "render/surface/batch.h"

static void set_rows(float rows[3][4], const affine *map, double factor)
{
    const dvec3 columns[] = {map->x, map->y, map->z, map->origin};
#pragma GCC unroll 4
    for (int i = 0; i < 4; i++) {
        rows[0][i] = (float)(factor * columns[i].x);
        rows[1][i] = (float)(factor * columns[i].y);
        rows[2][i] = (float)(factor * columns[i].z);
    }
}

normal_transform normal_transform_of(const affine *to_world)
{
    affine cofactors = affine_cofactors(to_world);
    double scale2 = mean_squared_scale(to_world);
    normal_transform out = {.is_mirrored = dvec3_dot(to_world->x, cofactors.x) < 0,
                            .scale = (float)sqrt(scale2)};
    set_rows(out.to_world, to_world, scale2 > 0 ? 1 / sqrt(scale2) : 0);
    set_rows(out.normal_to_world, &cofactors, scale2 > 0 ? (out.is_mirrored ? -1 : 1) / scale2 : 0);
    return out;
}
