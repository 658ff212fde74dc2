// The tiles of a filtered map: their points, handing a sum down, and storing it as texels.
#ifndef IBL_BAKE_TILE_H
#define IBL_BAKE_TILE_H

#include <float.h>

#include "ibl/bake/prefilter.h"
#include "ibl/bake/tree_node.h"

typedef float tile_row __attribute__((vector_size(4 * TILE_SIDE), aligned(4)));

typedef struct tile {
    _Alignas(MEMORY_SLACK) float sums[TREE_CHANNELS][TILE_POINTS];
    float direction[3][TILE_POINTS];
    // On the face's plane: how far right of and below the center, and how far from the eye.
    float offset[2][TILE_POINTS], length[TILE_POINTS];
    float chord2[TILE_POINTS]; // From the direction to the center's.
    float center[3], radius;
    float center_on_face[3]; // The same, along the face's right, down and normal.
    tile_place place;
} tile;

static inline bool tile_is_leaf(tile_place place)
{
    return place.side <= TILE_SIDE;
}

LANES_INLINE void tile_aim(tile *square, const tree_sum *sum)
{
    tile_place place = square->place;
    const cube_face *face = &cube_faces[place.face];
    float step = 2.0f / sum->samples, width = step * place.side;
    float left = step * place.x - 1, top = step * place.y - 1;
    float points[16] = {0}; // A face of under eight samples repeats its last.
    for (int i = 0; i < TILE_SIDE; i++)
        points[i] = step * MAX(place.side, TILE_SIDE) *
                    sum->tables->points[tile_is_leaf(place)][MIN(i, place.side - 1)];

    float u = left + width / 2, v = top + width / 2;
    float shrink = 1 / sqrtf(1 + u * u + v * v);
    memcpy(square->center_on_face, (float[]){u * shrink, v * shrink, shrink}, sizeof(float[3]));
    for (int i = 0; i < 3; i++)
        square->center[i] = (face->normal[i] + u * face->right[i] + v * face->down[i]) * shrink;
    real farthest = {0};
    for (int at = 0; at < TILE_POINTS; at += LANES) {
        ints index = lanes_index() + at;
        real across = left + lanes_lookup16(points, index & (TILE_SIDE - 1));
        real down = top + lanes_lookup16(points, index / TILE_SIDE);
        real length = lanes_sqrt(1.0f + across * across + down * down);
        real unit = 1.0f / length, n[3];
#pragma GCC unroll 3
        for (int i = 0; i < 3; i++) {
            n[i] = (face->normal[i] + across * face->right[i] + down * face->down[i]) * unit;
            lanes_store(square->direction[i] + at, n[i]);
        }
        real distance2 = chord2(n, square->center);
        lanes_store(square->chord2 + at, distance2);
        lanes_store(square->offset[0] + at, across - u);
        lanes_store(square->offset[1] + at, down - v);
        lanes_store(square->length + at, length);
        farthest = lanes_max(farthest, distance2);
    }
    const float chebyshev_reach = 0.98f; // How far towards a tile's edge its points go.
    square->radius = sqrtf(lanes_largest(farthest)) / chebyshev_reach;
}

// Interpolates the sums along the rows, for the two quarters on one side.
LANES_INLINE void tile_halve(const tile *parent, const float shares[TILE_SIDE][TILE_SIDE],
                             tile_row out[TREE_CHANNELS][TILE_SIDE])
{
    for (int channel = 0; channel < TREE_CHANNELS; channel++) {
        for (int y = 0; y < TILE_SIDE; y++) {
            tile_row row = {0};
#pragma GCC unroll 8
            for (int x = 0; x < TILE_SIDE; x++)
                row += *(const tile_row *)shares[x] * parent->sums[channel][y * TILE_SIDE + x];
            out[channel][y] = row;
        }
    }
}

// And then down the columns, for one of them.
LANES_INLINE void tile_inherit(tile *quarter, const float shares[TILE_SIDE][TILE_SIDE],
                               tile_row half[TREE_CHANNELS][TILE_SIDE])
{
    for (int channel = 0; channel < TREE_CHANNELS; channel++) {
#pragma GCC unroll 8
        for (int to = 0; to < TILE_SIDE; to++) {
            tile_row row = {0};
#pragma GCC unroll 8
            for (int from = 0; from < TILE_SIDE; from++)
                row += half[channel][from] * shares[from][to];
            *(tile_row *)(quarter->sums[channel] + to * TILE_SIDE) = row;
        }
    }
}

// Replaces the first `side` values of the first `side` rows by the means of their samples.
static inline void tile_average(const tile *leaf, float values[TILE_POINTS], int side, int group)
{
    for (int y = 0; y < side; y++) {
        for (int x = 0; x < side; x++) {
            float mean = 0, area = 0;
            for (int i = 0; i < group * group; i++) {
                int at = (y * group + i / group) * TILE_SIDE + x * group + i % group;
                float own = 1 / (leaf->length[at] * leaf->length[at] * leaf->length[at]);
                area += own;
                mean += (values[at] - mean) * (own / area);
            }
            values[y * TILE_SIDE + x] = mean;
        }
    }
}

LANES_INLINE void tile_store(const tile *leaf, const tree_sum *sum)
{
    const cube *map = sum->map.out;
    int group = sum->samples / map->size, side = leaf->place.side / group;
    size_t size = (size_t)map->size;
    size_t start = (leaf->place.face * size + leaf->place.y / group) * size + leaf->place.x / group;
    for (int channel = 0; channel < 3; channel++) {
        float values[TILE_POINTS];
        for (int at = 0; at < TILE_POINTS; at += LANES) {
            // A source of a pixel or two can leave a whole hemisphere empty.
            real area = lanes_load(leaf->sums[TREE_AREA] + at);
            real value = lanes_select(area > 0.0f, lanes_load(leaf->sums[channel] + at) / area,
                                      REAL(sum->mean[channel]));
            lanes_store(values + at, lanes_clamp(value * sum->scale, REAL(0.0f), REAL(FLT_MAX)));
        }
        if (group > 1)
            tile_average(leaf, values, side, group);
        for (int y = 0; y < side; y++) {
            float *row = map->planes[channel] + start + y * size;
            if (side == TILE_SIDE)
                *(tile_row *)row = *(tile_row *)(values + y * TILE_SIDE);
            else
                memcpy(row, values + y * TILE_SIDE, (size_t)side * sizeof(float));
        }
    }
}

#endif
