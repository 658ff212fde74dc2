// Taking vertices to clip space and to the sample grid, one in each lane.
#ifndef RENDER_RASTER_GEOMETRY_PROJECT_H
#define RENDER_RASTER_GEOMETRY_PROJECT_H

#include "render/raster/geometry/setup.h"
#include "render/surface/interpolate.h"

// As clip_point_of(); z is the view depth.
LANES_INLINE real4 to_clip(const clip_transform *transform, real4 p)
{
    real x = p.x - transform->pivot[0], y = p.y - transform->pivot[1],
         z = p.z - transform->pivot[2];
    return (real4){APPLY_ROW(transform->to_clip[0], x, y, z),
                   APPLY_ROW(transform->to_clip[1], x, y, z),
                   APPLY_ROW(transform->to_clip[2], x, y, z), REAL(1.0f)};
}

// The lines of the sample grid that fall between three coordinates.
typedef struct cell_range {
    ints first, last;
} cell_range;

LANES_INLINE cell_range cells_under(const ints v[3])
{
    return (cell_range){
        (lanes_min_ints(v[0], lanes_min_ints(v[1], v[2])) + ((1 << CELL_BITS) - 1)) >> CELL_BITS,
        lanes_max_ints(v[0], lanes_max_ints(v[1], v[2])) >> CELL_BITS};
}

#endif
