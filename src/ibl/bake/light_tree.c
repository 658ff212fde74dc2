// Laying out the light tree's levels, and filling them on the job pool.
#include "ibl/bake/light_tree.h"

#include <math.h>
#include <string.h>

#include "base/macros.h"
#include "ibl/bake/lagrange.h"

// Nodes stop growing at about this many radians: over more, no lobe is close to a cubic.
#define ROOT_ANGLE 1.0

// What the columns or the rows of every level share.
typedef struct axis_plan {
    int pixels;
    double pixel_angle;
    bool is_cube, is_rows;
} axis_plan;

// In pixels from the edge of the chart.
static double point_position(int span, int point)
{
    static const double gauss[NODE_SIDE] = {0.06943184420297371, 0.33000947820757187,
                                            0.66999052179242813, 0.93056815579702629};
    int node = point / NODE_SIDE;
    return span == NODE_SIDE ? point + 0.5 : (node + gauss[point % NODE_SIDE]) * span;
}

static void place_point(const axis_plan *plan, tree_axis *axis, int point)
{
    bool is_padding = axis->span == NODE_SIDE && point >= plan->pixels;
    double angle =
        point_position(axis->span, is_padding ? plan->pixels - 1 : point) * plan->pixel_angle;
    double outer = 1, inner = angle - 1, area = plan->pixel_angle;
    if (!plan->is_cube && plan->is_rows) {
        outer = sin(angle), inner = cos(angle);
        area = 2 * outer * sin(plan->pixel_angle / 2);
    } else if (!plan->is_cube) {
        outer = -cos(angle), inner = -sin(angle);
    }
    axis->outer[point] = (float)outer;
    axis->inner[point] = (float)inner;
    axis->area[point] = is_padding ? 0 : (float)area;
}

static size_t table_floats(const tree_axis *axis)
{
    return (size_t)ROUND_UP(axis->node_count * NODE_SIDE, MAX_LANES);
}

static void weigh_moments(float t, float out[NODE_SIDE])
{
    float legendre = ((35 * t * t - 30) * t * t + 3) / 8;
    out[0] = 1, out[1] = t, out[2] = legendre, out[3] = t * legendre;
}

// Returns the end of the memory that it used.
static float *fill_axis(const axis_plan *plan, tree_axis *axis, int span_below, float *memory)
{
    size_t count = table_floats(axis);
    axis->outer = memory, axis->inner = memory + count, axis->area = memory + 2 * count;
    for (int point = 0; point < (int)count; point++)
        place_point(plan, axis, point);
    double points[NODE_SIDE];
    for (int j = 0; j < NODE_SIDE; j++)
        points[j] = point_position(axis->span, j);
    axis->merge = NODE_SIDE * axis->span / span_below;
    for (int i = 0; i < axis->merge; i++) {
        double position = point_position(span_below, i);
        for (int j = 0; j < NODE_SIDE; j++)
            axis->weights[MERGE_LAGRANGE][i][j] = (float)lagrange(points, NODE_SIDE, j, position);
        weigh_moments((float)(2 * position / axis->span - 1), axis->weights[MERGE_MOMENTS][i]);
    }
    return memory + 3 * count;
}

// Doubles whichever of a node's sides keeps it closest to square. False when it is as large as a
// root.
static bool grow_node(const axis_plan plans[2], int spans[2])
{
    double angles[2] = {spans[0] * plans[0].pixel_angle, spans[1] * plans[1].pixel_angle};
    bool has_grown = false;
    for (int i = 0; i < 2; i++) {
        if (angles[i] * M_SQRT2 < ROOT_ANGLE && angles[i] < angles[!i] * M_SQRT2) {
            spans[i] *= 2;
            has_grown = true;
        }
    }
    return has_grown;
}

static void add_level(light_tree *tree, const axis_plan plans[2], const int spans[2])
{
    tree_level *level = &tree->levels[tree->level_count++];
    level->columns.span = spans[0];
    level->rows.span = spans[1];
    level->columns.node_count = DIVIDE_UP(plans[0].pixels, spans[0]);
    level->rows.node_count = DIVIDE_UP(plans[1].pixels, spans[1]);
    bool is_source = level == tree->levels;
    level->width = is_source ? plans[0].pixels : level->columns.node_count * NODE_SIDE;
    level->height = is_source ? plans[1].pixels : level->rows.node_count * NODE_SIDE;
}

