// Loading a scene, and giving it the caller's material and lights.
#include "dataset/parts.h"
#include "scene/scene.h"

typedef struct scene_setup {
    burnish_context *context;
    const char *path;
    burnish_scene_setup_desc desc;
    burnish_scene *scene;
    burnish_light_set *light_set;
} scene_setup;

static burnish_status load_scene(scene_setup *work, burnish_error *error)
{
    burnish_context *context = work->context;
    const burnish_scene_setup_desc *desc = &work->desc;
    if (desc->model_files)
        TRY(burnish_scene_load_memory(context, desc->model_files, desc->model_file_count,
                                      &desc->load, &work->scene, error));
    else if (work->path)
        TRY(burnish_scene_load(context, work->path, &desc->load, &work->scene, error));
    bool has_model = work->scene != NULL;
    if (!has_model) {
        TRY(desc->material ? burnish_scene_create(&work->scene, error)
                           : burnish_scene_chart(context, &work->scene, error));
        if (desc->load.memory_limit)
            work->scene->memory_limit = desc->load.memory_limit;
    }
    if (!desc->material)
        return BURNISH_OK;
    int id;
    TRY(burnish_scene_load_material(context, work->scene, desc->material, desc->load.asset_root,
                                    &id, error));
    return has_model ? burnish_scene_replace_materials(context, work->scene, id, error)
                     : burnish_scene_add_ball(context, work->scene, id, error);
}

static burnish_status load_part(void *user, size_t index, burnish_error *error)
{
    scene_setup *work = user;
    if (index == 0)
        return load_scene(work, error);
    return burnish_light_set_load(work->context, work->desc.light_file, work->desc.load.asset_root,
                                  &work->light_set, error);
}

burnish_status setup_add_lights(burnish_scene *scene, const burnish_scene_setup_desc *desc,
                                const burnish_light_set *set, burnish_error *error)
{
    if (desc->light_count && !desc->lights)
        return FAIL(error, BURNISH_ERROR_ARGUMENT, "light_count is not 0, but lights is NULL");
    for (size_t i = 0; i < desc->light_count; i++)
        TRY(burnish_scene_add_light(scene, &desc->lights[i], error));
    return set ? burnish_scene_add_light_set(scene, set, error) : BURNISH_OK;
}

burnish_status burnish_scene_setup(burnish_context *context, const char *path,
                                   const burnish_scene_setup_desc *desc, burnish_scene **out,
                                   burnish_error *error)
{
    CLEAR_OUT(out);
    REQUIRE(context);
    scene_setup work = {.context = context, .path = path};
    if (desc)
        work.desc = *desc;
    burnish_status status =
        burnish_context_run(context, work.desc.light_file ? 2 : 1, load_part, &work, error);
    if (status == BURNISH_OK)
        status = setup_add_lights(work.scene, &work.desc, work.light_set, error);
    if (status != BURNISH_OK) {
        burnish_scene_destroy(work.scene);
        burnish_light_set_destroy(work.light_set);
        return status;
    }
    work.scene->own_light_set = work.light_set;
    *out = work.scene;
    return BURNISH_OK;
}
