// Adding the points of nodes to the points of a tile. Nearly all of a bake's arithmetic is here.
//
// Let a point of the tile lie (x, y) from its center on the face's plane, at a length r from the
// eye and in the direction n; let the center's be r0 and c. For a light towards l = c + d,
//
//     r |n - l|^2 = r |n - c|^2 + r0 |d|^2 - 2 x d.right - 2 y d.down.
//
// That takes two multiplications a pair, and every term is small where a lobe peaks.
#ifndef IBL_BAKE_TILE_LIGHT_H
#define IBL_BAKE_TILE_LIGHT_H

#include "ibl/bake/lobe.h"
#include "ibl/bake/tile.h"
#include "ibl/bake/tree_node.h"

#define BATCH_POINTS (8 * NODE_POINTS)

// The lights' terms of the sum above, times the lobe's stretch.
typedef struct light_batch {
    _Alignas(MEMORY_SLACK) float base[BATCH_POINTS];
    float slope[2][BATCH_POINTS];
    float flux[TREE_CHANNELS][BATCH_POINTS]; // Over 2 stretch, by which the cosine is multiplied.
    int count;
    chart_frame frames[6]; // The tree's, along the face's right, down and normal.
} light_batch;

static void light_batch_begin(light_batch *batch, const light_tree *tree, const cube_face *face)
{
    const float *onto[3] = {face->right, face->down, face->normal};
    batch->count = 0;
    for (int chart = 0; chart < tree->chart_count; chart++) {
        for (int i = 0; i < 9; i++) {
            const float *a = tree->frames[chart].axes[i / 3], *b = onto[i % 3];
            batch->frames[chart].axes[i / 3][i % 3] = a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
        }
    }
}

// True when the batch is full.
LANES_INLINE bool light_batch_add(light_batch *restrict batch, const light_tree *tree,
                                  node_place place, lobe shape, const tile *square)
{
    const float *center = square->center_on_face;
    float stretch = lobe_stretch(shape);
    int at = batch->count;
#pragma GCC unroll 4
    for (int row = 0; row < NODE_SIDE; row += LANES / NODE_SIDE, at += LANES) {
        point_lanes points = node_rows(tree, batch->frames, place, row);
        real right = points.direction[0] - center[0], down = points.direction[1] - center[1];
        real out = points.direction[2] - center[2];
        lanes_store(batch->base + at,
                    (right * right + down * down + out * out) * (stretch / center[2]));
        lanes_store(batch->slope[0] + at, right * (-2 * stretch));
        lanes_store(batch->slope[1] + at, down * (-2 * stretch));
#pragma GCC unroll 4
        for (int i = 0; i < TREE_CHANNELS; i++)
            lanes_store(batch->flux[i] + at, points.flux[i] * (0.5f / stretch));
    }
    batch->count = at;
    return at == BATCH_POINTS;
}

// This many vectors of a tile share each load of a light, and still fit the registers.
#define TILE_VECTORS 2

// Weighing and summing are two loops: as one, its chain of results is too long to overlap well.
LANES_INLINE void weigh_lights(const light_batch *batch, lobe shape, const tile *square, int first,
                               real weights[BATCH_POINTS][TILE_VECTORS])
{
    real x[TILE_VECTORS], y[TILE_VECTORS], length[TILE_VECTORS];
    real base[TILE_VECTORS], at_horizon[TILE_VECTORS];
    float stretch = lobe_stretch(shape);
#pragma GCC unroll 2
    for (int v = 0; v < TILE_VECTORS; v++) {
        int at = first + v * LANES;
        x[v] = lanes_load(square->offset[0] + at), y[v] = lanes_load(square->offset[1] + at);
        length[v] = lanes_load(square->length + at);
        base[v] = length[v] * (lobe_floor(shape) + stretch * lanes_load(square->chord2 + at));
        at_horizon[v] = length[v] * (lobe_floor(shape) + 2 * stretch);
    }
#pragma GCC unroll 2
    for (int light = 0; light < batch->count; light++) {
#pragma GCC unroll 2
        for (int v = 0; v < TILE_VECTORS; v++) {
            real spread = (x[v] * batch->slope[0][light] + batch->base[light]) +
                          (y[v] * batch->slope[1][light] + base[v]);
            real cosine = lanes_positive_part(at_horizon[v] - spread);
            weights[light][v] = lobe_times_scaled(shape, cosine, spread, length[v]);
        }
    }
}

// Also takes out the powers of r that the weights still have.
static void sum_lights(const light_batch *batch, lobe shape, tile *square, int first,
                       real weights[BATCH_POINTS][TILE_VECTORS])
{
    real sums[TILE_VECTORS * TREE_CHANNELS] = {0};
#pragma GCC unroll 2
    for (int light = 0; light < batch->count; light++)
#pragma GCC unroll 8
        for (int i = 0; i < TILE_VECTORS * TREE_CHANNELS; i++)
            sums[i] += weights[light][i % TILE_VECTORS] * batch->flux[i / TILE_VECTORS][light];
#pragma GCC unroll 8
    for (int i = 0; i < TILE_VECTORS * TREE_CHANNELS; i++) {
        int at = first + i % TILE_VECTORS * LANES;
        real length = lanes_load(square->length + at);
        real factor = shape.form == FORM_GGX ? length : 1.0f / length;
        float *to = square->sums[i / TILE_VECTORS] + at;
        lanes_store(to, lanes_load(to) + sums[i] * factor);
    }
}

// Lights the tile that the batch was filled for, and empties the batch.
static void light_batch_flush(light_batch *batch, lobe shape, tile *square)
{
    real weights[BATCH_POINTS][TILE_VECTORS];
    // A constant form takes the choice out of the loop.
#define WITH_FORM(constant)                                                                       \
    case constant:                                                                                \
        weigh_lights(batch, (lobe){constant, shape.sharpness, shape.width}, square, at, weights); \
        break
    for (int at = 0; at < TILE_POINTS; at += TILE_VECTORS * LANES) {
        switch (shape.form) {
            WITH_FORM(FORM_GGX);
            WITH_FORM(FORM_COSINE);
            WITH_FORM(FORM_CHARLIE);
            WITH_FORM(FORM_THINNEST_CHARLIE);
        }
        sum_lights(batch, shape, square, at, weights);
    }
    batch->count = 0;
}

#endif