static void plan_levels(light_tree *tree, const axis_plan plans[2])
{
    int spans[2] = {NODE_SIDE, NODE_SIDE};
    add_level(tree, plans, spans);
    while (grow_node(plans, spans)) {
        // The leaves of a streamed source have no more points than a resident one has pixels.
        int64_t nodes = (int64_t)(plans[0].pixels / spans[0]) * (plans[1].pixels / spans[1]);
        if (tree->leaf_level == 0 || nodes * NODE_POINTS <= MAX_RESIDENT_PIXELS)
            add_level(tree, plans, spans);
    }
}

static size_t plane_floats(const light_tree *tree, const tree_level *level)
{
    return level == tree->levels ? 0 : (size_t)tree->chart_count * level->width * level->height;
}

static size_t summary_floats(const light_tree *tree, const tree_level *level)
{
    return plane_floats(tree, level) / NODE_POINTS * (sizeof(node_summary) / sizeof(float));
}

static void set_frames(light_tree *tree, bool is_cube, double rotation_rad)
{
    static const cube_face panorama = {{1, 0, 0}, {0, 0, 1}, {0, 1, 0}};
    for (int chart = 0; chart < tree->chart_count; chart++) {
        cube_face face = cube_face_rotated(is_cube ? &cube_faces[chart] : &panorama, rotation_rad);
        memcpy(tree->frames[chart].axes, &face, sizeof face);
    }
}

static bool create_tree(const burnish_environment *environment, double rotation_rad,
                        light_tree *out)
{
    bool is_cube = environment->is_cube;
    int width = environment->width, height = is_cube ? width : environment->height;
    axis_plan plans[2] = {{width, (is_cube ? 2 : 2 * M_PI) / width, is_cube, false},
                          {height, (is_cube ? 2 : M_PI) / height, is_cube, true}};
    *out = (light_tree){.chart_count = is_cube ? 6 : 1,
                        .pixel_angle = (float)MIN(plans[0].pixel_angle, plans[1].pixel_angle),
                        .leaf_level = environment->reader != NULL};
    set_frames(out, is_cube, rotation_rad);
    plan_levels(out, plans);

    size_t floats = 0;
    for (tree_level *level = out->levels; level < out->levels + out->level_count; level++)
        floats += 3 * (table_floats(&level->columns) + table_floats(&level->rows)) +
                  TREE_CHANNELS * plane_floats(out, level) + summary_floats(out, level);
    float *next = out->memory = ALLOC(float, floats);
    for (int index = 0; next && index < out->level_count; index++) {
        tree_level *level = &out->levels[index], *below = index ? level - 1 : level;
        next = fill_axis(&plans[0], &level->columns, below->columns.span, next);
        next = fill_axis(&plans[1], &level->rows, below->rows.span, next);
        for (int channel = 0; channel < TREE_CHANNELS; channel++, next += plane_floats(out, level))
            level->planes[channel] = next;
        level->summaries = (node_summary *)next;
        next += summary_floats(out, level);
    }
    return out->memory;
}

typedef struct merge_work {
    const light_tree *tree;
    int level, first_row_below;
} merge_work;

static void merge_job(const void *data, row_job job)
{
    const merge_work *all = data;
    const tree_axis *rows = &all->tree->levels[all->level].rows;
    const int row = all->first_row_below / rows->merge + job.row;
    PICK_KERNEL(job.set, tree_merge_row)
    (all->tree, all->level, row / rows->node_count, row % rows->node_count, all->first_row_below,
     job.scratch);
}

// Builds the part of a level that covers `row_count` rows of each chart in the level below.
static bool merge(burnish_context *context, const light_tree *tree, int index, int first_row,
                  int row_count)
{
    const tree_level *level = &tree->levels[index];
    return for_each_row(context, tree->chart_count * DIVIDE_UP(row_count, level->rows.merge), 1,
                        tree_merge_scratch(level), merge_job,
                        &(merge_work){tree, index, first_row});
}

bool light_tree_add(burnish_context *context, const burnish_environment *environment,
                    double rotation_rad, const float_rows *band, light_tree *tree)
{
    if (!band->first && !create_tree(environment, rotation_rad, tree))
        return false;
    memcpy(tree->levels[0].planes, band->planes, 3 * sizeof *band->planes);
    bool has_memory = tree->level_count == 1 ||
                      merge(context, tree, 1, band->first, band->count / tree->chart_count);
    const bool is_last = band->first + band->count == environment->height;
    for (int level = 2; has_memory && is_last && level < tree->level_count; level++)
        has_memory = merge(context, tree, level, 0, tree->levels[level - 1].height);
    return has_memory;
}
