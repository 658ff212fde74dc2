// The data passes.
#include <math.h>

#include "support/scene_fixtures.h"

#define SIDE 45

TEST(passes_are_taken_at_pixel_centers_and_never_blended)
{
    burnish_scene *scene = fixture_create();
    burnish_material floor_material = plain_material(0.25f, 0.75f, 0.5f),
                     faint = unlit_material(1, 1, 1, 0.4f);
    burnish_material pane = plain_material(1, 0, 0);
    pane.transmission = 1;
    fixture_quad(scene, fixture_material(scene, &floor_material),
                 (const float[4][3]){{-3, -1, 0}, {3, -1, 0}, {3, -1, -7}, {-3, -1, -7}});
    fixture_square(scene, fixture_material(scene, &faint), 1, -0.5f);
    fixture_square(scene, fixture_material(scene, &pane), 0.51f, -2);
    static float pixels[BURNISH_PASS_COUNT][SIDE][SIDE][4];
    burnish_image targets[BURNISH_PASS_COUNT];
    for (int pass = 0; pass < BURNISH_PASS_COUNT; pass++) {
        targets[pass] = (burnish_image){SIDE, SIDE, BURNISH_PIXELS_RGBA32F, pixels[pass], 0};
        pixels[pass][0][0][0] = 9; // Must be cleared.
    }
    burnish_camera camera = {.target = {0, 0, -1}, .fov_y_rad = M_PI / 2};
    CHECK_OK(burnish_render_passes(test_context(), scene, &camera, targets, &test_error));

    for (int y = 0; y < SIDE; y++) {
        for (int x = 0; x < SIDE; x++) {
            double right = (2 * x + 1.0) / SIDE - 1, down = (2 * y + 1.0) / SIDE - 1;
            bool on_pane = fmax(fabs(right), fabs(down)) < 0.255;
            bool on_floor = !on_pane && down > 1 / 7.0 && fabs(right) < 3 * down;
            if (fabs(fabs(right) - 3 * down) < 1e-9)
                continue;
            const double expected[BURNISH_PASS_COUNT] = {on_pane    ? 2
                                                         : on_floor ? 1 / down
                                                                    : 0,
                                                         on_floor,
                                                         on_pane + 0.25 * on_floor,
                                                         0.5 * on_floor,
                                                         0.75 * on_floor,
                                                         3 * on_pane + on_floor};
            for (int pass = 0; pass < BURNISH_PASS_COUNT; pass++) {
                CHECK_NEAR(pixels[pass][y][x][1], expected[pass], 1e-5);
                CHECK(pixels[pass][y][x][3] == (on_pane || on_floor));
            }
        }
    }
    CHECK(pixels[BURNISH_PASS_DEPTH][0][0][0] == 0);
    CHECK_OK(burnish_render_passes(test_context(), scene, NULL, targets, &test_error));
    targets[1].width--;
    CHECK_FAILS(burnish_render_passes(test_context(), scene, &camera, targets, &test_error),
                "one size");
    burnish_scene_destroy(scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(passes_are_taken_at_pixel_centers_and_never_blended)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
