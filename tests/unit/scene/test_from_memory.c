// Models, materials and lights from files in memory, which must never reach the disk.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/stream/input.h"
#include "support/material_fixtures.h"
#include "support/model_text.h"

static const float triangle[] = {0, 0, 0, 3, 0, 0, 0, 4, 0};

static burnish_file text_file(const char *name, const char *text)
{
    return (burnish_file){name, text, strlen(text)};
}

// One triangle, whose positions are at `uri`. The text lasts until the next call.
static burnish_file gltf_naming(const char *uri)
{
    static char text[2048];
    snprintf(text, sizeof text,
             "{'asset':{'version':'2.0'},'nodes':[{'mesh':0}],"
             "'meshes':[{'primitives':[{'attributes':{'POSITION':0}}]}],"
             "'accessors':[{'bufferView':0,'componentType':5126,'type':'VEC3','count':3}],"
             "'bufferViews':[{'buffer':0,'byteLength':36}],"
             "'buffers':[{'uri':'%s','byteLength':36}]}",
             uri);
    for (char *quote = text; (quote = strchr(quote, '\''));)
        *quote = '"';
    return text_file("models/a.gltf", text);
}

static burnish_status load_naming(const char *uri, const char *asset_root)
{
    const burnish_file files[] = {gltf_naming(uri),
                                  {"models/data/a b.bin", triangle, sizeof triangle},
                                  {"common/a.bin", triangle, sizeof triangle}};
    burnish_scene *scene;
    TRY(burnish_scene_load_memory(test_context(), files, COUNT_OF(files),
                                  &(burnish_load_desc){.asset_root = asset_root}, &scene,
                                  &test_error));
    CHECK_FLOATS(world_vertex(scene, 0, 2), 0, 4, 0);
    burnish_scene_destroy(scene);
    return BURNISH_OK;
}

TEST(a_glb_needs_no_name_and_is_not_kept)
{
    A_TRIANGLE;
    const char *path = model_write(
        "'nodes':[{'mesh':0}],'meshes':[{'primitives':[{'attributes':{'POSITION':0}}]}]");
    bytes whole;
    CHECK_OK(input_read_all(test_context(), path, &whole, &test_error));
    burnish_file file = {.data = whole.data, .size = whole.size};
    burnish_scene *scene;
    char *texts[2];
    CHECK_OK(burnish_scene_load_memory(test_context(), &file, 1, NULL, &scene, &test_error));
    CHECK_OK(burnish_model_describe_memory(test_context(), &file, 1, NULL, true, &texts[0],
                                           &test_error));
    CHECK_OK(burnish_model_describe(test_context(), path, NULL, true, &texts[1], &test_error));
    assert_string_equal(texts[0], texts[1]);
    memset(whole.data, 0xff, whole.size);
    CHECK_FLOATS(world_vertex(scene, 0, 1), 1, 0, 0);
    burnish_scene_destroy(scene);
    burnish_free(texts[0]);
    burnish_free(texts[1]);
    free(whole.data);
}

TEST(a_gltf_finds_its_other_files)
{
    CHECK_OK(load_naming("data/a%20b.bin", NULL));
    CHECK_OK(load_naming("DATA/A B.BIN", NULL));
    CHECK_OK(load_naming("../common/a.bin", NULL));
    CHECK_OK(load_naming("data:;base64,AAAAAAAAAAAAAAAAAABAQAAAAAAAAAAAAAAAAAAAgEAAAAAA", NULL));
    CHECK_FAILS(load_naming("../common/a.bin", "models"), "is outside");
    CHECK_FAILS(load_naming("gone.bin", NULL), "gone.bin: cannot open");
}

TEST(nothing_on_the_disk_can_be_named)
{
    const char *path = test_path("real.bin");
    FILE *file = fopen(path, "wb");
    CHECK(file && fwrite(triangle, sizeof triangle, 1, file) == 1 && fclose(file) == 0);
    CHECK_FAILS(load_naming(path, NULL), "cannot open");
    CHECK_FAILS(load_naming(path, "/"), "cannot open");
}

TEST(material_and_light_files_name_images_in_memory)
{
    uint32_t pixels[2] = {0xff204060, 0xff204060};
    burnish_image image = {
        .width = 2, .height = 1, .format = BURNISH_PIXELS_RGBA8, .pixels = pixels};
    burnish_files png;
    CHECK_OK(burnish_image_save_memory(test_context(), &image, "a_color.png", &png, &test_error));

    burnish_file files[] = {text_file(NULL, "{\"textures\": \".\"}"), png.items[0]};
    int id;
    CHECK_OK(
        burnish_scene_load_material_memory(test_context(), test_scene, files, 2, &id, &test_error));
    CHECK(texel_in(&test_scene->materials.items[id], BURNISH_MAP_BASE_COLOR, 1) == pixels[1]);

    files[0] = text_file(NULL, "{\"probes\": [{\"shape\": \"sphere\", \"radius\": 1, "
                               "\"face_size\": 16, \"environment\": \"a_color.png\"}]}");
    burnish_light_set *set;
    CHECK_OK(burnish_light_set_load_memory(test_context(), files, 2, &set, &test_error));
    CHECK_OK(burnish_scene_add_light_set(test_scene, set, &test_error));
    CHECK(test_scene->probes.count == 1);
    burnish_light_set_destroy(set);
    burnish_files_destroy(&png);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_glb_needs_no_name_and_is_not_kept),
        cmocka_unit_test(a_gltf_finds_its_other_files),
        cmocka_unit_test(nothing_on_the_disk_can_be_named),
        SCENE_TEST(material_and_light_files_name_images_in_memory),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
