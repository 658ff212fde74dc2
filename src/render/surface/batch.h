// A batch of points on surfaces, with their vertex attributes interpolated. Nothing in this folder
// knows where the points came from: a rasterizer's fragments, or a ray tracer's hits.
#ifndef RENDER_SURFACE_BATCH_H
#define RENDER_SURFACE_BATCH_H

#include "render/prepare/scene.h"

#define BATCH 256
#define BATCH_ROOM (BATCH + MAX_LANES)

// Points of one material. Vectors are in world space. The last point is repeated to the end of its
// vector of lanes.
typedef struct surface_batch {
    float normal[3][BATCH_ROOM];
    float tangent[4][BATCH_ROOM];
    float normal_variance[BATCH_ROOM], scale[BATCH_ROOM];
    float geometric_normal[4][BATCH_ROOM]; // And the shadow terminator's offset.
    float color[4][BATCH_ROOM];
    float uv[BURNISH_UV_SETS][2][3][BATCH_ROOM]; // u and v, each with its two derivatives.
    int count;
} surface_batch;

// What to interpolate besides the texture coordinates and colors that the material reads.
#define INTERPOLATE_NORMAL 1           // And the tangent, if the material needs it.
#define INTERPOLATE_UNUSED 2           // The tangent and the first UV set, even if it does not.
#define INTERPOLATE_GEOMETRIC_NORMAL 4 // For shadows.

// How an instance's directions reach world space. Each matrix is three rows, with the scale taken
// out.
typedef struct normal_transform {
    float to_world[3][4], normal_to_world[3][4];
    bool is_mirrored;
    float scale; // The mean over the axes.
} normal_transform;

normal_transform normal_transform_of(const affine *to_world);

static inline double mean_squared_scale(const affine *m)
{
    return (dvec3_dot(m->x, m->x) + dvec3_dot(m->y, m->y) + dvec3_dot(m->z, m->z)) / 3;
}

#endif
