// An engine's axes. All have +Y up, so they differ from ours by quarter turns and a mirror, and a
// cube goes from one to another texel for texel.
#ifndef EXPORT_AXES_H
#define EXPORT_AXES_H

#include <stdbool.h>
#include <stddef.h>
#include <string.h>

#include "base/geometry.h"

// Where the middle of a panorama lies, and the point three quarters across: our +X and +Z.
typedef struct axes {
    dvec3 center, right;
} axes;

static inline dvec3 axes_apply(axes frame, dvec3 ours)
{
    return affine_vector(&(affine){frame.center, {0, 1, 0}, .z = frame.right}, ours);
}

static inline axes axes_inverse(axes frame)
{
    return (axes){{frame.center.x, 0, frame.right.x}, {frame.center.z, 0, frame.right.z}};
}

// Texel (x, y) of one of the engine's faces is element start + x * across + y * down of our planes.
typedef struct face_walk {
    ptrdiff_t start, across, down;
} face_walk;

face_walk axes_walk_face(axes lookup, int face, int size);

// A turned face is written in tiles, because the rows on one side may be columns on the other.
#define TILE_COLUMNS 128

// `to` is where the tile's first texel goes. `step` is the size of a texel, and should be constant.
static inline void face_walk_put_tile(const void *tile, int columns, int rows, face_walk walk,
                                      ptrdiff_t step, void *to)
{
    const bool is_by_rows = walk.across == 1 || walk.across == -1;
    const int lines = is_by_rows ? rows : columns, count = is_by_rows ? columns : rows;
    const ptrdiff_t from_step = is_by_rows ? step : TILE_COLUMNS * step;
    const ptrdiff_t to_step = (is_by_rows ? walk.across : walk.down) * step;
    for (ptrdiff_t line = 0; line < lines; line++) {
        const char *source = (const char *)tile + line * (is_by_rows ? TILE_COLUMNS : 1) * step;
        char *target = (char *)to + line * (is_by_rows ? walk.down : walk.across) * step;
#pragma GCC unroll 8
        for (ptrdiff_t i = 0; i < count; i++)
            memcpy(target + i * to_step, source + i * from_step, (size_t)step);
    }
}

#endif
