#include "render/lighting/shadow_maps.h"

#include "base/publish.h"

typedef struct ground_work {
    isa isa;
    const shadow_view *view;
    float *grid;
} ground_work;

static void ground_job(void *data, size_t row, int worker)
{
    (void)worker;
    const ground_work *work = data;
    PICK_KERNEL(work->isa, shade_ground_row)
    (work->view, (int)row, work->grid + row * work->view->all->ground_side);
}

// NULL when memory runs out.
static const float *ground_grid(burnish_context *context, const shadow_view *view)
{
    float *grid = atomic_load(&view->all->ground);
    if (grid)
        return grid;
    size_t side = (size_t)view->all->ground_side;
    grid = memory_alloc(side * side, sizeof *grid);
    if (!grid)
        return NULL;
    jobs_run(context->jobs, side, ground_job, &(ground_work){context->isa, view, grid});
    return publish(&view->all->ground, grid);
}

burnish_status shadow_view_create(burnish_context *context, const burnish_scene *scene,
                                  const burnish_render_desc *desc, dvec3 eye, shadow_view *out,
                                  burnish_error *error)
{
    const burnish_shadows *all = desc->shadows;
    *out = (shadow_view){0};
    if (!all)
        return desc->ground
                   ? FAIL(error, BURNISH_ERROR_ARGUMENT, "ground is set, but shadows is NULL")
                   : BURNISH_OK;
    if (all->scene != scene || all->ibl != desc->ibl ||
        all->env_rotation_rad != desc->env_rotation_rad)
        return FAIL(
            error, BURNISH_ERROR_ARGUMENT,
            "the shadows were made for another scene, ibl or env_rotation_rad; make them again");
    if (all->scene_revision != scene->revision)
        return FAIL(
            error, BURNISH_ERROR_ARGUMENT,
            "the scene has been posed or changed since its shadows were made; make them again");
    *out = (shadow_view){all, .scale = (float)(1 / all->radius)};
    dvec3_store_floats(dvec3_scale(dvec3_sub(eye, all->center), 1 / all->radius), out->eye);
    if (desc->ground)
        out->ground = ground_grid(context, out);
    return out->ground || !desc->ground ? BURNISH_OK : FAIL_MEMORY(error);
}
