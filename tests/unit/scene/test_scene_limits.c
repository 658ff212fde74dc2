// The memory limit, stopping, the counts of changes, and NULL arguments.
#include <stdatomic.h>

#include "support/material_fixtures.h"
#include "support/model_text.h"

// A morphed, skinned and animated triangle that needs tangents.
static const char *write_busy_model(void)
{
    A_TRIANGLE;
    FLOATS("VEC2", 0, 1, 1, 1, 0, 0);
    BYTES("VEC4", 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0);
    FLOATS("SCALAR", 0, 1, 2);
    return model_write(
        "'nodes':[{'mesh':0,'skin':0},{}],'skins':[{'joints':[1]}],"
        "'materials':[{'extensions':{'KHR_materials_anisotropy':{'anisotropyStrength':1}}}],"
        "'meshes':[{'weights':[1],'primitives':[{'material':0,'targets':[{'POSITION':0}],"
        "'attributes':{'POSITION':0,'TEXCOORD_0':1,'JOINTS_0':2,'WEIGHTS_0':2}}]}],"
        "'animations':[{'samplers':[{'input':3,'output':0}],"
        "'channels':[{'sampler':0,'target':{'node':1,'path':'translation'}}]}]");
}

static bool count_down(void *polls_left)
{
    return --*(atomic_int *)polls_left == 0;
}

static burnish_status load_and_frame(burnish_context *context, const char *path)
{
    burnish_scene *scene;
    TRY(burnish_scene_load(context, path, &(burnish_load_desc){.time_s = 1}, &scene, NULL));
    double min[3], max[3];
    burnish_camera camera;
    burnish_status status = burnish_scene_animation_bounds(
        context, scene, &(burnish_time_range){.fps = 1}, min, max, NULL);
    if (status == BURNISH_OK)
        status = burnish_scene_frame(context, scene, &(burnish_frame_desc){0}, &camera, NULL);
    burnish_scene_destroy(scene);
    return status;
}

TEST(a_stop_at_any_poll_is_reported)
{
    atomic_int polls_left = 0;
    burnish_context *context;
    CHECK_OK(burnish_context_create(
        &(burnish_context_desc){.threads = 2, .should_stop = count_down, .user = &polls_left},
        &context, &test_error));
    const char *path = write_busy_model();
    CHECK(load_and_frame(context, path) == BURNISH_OK);
    int poll_count = -polls_left;
    // Five or more in each of four poses, and as many in loading and framing.
    CHECK(poll_count > 30);
    for (int nth = 1; nth <= poll_count; nth++) {
        polls_left = nth;
        CHECK(load_and_frame(context, path) == BURNISH_ERROR_STOPPED);
    }
    burnish_context_destroy(context);
}

// The smallest limit at which the model loads.
static size_t needed_memory(const char *path, int threads)
{
    burnish_context *context;
    CHECK_OK(
        burnish_context_create(&(burnish_context_desc){.threads = threads}, &context, &test_error));
    size_t refused = 1, accepted = 1 << 24;
    while (accepted - refused > 1) {
        burnish_load_desc desc = {.memory_limit = (refused + accepted) / 2};
        burnish_scene *scene;
        burnish_status status = burnish_scene_load(context, path, &desc, &scene, &test_error);
        if (status == BURNISH_OK)
            CHECK(scene->memory_limit == desc.memory_limit &&
                  scene->memory_used <= desc.memory_limit);
        else
            CHECK_FAILS(status, "--memory-limit");
        *(status == BURNISH_OK ? &accepted : &refused) = desc.memory_limit;
        burnish_scene_destroy(scene);
    }
    burnish_context_destroy(context);
    return accepted;
}

TEST(a_refusal_does_not_depend_on_the_thread_count)
{
    model_accessor("'componentType':5126,'type':'VEC3','count':300");
    model_accessor("'componentType':5126,'type':'VEC2','count':300");
#define PRIMITIVE(mode) "{'material':0,'mode':" #mode ",'attributes':{'POSITION':0,'TEXCOORD_0':1}}"
    const char *path = model_write(
        "'materials':[{'extensions':{'KHR_materials_anisotropy':{'anisotropyStrength':1}}}],"
        "'nodes':[{'mesh':0}],'meshes':[{'primitives':[" PRIMITIVE(4) "," PRIMITIVE(5) "]}]");
    CHECK(needed_memory(path, 1) == needed_memory(path, 8));
}

static burnish_status add_texture(burnish_scene *scene)
{
    static uint32_t pixels[48 * 64];
    burnish_image image = {
        .width = 48, .height = 64, .format = BURNISH_PIXELS_RGBA8, .pixels = pixels};
    int id;
    return burnish_scene_add_texture(test_context(), scene, &image, BURNISH_TEXTURE_SRGB, &id,
                                     &test_error);
}

static burnish_status add_ball(burnish_scene *scene)
{
    return burnish_scene_add_ball(test_context(), scene, 0, &test_error);
}

