#include "picture/stage.h"

typedef struct staging {
    burnish_context *context;
    const char *model;
    const burnish_load_desc *load;
    const look_settings *look;
    staged_scene *out;
} staging;

static burnish_status load_scene(const staging *job, burnish_error *error)
{
    burnish_context *context = job->context;
    burnish_scene **scene = &job->out->scene;
    const char *material = job->look->material;
    TRY(job->model ? burnish_scene_load(context, job->model, job->load, scene, error)
        : material ? burnish_scene_create(scene, error)
                   : burnish_scene_chart(context, scene, error));
    if (!material)
        return BURNISH_OK;
    int id;
    TRY(burnish_scene_load_material(context, *scene, material, job->load->asset_root, &id, error));
    return job->model ? burnish_scene_replace_materials(context, *scene, id, error)
                      : burnish_scene_add_ball(context, *scene, id, error);
}

// The probes bake while the model loads.
static burnish_status load_part(void *user, size_t index, burnish_error *error)
{
    const staging *job = user;
    return index == 0 ? load_scene(job, error)
                      : burnish_light_set_load(job->context, job->look->light_file,
                                               job->load->asset_root, &job->out->light_set, error);
}

burnish_status stage_scene(burnish_context *context, const char *model,
                           const burnish_load_desc *load, const look_settings *look,
                           staged_scene *out, burnish_error *error)
{
    *out = (staged_scene){0};
    staging job = {context, model, load, look, out};
    TRY(burnish_context_run(context, look->light_file ? 2 : 1, load_part, &job, error));
    return add_lights(out->scene, look, out->light_set, error);
}

void staged_scene_destroy(staged_scene *staged)
{
    burnish_scene_destroy(staged->scene);
    burnish_light_set_destroy(staged->light_set);
    *staged = (staged_scene){0};
}

burnish_status add_lights(burnish_scene *scene, const look_settings *look,
                          const burnish_light_set *set, burnish_error *error)
{
    for (int i = 0; i < look->lights.count; i++)
        TRY(burnish_scene_add_light(scene, &look->lights.items[i], error));
    return set ? burnish_scene_add_light_set(scene, set, error) : BURNISH_OK;
}
