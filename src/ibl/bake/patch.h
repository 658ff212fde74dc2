// The patches of a prefiltered map: their points, interpolating their sums for their children, and
// storing those as texels.
#ifndef IBL_BAKE_PATCH_H
#define IBL_BAKE_PATCH_H

#include <float.h>

#include "ibl/bake/prefilter.h"
#include "ibl/bake/tree_node.h"

typedef float patch_row __attribute__((vector_size(4 * PATCH_SIDE), aligned(4)));

typedef struct face_patch {
    _Alignas(MEMORY_SLACK) float sums[TREE_CHANNELS][PATCH_POINTS];
    float direction[3][PATCH_POINTS];
    // On the face's plane: how far right of and below the center, and how far from the origin.
    float offset[2][PATCH_POINTS], length[PATCH_POINTS];
    float chord2[PATCH_POINTS]; // The squared distance from the direction to the center's.
    float center[3], radius;
    float center_on_face[3]; // The same, along the face's right, down and normal.
    patch_rect rect;
} face_patch;

static inline bool patch_is_leaf(patch_rect rect)
{
    return rect.side <= PATCH_SIDE;
}

LANES_INLINE void patch_place_points(face_patch *patch, const tree_sum *sum)
{
    patch_rect rect = patch->rect;
    const cube_face *face = &cube_faces[rect.face];
    float step = 2.0f / sum->samples, width = step * rect.side;
    float left = step * rect.x - 1, top = step * rect.y - 1;
    float points[16] = {0}; // A face of under eight samples repeats its last.
    for (int i = 0; i < PATCH_SIDE; i++)
        points[i] = step * MAX(rect.side, PATCH_SIDE) *
                    sum->tables->points[patch_is_leaf(rect)][MIN(i, rect.side - 1)];

    float u = left + width / 2, v = top + width / 2;
    float shrink = 1 / sqrtf(1 + u * u + v * v);
    memcpy(patch->center_on_face, (float[]){u * shrink, v * shrink, shrink}, sizeof(float[3]));
    for (int i = 0; i < 3; i++)
        patch->center[i] = (face->normal[i] + u * face->right[i] + v * face->down[i]) * shrink;
    real farthest = {0};
    for (int at = 0; at < PATCH_POINTS; at += LANES) {
        ints index = lanes_index() + at;
        real across = left + lanes_lookup16(points, index & (PATCH_SIDE - 1));
        real down = top + lanes_lookup16(points, index / PATCH_SIDE);
        real length = lanes_sqrt(1.0f + across * across + down * down);
        real unit = 1.0f / length, n[3];
#pragma GCC unroll 3
        for (int i = 0; i < 3; i++) {
            n[i] = (face->normal[i] + across * face->right[i] + down * face->down[i]) * unit;
            lanes_store(patch->direction[i] + at, n[i]);
        }
        real distance2 = chord2(n, patch->center);
        lanes_store(patch->chord2 + at, distance2);
        lanes_store(patch->offset[0] + at, across - u);
        lanes_store(patch->offset[1] + at, down - v);
        lanes_store(patch->length + at, length);
        farthest = lanes_max(farthest, distance2);
    }
    const float chebyshev_reach = 0.98f; // How far toward a patch's edge its points go.
    patch->radius = sqrtf(lanes_reduce_max(farthest)) / chebyshev_reach;
}

// Interpolates the sums along the rows, for the two children on one side.
LANES_INLINE void patch_halve(const face_patch *parent, const float weights[PATCH_SIDE][PATCH_SIDE],
                              patch_row out[TREE_CHANNELS][PATCH_SIDE])
{
    for (int channel = 0; channel < TREE_CHANNELS; channel++) {
        for (int y = 0; y < PATCH_SIDE; y++) {
            patch_row row = {0};
#pragma GCC unroll 8
            for (int x = 0; x < PATCH_SIDE; x++)
                row += *(const patch_row *)weights[x] * parent->sums[channel][y * PATCH_SIDE + x];
            out[channel][y] = row;
        }
    }
}

// Then interpolates down the columns, for one of those children.
LANES_INLINE void patch_inherit(face_patch *child, const float weights[PATCH_SIDE][PATCH_SIDE],
                                patch_row half[TREE_CHANNELS][PATCH_SIDE])
{
    for (int channel = 0; channel < TREE_CHANNELS; channel++) {
#pragma GCC unroll 8
        for (int to = 0; to < PATCH_SIDE; to++) {
            patch_row row = {0};
#pragma GCC unroll 8
            for (int from = 0; from < PATCH_SIDE; from++)
                row += half[channel][from] * weights[from][to];
            *(patch_row *)(child->sums[channel] + to * PATCH_SIDE) = row;
        }
    }
}

// Replaces the first `side` values of the first `side` rows by the means of their samples.
static inline void patch_average(const face_patch *leaf, float values[PATCH_POINTS], int side,
                                 int group)
{
    for (int y = 0; y < side; y++) {
        for (int x = 0; x < side; x++) {
            float mean = 0, area = 0;
            for (int i = 0; i < group * group; i++) {
                int at = (y * group + i / group) * PATCH_SIDE + x * group + i % group;
                float own = 1 / (leaf->length[at] * leaf->length[at] * leaf->length[at]);
                area += own;
                mean += (values[at] - mean) * (own / area);
            }
            values[y * PATCH_SIDE + x] = mean;
        }
    }
}

LANES_INLINE void patch_store(const face_patch *leaf, const tree_sum *sum)
{
    const cube *map = sum->map.out;
    int group = sum->samples / map->size, side = leaf->rect.side / group;
    size_t size = (size_t)map->size;
    size_t start = (leaf->rect.face * size + leaf->rect.y / group) * size + leaf->rect.x / group;
    for (int channel = 0; channel < 3; channel++) {
        float values[PATCH_POINTS];
        for (int at = 0; at < PATCH_POINTS; at += LANES) {
            // A source of a pixel or two can leave a whole hemisphere empty.
            real area = lanes_load(leaf->sums[TREE_AREA] + at);
            real value = lanes_select(area > 0.0f, lanes_load(leaf->sums[channel] + at) / area,
                                      REAL(sum->mean[channel]));
            lanes_store(values + at, lanes_clamp(value * sum->scale, REAL(0.0f), REAL(FLT_MAX)));
        }
        if (group > 1)
            patch_average(leaf, values, side, group);
        for (int y = 0; y < side; y++) {
            float *row = map->planes[channel] + start + y * size;
            if (side == PATCH_SIDE)
                *(patch_row *)row = *(patch_row *)(values + y * PATCH_SIDE);
            else
                memcpy(row, values + y * PATCH_SIDE, (size_t)side * sizeof(float));
        }
    }
}

#endif