static burnish_status add_material_file(burnish_scene *scene)
{
    SAVE_PIXELS("map.png", 1, 2, 3);
    int id;
    return burnish_scene_load_material(test_context(), scene,
                                       save_json("m.json", "{'maps': {'normal': 'map.png'}}"), NULL,
                                       &id, &test_error);
}

TEST(additions_count_as_memory_and_as_changes)
{
    burnish_scene *scene = model_load(write_busy_model(), &(burnish_load_desc){.time_s = 1});
    const struct {
        burnish_status (*add)(burnish_scene *);
        size_t min_bytes;
    } cases[] = {
        {add_texture, 4096 * 4}, {add_ball, 81 * 161 * 12 * 4}, {add_material_file, 4 * 4}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        size_t before = scene->memory_limit = scene->memory_used;
        CHECK_FAILS(cases[i].add(scene), "--memory-limit");
        CHECK(scene->memory_used == before);

        uint64_t revision = scene->resource_revision;
        scene->memory_limit = SIZE_MAX;
        CHECK_OK(cases[i].add(scene));
        size_t after = scene->memory_used;
        CHECK(after >= before + cases[i].min_bytes && scene->resource_revision > revision);
        CHECK_OK(scene_count_memory(scene, &test_error));
        CHECK(scene->memory_used == after);
    }
    burnish_scene_destroy(scene);
}

TEST(null_is_an_error)
{
    burnish_context *context = test_context();
    burnish_scene *scene;
    burnish_light_set *set;
    burnish_material material = burnish_material_default();
    burnish_light light = {0};
    burnish_camera camera;
    burnish_instance_info info;
    double v[3] = {0};
    char *text;
    int id;
    const burnish_status results[] = {
        burnish_scene_create(NULL, NULL),
        burnish_scene_chart(NULL, &scene, NULL),
        burnish_scene_load(context, NULL, NULL, &scene, NULL),
        burnish_scene_load(context, "a.glb", NULL, NULL, NULL),
        burnish_scene_load_memory(context, NULL, 1, NULL, &scene, NULL),
        burnish_model_protect(NULL, "a.glb", NULL, NULL),
        burnish_model_describe(context, NULL, NULL, true, &text, NULL),
        burnish_model_describe_memory(context, NULL, 1, NULL, true, &text, NULL),
        burnish_scene_add_texture(context, test_scene, NULL, 0, &id, NULL),
        burnish_scene_add_material(NULL, &material, &id, NULL),
        burnish_scene_add_material(test_scene, &material, NULL, NULL),
        burnish_scene_add_mesh(context, test_scene, NULL, &id, NULL),
        burnish_scene_add_instance(NULL, 1, NULL, NULL),
        burnish_scene_get_instance(NULL, 1, &info, NULL),
        burnish_scene_move_instance(NULL, 1, NULL, NULL),
        burnish_scene_add_light(NULL, &light, NULL),
        burnish_scene_add_probe(test_scene, NULL, NULL),
        burnish_scene_add_ball(context, NULL, 0, NULL),
        burnish_scene_replace_materials(context, NULL, 0, NULL),
        burnish_scene_rescale(test_scene, NULL, 1, NULL),
        burnish_scene_normalize(NULL, v, v, NULL),
        burnish_scene_frame(context, NULL, &(burnish_frame_desc){0}, &camera, NULL),
        burnish_scene_find_camera(test_scene, NULL, &camera, NULL),
        burnish_scene_pose(context, NULL, 0, NULL),
        burnish_scene_animation_bounds(context, NULL, NULL, v, v, NULL),
        burnish_scene_load_material(context, NULL, "a.json", NULL, &id, NULL),
        burnish_scene_load_material_memory(context, test_scene, NULL, 1, &id, NULL),
        burnish_light_parse(NULL, &light, NULL),
        burnish_light_set_load(context, NULL, NULL, &set, NULL),
        burnish_light_set_load_memory(context, NULL, 1, &set, NULL),
        burnish_scene_add_light_set(test_scene, NULL, NULL),
    };
    for (size_t i = 0; i < COUNT_OF(results); i++)
        if (results[i] != BURNISH_ERROR_ARGUMENT)
            fail_at(__FILE__, __LINE__, "call %zu gives %d", i, results[i]);
    CHECK(!burnish_scene_bounds(context, NULL, v, v) && !burnish_file_is_model(context, NULL));
    CHECK(!burnish_scene_variant_name(NULL, 0) && !burnish_scene_animation_name(NULL, 0));
    CHECK(burnish_scene_duration(NULL) == 0 && burnish_scene_instance_count(NULL) == 0);
    CHECK(burnish_scene_count_frames(NULL, &(burnish_time_range){0}) == 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_stop_at_any_poll_is_reported),
        cmocka_unit_test(a_refusal_does_not_depend_on_the_thread_count),
        cmocka_unit_test(additions_count_as_memory_and_as_changes),
        SCENE_TEST(null_is_an_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
