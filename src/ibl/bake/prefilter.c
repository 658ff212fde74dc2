// Dividing the filtered maps into jobs.
#include "ibl/bake/prefilter.h"

#include <assert.h>
#include <math.h>

#include "base/macros.h"
#include "ibl/bake/lagrange.h"

// GGX falls to a quarter at 2 alpha from its axis. Unless samples are closer than that by this
// factor, a sun's flux depends on where between them it falls.
#define SAMPLES_PER_LOBE 1.25

static void fill_tables(patch_tables *out)
{
    double points[2][PATCH_SIDE];
    for (int i = 0; i < PATCH_SIDE; i++) {
        points[0][i] = 0.5 - 0.5 * cos((i + 0.5) * M_PI / PATCH_SIDE);
        points[1][i] = (i + 0.5) / PATCH_SIDE;
    }
    for (int kind = 0; kind < 2; kind++) {
        for (int to = 0; to < PATCH_SIDE; to++) {
            out->points[kind][to] = (float)points[kind][to];
            for (int half = 0; half < 2; half++)
                for (int from = 0; from < PATCH_SIDE; from++)
                    out->weights[kind][half][from][to] =
                        (float)lagrange(points[0], PATCH_SIDE, from, (half + points[kind][to]) / 2);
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
    // A lobe that is narrower than the source's pixels only reveals those pixels.
    double spacing = MAX(width / SAMPLES_PER_LOBE, tree->pixel_angle / 2.0);
    while (2.0 / samples > spacing && samples < size * PATCH_SIDE)
        samples *= 2;
    return samples;
}

// Each job starts from one patch. The split affects the sums, so it must not depend on the number
// of threads.
static int patches_along_face(int samples)
{
    return samples <= PATCH_SIDE ? 1 : samples <= 256 ? 2 : 4;
}

typedef struct prefilter_work {
    const burnish_context *context;
    tree_sum sums[PREFILTER_MAX_MAPS];
    size_t first_job[PREFILTER_MAX_MAPS + 1];
} prefilter_work;

static burnish_status filter_patch(void *data, size_t job, int worker, burnish_error *error)
{
    (void)worker;
    const prefilter_work *all = data;
    TRY(context_poll(all->context, error));
    int map = 0;
    while (job >= all->first_job[map + 1])
        map++;
    const tree_sum *sum = &all->sums[map];
    int index = (int)(job - all->first_job[map]), along = patches_along_face(sum->samples);
    int side = sum->samples / along;
    patch_rect rect = {index / along / along, index % along * side, index / along % along * side,
                       side};
    return PICK_KERNEL(all->context->isa, tree_sum_patch)(sum, rect) ? BURNISH_OK
                                                                     : FAIL_MEMORY(error);
}

burnish_status prefilter(burnish_context *context, const light_tree *tree, const float mean[3],
                         float scale, const filtered_map *maps, int map_count, burnish_error *error)
{
    assert(map_count <= PREFILTER_MAX_MAPS);
    patch_tables tables;
    fill_tables(&tables);
    prefilter_work all = {.context = context};
    for (int i = 0; i < map_count; i++) {
        int samples = samples_along_face(tree, &maps[i]), along = patches_along_face(samples);
        all.sums[i] = (tree_sum){tree, &tables, maps[i], samples, mean, scale};
        all.first_job[i + 1] = all.first_job[i] + (size_t)(6 * along * along);
    }
    return jobs_try(context->jobs, all.first_job[map_count], filter_patch, &all, error);
}
