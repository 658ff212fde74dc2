// Analytic coverage: how much of each texel of a cube face LANES small quadrilaterals cover.
#ifndef ENVIRONMENT_RESAMPLE_QUAD_COVERAGE_H
#define ENVIRONMENT_RESAMPLE_QUAD_COVERAGE_H

#include "base/lanes/memory.h"

// Unit directions, as their components along a face's `normal`, `right` and `down`.
typedef struct face_points {
    real depth, u, v;
} face_points;

// Quads projected onto a face. They are not clipped, but their bounds lie within the face.
typedef struct face_quads {
    real x[4], y[4];               // In texels from (left, top).
    real slopes[4];                // dx / dy of the edge from each corner to the next.
    real winding;                  // Its sign gives the winding order.
    real left, top, width, height; // The bounds of each, in texels.
} face_quads;

// Which quads are not wholly beyond one of the face's edges.
LANES_INLINE mask quads_in_view(const face_points corners[4])
{
    const float horizon =
        0.05f; // From a depth below this, no quad is large enough to reach the face.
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

// Finds the texels that four coordinates span, and makes the coordinates relative to the first.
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

// Quads that are not in view cover no texels.
LANES_INLINE void quads_on_face(const face_points corners[4], mask in_view, int size,
                                face_quads *out)
{
    const float min_rise = 1e-12f; // A flatter edge is horizontal, and covers nothing.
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
        out->slopes[i] = lanes_select(lanes_abs(dy) > min_rise, dx / dy, REAL(0.0f));
    }
}

// The part of each edge that lies in one row of texels.
typedef struct quad_row {
    real low[4], high[4]; // In x.
    real steepness[4];    // dy / dx, positive on the right of the quad.
    real v_squared;
    mask is_inside;
} quad_row;

LANES_INLINE void quads_clip_to_row(const face_quads *shape, int size, int row, quad_row *out)
{
    const float min_run = 0x1p-21f; // A vertical edge is tilted by this fraction of its x.
    const real top = REAL((float)row), bottom = top + 1.0f;
#pragma GCC unroll 4
    for (int i = 0; i < 4; i++) {
        real from = lanes_clamp(shape->y[i], top, bottom);
        real to = lanes_clamp(shape->y[(i + 1) % 4], top, bottom);
        real a = shape->x[i] + (from - shape->y[i]) * shape->slopes[i];
        real b = shape->x[i] + (to - shape->y[i]) * shape->slopes[i];
        real low = lanes_min(a, b);
        real high = lanes_max(lanes_max(a, b), low + (1.0f + lanes_abs(low)) * min_run);
        out->low[i] = low, out->high[i] = high;
        out->steepness[i] = lanes_flip_sign((to - from) / (high - low), shape->winding);
    }
    real v = (shape->top + top + 0.5f) * (2 / (float)size) - 1.0f;
    out->v_squared = v * v;
    out->is_inside = top < shape->height;
}

// The solid angle that each covers of one texel of the row.
LANES_INLINE real quads_coverage(const face_quads *shape, const quad_row *row, int size, int column)
{
    const float rounding = 1e-6f; // The residue where opposite edges cancel.
    const real zero = REAL(0.0f), one = REAL(1.0f), left = REAL((float)column);
    real area = {0};
#pragma GCC unroll 4
    for (int i = 0; i < 4; i++) { // Sums the signed area to the left of each edge.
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
