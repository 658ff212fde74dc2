// Edge functions (Pineda 1988), which every way of finding covered samples starts from.
#ifndef RENDER_RASTER_COVERAGE_EDGE_FUNCTIONS_H
#define RENDER_RASTER_COVERAGE_EDGE_FUNCTIONS_H

#include "base/macros.h"
#include "render/raster/coverage/coverage.h"
#include "render/raster/geometry/project.h"
#include "render/raster/tile_lanes.h"

// Coordinates here are subpixels from cell (0, 0), which is at the middle of the tile.
LANES_INLINE int32_t middle_of_tile(int first_pixel)
{
    return ((first_pixel + TILE_SIDE / 2) << SUBPIXEL_BITS) + (1 << (CELL_BITS - 1));
}

// A cell (x, y) is inside if a x + b y + c >= 0.
typedef struct edge {
    int32_t a, b, c;
} edge;

// The top-left fill rule: only a top or a left edge owns the samples on it. For scalars and lanes.
#define TOP_LEFT_BIAS(a, b) ((((a) < 0) | (((a) == 0) & ((b) <= 0))) & 1)

LANES_INLINE void find_edges(const tile *t, const screen_triangle *s, edge out[3])
{
    const int64_t beyond_tile = (1 << 30) - 1; // More than a x + b y reaches; see GUARD_BAND.
#pragma GCC unroll 3
    for (int i = 0; i < 3; i++) {
        int32_t a = s->y[i] - s->y[(i + 1) % 3], b = s->x[(i + 1) % 3] - s->x[i];
        int64_t x = s->x[i] - middle_of_tile(t->x), y = s->y[i] - middle_of_tile(t->y);
        int64_t c = (-a * x - b * y - TOP_LEFT_BIAS(a, b)) >> CELL_BITS;
        out[i] = (edge){a, b, (int32_t)CLAMP(c, -beyond_tile, beyond_tile)};
    }
}

// One of the tile's triangles in each lane.
typedef struct triangle_lanes {
    ints x[3], y[3];
    real depth[3];
} triangle_lanes;

LANES_INLINE triangle_lanes load_triangles(const tile *t, ints index)
{
    SPILL_INDICES(each, index);
    float words[3][LANES][4];
#pragma GCC unroll 16
    for (int lane = 0; lane < LANES; lane++) {
        const screen_triangle *s = t->sources.items[each.at[lane]];
        memcpy(words[0][lane], (const char *)s + offsetof(screen_triangle, x), 16);
        memcpy(words[1][lane], (const char *)s + offsetof(screen_triangle, y), 16);
        memcpy(words[2][lane], (const char *)s + offsetof(screen_triangle, depth), 16);
    }
    real4 x = lanes_load4(words[0]), y = lanes_load4(words[1]), z = lanes_load4(words[2]);
    int32_t left = middle_of_tile(t->x), top = middle_of_tile(t->y);
    return (triangle_lanes){{(ints)x.x - left, (ints)x.y - left, (ints)x.z - left},
                            {(ints)y.x - top, (ints)y.y - top, (ints)y.z - top},
                            {z.x, z.y, z.z}};
}

LANES_INLINE ints into_tile(ints cell)
{
    return lanes_min_ints(lanes_max_ints(cell, INTS(-HALF_TILE_CELLS)), INTS(HALF_TILE_CELLS - 1));
}

// Lanes may share a sample, so they go one by one.
LANES_INLINE void depth_test_sample(tile *t, int at, float depth, int32_t triangle_id)
{
    bool wins =
        (depth > t->depth[at]) | ((depth == t->depth[at]) & (triangle_id > t->triangle[at]));
    float depths[2] = {t->depth[at], depth}; // A branch would be wrong half of the time.
    int32_t triangles[2] = {t->triangle[at], triangle_id};
    t->depth[at] = depths[wins];
    t->triangle[at] = triangles[wins];
}

#endif
