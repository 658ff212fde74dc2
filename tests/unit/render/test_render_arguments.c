// Calls that draw refuse a missing object, and shadows that are out of date.
#include "support/model_text.h"
#include "support/scene_fixtures.h"

#define CHECK_REFUSED(call) assert_int_equal(call, BURNISH_ERROR_ARGUMENT)

TEST(null_is_an_error)
{
    burnish_context *context = test_context();
    burnish_scene *scene = fixture_create();
    burnish_image image = fixture_render(scene, NULL, 2, 2, BURNISH_PIXELS_RGBA32F);
    const burnish_image passes[BURNISH_PASS_COUNT] = {image};
    CHECK_FAILS(burnish_render(context, NULL, NULL, &image, &test_error), "scene is NULL");
    CHECK_REFUSED(burnish_render(NULL, scene, NULL, &image, NULL));
    CHECK_REFUSED(burnish_render(context, scene, NULL, NULL, NULL));
    CHECK_REFUSED(burnish_render_passes(context, NULL, NULL, passes, NULL));
    CHECK_REFUSED(burnish_render_passes(context, scene, NULL, NULL, NULL));

    burnish_shadows *shadows = (burnish_shadows *)scene;
    CHECK_REFUSED(burnish_shadows_create(context, NULL, NULL, 0, NULL, &shadows, NULL));
    CHECK(!shadows);

    burnish_renderer *renderer;
    CHECK(!burnish_gpu_name(NULL) && !burnish_renderer_gpu_name(NULL));
    CHECK_REFUSED(burnish_renderer_create(NULL, NULL, &renderer, NULL));
    CHECK_REFUSED(burnish_renderer_set_scene(renderer, scene, NULL));
    CHECK_REFUSED(burnish_renderer_draw(context, renderer, NULL, &image, NULL));
    CHECK_OK(burnish_renderer_create(context, NULL, &renderer, &test_error));
    CHECK_FAILS(burnish_renderer_draw(context, renderer, NULL, &image, &test_error), "no scene");
    CHECK_REFUSED(burnish_renderer_pose(context, renderer, 0, NULL));
    CHECK_REFUSED(burnish_renderer_draw_passes(context, renderer, NULL, passes, NULL));

    float direction[3] = {0, 0, 1}, pdf;
    CHECK_REFUSED(burnish_brdf_pdf(context, NULL, 0, 1, direction, direction, &pdf, NULL));
    CHECK_REFUSED(
        burnish_brdf_pdf(context, &(burnish_brdf_desc){0}, 0, 1, direction, NULL, &pdf, NULL));
    burnish_renderer_destroy(renderer);
    burnish_image_destroy(&image);
    burnish_scene_destroy(scene);
}

TEST(shadows_from_before_the_last_pose_are_refused)
{
    burnish_scene *scene = model_sliding_triangle();
    burnish_shadows *shadows;
    CHECK_OK(burnish_shadows_create(test_context(), scene, NULL, 0, NULL, &shadows, &test_error));
    burnish_render_desc desc = {.shadows = shadows};
    burnish_image image = fixture_render(scene, &desc, 4, 4, BURNISH_PIXELS_RGBA8);
    CHECK_OK(burnish_scene_pose(test_context(), scene, 0.5, &test_error));
    CHECK_FAILS(burnish_render(test_context(), scene, &desc, &image, &test_error), "posed");
    CHECK_REFUSED(test_error.status);
    burnish_shadows_destroy(shadows);
    burnish_image_destroy(&image);
    burnish_scene_destroy(scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(null_is_an_error),
        cmocka_unit_test(shadows_from_before_the_last_pose_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
