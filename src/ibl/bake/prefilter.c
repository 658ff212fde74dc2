// Dividing the filtered maps into jobs.
#include "ibl/bake/prefilter.h"

#include <assert.h>
#include <math.h>

#include "base/macros.h"
#include "ibl/bake/lagrange.h"

// GGX falls to a quarter at 2 alpha from its axis. Unless samples are closer than that by this
// factor, a sun's light depends on where among them it falls.
#define SAMPLES_PER_LOBE 1.25

static void fill_tables(tile_tables *out)
{
    double points[2][TILE_SIDE];
    for (int i = 0; i < TILE_SIDE; i++) {
        points[0][i] = 0.5 - 0.5 * cos((i + 0.5) * M_PI / TILE_SIDE);
        points[1][i] = (i + 0.5) / TILE_SIDE;
    }
    for (int kind = 0; kind < 2; kind++) {
        for (int to = 0; to < TILE_SIDE; to++) {
            out->points[kind][to] = (float)points[kind][to];
            for (int half = 0; half < 2; half++)
                for (int from = 0; from < TILE_SIDE; from++)
                    out->shares[kind][half][from][to] =
                        (float)lagrange(points[0], TILE_SIDE, from, (half + points[kind][to]) / 2);
        }
    }
}

// A map whose lobe is narrower than its texels is averaged over their area.
static int samples_along_face(const light_tree *tree, const filtered_map *map)
{
    int size = map->out->size, samples = size;
    double width = 2.0 * map->roughness * map->roughness;
    if (map->kind != LOBE_GGX || SAMPLES_PER_LOBE * 2 * atan(1.0 / size) <= width)
        return size;
    // A lobe that is narrower than the source's pixels only shows those.
    double detail = MAX(width / SAMPLES_PER_LOBE, tree->pixel_angle / 2.0);
    while (2.0 / samples > detail && samples < size * TILE_SIDE)
        samples *= 2;
    return samples;
}

// The tiles that jobs start from. They must not depend on the threads, as the sums do on them.
static int tiles_along_face(int samples)
{
    return samples <= TILE_SIDE ? 1 : samples <= 256 ? 2 : 4;
}

typedef struct filtering {
    isa set;
    tree_sum sums[PREFILTER_MAX_MAPS];
    size_t first_job[PREFILTER_MAX_MAPS + 1];
} filtering;

static burnish_status filter_tile(void *data, size_t job, int worker, burnish_error *error)
{
    (void)worker;
    const filtering *all = data;
    int map = 0;
    while (job >= all->first_job[map + 1])
        map++;
    const tree_sum *sum = &all->sums[map];
    int index = (int)(job - all->first_job[map]), along = tiles_along_face(sum->samples);
    int side = sum->samples / along;
    tile_place place = {index / along / along, index % along * side, index / along % along * side,
                        side};
    return PICK_KERNEL(all->set, tree_sum_tile)(sum, place) ? BURNISH_OK : FAIL_MEMORY(error);
}

burnish_status prefilter(burnish_context *context, const light_tree *tree, const float mean[3],
                         float scale, const filtered_map *maps, int map_count, burnish_error *error)
{
    assert(map_count <= PREFILTER_MAX_MAPS);
    tile_tables tables;
    fill_tables(&tables);
    filtering all = {.set = context->isa};
    for (int i = 0; i < map_count; i++) {
        int samples = samples_along_face(tree, &maps[i]), along = tiles_along_face(samples);
        all.sums[i] = (tree_sum){tree, &tables, maps[i], samples, mean, scale};
        all.first_job[i + 1] = all.first_job[i] + (size_t)(6 * along * along);
    }
    return jobs_try(context->jobs, all.first_job[map_count], filter_tile, &all, error);
}
