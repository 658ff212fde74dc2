// The parts of a render job that a program may call by themselves.
#include <stdatomic.h>
#include <stdlib.h>

#include "support/model_text.h"

#define ROUNDING 1e-12 // A few operations on doubles near 1.

TEST(cameras_look_at_the_middle_of_the_pose_or_of_the_whole_range)
{
    burnish_scene *scene = model_sliding_triangle();
    const burnish_views_desc views = {.count = 2};
    burnish_camera still[2], moving[2];
    CHECK_OK(
        burnish_scene_place_cameras(test_context(), scene, &views, 0, NULL, still, &test_error));
    CHECK_OK(burnish_scene_place_cameras(test_context(), scene, &views, 0,
                                         &(burnish_time_range){.fps = 4}, moving, &test_error));
    for (int view = 0; view < 2; view++) {
        CHECK_NEAR(still[view].target[0], 0.5, ROUNDING);
        CHECK_NEAR(moving[view].target[0], 4.5, ROUNDING);
        // Half of the 9 that it spans must fit in half of the default 30 degrees.
        dvec3 to_eye = dvec3_sub(DVEC3(moving[view].eye), DVEC3(moving[view].target));
        CHECK(dvec3_length(to_eye) > 4.5 / tan(RADIANS(15)));
    }
    CHECK_NEAR(moving[0].eye[2], -moving[1].eye[2], ROUNDING);
    CHECK_FAILS(burnish_scene_place_cameras(test_context(), scene, &views, 0,
                                            &(burnish_time_range){.fps = -1}, moving, &test_error),
                "time range");
    burnish_scene_destroy(scene);
}

// Says so only once, when the count runs out.
static bool count_down(void *polls_left)
{
    return --*(atomic_int *)polls_left == 0;
}

TEST(a_stop_at_any_poll_fails_the_placing_of_cameras)
{
    burnish_scene *scene = model_sliding_triangle();
    atomic_int polls_left;
    burnish_context *context;
    const burnish_context_desc desc = {
        .threads = 1, .should_stop = count_down, .user = &polls_left};
    CHECK_OK(burnish_context_create(&desc, &context, &test_error));
    const burnish_views_desc cases[] = {{.has_eye = true, .eye = {0, 0, 5}}, {.count = 2}};
    for (const burnish_views_desc *views = cases; views < cases + COUNT_OF(cases); views++) {
        burnish_camera out[2];
        polls_left = 0;
        CHECK_OK(burnish_scene_place_cameras(context, scene, views, 0, NULL, out, &test_error));
        CHECK(polls_left < 0);
        for (int nth = -polls_left; nth > 0; nth--) {
            polls_left = nth;
            CHECK_FAILS(
                burnish_scene_place_cameras(context, scene, views, 0, NULL, out, &test_error),
                "was stopped");
        }
    }
    burnish_context_destroy(context);
    burnish_scene_destroy(scene);
}

TEST(transforms_that_a_program_fills_in_go_to_memory_and_back)
{
    burnish_transforms ours = {40, 30, calloc(1, sizeof *ours.frames), 1};
    CHECK(ours.frames);
    *ours.frames = (burnish_transform){{.eye = {1, 2, 3}, .fov_y_rad = 1}, strdup("a.png"), 0};
    burnish_files saved;
    CHECK_OK(burnish_transforms_save_memory(test_context(), &ours, BURNISH_WORLD_UP_Z,
                                            "transforms.json", &saved, &test_error));
    CHECK(saved.count == 1 && strstr(saved.items->data, "\"a.png\""));
    burnish_transforms loaded = {0};
    // Read as Y-up, the eye shows the turn: (x, y, z) was written as (x, -z, y).
    CHECK_OK(burnish_transforms_load_memory(test_context(), saved.items, 1, BURNISH_WORLD_UP_Y, 8,
                                            &loaded, &test_error));
    CHECK(loaded.count == 1 && loaded.width == 40 && loaded.height == 30);
    const burnish_camera *camera = &loaded.frames->camera;
    CHECK(camera->eye[0] == 1 && camera->eye[1] == -3 && camera->eye[2] == 2);
    CHECK_NEAR(camera->fov_y_rad, 1, ROUNDING);
    burnish_transforms_destroy(&loaded);
    burnish_transforms_destroy(&ours);
    burnish_files_destroy(&saved);
}

