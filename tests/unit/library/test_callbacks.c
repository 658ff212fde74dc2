// The context's callbacks for an interactive program.
#include <stdio.h>

#include "support/stage.h"

static bool stops_at_zero(void *user)
{
    return --*(int *)user < 0;
}

TEST(a_frame_stops_when_asked)
{
    int answers_left = 3;
    burnish_context_desc desc = {.threads = 1, .should_stop = stops_at_zero, .user = &answers_left};
    burnish_context *context;
    burnish_scene *scene = stage_create();
    burnish_image image;
    stage_square(scene, 0, 1, 0);
    CHECK_OK(burnish_context_create(&desc, &context, &test_error));
    CHECK_OK(burnish_image_create(256, 256, BURNISH_PIXELS_RGBA8, &image, &test_error));
    CHECK(burnish_render(context, scene, NULL, &image, NULL) == BURNISH_ERROR_STOPPED);
    CHECK(answers_left == -1);
    answers_left = 1000000;
    CHECK_OK(burnish_render(context, scene, NULL, &image, &test_error));
    burnish_image_destroy(&image);
    burnish_scene_destroy(scene);
    burnish_context_destroy(context);
}

static void note_path(void *user, const char *path)
{
    snprintf(user, 4096, "%s", path);
}

TEST(a_missing_file_counts_as_read)
{
    char seen[4096] = "";
    burnish_context *context;
    burnish_image image;
    CHECK_OK(burnish_context_create(&(burnish_context_desc){.on_read = note_path, .user = seen},
                                    &context, &test_error));
    const char *path = test_path("lost.png");
    CHECK_FAILS(burnish_image_load(context, path, &image, &test_error), "cannot open");
    assert_string_equal(seen, path);
    burnish_context_destroy(context);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_frame_stops_when_asked),
        cmocka_unit_test(a_missing_file_counts_as_read),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
