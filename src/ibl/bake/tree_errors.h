// Deciding, from estimates of the errors, whether a tile can take a node as it is.
#ifndef IBL_BAKE_TREE_ERRORS_H
#define IBL_BAKE_TREE_ERRORS_H

#include "ibl/bake/lobe.h"
#include "ibl/bake/tile.h"

// The share of a texel's value that the estimated error of one node may reach.
#define GGX_TOLERANCE 1e-3f
#define CHARLIE_TOLERANCE 1e-2f
// Texels under this share of the environment's mean are held to the error of one at that share.
#define DARKEST_SHARE 1e-4f
// An error in the sum of solid angle counts for this much of one in the light.
#define AREA_SHARE 0.2f

// These turn a node's sums into shares of the tolerance.
typedef struct error_budget {
    float per_brightness, per_area;
} error_budget;

// LANES of sixteen points that are spread over a tile, its corners among them.
LANES_INLINE real spot_check(const float values[TILE_POINTS], int first)
{
    static const uint32_t spots[16] = {0, 2, 5, 7, 16, 18, 21, 23, 40, 42, 45, 47, 56, 58, 61, 63};
    return lanes_gather4_at(values, spots + first).x;
}

// Estimates the least light and solid angle in the tile, by taking each node that is still to come
// as one blurred point, lowered towards the horizon.
static error_budget budget_for(const tree_sum *sum, lobe shape, const tile *square,
                               const node_summary *nodes, size_t count)
{
    real least_light = REAL(FLT_MAX), least_area = least_light;
    for (int at = 0; at < 16; at += LANES) {
        real n[3], light = {0}, area = spot_check(square->sums[TREE_AREA], at);
#pragma GCC unroll 3
        for (int i = 0; i < 3; i++) {
            n[i] = spot_check(square->direction[i], at);
            light += spot_check(square->sums[i], at);
        }
        for (const node_summary *node = nodes; node < nodes + count; node++) {
            real weight = lobe_weight_of_ball(shape, chord2(n, node->center), node->radius);
            light += weight * node->brightness;
            area += weight * node->area;
        }
        least_light = lanes_min(least_light, light);
        least_area = lanes_min(least_area, area);
    }
    const float tiny = 1e-30f; // Keeps the reciprocals finite.
    float tolerance = lobe_is_sheen(shape) ? CHARLIE_TOLERANCE : GGX_TOLERANCE;
    float area = MAX(lanes_smallest(least_area), tiny);
    float darkest = MAX(DARKEST_SHARE * (sum->mean[0] + sum->mean[1] + sum->mean[2]) * area, tiny);
    return (error_budget){1 / (tolerance * fmaxf(lanes_smallest(least_light), darkest)),
                          AREA_SHARE / (tolerance * area)};
}

// The square of a radius, in the length within which the lobe changes. For its height, a peak bends
// only `at_peak` as much as a tail.
LANES_INLINE real bend_across(lobe_bounds bounds, real radius, float at_peak)
{
    real tail = (1.0f - bounds.peak) * (1.0f - bounds.peak);
    return radius * radius * bounds.bending * (at_peak + (1 - at_peak) * tail);
}

// Errors, as shares of the tolerance. A polynomial through p points misses a smooth lobe by about
// (radius / length)^p, and a crease by a share of the radius. The factors are from trials on
// photographs, and on suns, stars, panels and lines on black.
LANES_INLINE real tile_error(lobe_bounds bounds, float radius, real stake)
{
    real second = bend_across(bounds, REAL(radius), 0.7f), fourth = second * second;
    return stake * (0.00035f * bounds.height * fourth * fourth + 0.018f * radius * bounds.crease);
}

// Gauss points integrate even light far better than they interpolate its detail.
LANES_INLINE real node_error(lobe_bounds bounds, real radius, real area, real stake, real detail)
{
    real second = bend_across(bounds, radius, 0.35f);
    real smooth = bounds.height * second * second * (0.2f * detail + 0.004f * stake);
    real creased = bounds.crease * radius * (0.08f * detail + 0.008f * stake);
    // Around a panorama's pole, many slivers stand side by side and all err the same way.
    real alike = lanes_max(3.0f * radius * radius / area - 0.5f, REAL(1.0f));
    return alike * (smooth + creased);
}

// A bit for each node. One that is in none is under the tile's horizon.
typedef struct verdicts {
    unsigned add, open, leave_to_quarters;
} verdicts;

// Reads LANES nodes, and judges the first `count`.
LANES_INLINE verdicts judge(const light_tree *tree, lobe shape, const tile *square,
                            error_budget budget, const node_summary *nodes, int count)
{
    static const uint32_t at[] = {0, 8, 16, 24, 32, 40, 48, 56, 64, 72, 80, 88, 96, 104, 112, 120};
    real4 ball = lanes_gather4_at(nodes->center, at),
          sums = lanes_gather4_at(&nodes->brightness, at);
    real radius = ball.w, brightness = sums.x, area = sums.y, detail = sums.z;
    real x = ball.x - square->center[0], y = ball.y - square->center[1];
    real z = ball.z - square->center[2];
    real distance = lanes_sqrt(x * x + y * y + z * z), reach = radius + square->radius;
    real gap = distance - reach, far = distance + reach;
    mask is_seen = (lanes_index() < count) & ~(gap >= (float)M_SQRT2);
    // Only their corners come as close as the gap, which matters only to a narrow lobe.
    real slack = lanes_min(0.35f * reach, lanes_max(REAL(shape.width), gap));
    real near = lanes_max(gap + slack, REAL(0.0f));
    lobe_bounds bounds = lobe_bounds_between(shape, near * near, far * far);

    mask can_open = (ints)NODE_LEVEL((uints)sums.w) > tree->leaf_level;
    real stake = brightness * budget.per_brightness + area * budget.per_area;
    mask needs_quarters =
        (tile_error(bounds, square->radius, stake) > 1.0f) & -!tile_is_leaf(square->place);
    real error = node_error(bounds, radius, area, stake, detail * budget.per_brightness);
    mask open =
        can_open & lanes_select_ints(needs_quarters, 2.0f * radius > square->radius, error > 1.0f);
    return (verdicts){lanes_bits(is_seen & ~open & ~needs_quarters), lanes_bits(is_seen & open),
                      lanes_bits(is_seen & ~open & needs_quarters)};
}

#endif
