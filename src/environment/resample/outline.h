// The outlines of LANES small pieces of the sphere on a cube's face, and how much of each texel
// they cover.
#ifndef ENVIRONMENT_RESAMPLE_OUTLINE_H
#define ENVIRONMENT_RESAMPLE_OUTLINE_H

#include "base/lanes/memory.h"

// As the `normal`, `right` and `down` of a face, of unit length.
typedef struct face_points {
    real depth, u, v;
} face_points;

// They are not clipped, but only texels of the face are asked about.
typedef struct outlines {
    real x[4], y[4];               // In texels from (left, top).
    real slopes[4];                // dx / dy of the edge from each corner to the next.
    real winding;                  // Its sign is theirs.
    real left, top, width, height; // The texels that each may cover.
} outlines;

// Which pieces are not wholly beyond one of the face's edges.
LANES_INLINE mask outlines_in_view(const face_points corners[4])
{
    const float horizon = 0.05f; // No piece is large enough to reach the face from there.
    mask beyond[4] = {INTS(-1), INTS(-1), INTS(-1), INTS(-1)}, is_behind = {0};
#pragma GCC unroll 4
    for (int i = 0; i < 4; i++) {
        const face_points p = corners[i];
        beyond[0] &= p.u >= p.depth, beyond[1] &= -p.u >= p.depth;
        beyond[2] &= p.v >= p.depth, beyond[3] &= -p.v >= p.depth;
        is_behind |= p.depth < horizon;
    }
    return ~(beyond[0] | beyond[1] | beyond[2] | beyond[3] | is_behind);
}

// Moves four coordinates so that they count from the first texel that they span.
LANES_INLINE void span_texels(real at[4], int size, real *first, real *count)
{
    const real zero = REAL(0.0f), last = REAL((float)size - 1);
    real low = lanes_min(lanes_min(at[0], at[1]), lanes_min(at[2], at[3]));
    real high = lanes_max(lanes_max(at[0], at[1]), lanes_max(at[2], at[3]));
    *first = lanes_floor(lanes_clamp(low, zero, last));
    *count = lanes_floor(lanes_clamp(high, zero, last)) + 1.0f - *first;
#pragma GCC unroll 4
    for (int i = 0; i < 4; i++)
        at[i] -= *first;
}

// Those that are not in view cover no texels.
LANES_INLINE void outlines_on_face(const face_points corners[4], mask in_view, int size,
                                   outlines *out)
{
    const float level = 1e-12f; // An edge that rises less covers nothing.
    const float half = 0.5f * (float)size;
    real *x = out->x, *y = out->y;
#pragma GCC unroll 4
    for (int i = 0; i < 4; i++) {
        real scale = lanes_select(in_view, half / corners[i].depth, REAL(0.0f));
        x[i] = corners[i].u * scale + half, y[i] = corners[i].v * scale + half;
    }
    span_texels(x, size, &out->left, &out->width);
    span_texels(y, size, &out->top, &out->height);
    out->height = lanes_select(in_view, out->height, REAL(0.0f));
    out->winding = (x[2] - x[0]) * (y[3] - y[1]) - (x[3] - x[1]) * (y[2] - y[0]);
#pragma GCC unroll 4
    for (int i = 0; i < 4; i++) {
        real dx = x[(i + 1) % 4] - x[i], dy = y[(i + 1) % 4] - y[i];
        out->slopes[i] = lanes_select(lanes_abs(dy) > level, dx / dy, REAL(0.0f));
    }
}

// The part of each edge that lies in one row of texels.
typedef struct outline_row {
    real low[4], high[4]; // In x.
    real steepness[4];    // dy / dx, positive on the right of the outline.
    real v_squared;
    mask is_inside;
} outline_row;

LANES_INLINE void outlines_cut_row(const outlines *shape, int size, int row, outline_row *out)
{
    const float upright = 0x1p-21f; // An edge is made to lean by this much of its x.
    const real top = REAL((float)row), bottom = top + 1.0f;
#pragma GCC unroll 4
    for (int i = 0; i < 4; i++) {
        real from = lanes_clamp(shape->y[i], top, bottom);
        real to = lanes_clamp(shape->y[(i + 1) % 4], top, bottom);
        real a = shape->x[i] + (from - shape->y[i]) * shape->slopes[i];
        real b = shape->x[i] + (to - shape->y[i]) * shape->slopes[i];
        real low = lanes_min(a, b);
        real high = lanes_max(lanes_max(a, b), low + (1.0f + lanes_abs(low)) * upright);
        out->low[i] = low, out->high[i] = high;
        out->steepness[i] = lanes_flip_sign((to - from) / (high - low), shape->winding);
    }
    real v = (shape->top + top + 0.5f) * (2 / (float)size) - 1.0f;
    out->v_squared = v * v;
    out->is_inside = top < shape->height;
}

// The solid angle that each covers of one texel of the row.
LANES_INLINE real outlines_cover(const outlines *shape, const outline_row *row, int size,
                                 int column)
{
    const float rounding = 1e-6f; // What is left where the edges cancel.
    const real zero = REAL(0.0f), one = REAL(1.0f), left = REAL((float)column);
    real area = {0};
#pragma GCC unroll 4
    for (int i = 0; i < 4; i++) { // What lies to the left of each edge.
        real low = row->low[i] - left, high = row->high[i] - left;
        real first = lanes_clamp(low, zero, one), last = lanes_clamp(high, zero, one);
        real beyond = lanes_max(high - lanes_max(low, one), zero);
        area += row->steepness[i] * (0.5f * (last - first) * (last + first) + beyond);
    }
    const float step = 2 / (float)size;
    real u = (shape->left + left + 0.5f) * step - 1.0f, length2 = 1.0f + u * u + row->v_squared;
    return lanes_select((area > rounding) & row->is_inside & (left < shape->width),
                        area * (step * step) / (length2 * lanes_sqrt(length2)), zero);
}

#endif
