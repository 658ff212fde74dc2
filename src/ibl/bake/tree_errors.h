// Error estimates, which decide whether a patch sums a node, opens it, or defers it to its
// children.
#ifndef IBL_BAKE_TREE_ERRORS_H
#define IBL_BAKE_TREE_ERRORS_H

#include "ibl/bake/lobe.h"
#include "ibl/bake/patch.h"

// The fraction of a texel's value that the estimated error of one node may reach.
#define GGX_TOLERANCE 1e-3f
#define CHARLIE_TOLERANCE 1e-2f
// A texel darker than this fraction of the environment's mean is allowed the error of one that
// dark.
#define MIN_RADIANCE_FRACTION 1e-4f
// An error in the sum of solid angle counts for this much of one in the light.
#define AREA_ERROR_WEIGHT 0.2f

// These scale a node's sums to fractions of the tolerance.
typedef struct error_budget {
    float per_brightness, per_area;
} error_budget;

// LANES of sixteen points that are spread over a patch, its corners among them.
LANES_INLINE real sample_patch(const float values[PATCH_POINTS], int first)
{
    static const uint32_t points[16] = {0, 2, 5, 7, 16, 18, 21, 23, 40, 42, 45, 47, 56, 58, 61, 63};
    return lanes_gather4_at(values, points + first).x;
}

// Estimates the minimum light and solid angle over the patch, by treating each node that is not yet
// summed as one blurred point, moved toward the horizon.
static error_budget budget_for(const tree_sum *sum, bake_lobe shape, const face_patch *patch,
                               const node_summary *nodes, size_t count)
{
    real min_light = REAL(FLT_MAX), min_area = min_light;
    for (int at = 0; at < 16; at += LANES) {
        real n[3], light = {0}, area = sample_patch(patch->sums[TREE_AREA], at);
#pragma GCC unroll 3
        for (int i = 0; i < 3; i++) {
            n[i] = sample_patch(patch->direction[i], at);
            light += sample_patch(patch->sums[i], at);
        }
        for (const node_summary *node = nodes; node < nodes + count; node++) {
            real weight = lobe_weight_of_sphere(shape, chord2(n, node->center), node->radius);
            light += weight * node->brightness;
            area += weight * node->area;
        }
        min_light = lanes_min(min_light, light);
        min_area = lanes_min(min_area, area);
    }
    const float tiny = 1e-30f; // Keeps the reciprocals finite.
    float tolerance = lobe_is_sheen(shape) ? CHARLIE_TOLERANCE : GGX_TOLERANCE;
    float area = MAX(lanes_reduce_min(min_area), tiny);
    float darkest =
        MAX(MIN_RADIANCE_FRACTION * (sum->mean[0] + sum->mean[1] + sum->mean[2]) * area, tiny);
    return (error_budget){1 / (tolerance * fmaxf(lanes_reduce_min(min_light), darkest)),
                          AREA_ERROR_WEIGHT / (tolerance * area)};
}

// The square of a radius, relative to the length within which the lobe changes. For its height, the
// peak curves only `at_peak` times as much as the tail.
LANES_INLINE real bend_across(lobe_bounds bounds, real radius, float at_peak)
{
    real tail = (1.0f - bounds.peak) * (1.0f - bounds.peak);
    return radius * radius * bounds.bending * (at_peak + (1 - at_peak) * tail);
}

// Errors, as fractions of the tolerance. A polynomial through p points misses a smooth lobe by
// about (radius / length)^p, and a kink by a fraction of the radius. The factors are from trials on
// photographs, and on suns, stars, panels and lines on black.
LANES_INLINE real patch_error(lobe_bounds bounds, float radius, real contribution)
{
    real second = bend_across(bounds, REAL(radius), 0.7f), fourth = second * second;
    return contribution *
           (0.00035f * bounds.height * fourth * fourth + 0.018f * radius * bounds.kink);
}

// Gauss points integrate uniform light far better than they interpolate its residual.
LANES_INLINE real node_error(lobe_bounds bounds, real radius, real area, real contribution,
                             real residual)
{
    real second = bend_across(bounds, radius, 0.35f);
    real smooth = bounds.height * second * second * (0.2f * residual + 0.004f * contribution);
    real kinked = bounds.kink * radius * (0.08f * residual + 0.008f * contribution);
    // Around a panorama's pole, many slivers stand side by side and their errors have one sign.
    real correlated = lanes_max(3.0f * radius * radius / area - 0.5f, REAL(1.0f));
    return correlated * (smooth + kinked);
}

// A bit for each node. A node that is in no mask is below the patch's horizon.
typedef struct node_actions {
    unsigned add, open, defer;
} node_actions;

// Reads LANES nodes, and classifies the first `count`.
LANES_INLINE node_actions classify_nodes(const light_tree *tree, bake_lobe shape,
                                         const face_patch *patch, error_budget budget,
                                         const node_summary *nodes, int count)
{
    static const uint32_t at[] = {0, 8, 16, 24, 32, 40, 48, 56, 64, 72, 80, 88, 96, 104, 112, 120};
    real4 sphere = lanes_gather4_at(nodes->center, at),
          sums = lanes_gather4_at(&nodes->brightness, at);
    real radius = sphere.w, brightness = sums.x, area = sums.y, residual = sums.z;
    real x = sphere.x - patch->center[0], y = sphere.y - patch->center[1];
    real z = sphere.z - patch->center[2];
    real distance = lanes_sqrt(x * x + y * y + z * z), reach = radius + patch->radius;
    real gap = distance - reach, far = distance + reach;
    mask is_seen = (lanes_index() < count) & ~(gap >= (float)M_SQRT2);
    // Only their corners come as close as the gap, which matters only to a narrow lobe.
    real slack = lanes_min(0.35f * reach, lanes_max(REAL(shape.width), gap));
    real near = lanes_max(gap + slack, REAL(0.0f));
    lobe_bounds bounds = lobe_bounds_between(shape, near * near, far * far);

    mask can_open = (ints)NODE_LEVEL((uints)sums.w) > tree->leaf_level;
    real contribution = brightness * budget.per_brightness + area * budget.per_area;
    mask needs_children =
        (patch_error(bounds, patch->radius, contribution) > 1.0f) & -!patch_is_leaf(patch->rect);
    real error = node_error(bounds, radius, area, contribution, residual * budget.per_brightness);
    mask open =
        can_open & lanes_select_ints(needs_children, 2.0f * radius > patch->radius, error > 1.0f);
    return (node_actions){lanes_bitmask(is_seen & ~open & ~needs_children),
                          lanes_bitmask(is_seen & open),
                          lanes_bitmask(is_seen & ~open & needs_children)};
}

#endif
