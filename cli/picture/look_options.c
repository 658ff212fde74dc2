#include "picture/look_options.h"

static bool parse_light(const option *row, const char *text, void *field, burnish_error *error)
{
    (void)row;
    struct light_list *lights = field;
    if (lights->count == MAX_LIGHT_OPTIONS)
        return refuse(error, "more than %d lights need a file; use --lights", MAX_LIGHT_OPTIONS);
    return burnish_light_parse(text, &lights->items[lights->count++], error) == BURNISH_OK;
}

// Since --light adds up, someone will expect this to, and must not lose lights unawares.
static bool parse_light_file(const option *row, const char *text, void *field, burnish_error *error)
{
    return *(const char **)field ? refuse(error, "only one file of lights is read")
                                 : parse_text(row, text, field, error);
}

const option look_options[] = {
    {"material", "FILE|DIR", "a JSON material or a folder of textures, on the model or a ball",
     parse_text, .offset = offsetof(look_settings, material)},
    {"light", "SPEC", "add a light, such as point:position=0,2,1:intensity=20", parse_light,
     .offset = offsetof(look_settings, lights)},
    {"lights", "FILE", "add the lights and probes of a JSON file", parse_light_file,
     .offset = offsetof(look_settings, light_file)},
    {0},
};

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
    burnish_status status = job->model
                                ? burnish_scene_load(context, job->model, job->load, scene, error)
                            : material ? burnish_scene_create(scene, error)
                                       : burnish_scene_chart(context, scene, error);
    if (status != BURNISH_OK || !material)
        return status;
    int id;
    status =
        burnish_scene_load_material(context, *scene, material, job->load->asset_root, &id, error);
    if (status != BURNISH_OK)
        return status;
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
    burnish_status status =
        burnish_context_run(context, look->light_file ? 2 : 1, load_part, &job, error);
    for (int i = 0; i < look->lights.count && status == BURNISH_OK; i++)
        status = burnish_scene_add_light(out->scene, &look->lights.items[i], error);
    if (status == BURNISH_OK && out->light_set)
        status = burnish_scene_add_light_set(out->scene, out->light_set, error);
    return status;
}

void staged_scene_destroy(staged_scene *staged)
{
    burnish_scene_destroy(staged->scene);
    burnish_light_set_destroy(staged->light_set);
    *staged = (staged_scene){0};
}
