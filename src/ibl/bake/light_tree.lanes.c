// Merging the light tree's nodes, down the columns and then along the rows.
#include "ibl/bake/light_tree.h"

#include "ibl/bake/tree_node.h"

// The flux of LANES points in one row, or 0 past its end.
LANES_INLINE real load_flux(const tree_level *level, bool is_source, bool is_cube, int channel,
                            size_t row_start, int x, int y)
{
    bool is_implied = is_source && channel == TREE_AREA;
    real value = is_implied ? REAL(1.0f) : lanes_load(level->planes[channel] + row_start + x);
    if (is_source) {
        real area = lanes_load(level->columns.area + x) * level->rows.area[y];
        if (is_cube) {
            real u = lanes_load(level->columns.inner + x);
            real length2 = u * u + (1 + level->rows.inner[y] * level->rows.inner[y]);
            area /= length2 * lanes_sqrt(length2);
        }
        value *= area;
    }
    return lanes_select(lanes_index() < level->width - x, value, REAL(0.0f));
}

// Leaves NODE_SIDE rows of each kind in `merged`, as long as the rows below and padded with zeros.
static void merge_down(const light_tree *tree, int index, int chart, int row, int first_row,
                       int channel, float *merged, size_t pitch)
{
    const tree_level *level = &tree->levels[index], *below = level - 1;
    int top = row * level->rows.merge, count = MIN(level->rows.merge, below->height - top);
    for (int x = 0; x < (int)pitch - LANES + 1; x += LANES) {
        real sums[MERGE_KINDS * NODE_SIDE] = {0};
        for (int i = 0; i < count && x < below->width; i++) {
            size_t row_start = (size_t)(chart * below->height + top + i - first_row) * below->width;
            real flux =
                load_flux(below, index == 1, tree->chart_count > 1, channel, row_start, x, top + i);
#pragma GCC unroll 8
            for (int j = 0; j < MERGE_KINDS * NODE_SIDE; j++)
                sums[j] += flux * level->rows.weights[j / NODE_SIDE][i][j % NODE_SIDE];
        }
#pragma GCC unroll 8
        for (int j = 0; j < MERGE_KINDS * NODE_SIDE; j++)
            lanes_store(merged + j * pitch + x, sums[j]);
    }
}

// Each group of four lanes makes one node's row.
static void merge_along(const tree_axis *columns, merge_weights kind, const float *merged,
                        float *out)
{
    const uint32_t same[LANES] = {0};
    uint32_t starts[LANES];
    for (int lane = 0; lane < LANES; lane++)
        starts[lane] = (uint32_t)(lane / NODE_SIDE * columns->merge);
    int width = columns->node_count * NODE_SIDE;
    for (int x = 0; x < width; x += LANES, merged += LANES / NODE_SIDE * columns->merge) {
        real sum = {0};
        for (int i = 0; i < columns->merge; i += 4) {
            real four = lanes_load_fours(merged + i, starts);
#define TERM(k) \
    SHUFFLE_FOURS(four, four, k, k, k, k) * lanes_load_fours(columns->weights[kind][i + (k)], same)
            sum += (TERM(0) + TERM(1)) + (TERM(2) + TERM(3));
        }
        lanes_store_first(out + x, sum, width - x);
    }
}

// `moments` has NODE_SIDE rows for each channel, and a node in each group of four lanes. Those of
// the solid angle are subtracted, as uniform light has them too, and normalizing cancels their
// error.
LANES_INLINE real residual_moments(const float *moments, size_t pitch)
{
#define MOMENTS(channel, row) lanes_load(moments + (NODE_SIDE * (channel) + (row)) * pitch)
    // Each higher order weighs less, as a node is smaller than the scale on which the lobe varies.
    const float next = 0.7f;
    const float weights[NODE_SIDE * NODE_SIDE] = {
        0, 0, 1, next, 0, 0, next, next * next, 1, next, 0, 0, next, next * next, 0, 0};
    real sum = {0};
    for (int channel = 0; channel < 3; channel++) {
        real totals = MOMENTS(channel, 0) / MOMENTS(TREE_AREA, 0);
        real mean = SHUFFLE_FOURS(totals, totals, 0, 0, 0, 0);
        for (int row = 0; row < NODE_SIDE; row++)
            sum += lanes_abs(MOMENTS(channel, row) - mean * MOMENTS(TREE_AREA, row)) *
                   lanes_lookup16(weights, NODE_SIDE * row + (lanes_index() & 3));
    }
    sum += SHUFFLE_FOURS(sum, sum, 2, 3, 0, 1);
    return sum + SHUFFLE_FOURS(sum, sum, 1, 0, 3, 2);
}

// A node inherits its children's residuals. They are half its size, so fourth moments count 1/16.
static float inherited_residual(const light_tree *tree, node_id id)
{
    node_id children[4];
    float sum = 0;
    if ((int)NODE_LEVEL(id) > MAX(tree->leaf_level, 1))
        for (int i = node_children(tree, id, children) - 1; i >= 0; i--)
            sum += node_summary_at(tree, children[i]).residual;
    return sum / 16;
}

void KERNEL(tree_merge_row)(const light_tree *tree, int index, int chart, int row, int first_row,
                            float *scratch)
{
    const tree_level *level = &tree->levels[index];
    size_t pitch = tree_merge_pitch(level);
    size_t top = (size_t)chart * level->height + (size_t)row * NODE_SIDE;
    float *moments = scratch + MERGE_KINDS * NODE_SIDE * pitch;
    for (int channel = 0; channel < TREE_CHANNELS; channel++) {
        merge_down(tree, index, chart, row, first_row, channel, scratch, pitch);
        for (int j = 0; j < NODE_SIDE; j++) {
            merge_along(&level->columns, MERGE_LAGRANGE, scratch + j * pitch,
                        level->planes[channel] + (top + j) * level->width);
            merge_along(&level->columns, MERGE_MOMENTS, scratch + (NODE_SIDE + j) * pitch,
                        moments + (channel * NODE_SIDE + j) * pitch);
        }
    }
    float *residuals = scratch;
    for (int x = 0; x < level->width; x += LANES)
        lanes_store(residuals + x, residual_moments(moments + x, pitch));
    int columns = level->columns.node_count, nodes_above = chart * level->rows.node_count + row;
    for (int column = 0; column < columns; column++) {
        node_summary node = node_summarize(tree, node_at(index, column, nodes_above));
        node.residual = residuals[column * NODE_SIDE] + inherited_residual(tree, node.id);
        level->summaries[nodes_above * columns + column] = node;
    }
}
