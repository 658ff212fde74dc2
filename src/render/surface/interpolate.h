// Interpolating a mesh's vertex attributes at points on its triangles, lines or points.
#ifndef RENDER_SURFACE_INTERPOLATE_H
#define RENDER_SURFACE_INTERPOLATE_H

#include "base/lanes/memory.h"
#include "render/surface/batch.h"
#include "shading/prelude_lanes.h"

#include "render/surface/barycentrics.glsl.h"

// The vertex indices of one primitive in each lane. A line or a point repeats its last vertex.
typedef struct corners {
    ints at[3];
    bool are_alike; // All lanes have the same primitive, as neighboring pixels most often do.
} corners;

LANES_INLINE corners corners_of(const mesh *geometry, ints primitive)
{
    int count = topology_corners(geometry->topology);
    real4 words = lanes_gather4(geometry->indices, (ints)((uints)primitive * (unsigned)count));
    ints first = (ints)words.x, second = count > 1 ? (ints)words.y : first;
    return (corners){{first, second, count > 2 ? (ints)words.z : second},
                     lanes_all(primitive == primitive[0])};
}

// An attribute of `stride` floats, at each corner.
LANES_INLINE void gather_corners(const float *values, int stride, const corners *vertex,
                                 real4 out[3])
{
    if (vertex->are_alike) {
#pragma GCC unroll 3
        for (int i = 0; i < 3; i++) {
            const float *v = values + (size_t)vertex->at[i][0] * stride;
            out[i] = (real4){REAL(v[0]), REAL(v[1]), REAL(v[2]), REAL(v[3])};
        }
        return;
    }
    SPILL_INDICES(a, vertex->at[0] * stride);
    SPILL_INDICES(b, vertex->at[1] * stride);
    SPILL_INDICES(c, vertex->at[2] * stride);
    out[0] = lanes_gather4_at(values, a.at);
    out[1] = lanes_gather4_at(values, b.at);
    out[2] = lanes_gather4_at(values, c.at);
}

// One point in each lane.
typedef struct surface_points {
    corners vertices;
    barycentrics w;
} surface_points;

// Appends `count` points of one draw to a batch that has room for them. `wanted` has INTERPOLATE_
// bits. Lanes past the last point must name a primitive of the mesh too.
void KERNEL(interpolate_attributes)(const draw *item, const surface_points *points, int count,
                                    unsigned wanted, surface_batch *out);

// Repeats the last of `count` values in each row to the end of its vector.
LANES_INLINE void pad_rows(float (*rows)[BATCH_ROOM], size_t row_count, int count)
{
    for (size_t row = 0; count % LANES && row < row_count; row++)
        lanes_store(rows[row] + count, REAL(rows[row][count - 1]));
}

#endif
