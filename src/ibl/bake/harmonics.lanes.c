// Spherical harmonics (Ramamoorthi and Hanrahan 2001), summed over the light tree.
#include "ibl/bake/light_tree.h"

#include "base/lanes/math.h"
#include "ibl/bake/tree_node.h"
#include "ibl/harmonics.h"

// The nodes two levels under the roots take the harmonics for cubics to about one part in 10^4.
#define LEVELS_UNDER_ROOTS 2

LANES_INLINE void add_points(point_lanes points, real sums[9][3])
{
    real x = points.direction[0], y = points.direction[1], z = points.direction[2];
    real basis[9] = {REAL(1.0f), y, z, x, x * y, y * z, 3.0f * z * z - 1.0f, x * z, x * x - y * y};
    for (int term = 0; term < 9; term++)
        for (int channel = 0; channel < 3; channel++)
            sums[term][channel] += (float)harmonic_norm[term] * basis[term] * points.flux[channel];
}

void KERNEL(tree_harmonics)(const light_tree *tree, float out[9][3])
{
    int level = MAX(tree->level_count - 1 - LEVELS_UNDER_ROOTS, tree->leaf_level);
    real sums[9][3] = {0}, area = {0};
    for (int index = 0; index < tree_node_count(tree, level); index++) {
        for (int row = 0; row < NODE_SIDE; row += LANES / NODE_SIDE) {
            point_lanes points =
                node_rows(tree, tree->frames, tree_nth_node(tree, level, index), row);
            add_points(points, sums);
            area += points.flux[TREE_AREA];
        }
    }
    for (int term = 0; term < 9; term++)
        for (int channel = 0; channel < 3; channel++)
            out[term][channel] =
                lanes_reduce_add(sums[term][channel]) * (4 * PI / lanes_reduce_add(area));
}
