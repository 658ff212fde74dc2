// Long work within one tile or one query asks whether to stop. The tests count the questions,
// which the time limit shares, so none depends on a clock.
#include "support/scene_fixtures.h"

static int polls;

static bool count_poll(void *stops)
{
    polls++;
    return stops;
}

static burnish_context *counting_context(bool stops)
{
    burnish_context_desc desc = {.threads = 1, .should_stop = count_poll};
    desc.user = stops ? &polls : NULL;
    burnish_context *context;
    CHECK_OK(burnish_context_create(&desc, &context, &test_error));
    polls = 0;
    return context;
}

// Draws an image of at most one tile, and destroys the scene.
static int polls_to_draw(burnish_scene *scene, burnish_render_desc desc, int side)
{
    burnish_context *context = counting_context(false);
    burnish_image image;
    CHECK_OK(burnish_image_create(side, side, BURNISH_PIXELS_RGBA8, &image, &test_error));
    CHECK_OK(burnish_render(context, scene, &desc, &image, &test_error));
    burnish_image_destroy(&image);
    burnish_scene_destroy(scene);
    burnish_context_destroy(context);
    return polls;
}

// Squares that fill FACING_SQUARE, each in front of the last.
static burnish_scene *layers(int count, burnish_material material)
{
    burnish_scene *scene = fixture_create();
    int id = fixture_material(scene, &material);
    for (int i = 0; i < count; i++)
        fixture_square(scene, id, 1, (float)i / (float)count);
    return scene;
}

TEST(rasterizing_a_deep_tile_polls)
{
    const int squares = 50000, in_setup = 2 * squares / 4096, in_raster = 2 * squares / 16384;
    burnish_render_desc desc = {.camera = FACING_SQUARE};
    int before = polls_to_draw(layers(1, unlit_material(1, 1, 1, 1)), desc, 4);
    CHECK(polls_to_draw(layers(squares, unlit_material(1, 1, 1, 1)), desc, 4) - before >=
          in_setup + in_raster);
}

TEST(sorting_deep_transparency_polls)
{
    const int count = 300, pixels = 32 * 32, widest_lanes = 16;
    const int batches = count * (pixels + 32) / 256; // The diagonal's pixels have two fragments.
    burnish_material glass = unlit_material(1, 1, 1, 0.5f);
    glass.alpha_mode = BURNISH_ALPHA_BLEND;
    CHECK(polls_to_draw(layers(count, glass), (burnish_render_desc){.camera = FACING_SQUARE}, 32) >=
          batches + pixels / widest_lanes);
}

TEST(many_samples_are_shaded_in_small_batches)
{
    burnish_ibl *ibl = fixture_builtin("white");
    burnish_render_desc desc = {.camera = FACING_SQUARE,
                                .ibl = ibl,
                                .integrator = BURNISH_INTEGRATOR_IMPORTANCE,
                                .samples = 20000};
    CHECK(polls_to_draw(layers(1, plain_material(1, 0, 1)), desc, 12) >= 12 * 12 / 16);
    burnish_ibl_destroy(ibl);
}

TEST(a_brdf_query_stops)
{
    burnish_context *context = counting_context(true);
    float v[3] = {0, 0, 1}, pdf;
    CHECK(burnish_brdf_pdf(context, &(burnish_brdf_desc){0}, 0, 1, v, v, &pdf, NULL) ==
          BURNISH_ERROR_STOPPED);
    burnish_context_destroy(context);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rasterizing_a_deep_tile_polls),
        cmocka_unit_test(sorting_deep_transparency_polls),
        cmocka_unit_test(many_samples_are_shaded_in_small_batches),
        cmocka_unit_test(a_brdf_query_stops),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
