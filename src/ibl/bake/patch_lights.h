// Summing the point lights of nodes at the points of a patch. Nearly all of a bake's arithmetic is
// here.
//
// Let a point of the patch lie (x, y) from its center on the face's plane, at a distance r from the
// origin and in the direction n; let the center's be r0 and c. For a light toward l = c + d,
//
//     r |n - l|^2 = r |n - c|^2 + r0 |d|^2 - 2 x d.right - 2 y d.down.
//
// That takes two multiplications a pair, and every term is small where a lobe peaks.
#ifndef IBL_BAKE_PATCH_LIGHTS_H
#define IBL_BAKE_PATCH_LIGHTS_H

#include "ibl/bake/lobe.h"
#include "ibl/bake/patch.h"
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
LANES_INLINE bool light_batch_add(light_batch *restrict batch, const light_tree *tree, node_id id,
                                  bake_lobe shape, const face_patch *patch)
{
    const float *center = patch->center_on_face;
    float stretch = lobe_stretch(shape);
    int at = batch->count;
#pragma GCC unroll 4
    for (int row = 0; row < NODE_SIDE; row += LANES / NODE_SIDE, at += LANES) {
        point_lanes points = node_rows(tree, batch->frames, id, row);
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

// This many vectors of a patch share each load of a light, and still fit the registers.
#define PATCH_VECTORS 2

// Weighing and summing are two loops: merged, their dependency chain is too long to pipeline well.
LANES_INLINE void weigh_lights(const light_batch *batch, bake_lobe shape, const face_patch *patch,
                               int first, real weights[BATCH_POINTS][PATCH_VECTORS])
{
    real x[PATCH_VECTORS], y[PATCH_VECTORS], length[PATCH_VECTORS];
    real base[PATCH_VECTORS], at_horizon[PATCH_VECTORS];
    float stretch = lobe_stretch(shape);
#pragma GCC unroll 2
    for (int v = 0; v < PATCH_VECTORS; v++) {
        int at = first + v * LANES;
        x[v] = lanes_load(patch->offset[0] + at), y[v] = lanes_load(patch->offset[1] + at);
        length[v] = lanes_load(patch->length + at);
        base[v] = length[v] * (lobe_floor(shape) + stretch * lanes_load(patch->chord2 + at));
        at_horizon[v] = length[v] * (lobe_floor(shape) + 2 * stretch);
    }
#pragma GCC unroll 2
    for (int light = 0; light < batch->count; light++) {
#pragma GCC unroll 2
        for (int v = 0; v < PATCH_VECTORS; v++) {
            real spread = (x[v] * batch->slope[0][light] + batch->base[light]) +
                          (y[v] * batch->slope[1][light] + base[v]);
            real cosine = lanes_positive_part(at_horizon[v] - spread);
            weights[light][v] = lobe_times_scaled(shape, cosine, spread, length[v]);
        }
    }
}

// Also divides out the powers of r that the weights still have.
static void sum_lights(const light_batch *batch, bake_lobe shape, face_patch *patch, int first,
                       real weights[BATCH_POINTS][PATCH_VECTORS])
{
    real sums[PATCH_VECTORS * TREE_CHANNELS] = {0};
#pragma GCC unroll 2
    for (int light = 0; light < batch->count; light++)
#pragma GCC unroll 8
        for (int i = 0; i < PATCH_VECTORS * TREE_CHANNELS; i++)
            sums[i] += weights[light][i % PATCH_VECTORS] * batch->flux[i / PATCH_VECTORS][light];
#pragma GCC unroll 8
    for (int i = 0; i < PATCH_VECTORS * TREE_CHANNELS; i++) {
        int at = first + i % PATCH_VECTORS * LANES;
        real length = lanes_load(patch->length + at);
        real factor = shape.form == FORM_GGX ? length : 1.0f / length;
        float *to = patch->sums[i / PATCH_VECTORS] + at;
        lanes_store(to, lanes_load(to) + sums[i] * factor);
    }
}

// Adds the lights to the patch that the batch was filled for, and empties the batch.
static void light_batch_flush(light_batch *batch, bake_lobe shape, face_patch *patch)
{
    real weights[BATCH_POINTS][PATCH_VECTORS];
    // A constant form takes the branch out of the loop.
#define WITH_FORM(constant)                                                                 \
    case constant:                                                                          \
        weigh_lights(batch, (bake_lobe){constant, shape.sharpness, shape.width}, patch, at, \
                     weights);                                                              \
        break
    for (int at = 0; at < PATCH_POINTS; at += PATCH_VECTORS * LANES) {
        switch (shape.form) {
            WITH_FORM(FORM_GGX);
            WITH_FORM(FORM_COSINE);
            WITH_FORM(FORM_CHARLIE);
            WITH_FORM(FORM_CHARLIE_POW8);
        }
        sum_lights(batch, shape, patch, at, weights);
    }
    batch->count = 0;
}

#endif
