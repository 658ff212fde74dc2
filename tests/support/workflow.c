#include "support/workflow.h"

#include <stdio.h>
#include <sys/stat.h>

#include "base/error.h"
#include "support/material_fixtures.h"
#include "support/model_text.h"

static const char *join(char path[PATH_MAX], const char *folder, const char *name)
{
    snprintf(path, PATH_MAX, "%s/%s", folder, name);
    return path;
}

#define INPUT(name) join((char[PATH_MAX]){0}, work->inputs, name)
#define OUTPUT(name) join((char[PATH_MAX]){0}, work->outputs, name)

const char *workflow_write_inputs(void)
{
    float sky[8][16][4];
    for (size_t i = 0; i < sizeof sky / sizeof(float); i++)
        ((float *)sky)[i] = (float)test_random();
    burnish_image image = {16, 8, BURNISH_PIXELS_RGBA32F, sky, 0};
    CHECK_OK(burnish_image_save(test_context(), &image, test_path("sky.hdr"), &test_error));
    CHECK_OK(burnish_image_save(test_context(), &image, test_path("sky.exr"), &test_error));
    SAVE_PIXELS("paint.png", 0xFF2040C0, 0xFFC08020);
    save_json("material.json", "{'maps':{'roughness':'paint.png'},'layers':[{'mask':0.5}]}");
    save_json("lights.json", "{'lights':[{'type':'point','position':[0,1,2]}]}");
    A_TRIANGLE;
    FLOATS("VEC2", 0, 0, 1, 0, 0, 1);
    FLOATS("SCALAR", 0, 1);
    FLOATS("VEC3", 0, 0, -1, 0, 0, -2);
    model_write(
        "'scenes':[{'nodes':[0,1]}],'nodes':[{'mesh':0,'name':'front'},{'mesh':1}],"
        "'meshes':[{'primitives':[{'attributes':{'POSITION':0,'TEXCOORD_0':1},'material':0}]},"
        "{'primitives':[{'attributes':{'POSITION':0},'material':1}]}],"
        "'materials':[{'normalTexture':{'index':0},'pbrMetallicRoughness':{'metallicFactor':0},"
        "'extensions':{'KHR_materials_transmission':{'transmissionFactor':0.5}}},"
        "{'alphaMode':'BLEND','pbrMetallicRoughness':{'baseColorFactor':[1,0,0,0.5]}}],"
        "'textures':[{'source':0}],'images':[{'uri':'paint.png'}],"
        "'animations':[{'name':'back','samplers':[{'input':2,'output':3}],"
        "'channels':[{'sampler':0,'target':{'node':1,'path':'translation'}}]}]");
    static char folder[PATH_MAX];
    return join(folder, test_path(""), ".");
}

workflow workflow_start(const char *inputs, const char *name, int threads)
{
    workflow work = {.inputs = inputs, .threads = threads};
    snprintf(work.outputs, sizeof work.outputs, "%s", test_path(name));
    CHECK(mkdir(work.outputs, 0777) == 0);
    return work;
}

void workflow_end(workflow *work)
{
    burnish_shadows_destroy(work->shadows);
    burnish_scene_destroy(work->scene);
    burnish_light_set_destroy(work->lights);
    burnish_ibl_destroy(work->ibl);
    burnish_environment_destroy(work->environment);
    burnish_context_destroy(work->context);
}

static burnish_status create_context(workflow *work)
{
    burnish_context_desc desc = {.threads = work->threads, .protect_inputs = true};
    return burnish_context_create(&desc, &work->context, &work->error);
}

static burnish_status load_environment(workflow *work, const char *path)
{
    burnish_environment_destroy(work->environment);
    return burnish_environment_load(work->context, path, NULL, &work->environment, &work->error);
}

static burnish_status load_exr(workflow *work)
{
    return load_environment(work, INPUT("sky.exr"));
}

static burnish_status load_radiance(workflow *work)
{
    return load_environment(work, INPUT("sky.hdr"));
}

static burnish_status convert(workflow *work)
{
    burnish_convert_desc desc = {.layout = BURNISH_LAYOUT_CUBE};
    return burnish_environment_save(work->context, work->environment, &desc, OUTPUT("face.exr"),
                                    &work->error);
}

static burnish_status bake(workflow *work)
{
    burnish_bake_desc desc = {
        .face_size = 4, .irradiance_size = 2, .skybox_size = 4, .sheen = true};
    return burnish_ibl_bake(work->context, work->environment, &desc, &work->ibl, &work->error);
}

