#include "render/shadows/draw.h"

#include <stdlib.h>

#include "render/raster/coverage/coverage.h"
#include "render/raster/raster.h"

#define NEAR_PLANE 1e-4 // In shadow space: what is nearer to a light than this casts no shadow.

typedef struct map_work {
    burnish_context *context;
    const burnish_shadows *shadows;
    prepared_scene scene;
} map_work;

static viewport viewport_of(const burnish_shadows *shadows, const shadow_map_record *map)
{
    int side = (int)map->side;
    return (viewport){
        .eye = dvec3_add(shadows->center, dvec3_scale(DVEC3(map->origin), shadows->radius)),
        .right = DVEC3(map->right),
        .down = DVEC3(map->down),
        .forward = dvec3_scale(DVEC3(map->back), -1),
        .is_ortho = !map->is_perspective,
        .focal = map->is_perspective ? map->focal : map->focal / shadows->radius,
        .z_near = map->is_perspective ? (float)(NEAR_PLANE * shadows->radius) : -INFINITY,
        .z_far = INFINITY,
        .width = side,
        .height = side,
        .center_x = 0.5f * map->side,
        .center_y = 0.5f * map->side};
}

static burnish_status finish_tile(tile *t, const void *target, burnish_error *error)
{
    TRY(rasterize_transparent(t, error));
    if (t->has_transparent) {
        PICK_KERNEL(t->isa, clear_transmittance)(t);
        TRY(tile_run_batches(t, t->first_transparent, t->runs.count, 0,
                             PICK_KERNEL(t->isa, attenuate_samples), NULL, error));
    }
    PICK_KERNEL(t->isa, store_depths)(t, target);
    return BURNISH_OK;
}

static burnish_status map_job(void *data, size_t index, int worker, size_t memory,
                              burnish_error *error)
{
    (void)worker;
    const map_work *work = data;
    const burnish_shadows *shadows = work->shadows;
    const shadow_map_record *map = &shadows->maps.items[index];
    const size_t side = (size_t)map->side, scratch_count = side * side;
    uint32_t *pyramid = shadows->words + map->texels;

    TRY(take_memory(shadows->scene, &memory, scratch_count * sizeof(float), "shadows", error));
    raster_pass pass = {&work->scene, viewport_of(shadows, map), .memory = memory,
                        .find_visible = find_visible, .finish_tile = finish_tile};
    double scale = map->is_perspective ? map->depth_scale * shadows->radius : pass.camera.focal;
    pass.target = &(depth_target){pyramid + 2 * LEVEL_START(side), (float)scale, map->depth_offset};
    TRY(raster_run(work->context, &pass, error));

    const isa set = work->context->isa;
    for (int level_side = (int)side / 2; level_side >= 2; level_side /= 2)
        PICK_KERNEL(set, halve_shadow_level)(pyramid, level_side);
    float *scratch = ALLOC(float, scratch_count);
    if (!scratch)
        return FAIL_MEMORY(error);
    PICK_KERNEL(set, find_silhouettes)(map, shadows->words, scratch);
    free(scratch);
    return BURNISH_OK;
}

static burnish_status draw_all(map_work *work, burnish_shadows *shadows, burnish_error *error)
{
    TRY(prepared_scene_create(shadows->scene, PREPARE_FOR_SHADOWS, &work->scene, error));
    size_t memory = work->scene.memory_left;
    TRY(take_memory(shadows->scene, &memory, shadows->word_count * sizeof(uint32_t), "shadows",
                    error));
    shadows->words = ALLOC(uint32_t, shadows->word_count);
    if (!shadows->words)
        return FAIL_MEMORY(error);
    return run_within_memory(work->context, shadows->maps.count, map_job, work, memory, error);
}

burnish_status draw_maps(burnish_context *context, burnish_shadows *shadows, burnish_error *error)
{
    map_work work = {.context = context, .shadows = shadows};
    burnish_status status = draw_all(&work, shadows, error);
    prepared_scene_destroy(&work.scene);
    return status;
}