TEST(normals_turn_to_z_up_within_their_rows)
{
    float pixels[2][2][4] = {{{1, 2, 3, 1}, {7, 7, 7, 7}}, {{4, 5, 6, 1}, {7, 7, 7, 7}}};
    const burnish_image column = {1, 2, BURNISH_PIXELS_RGBA32F, pixels, sizeof *pixels};
    CHECK_OK(burnish_normal_pass_convert(&column, BURNISH_WORLD_UP_Z, &test_error));
    const float expected[] = {1, -3, 2, 1, 7, 7, 7, 7, 4, -6, 5, 1, 7, 7, 7, 7};
    assert_memory_equal(pixels, expected, sizeof pixels);
}

TEST(a_report_line_is_one_line_of_json)
{
    char *text;
    const burnish_report_line line = {"in/a.glb", "a", "failed", "is \"bad\"", 2, 0.25};
    CHECK_OK(burnish_report_format(&line, &text, &test_error));
    assert_string_equal(text, "{\"model\": \"in/a.glb\", \"name\": \"a\", \"status\": \"failed\", "
                              "\"images\": 2, \"seconds\": 0.25, \"error\": \"is \\\"bad\\\"\"}\n");
    burnish_free(text);
}

TEST(null_is_an_error)
{
    burnish_context *context = test_context();
    burnish_scene *scene;
    burnish_camera camera;
    burnish_transforms transforms = {0};
    burnish_files files;
    burnish_image image;
    burnish_furnace_result furnace;
    char *text;
    const burnish_status statuses[] = {
        burnish_render_job_check(NULL, NULL),
        burnish_render_job_run(context, NULL, NULL),
        burnish_render_job_run(NULL, &(burnish_render_job_desc){.width = 1}, NULL),
        burnish_scene_setup(NULL, NULL, NULL, &scene, NULL),
        burnish_scene_setup(context, NULL, &(burnish_scene_setup_desc){.light_count = 1}, &scene,
                            NULL),
        burnish_scene_place_cameras(context, NULL, NULL, 0, NULL, &camera, NULL),
        burnish_transforms_load(context, NULL, 0, 8, &transforms, NULL),
        burnish_transforms_load(context, "a.json", 0, 8, NULL, NULL),
        burnish_transforms_load_memory(context, NULL, 1, 0, 8, &transforms, NULL),
        burnish_transforms_save(context, NULL, 0, "a.json", NULL),
        burnish_transforms_save_memory(context, &transforms, 0, NULL, &files, NULL),
        burnish_normal_pass_convert(NULL, BURNISH_WORLD_UP_Z, NULL),
        burnish_report_format(NULL, &text, NULL),
        burnish_file_describe(context, NULL, NULL, &text, NULL),
        burnish_ibl_preview(context, NULL, &image, NULL),
        burnish_furnace_run(NULL, NULL, &furnace, NULL, NULL),
    };
    for (size_t i = 0; i < COUNT_OF(statuses); i++)
        assert_int_equal(statuses[i], BURNISH_ERROR_ARGUMENT);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(cameras_look_at_the_middle_of_the_pose_or_of_the_whole_range),
        cmocka_unit_test(a_stop_at_any_poll_fails_the_placing_of_cameras),
        cmocka_unit_test(transforms_that_a_program_fills_in_go_to_memory_and_back),
        cmocka_unit_test(normals_turn_to_z_up_within_their_rows),
        cmocka_unit_test(a_report_line_is_one_line_of_json),
        cmocka_unit_test(null_is_an_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
