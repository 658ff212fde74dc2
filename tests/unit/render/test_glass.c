// Transmission: what glass shows of the things, and of the nothing, behind it.
#include <math.h>

#include "support/scene_fixtures.h"

#define TABLE_ERROR 1e-3 // The albedo table's, where it stands for a reflectance of exactly 4 %.
#define ROUGH_ERROR 3e-3 // At roughness 0.3 that reflectance is no longer exactly 4 %.

static burnish_material glass(float red, float roughness)
{
    burnish_material m = plain_material(1, 0, roughness);
    m.base_color[0] = red;
    m.transmission = 1;
    return m;
}

// A wall that is white on its left and black on its right.
static void add_wall(burnish_scene *scene, float z)
{
    burnish_material white = unlit_material(1, 1, 1, 1), black = unlit_material(0, 0, 0, 1);
    fixture_quad(scene, fixture_material(scene, &white),
                 (const float[4][3]){{-2, -2, z}, {0, -2, z}, {0, 2, z}, {-2, 2, z}});
    fixture_square(scene, fixture_material(scene, &black), 2, z - 0.01f);
}

TEST(nested_panes_filter_one_another)
{
    burnish_scene *scene = fixture_create();
    burnish_material pane = glass(0.5f, 0);
    for (int i = 0; i < 3; i++)
        fixture_square(scene, fixture_material(scene, &pane), 1, (float)i);
    add_wall(scene, -1);
    burnish_image image =
        fixture_finish(scene, &(burnish_render_desc){.camera = FACING_SQUARE}, 16);
    CHECK_NEAR(floats_at(&image, 7, 3)[0], pow(0.5 * 0.96, 3), TABLE_ERROR);
    CHECK_NEAR(floats_at(&image, 7, 3)[1], pow(0.96, 3), TABLE_ERROR);
    CHECK_NEAR(floats_at(&image, 8, 3)[1], 0, 1e-6);
    burnish_image_destroy(&image);
}

TEST(a_volume_absorbs_and_shifts_by_snells_law)
{
    burnish_scene *scene = fixture_create();
    burnish_material slab = glass(1, 0);
    slab.specular = 0;
    slab.thickness = 1, slab.attenuation_distance = 0.5f, slab.attenuation_color[2] = 0.6f;
    slab.dispersion = 10;
    fixture_quad(scene, fixture_material(scene, &slab),
                 (const float[4][3]){{-1, -1, 1}, {1, -1, -1}, {1, 1, -1}, {-1, 1, 1}});
    add_wall(scene, -3);
    burnish_image image =
        fixture_finish(scene, &(burnish_render_desc){.camera = FACING_SQUARE}, 200);
    for (int c = 0; c < 3; c++) {
        double full = c == 2 ? 0.36 : 1, lit = 0, ior = 1.5 + 0.125 * (c - 1);
        CHECK_NEAR(floats_at(&image, 60, 20)[c], full, TABLE_ERROR);
        for (int x = 60; x < 200; x++)
            lit += floats_at(&image, x, 20)[c] / full;
        CHECK_NEAR((lit - 40) / 100, sin(M_PI / 4 - asin(sin(M_PI / 4) / ior)),
                   0.003); // A third of a pixel.
    }
    burnish_image_destroy(&image);
}

TEST(rough_glass_blurs_and_keeps_the_light)
{
    burnish_scene *scene = fixture_create();
    burnish_material frosted = glass(1, 0.4f);
    frosted.specular = 0;
    fixture_square(scene, fixture_material(scene, &frosted), 1, 0);
    add_wall(scene, -1);
    burnish_image image =
        fixture_finish(scene, &(burnish_render_desc){.camera = FACING_SQUARE}, 128);
    for (int x = 1; x < 128; x++) {
        CHECK(floats_at(&image, x, 20)[0] <= floats_at(&image, x - 1, 20)[0] + 1e-5);
        CHECK_NEAR(floats_at(&image, x, 20)[0] + floats_at(&image, 127 - x, 20)[0], 1, TABLE_ERROR);
    }
    CHECK(floats_at(&image, 66, 20)[0] > 0.2 && floats_at(&image, 110, 20)[0] < 0.01);
    burnish_image_destroy(&image);
}

TEST(frosted_glass_shows_the_glass_behind_it_and_nothing_in_front)
{
    burnish_scene *scene = fixture_create();
    burnish_material frosted = glass(1, 0.4f), inner = glass(0.5f, 0.4f);
    burnish_material wall = unlit_material(1, 1, 1, 1), patch = unlit_material(0, 0, 0, 1);
    frosted.specular = inner.specular = 0;
    inner.thickness = 0.1f, inner.double_sided = true;
    fixture_square(scene, fixture_material(scene, &patch), 0.25f, 1);
    fixture_square(scene, fixture_material(scene, &frosted), 1, 0);
    fixture_square(scene, fixture_material(scene, &inner), 1, -0.5f);
    fixture_square(scene, fixture_material(scene, &wall), 1, -1);
    burnish_image image =
        fixture_finish(scene, &(burnish_render_desc){.camera = FACING_SQUARE}, 128);
    for (int x = 0; x < 48; x++)
        for (int c = 0; c < 3; c++)
            CHECK_NEAR(floats_at(&image, x, 64)[c], c ? 1 : 0.5, TABLE_ERROR);
    burnish_image_destroy(&image);
}

TEST(with_nothing_behind_it_glass_shows_the_background)
{
    burnish_ibl *white = fixture_builtin("white");
    for (int trial = 0; trial < 4; trial++) {
        burnish_scene *scene = fixture_create();
        burnish_material m = glass(trial / 2 ? 0.25f : 1, trial % 2 ? 0.3f : 0);
        fixture_square(scene, fixture_material(scene, &m), 1, 0);
        // Over a white that equals the environment, every kind of background gives one image.
        for (burnish_background kind = 0; kind <= BURNISH_BACKGROUND_COLOR; kind++) {
            burnish_render_desc desc = {FACING_SQUARE, white, .background = kind,
                                        .background_color = {1, 1, 1}};
            burnish_image image = fixture_render(scene, &desc, 64, 64, BURNISH_PIXELS_RGBA32F);
            const float *pixel = floats_at(&image, 9, 9);
            CHECK_NEAR(pixel[3], kind ? 1 : 1 - 0.96 * m.base_color[0] * (1 - m.roughness),
                       ROUGH_ERROR);
            CHECK_NEAR(pixel[0] + 1 - pixel[3], 0.04 + 0.96 * m.base_color[0], ROUGH_ERROR);
            CHECK_NEAR(pixel[1] + 1 - pixel[3], 1, ROUGH_ERROR);
            burnish_image_destroy(&image);
        }
        burnish_scene_destroy(scene);
    }
    burnish_ibl_destroy(white);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nested_panes_filter_one_another),
        cmocka_unit_test(a_volume_absorbs_and_shifts_by_snells_law),
        cmocka_unit_test(rough_glass_blurs_and_keeps_the_light),
        cmocka_unit_test(frosted_glass_shows_the_glass_behind_it_and_nothing_in_front),
        cmocka_unit_test(with_nothing_behind_it_glass_shows_the_background),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
