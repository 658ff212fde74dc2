// A libFuzzer target for each parser, chosen with --target=NAME. run.py drives them.
//
// Each input is written to the current folder, among the files that it may name, and is then used
// as a program would use it, so that what a parser lets through meets the code behind it.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/error.h"
#include "base/macros.h"
#include "burnish/burnish.h"
#include "fuzz/libfuzzer.h"

#define SIDE 16
#define MAX_MODEL_BYTES (32 << 20)

static burnish_context *context;
static burnish_ibl *white;

static burnish_status draw(const burnish_scene *scene, const burnish_render_desc *desc,
                           burnish_error *error)
{
    uint32_t pixels[SIDE * SIDE];
    burnish_image image = {SIDE, SIDE, BURNISH_PIXELS_RGBA8, pixels, 0};
    return burnish_render(context, scene, desc, &image, error);
}

static burnish_status add_triangle(burnish_scene *scene, int material, burnish_error *error)
{
    const float positions[] = {-1, 0, 0, 1, 0, 0, 0, 1, 0};
    burnish_mesh_desc mesh = {.vertex_count = 3, .positions = positions, .material = material};
    int id;
    TRY(burnish_scene_add_mesh(context, scene, &mesh, &id, error));
    return burnish_scene_add_instance(scene, id, NULL, error);
}

static burnish_status draw_triangle(const burnish_render_desc *desc,
                                    const burnish_light_set *lights, burnish_error *error)
{
    burnish_scene *scene;
    TRY(burnish_scene_create(&scene, error));
    burnish_material plain = burnish_material_default();
    int id;
    burnish_status status = burnish_scene_add_material(scene, &plain, &id, error);
    if (status == BURNISH_OK)
        status = add_triangle(scene, id, error);
    if (status == BURNISH_OK && lights)
        status = burnish_scene_add_light_set(scene, lights, error);
    if (status == BURNISH_OK)
        status = draw(scene, desc, error);
    burnish_scene_destroy(scene);
    return status;
}

static burnish_status use_image(const char *path, burnish_error *error)
{
    burnish_image image;
    TRY(burnish_image_load(context, path, &image, error));
    burnish_image_destroy(&image);
    return BURNISH_OK;
}

static burnish_status use_environment(const char *path, burnish_error *error)
{
    burnish_environment *environment;
    TRY(burnish_environment_load(context, path, NULL, &environment, error));
    burnish_image image = {0};
    burnish_convert_desc desc = {.layout = BURNISH_LAYOUT_CUBE, .size = 2};
    burnish_status status =
        burnish_environment_to_image(context, environment, &desc, &image, error);
    burnish_image_destroy(&image);
    burnish_environment_destroy(environment);
    return status;
}

// An image of any shape is decoded, though only some shapes are environments.
static burnish_status use_both_ways(const char *path, burnish_error *error)
{
    TRY(use_image(path, error));
    return use_environment(path, error);
}

static burnish_status use_model(const char *path, burnish_error *error)
{
    burnish_load_desc desc = {.allow_missing = true, .memory_limit = MAX_MODEL_BYTES};
    burnish_scene *scene;
    TRY(burnish_scene_load(context, path, &desc, &scene, error));
    if (burnish_scene_animation_name(scene, 0)) {
        burnish_scene_destroy(scene);
        desc.time_s = 0.7;
        TRY(burnish_scene_load(context, path, &desc, &scene, error));
    }
    burnish_render_desc render = {.ibl = white};
    if (burnish_scene_find_camera(scene, "0", &render.camera, NULL) != BURNISH_OK)
        render.camera = (burnish_camera){0};
    burnish_status status = draw(scene, &render, error);
    burnish_scene_destroy(scene);
    char *text = NULL;
    if (status == BURNISH_OK)
        status = burnish_model_describe(context, path, &desc, true, &text, error);
    burnish_free(text);
    return status;
}

