// Packs a bake into the cube maps that renders read.
#include "ibl/lookup/lookup.h"

#include <string.h>

#include "base/publish.h"
#include "ibl/harmonics.h"
#include "image/row_jobs.h"

#define ROWS_PER_JOB 64

static size_t face_texels(int size)
{
    return (size_t)(size + 2) * (size_t)(size + 2);
}

size_t cubemap_layout(packed_cubemap *chain, int size, int level_count, uint32_t *words)
{
    *chain = (packed_cubemap){.words = words, .size = size, .level_count = level_count};
    size_t texels = 0;
    for (int level = 0; level < level_count; level++) {
        chain->level_start[level] = (int32_t)texels;
        texels += 6 * face_texels(size >> level);
    }
    return 2 * texels;
}

// x and y run from -1 to `size`.
static uint32_t *texel_at(uint32_t *level, int size, cube_texel at)
{
    const size_t row = (size_t)(at.y + 1) * (size_t)(size + 2);
    return level + 2 * (at.face * face_texels(size) + row + at.x + 1);
}

static void fill_borders(uint32_t *level, int size)
{
    for (cube_texel at = {0}; at.face < 6; at.face++)
        for (at.y = -1; at.y <= size; at.y++)
            for (at.x = -1; at.x <= size; at.x += at.y < 0 || at.y == size ? 1 : size + 1)
                memcpy(texel_at(level, size, at), texel_at(level, size, cube_across_edge(size, at)),
                       8);
}

typedef struct cubemap_pack_work {
    const cube *source;
    uint32_t *level;
} cubemap_pack_work;

static void pack_row(const void *data, row_job job)
{
    const cubemap_pack_work *work = data;
    const int size = work->source->size;
    uint32_t *words = texel_at(work->level, size, (cube_texel){job.row / size, 0, job.row % size});
    PICK_KERNEL(job.set, pack_cube_row)(work->source, job.row, words);
}

void cubemap_fill(burnish_context *context, const packed_cubemap *chain, int level,
                  const cube *source)
{
    cubemap_pack_work work = {source, chain->words + 2 * (size_t)chain->level_start[level]};
    for_each_row(context, 6 * source->size, ROWS_PER_JOB, 0, pack_row, &work);
    fill_borders(work.level, source->size);
}

// Blending two levels in proportion to alpha is nearer the true lobe than doing so by roughness.
static void set_steps(lookup_maps *maps, const burnish_ibl *ibl)
{
    for (int step = 0; step + 1 < ibl->level_count; step++) {
        float from = ibl->roughness[step], to = ibl->roughness[step + 1];
        maps->step_start[step] = from * from;
        maps->step_rate[step] = to > from ? 1 / (to * to - from * from) : 1e30f;
    }
}

static size_t lay_out(lookup_maps *maps, const burnish_ibl *ibl, uint32_t *words)
{
    size_t used = cubemap_layout(&maps->specular, ibl->specular[0].size, ibl->level_count, words);
    used += cubemap_layout(&maps->irradiance, ibl->irradiance.size, 1, words ? words + used : NULL);
    maps->background = maps->specular;
    if (ibl->skybox.size)
        used += cubemap_layout(&maps->background, ibl->skybox.size, 1, words ? words + used : NULL);
    return used;
}

const lookup_maps *ibl_lookup_maps(burnish_context *context, const burnish_ibl *ibl)
{
    lookup_maps *maps = atomic_load(&ibl->lookup_maps);
    if (maps)
        return maps;
    maps = memory_alloc(1, sizeof *maps + 4 * lay_out(&(lookup_maps){0}, ibl, NULL));
    if (!maps)
        return NULL;
    lay_out(maps, ibl, (uint32_t *)(maps + 1));
    for (int level = 0; level < ibl->level_count; level++)
        cubemap_fill(context, &maps->specular, level, &ibl->specular[level]);
    cubemap_fill(context, &maps->irradiance, 0, &ibl->irradiance);
    if (ibl->skybox.size)
        cubemap_fill(context, &maps->background, 0, &ibl->skybox);
    set_steps(maps, ibl);
    harmonics_to_irradiance(ibl->sh_radiance, maps->harmonics);
    harmonics_window(maps->harmonics);
    return publish(&ibl->lookup_maps, maps);
}
