// Reading a mesh's vertices, one primitive in each lane.
#ifndef RENDER_CPU_VERTICES_H
#define RENDER_CPU_VERTICES_H

#include "base/lanes/memory.h"
#include "render/cpu/setup.h"

// The indices of a primitive's corners. A line or a point repeats its last.
typedef struct corners {
    ints at[3];
} corners;

LANES_INLINE corners corners_of(const mesh *geometry, ints primitive)
{
    int count = geometry->topology == BURNISH_TRIANGLES ? 3
                : geometry->topology == BURNISH_LINES   ? 2
                                                        : 1;
    real4 words = lanes_gather4(geometry->indices, (ints)((uints)primitive * (unsigned)count));
    ints first = (ints)words.x, second = count > 1 ? (ints)words.y : first;
    return (corners){{first, second, count > 2 ? (ints)words.z : second}};
}

LANES_INLINE real4 gather_triples(const float *values, ints vertex)
{
    return lanes_gather4(values, vertex + (vertex << 1));
}

// As clip_point_of(); z is the distance.
LANES_INLINE real4 to_clip(const placement *place, real4 p)
{
    real x = p.x - place->pivot[0], y = p.y - place->pivot[1], z = p.z - place->pivot[2];
    return (real4){APPLY_ROW(place->to_clip[0], x, y, z), APPLY_ROW(place->to_clip[1], x, y, z),
                   APPLY_ROW(place->to_clip[2], x, y, z), REAL(1.0f)};
}

#endif