static burnish_status use_material(const char *path, burnish_error *error)
{
    burnish_scene *scene;
    TRY(burnish_scene_create(&scene, error));
    int id;
    burnish_status status = burnish_scene_load_material(context, scene, path, NULL, &id, error);
    if (status == BURNISH_OK)
        status = add_triangle(scene, id, error);
    if (status == BURNISH_OK)
        status = draw(scene, &(burnish_render_desc){.ibl = white}, error);
    burnish_scene_destroy(scene);
    return status;
}

static burnish_status use_lights(const char *path, burnish_error *error)
{
    burnish_light_set *lights;
    TRY(burnish_light_set_load(context, path, NULL, &lights, error));
    burnish_status status = draw_triangle(NULL, lights, error);
    burnish_light_set_destroy(lights);
    return status;
}

static burnish_status use_bake(const char *path, burnish_error *error)
{
    (void)path;
    burnish_ibl *ibl;
    TRY(burnish_ibl_load(context, ".", &ibl, error));
    burnish_status status = draw_triangle(&(burnish_render_desc){.ibl = ibl}, NULL, error);
    burnish_ibl_destroy(ibl);
    return status;
}

static burnish_status use_transforms(const char *path, burnish_error *error)
{
    burnish_transforms cameras = {0};
    TRY(burnish_transforms_load(context, path, BURNISH_WORLD_UP_Z, SIDE, &cameras, error));
    burnish_render_desc desc = {.camera = cameras.frames[0].camera, .ibl = white};
    burnish_transforms_destroy(&cameras);
    return draw_triangle(&desc, NULL, error);
}

typedef struct fuzz_target {
    const char *name, *path;
    burnish_status (*use)(const char *path, burnish_error *error);
} fuzz_target;

static const fuzz_target targets[] = {
    {"radiance", "input.hdr", use_both_ways},
    {"exr", "input.exr", use_both_ways},
    {"png", "input.png", use_both_ways},
    {"photo", "input.jpg", use_environment},
    {"dds", "input.dds", use_environment},
    {"ktx1", "input.ktx", use_environment},
    {"ktx2", "input.ktx2", use_environment},
    {"basis", "input.ktx2", use_image},
    {"gltf", "input.gltf", use_model},
    {"material", "input.json", use_material},
    {"lights", "input.json", use_lights},
    {"ibl", "ibl.json", use_bake},
    {"transforms", "input.json", use_transforms},
};

static const fuzz_target *target;

static void require(bool holds, const char *what)
{
    if (!holds) {
        fprintf(stderr, "fuzz: expected %s\n", what);
        abort();
    }
}

int LLVMFuzzerInitialize(int *count, char ***arguments)
{
    const char *const flag = "--target=";
    for (int i = 1; i < *count; i++)
        for (size_t each = 0; each < COUNT_OF(targets); each++)
            if (strncmp((*arguments)[i], flag, strlen(flag)) == 0 &&
                strcmp((*arguments)[i] + strlen(flag), targets[each].name) == 0)
                target = &targets[each];
    require(target, "--target=NAME");

    burnish_environment *light = NULL;
    burnish_bake_desc small = {.face_size = 4, .irradiance_size = 4, .sheen = true};
    require(!burnish_context_create(&(burnish_context_desc){.threads = 1}, &context, NULL) &&
                !burnish_environment_builtin(context, "white", &light, NULL) &&
                !burnish_ibl_bake(context, light, &small, &white, NULL),
            "a bake");
    burnish_environment_destroy(light);
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    remove(target->path); // Some file systems flush a file that is written over.
    FILE *file = fopen(target->path, "wb");
    require(file && fwrite(data, 1, size, file) == size && fclose(file) == 0, "a writable folder");
    burnish_error error = {0};
    burnish_status status = target->use(target->path, &error);
    require(status == BURNISH_OK ||
                (status == error.status && error.message[0] && !strchr(error.message, '\n')),
            "one line that says why it failed");
    return 0;
}
