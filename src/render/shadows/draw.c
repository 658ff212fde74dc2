#include "render/shadows/draw.h"

#include <stdlib.h>

#include "render/cpu/frame.h"

#define NEAR_PLANE 1e-4 // In shadow space: what is nearer to a light than this casts no shadow.

typedef struct map_work {
    burnish_context *context;
    const burnish_shadows *shadows;
    frame_plan plan;
} map_work;

static canvas canvas_for(const map_work *work, const shadow_map_record *map)
{
    const burnish_shadows *shadows = work->shadows;
    int side = (int)map->side;
    double focal = map->is_perspective ? map->focal : map->focal / shadows->radius;
    viewport camera = {
        .eye = dvec3_add(shadows->center, dvec3_scale(DVEC3(map->origin), shadows->radius)),
        .right = DVEC3(map->right),
        .down = DVEC3(map->down),
        .forward = dvec3_scale(DVEC3(map->back), -1),
        .is_ortho = !map->is_perspective,
        .focal = focal,
        .z_near = map->is_perspective ? (float)(NEAR_PLANE * shadows->radius) : -INFINITY,
        .z_far = INFINITY,
        .width = side,
        .height = side,
        .center_x = 0.5f * map->side,
        .center_y = 0.5f * map->side};
    depth_target finest = {
        shadows->words + map->texels + 2 * (size_t)LEVEL_START(side),
        (float)(map->is_perspective ? map->depth_scale * shadows->radius : focal),
        map->depth_offset};
    return (canvas){&work->plan, camera, .depths = finest};
}

static burnish_status map_job(void *data, size_t index, int worker, burnish_error *error)
{
    (void)worker;
    const map_work *work = data;
    const shadow_map_record *map = &work->shadows->maps.items[index];
    canvas image = canvas_for(work, map);
    TRY(cpu_draw(work->context, &image, &(burnish_render_times){0}, error));
    for (int side = image.camera.width / 2; side >= 2; side /= 2)
        PICK_KERNEL(work->context->isa, halve_shadow_level)
    (work->shadows->words + map->texels, side);
    float *scratch = ALLOC(float, outline_scratch((size_t)map->side));
    if (!scratch)
        return FAIL_MEMORY(error);
    PICK_KERNEL(work->context->isa, find_outlines)(map, work->shadows->words, scratch);
    free(scratch);
    return BURNISH_OK;
}

// Light is stopped by either side of a triangle, and by no point or line.
static void keep_casters(frame_plan *plan)
{
    for (size_t i = 0; i < plan->materials.programs.count; i++)
        plan->materials.programs.items[i].is_double_sided = true;
    uint32_t count = 0;
    for (uint32_t i = 0; i < plan->draw_count; i++)
        if (plan->draws[i].geometry->topology == BURNISH_TRIANGLES)
            plan->draws[count++] = plan->draws[i];
    plan->draw_count = count;
}

burnish_status draw_maps(burnish_context *context, burnish_shadows *shadows, burnish_error *error)
{
    shadows->words = ALLOC(uint32_t, shadows->word_count);
    if (!shadows->words)
        return FAIL_MEMORY(error);
    map_work work = {.context = context, .shadows = shadows};
    burnish_render_desc any_view = {.camera.eye = {0, 0, 1}}; // Each map brings its own camera.
    burnish_status status =
        plan_create(context, shadows->scene, &any_view, 1, 1, &work.plan, error);
    if (status == BURNISH_OK) {
        keep_casters(&work.plan);
        status = jobs_try(context->jobs, shadows->maps.count, map_job, &work, error);
    }
    plan_destroy(&work.plan);
    return status;
}
