// Resampling a panorama to a cube by area, so that every pixel's flux is conserved.
//
// Seen along Y, a cube's texels lie in square rings: the rows of the four sides, and the nested
// squares of the top and the bottom. Each ring is first summed down the panorama's columns, between
// the latitudes of its edges there, and those sums are then distributed along the ring. The four
// sides of a ring have one shape, so every weight is worked out once and used for all of them.
#ifndef ENVIRONMENT_RESAMPLE_PANORAMA_CUBE_H
#define ENVIRONMENT_RESAMPLE_PANORAMA_CUBE_H

#include "base/macros.h"
#include "environment/environment.h"

// The size must be even and at least this: smaller cubes bend too much within a texel.
#define PANORAMA_CUBE_MIN_SIZE 64

typedef struct panorama_cube {
    int width, height; // Of the panorama.
    const cube *out;
    float scale;
    // A strip is a column of the panorama, or a part of one. Across it, a ring's edge is treated
    // as having constant latitude.
    int strips_per_column, side_strips; // `side_strips` span 90 degrees of longitude.
    // Where the first whole side starts, in strips, and which it is of +X +Z -X -Z.
    double first_corner;
    int first_side;
    float *strip_cosines;   // Between each strip of the first quadrant and its side's center.
    int32_t *strip_columns; // Of every strip.
    float *row_depths;      // 1 - cos of the angle from the pole to each row's edge.
} panorama_cube;

// Call panorama_cube_add() for each band of environment_each_band(), and then release the plan with
// free(plan->strip_cosines).
bool panorama_cube_begin(const burnish_environment *panorama, double rotation_rad, float scale,
                         const cube *out, panorama_cube *plan);
bool panorama_cube_add(burnish_context *context, const panorama_cube *plan, const float_rows *band);

// Room for a value at each texel along a ring, or at each edge between them.
static inline int panorama_ring_pitch(const panorama_cube *plan)
{
    return (plan->out->size / MAX_LANES + 2) * MAX_LANES;
}

// The same for the strips of a side.
static inline int panorama_side_pitch(const panorama_cube *plan)
{
    return ROUND_UP(plan->side_strips + 1, MAX_LANES);
}

// The floats of scratch for one ring. For each strip: four sums on five sides (the last wraps
// around), and the depths of two edges. For each texel: RGB flux on four sides, an area and an
// edge.
static inline size_t panorama_ring_scratch(const panorama_cube *plan)
{
    return 22 * (size_t)panorama_side_pitch(plan) + 14 * (size_t)panorama_ring_pitch(plan);
}

// A hemisphere has as many rings as a face has rows, counted from its pole.
DECLARE_KERNEL(void, panorama_ring,
               (const panorama_cube *plan, const float_rows *band, bool is_south, int ring,
                float *scratch));

#endif
