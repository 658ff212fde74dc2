// The context's callbacks for an interactive program.
#include <pthread.h>
#include <stdio.h>

#include "support/scene_fixtures.h"

static bool stops_at_zero(void *user)
{
    return --*(int *)user < 0;
}

TEST(a_frame_stops_when_asked)
{
    int answers_left = 3;
    burnish_context_desc desc = {.threads = 1, .should_stop = stops_at_zero, .user = &answers_left};
    burnish_context *context;
    burnish_scene *scene = fixture_create();
    burnish_image image;
    fixture_square(scene, 0, 1, 0);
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

typedef struct bystander {
    burnish_context *context;
    burnish_status status;
} bystander;

static void *save_and_abandon(void *argument)
{
    bystander *other = argument;
    burnish_image image = {1, 1, BURNISH_PIXELS_RGBA8, &(uint32_t){0}, 0};
    other->status = burnish_image_save(other->context, &image, test_path("dot.png"), NULL);
    burnish_context_abandon_outputs(other->context);
    return NULL;
}

static void wait_for_bystander(void *user, const char *path)
{
    (void)path;
    pthread_t thread;
    if (!pthread_create(&thread, NULL, save_and_abandon, user))
        pthread_join(thread, NULL);
}

// After Ctrl-C, the command's callbacks wait for standard error until its outputs are abandoned.
TEST(a_callback_that_blocks_holds_up_no_output)
{
    bystander other = {.status = BURNISH_ERROR_STOPPED};
    burnish_context_desc desc = {.threads = 1, .on_read = wait_for_bystander, .user = &other};
    CHECK_OK(burnish_context_create(&desc, &other.context, &test_error));
    burnish_image image;
    CHECK_FAILS(burnish_image_load(other.context, "", &image, &test_error), "cannot open");
    CHECK(other.status == BURNISH_OK);
    burnish_context_destroy(other.context);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_frame_stops_when_asked),
        cmocka_unit_test(a_missing_file_counts_as_read),
        cmocka_unit_test(a_callback_that_blocks_holds_up_no_output),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
