// However many surfaces are hidden, the image is that of the others.
#include <math.h>

#include "support/scene_fixtures.h"

#define SIDE 64
#define GRID 32 // Quads along a sheet, each of which is two pixels wide.

static const burnish_render_desc flat_on = {.camera = {.eye = {0, 0, 5}, .ortho_height = 2},
                                            .tonemap = BURNISH_TONEMAP_NONE};

static int add_red(burnish_scene *scene, float red, burnish_alpha_mode mode)
{
    burnish_material m = unlit_material(red, 0, 0, 1);
    m.alpha_mode = mode;
    return fixture_material(scene, &m);
}

// Squares of sixteen sizes, the larger ones further back, each in many copies.
static void check_pyramid(burnish_alpha_mode mode, bool copies_are_level)
{
    burnish_scene *scene = fixture_create();
    float expected[16];
    for (int i = 0; i < 16 * 12; i++) {
        int step = i * 7 % 16, copy = i / 16, rank = copies_are_level ? 0 : (copy * 5 + 3) % 12;
        float half = (float)(step + 1) / 16, z = -0.1f * (float)step - 0.001f * (float)rank;
        int material = add_red(scene, (float)i / 256, mode);
        if (copy % 3 == 2) // With the other diagonal, so that it is no exact copy.
            fixture_quad(
                scene, material,
                (const float[4][3]){
                    {half, -half, z}, {half, half, z}, {-half, half, z}, {-half, -half, z}});
        else
            fixture_square(scene, material, half, z);
        if (rank == 0)
            expected[step] = (float)i / 256;
    }
    burnish_image image = fixture_finish(scene, &flat_on, SIDE);
    for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < SIDE; x++)
            CHECK_NEAR(floats_at(&image, x, y)[0],
                       expected[(int)(fmax(fabs(x - 31.5), fabs(y - 31.5)) / 2)], 1e-6);
    burnish_image_destroy(&image);
}

TEST(the_nearest_of_many_layers_is_seen_and_of_equals_the_last)
{
    for (int level = 0; level < 2; level++) {
        check_pyramid(BURNISH_ALPHA_OPAQUE, level);
        check_pyramid(BURNISH_ALPHA_MASK, level);
        check_pyramid(BURNISH_ALPHA_BLEND, level);
    }
}

// They lie in one slope, and the later ones reach nearer, so the front-to-back sort draws those
// first.
TEST(equals_that_are_drawn_out_of_turn_keep_their_order)
{
    for (int masked = 0; masked < 2; masked++) {
        burnish_scene *scene = fixture_create();
        for (int i = 0; i <= 16; i++) {
            float x = (float)i / 16;
            fixture_quad(scene,
                         add_red(scene, x, masked ? BURNISH_ALPHA_MASK : BURNISH_ALPHA_OPAQUE),
                         (const float[4][3]){{-1, -1, -1}, {x, -1, x}, {x, 1, x}, {-1, 1, -1}});
        }
        burnish_image image = fixture_finish(scene, &flat_on, SIDE);
        for (int i = 0; i < SIDE * SIDE; i++)
            CHECK_NEAR(floats_at(&image, i, 0)[0], 1, 1e-6);
        burnish_image_destroy(&image);
    }
}

// Sheets of fine triangles, one behind another from z = -1.
static void add_sheets(burnish_scene *scene, int count)
{
    static float positions[GRID * GRID * 6][3];
    static const int corners[6][2] = {{0, 0}, {1, 0}, {1, 1}, {0, 0}, {1, 1}, {0, 1}};
    for (int i = 0; i < GRID * GRID * 6; i++) {
        int column = i / 6 % GRID + corners[i % 6][0], row = i / 6 / GRID + corners[i % 6][1];
        positions[i][0] = 2.0f * (float)column / GRID - 1;
        positions[i][1] = 2.0f * (float)row / GRID - 1;
    }
    burnish_mesh_desc sheet = {.vertex_count = GRID * GRID * 6,
                               .positions = *positions,
                               .material = add_red(scene, 0.3f, BURNISH_ALPHA_OPAQUE)};
    int mesh;
    CHECK_OK(burnish_scene_add_mesh(test_context(), scene, &sheet, &mesh, &test_error));
    for (int i = 0; i < count; i++)
        CHECK_OK(burnish_scene_add_instance(
            scene, mesh, (const double[16]){1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, -1 - i, 1},
            &test_error));
}

// Refraction needs what lies behind the glass, although a nearer square hides it.
TEST(occlusion_culling_changes_no_sample)
{
    burnish_image images[2];
    for (int i = 0; i < 2; i++) {
        burnish_scene *scene = fixture_create();
        fixture_square(scene, add_red(scene, 1, BURNISH_ALPHA_OPAQUE), 0.2f, 2);
        fixture_square(scene, add_red(scene, 0.8f, BURNISH_ALPHA_OPAQUE), 0.15f, 0.5f);
        add_sheets(scene, i ? 1400 : 1);
        fixture_square(scene, add_red(scene, 0.6f, BURNISH_ALPHA_MASK), 0.1f, 3);
        burnish_material pane = unlit_material(0, 1, 0, 0.5f), glass = plain_material(1, 0, 0.8f);
        glass.transmission = 1;
        fixture_square(scene, fixture_material(scene, &pane), 0.8f, 0);
        fixture_square(scene, fixture_material(scene, &glass), 0.5f, 1);
        images[i] = fixture_finish(scene, &flat_on, SIDE);
    }
    CHECK_NEAR(floats_at(&images[1], 1, 1)[0], 0.3, 1e-6);
    assert_memory_equal(images[0].pixels, images[1].pixels, SIDE * SIDE * 16);
    burnish_image_destroy(&images[0]);
    burnish_image_destroy(&images[1]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_nearest_of_many_layers_is_seen_and_of_equals_the_last),
        cmocka_unit_test(equals_that_are_drawn_out_of_turn_keep_their_order),
        cmocka_unit_test(occlusion_culling_changes_no_sample),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
