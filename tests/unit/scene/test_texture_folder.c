// Finding the maps of a material by the names of the files in a folder.
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "support/material_fixtures.h"

static char folder[16], warnings[4096];
static burnish_material loaded;

// Starts a new folder. File number i is one pixel of (10 i + 1, 10 i + 2, 10 i + 3), as a PNG
// whatever its name.
static void fill_folder(const char *const *names)
{
    static int count;
    snprintf(folder, sizeof folder, "set-%d", count++);
    for (uint32_t i = 0; names[i]; i++) {
        char path[300];
        snprintf(path, sizeof path, "%s/%s", folder, names[i]);
        save_json(path, "");
        SAVE_PIXELS("next.png", 0xff030201 + i * 0x0a0a0a);
        CHECK(!rename(test_path("next.png"), test_path(path)));
    }
}
#define FILL(...) fill_folder((const char *const[]){__VA_ARGS__, NULL})

static void note_warning(void *user, const char *message)
{
    (void)user;
    size_t used = strlen(warnings);
    snprintf(warnings + used, sizeof warnings - used, "%s\n", message);
}

static burnish_status load(const char *name)
{
    burnish_context *context;
    burnish_context_desc desc = {.threads = 2, .on_warning = note_warning};
    CHECK_OK(burnish_context_create(&desc, &context, &test_error));
    warnings[0] = '\0';
    int id = 0;
    burnish_status status =
        burnish_scene_load_material(context, test_scene, test_path(name), NULL, &id, &test_error);
    burnish_context_destroy(context);
    loaded = test_scene->materials.items[id];
    return status;
}

static int value(burnish_map_slot slot, int channel)
{
    return (int)(texel_in(&loaded, slot, 0) >> 8 * channel & 0xff);
}

#define COLOR value(BURNISH_MAP_BASE_COLOR, 0)
#define OPACITY value(BURNISH_MAP_BASE_COLOR, 3)
#define OCCLUSION value(BURNISH_MAP_OCCLUSION, 0)
#define ROUGHNESS value(BURNISH_MAP_METALLIC_ROUGHNESS, 1)
#define METALLIC value(BURNISH_MAP_METALLIC_ROUGHNESS, 2)
#define NORMAL_GREEN value(BURNISH_MAP_NORMAL, 1)

TEST(a_poly_haven_download)
{
    FILL("textures/rough_metal_diff_2k.jpg", "textures/rough_metal_arm_2k.jpg",
         "textures/rough_metal_nor_dx_2k.png", "textures/rough_metal_nor_gl_2k.exr",
         "textures/rough_metal_rough_2k.exr", "textures/rough_metal_disp_2k.png",
         "textures/rough_metal_rough_ao_2k.jpg", "textures/._rough_metal_ao_2k.jpg",
         "rough_metal.webp", "rough_metal_2k.blend");
    CHECK_OK(load(folder));
    CHECK(COLOR == 1 && OCCLUSION == 11 && METALLIC == 13 && NORMAL_GREEN == 32 && ROUGHNESS == 41);
    CHECK(loaded.metallic == 1 && loaded.roughness == 1);
    assert_string_equal(warnings, "");
}

TEST(an_ambientcg_download)
{
    FILL("Metal014_1K-JPG_Color.jpg", "Metal014_1K-JPG_Opacity.jpg", "Metal014_1K-JPG_NormalDX.jpg",
         "Metal014_1K-JPG_Roughness.jpg", "Metal014_1K-JPG_Metalness.jpg",
         "Metal014_1K-JPG_AmbientOcclusion.jpg", "Metal014_1K-JPG_Emission.jpg",
         "Metal014_1K-JPG_Displacement.jpg", "Metal014.png", "Metal014_PREVIEW.jpg",
         "Metal014_1K-JPG.usdc");
    CHECK_OK(load(folder));
    CHECK(COLOR == 1 && OPACITY == 11 && NORMAL_GREEN == 255 - 22 && ROUGHNESS == 31);
    CHECK(METALLIC == 41 && OCCLUSION == 51 && value(BURNISH_MAP_EMISSIVE, 0) == 61);
    CHECK(loaded.alpha_mode == BURNISH_ALPHA_BLEND && loaded.emissive[0] == 1);
    assert_string_equal(warnings, "");
}

TEST(plain_names_gloss_and_missing_maps)
{
    FILL("Base Color.PNG", "gloss.png", "alarm.png");
    CHECK_OK(load(folder));
    CHECK(COLOR == 1 && ROUGHNESS == 255 - 11 && loaded.metallic == 0);
    CHECK(strstr(warnings, "alarm.png is not named as a map"));
}

TEST(the_largest_size_wins_and_then_the_lossless_format)
{
    FILL("a_diff_2k.png", "a_diff_16k.jpg", "a_rough_2k.jpg", "a_rough_2k.png", "a_rough_1k.png");
    CHECK_OK(load(folder));
    CHECK(COLOR == 11 && ROUGHNESS == 31);
}

TEST(a_normal_map_that_names_no_convention_is_a_warning)
{
    FILL("Moss002_2K_Normal.jpg");
    CHECK_OK(load(folder));
    CHECK(NORMAL_GREEN == 255 - 2 && strstr(warnings, "taken as DirectX"));
    FILL("moss_normal_2k.png");
    CHECK_OK(load(folder));
    CHECK(NORMAL_GREEN == 2 && strstr(warnings, "taken as OpenGL"));
}

TEST(ambiguity_is_refused_until_a_file_settles_it)
{
    FILL("notes.txt", "holiday.jpg");
    CHECK_FAILS(load(folder), "has no image named as a map");
    FILL("brick_diff_1k.jpg", "brick_02_diff_1k.jpg");
    CHECK_FAILS(load(folder),
                "more than one material (brick_02_diff_1k.jpg and brick_diff_1k.jpg)");
    FILL("cloth_col_1_1k.png", "cloth_col_2_1k.png", "cloth_rough_1k.png");
    CHECK_FAILS(load(folder), "both cloth_col_1_1k.png and cloth_col_2_1k.png could be the base_c");

    char text[200];
    snprintf(
        text, sizeof text,
        "{'textures': '%s', 'uv': {'set': 1}, 'maps': {'base_color': '%s/cloth_col_2_1k.png'}}",
        folder, folder);
    save_json("m.json", text);
    CHECK_OK(load("m.json"));
    CHECK(COLOR == 11 && ROUGHNESS == 21 &&
          loaded.maps[BURNISH_MAP_METALLIC_ROUGHNESS].uv_set == 1);
}

TEST(a_link_may_not_lead_out_of_the_folder)
{
    SAVE_PIXELS("linked/a_diff.png", 0);
    SAVE_PIXELS("private.png", 0);
    CHECK(!symlink("../private.png", test_path("linked/a_rough.png")));
    CHECK_FAILS(load("linked"), "is outside");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCENE_TEST(a_poly_haven_download),
        SCENE_TEST(an_ambientcg_download),
        SCENE_TEST(plain_names_gloss_and_missing_maps),
        SCENE_TEST(the_largest_size_wins_and_then_the_lossless_format),
        SCENE_TEST(a_normal_map_that_names_no_convention_is_a_warning),
        SCENE_TEST(ambiguity_is_refused_until_a_file_settles_it),
        SCENE_TEST(a_link_may_not_lead_out_of_the_folder),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