static burnish_status export_bake(workflow *work)
{
    burnish_export_desc desc = {.harmonics = BURNISH_HARMONICS_GLSL, .lut.size = 16};
    return burnish_ibl_export(work->context, work->ibl, &desc, work->outputs, &work->error);
}

static burnish_status load_bake(workflow *work)
{
    burnish_ibl_destroy(work->ibl);
    return burnish_ibl_load(work->context, work->outputs, &work->ibl, &work->error);
}

static burnish_status convert_in_memory(workflow *work)
{
    burnish_files files;
    burnish_environment *copy;
    TRY(burnish_environment_save_memory(work->context, work->environment, NULL, "sky.hdr", &files,
                                        &work->error));
    burnish_status status = burnish_environment_load_memory(work->context, files.items, files.count,
                                                            NULL, &copy, &work->error);
    burnish_files_destroy(&files);
    burnish_environment_destroy(copy);
    return status;
}

static burnish_status export_in_memory(workflow *work)
{
    burnish_files files;
    burnish_ibl *copy;
    burnish_export_desc desc = {.lut.size = 16};
    TRY(burnish_ibl_export_memory(work->context, work->ibl, &desc, "sky", &files, &work->error));
    burnish_status status =
        burnish_ibl_load_memory(work->context, files.items, files.count, &copy, &work->error);
    burnish_files_destroy(&files);
    burnish_ibl_destroy(copy);
    return status;
}

static burnish_status describe_model(workflow *work)
{
    char *text;
    TRY(burnish_model_describe(work->context, INPUT("model.glb"), NULL, true, &text, &work->error));
    burnish_free(text);
    return BURNISH_OK;
}

static burnish_status load_model(workflow *work)
{
    burnish_load_desc desc = {.time_s = 0.5};
    return burnish_scene_load(work->context, INPUT("model.glb"), &desc, &work->scene, &work->error);
}

static burnish_status load_material(workflow *work)
{
    int id;
    return burnish_scene_load_material(work->context, work->scene, INPUT("material.json"), NULL,
                                       &id, &work->error);
}

static burnish_status load_lights(workflow *work)
{
    return burnish_light_set_load(work->context, INPUT("lights.json"), NULL, &work->lights,
                                  &work->error);
}

static burnish_status add_lights(workflow *work)
{
    return burnish_scene_add_light_set(work->scene, work->lights, &work->error);
}

static burnish_status cast_shadows(workflow *work)
{
    burnish_shadows_desc desc = {.image_size = WORKFLOW_SIDE};
    return burnish_shadows_create(work->context, work->scene, work->ibl, 0, &desc, &work->shadows,
                                  &work->error);
}

static burnish_image image_of(workflow *work)
{
    return (burnish_image){WORKFLOW_SIDE, WORKFLOW_SIDE, BURNISH_PIXELS_RGBA8, work->pixels, 0};
}

static burnish_status render(workflow *work)
{
    burnish_render_desc desc = {.ibl = work->ibl, .shadows = work->shadows, .ground = true};
    burnish_image image = image_of(work);
    return burnish_render(work->context, work->scene, &desc, &image, &work->error);
}

static burnish_status save_png(workflow *work)
{
    burnish_image image = image_of(work);
    return burnish_image_save(work->context, &image, OUTPUT("image.png"), &work->error);
}

static burnish_status save_jpeg(workflow *work)
{
    burnish_image image = image_of(work);
    return burnish_image_save(work->context, &image, OUTPUT("image.jpg"), &work->error);
}

static burnish_status print_shader(workflow *work)
{
    char *text;
    TRY(burnish_shader_source(NULL, &text, &work->error));
    burnish_free(text);
    return BURNISH_OK;
}

#define STEP(name)  \
    {               \
#name, name \
    }

const workflow_step workflow_steps[] = {
    STEP(create_context),
    STEP(load_exr),
    STEP(load_radiance),
    STEP(convert),
    STEP(bake),
    STEP(export_bake),
    STEP(load_bake),
    STEP(convert_in_memory),
    STEP(export_in_memory),
    STEP(describe_model),
    STEP(load_model),
    STEP(load_material),
    STEP(load_lights),
    STEP(add_lights),
    STEP(cast_shadows),
    STEP(render),
    STEP(save_png),
    STEP(save_jpeg),
    STEP(print_shader),
    {0},
};
