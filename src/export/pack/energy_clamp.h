// An energy-conserving clamp: fits a sun into a format that cannot hold it, without losing flux.
#ifndef EXPORT_PACK_ENERGY_CLAMP_H
#define EXPORT_PACK_ENERGY_CLAMP_H

#include "burnish/environment.h"
#include "environment/cube.h"

// A sun touches little of a large cube, so the work is split into bands: this many rows of one
// face.
#define CUBE_BAND_ROWS 16

static inline int cube_band_rows(int size)
{
    return size < CUBE_BAND_ROWS ? size : CUBE_BAND_ROWS;
}

static inline size_t cube_band_texels(int size)
{
    return (size_t)cube_band_rows(size) * (size_t)size;
}

static inline size_t cube_band_count(int size)
{
    return 6 * (size_t)(size / cube_band_rows(size));
}

// The bands of a cube that have changed. The rest of `map` is uninitialized.
typedef struct clamped_cube {
    cube map;
    bool has_band[6 * BURNISH_MAX_FACE_SIZE / CUBE_BAND_ROWS];
} clamped_cube;

// The largest of `count` values, none of which is negative.
DECLARE_KERNEL(float, plane_peak, (const float *values, size_t count));

// The index of the first value from `start` on that is above `limit`, or `count`.
DECLARE_KERNEL(size_t, plane_find_above,
               (const float *values, size_t start, size_t count, float limit));

// Moves what is above `limit` into the nearest texels that have room, keeping each channel's flux.
// `peaks` is the largest value in each band. BURNISH_ERROR_LIMIT, with no message, means that there
// is too much of it. The caller destroys out->map, even after a failure.
burnish_status cube_clamp_energy(isa set, const cube *map, const float *peaks, float limit,
                                 clamped_cube *out, burnish_error *error);

#endif
