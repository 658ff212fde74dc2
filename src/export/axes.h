// An engine's axes. All have +Y up, so they differ from ours by rotations of 90 degrees and a
// reflection, and converting a cube only reorders its texels.
#ifndef EXPORT_AXES_H
#define EXPORT_AXES_H

#include <stdbool.h>
#include <stddef.h>
#include <string.h>

#include "base/geometry.h"

// Where the middle of a panorama lies, and the point three quarters across: our +X and +Z.
typedef struct engine_axes {
    dvec3 center, right;
} engine_axes;

static inline dvec3 axes_apply(engine_axes frame, dvec3 ours)
{
    return affine_vector(&(affine){frame.center, {0, 1, 0}, .z = frame.right}, ours);
}

static inline engine_axes axes_inverse(engine_axes frame)
{
    return (engine_axes){{frame.center.x, 0, frame.right.x}, {frame.center.z, 0, frame.right.z}};
}

// Texel (x, y) of one of the engine's faces is element start + x * across + y * down of our planes.
typedef struct face_mapping {
    ptrdiff_t start, across, down;
} face_mapping;

face_mapping axes_map_face(engine_axes lookup, int face, int size);

// A rotated face is written in blocks that fit the cache, because its rows may become columns.
#define BLOCK_COLUMNS 128

// `to` is where the block's first texel goes. `step` is the size of a texel, and should be
// constant.
static inline void face_mapping_store_block(const void *block, int columns, int rows,
                                            face_mapping mapping, ptrdiff_t step, void *to)
{
    const bool is_by_rows = mapping.across == 1 || mapping.across == -1;
    const int lines = is_by_rows ? rows : columns, count = is_by_rows ? columns : rows;
    const ptrdiff_t from_step = is_by_rows ? step : BLOCK_COLUMNS * step;
    const ptrdiff_t to_step = (is_by_rows ? mapping.across : mapping.down) * step;
    for (ptrdiff_t line = 0; line < lines; line++) {
        const char *source = (const char *)block + line * (is_by_rows ? BLOCK_COLUMNS : 1) * step;
        char *target = (char *)to + line * (is_by_rows ? mapping.down : mapping.across) * step;
#pragma GCC unroll 8
        for (ptrdiff_t i = 0; i < count; i++)
            memcpy(target + i * to_step, source + i * from_step, (size_t)step);
    }
}

#endif
