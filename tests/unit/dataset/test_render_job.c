// Render jobs through the API, for what the command cannot ask: pixels, callbacks and a scene of
// the caller's own.
#include <threads.h>

#include "base/platform/clock.h"
#include "support/model_text.h"

#define MAX_IMAGES 16

typedef struct observer {
    burnish_job_image seen[MAX_IMAGES];
    burnish_image images[MAX_IMAGES];
    size_t image_count, result_count, stop_after;
    burnish_job_result last;
    burnish_job_progress progress;
} observer;

static burnish_status keep_image(void *user, const burnish_job_image *drawn, burnish_error *error)
{
    observer *self = user;
    if (self->image_count == MAX_IMAGES)
        return FAIL(error, BURNISH_ERROR_MEMORY, "no room for it");
    self->seen[self->image_count] = *drawn;
    self->images[self->image_count++] = *drawn->image;
    *drawn->image = (burnish_image){0};
    return BURNISH_OK;
}

static burnish_status keep_result(void *user, const burnish_job_result *result,
                                  burnish_error *error)
{
    observer *self = user;
    self->last = *result;
    return ++self->result_count == self->stop_after ? FAIL(error, BURNISH_ERROR_STOPPED, "enough")
                                                    : BURNISH_OK;
}

static void keep_progress(void *user, const burnish_job_progress *progress)
{
    observer *self = user;
    if (progress->image_count)
        self->progress = *progress;
}

static void observer_destroy(observer *self)
{
    for (size_t i = 0; i < self->image_count; i++)
        burnish_image_destroy(&self->images[i]);
}

static burnish_render_job_desc observed_job(observer *seen)
{
    return (burnish_render_job_desc){.width = 24,
                                     .height = 16,
                                     .env = "none",
                                     .on_image = keep_image,
                                     .on_result = keep_result,
                                     .on_progress = keep_progress,
                                     .user = seen};
}

static const char *triangle_model(void)
{
    A_TRIANGLE;
    return model_write("'meshes':[{'primitives':[{'attributes':{'POSITION':0}}]}],"
                       "'nodes':[{'mesh':0}],'scenes':[{'nodes':[0]}]");
}

static void check_same_pixels(const burnish_image *a, const burnish_image *b)
{
    CHECK(a->format == b->format && a->row_bytes == b->row_bytes && a->height == b->height);
    assert_memory_equal(a->pixels, b->pixels, a->row_bytes * a->height);
}

TEST(the_images_are_those_that_the_pieces_give)
{
    burnish_context *context = test_context();
    observer seen = {0};
    burnish_render_job_desc job = observed_job(&seen);
    const burnish_light sun = {.color = {1, 1, 1}, .intensity = 3, .direction = {0, -1, -1}};
    job.setup = (burnish_scene_setup_desc){.lights = &sun, .light_count = 1};
    job.views = (burnish_views_desc){.count = 5, .spread = BURNISH_SPREAD_SPHERE};
    job.passes = 1 << BURNISH_PASS_NORMAL;
    job.world_up = BURNISH_WORLD_UP_Z;
    job.pixel_format = BURNISH_PIXELS_RGBA32F;
    CHECK_OK(burnish_render_job_run(context, &job, &test_error));
    CHECK(seen.image_count == 10 && seen.result_count == 1 && seen.last.line.images == 5);
    CHECK(seen.progress.images_done == 5 && seen.progress.image_count == 5);

    burnish_scene *scene;
    burnish_camera cameras[5];
    burnish_image image;
    CHECK_OK(burnish_scene_setup(context, NULL, &job.setup, &scene, &test_error));
    CHECK_OK(
        burnish_scene_place_cameras(context, scene, &job.views, 1.5, NULL, cameras, &test_error));
    CHECK_OK(burnish_image_create(24, 16, BURNISH_PIXELS_RGBA32F, &image, &test_error));
    for (int view = 0; view < 5; view++) {
        const burnish_job_image *shaded = &seen.seen[2 * view], *normals = shaded + 1;
        CHECK(shaded->view == view && shaded->pass == BURNISH_NO_PASS);
        CHECK(normals->view == view && normals->pass == BURNISH_PASS_NORMAL);
        assert_memory_equal(shaded->camera.eye, cameras[view].eye, sizeof cameras->eye);
        const burnish_render_desc desc = {.camera = cameras[view]};
        CHECK_OK(burnish_render(context, scene, &desc, &image, &test_error));
        check_same_pixels(&image, &seen.images[2 * view]);
        const burnish_image passes[BURNISH_PASS_COUNT] = {[BURNISH_PASS_NORMAL] = image};
        CHECK_OK(burnish_render_passes(context, scene, &cameras[view], passes, &test_error));
        CHECK_OK(burnish_normal_pass_convert(&image, BURNISH_WORLD_UP_Z, &test_error));
        check_same_pixels(&image, &seen.images[2 * view + 1]);
    }

    // The same scene as the caller's own, which the job must leave alive.
    observer again = {0};
    job.setup = (burnish_scene_setup_desc){.lights = NULL};
    job.scene = scene;
    job.user = &again;
    CHECK_OK(burnish_render_job_run(context, &job, &test_error));
    check_same_pixels(&again.images[8], &seen.images[8]);
    CHECK_OK(burnish_render(context, scene, NULL, &image, &test_error));
    burnish_image_destroy(&image);
    burnish_scene_destroy(scene);
    observer_destroy(&seen);
    observer_destroy(&again);
}

TEST(a_failing_image_callback_fails_its_model)
{
    observer seen = {0};
    burnish_render_job_desc job = observed_job(&seen);
    job.views.count = MAX_IMAGES + 1;
    CHECK(burnish_render_job_run(test_context(), &job, &test_error) == BURNISH_ERROR_MEMORY);
    assert_string_equal(test_error.message, "no room for it");
    CHECK(seen.last.ends_job && seen.last.status == BURNISH_ERROR_MEMORY);
    observer_destroy(&seen);
}

TEST(a_batch_goes_on_past_a_bad_model_until_a_callback_ends_it)
{
    observer seen = {0};
    burnish_render_job_desc job = observed_job(&seen);
    job.models = (const char *[]){test_path("gone.glb"), triangle_model()};
    job.model_count = 2;
    job.jobs = 1;
    CHECK(burnish_render_job_run(test_context(), &job, &test_error) == BURNISH_ERROR_IO);
    assert_string_equal(test_error.message, "1 of 2 models failed");
    CHECK(seen.result_count == 2 && seen.image_count == 1 && seen.last.status == BURNISH_OK);
    seen.stop_after = 3;
    CHECK_FAILS(burnish_render_job_run(test_context(), &job, &test_error),
                "enough; stopped with 0");
    CHECK(seen.result_count == 3 && seen.image_count == 1 && !seen.last.ends_job);
    observer_destroy(&seen);
}

static bool has_a_result(void *user)
{
    return ((observer *)user)->result_count > 0;
}

TEST(should_stop_ends_a_batch)
{
    observer seen = {0};
    burnish_context *context;
    const burnish_context_desc desc = {.threads = 1, .should_stop = has_a_result, .user = &seen};
    CHECK_OK(burnish_context_create(&desc, &context, &test_error));
    burnish_render_job_desc job = observed_job(&seen);
    job.list = &(burnish_file){.data = "a.glb\nb.glb\nc.glb", .size = 17};
    CHECK(burnish_render_job_run(context, &job, NULL) == BURNISH_ERROR_STOPPED);
    CHECK(seen.result_count == 1);
    burnish_context_destroy(context);
}

static void stall_on_the_environment(void *user, const char *path)
{
    double start_ms = clock_ms();
    if (strstr(path, "sky.exr"))
        thrd_sleep(&(struct timespec){.tv_nsec = 100000000}, NULL);
    *(double *)user += clock_ms() - start_ms;
}

// A result's seconds are the clock that the limit is held against.
TEST(the_bake_does_not_count_against_a_model)
{
    double stalled_ms = 0;
    burnish_context *context;
    const burnish_context_desc desc = {.on_read = stall_on_the_environment, .user = &stalled_ms};
    CHECK_OK(burnish_context_create(&desc, &context, &test_error));
    observer seen = {0};
    burnish_render_job_desc job = observed_job(&seen);
    job.env = test_path("sky.exr");
    const burnish_image sky = {2, 1, BURNISH_PIXELS_RGBA32F, (float[8]){0}, 0};
    CHECK_OK(burnish_image_save(context, &sky, job.env, &test_error));
    job.time_limit_s = 1e9;
    double start_ms = clock_ms();
    CHECK_OK(burnish_render_job_run(context, &job, &test_error));
    CHECK(stalled_ms > 0 && 1000 * seen.last.line.seconds <= clock_ms() - start_ms - stalled_ms);
    observer_destroy(&seen);
    burnish_context_destroy(context);
}

TEST(bad_options_are_refused_before_any_work)
{
    burnish_scene *scene;
    CHECK_OK(burnish_scene_create(&scene, &test_error));
    const struct {
        burnish_render_job_desc desc;
        const char *words;
    } cases[] = {
        {{.model_count = 1}, "models is NULL"},
        {{.height = 4}, "width or height"},
        {{.passes = 1 << BURNISH_PASS_COUNT}, "a pass"},
        {{.frames.first_frame = -1}, "frames"},
        {{.shard_index = 2, .shard_count = 2}, "shard_index"},
        {{.time_limit_s = NAN}, "time_limit_s"},
        {{.views.count = -1}, "count"},
        {{.output = ""}, "empty"},
        {{.on_image = keep_image, .resume = true}, "on_image"},
        {{.scene = scene, .setup.material = "gold.json"}, "scene cannot"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        CHECK_FAILS(burnish_render_job_check(&cases[i].desc, &test_error), cases[i].words);
        CHECK(burnish_render_job_run(test_context(), &cases[i].desc, NULL) ==
              BURNISH_ERROR_ARGUMENT);
    }
    burnish_scene_destroy(scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_images_are_those_that_the_pieces_give),
        cmocka_unit_test(a_failing_image_callback_fails_its_model),
        cmocka_unit_test(a_batch_goes_on_past_a_bad_model_until_a_callback_ends_it),
        cmocka_unit_test(should_stop_ends_a_batch),
        cmocka_unit_test(the_bake_does_not_count_against_a_model),
        cmocka_unit_test(bad_options_are_refused_before_any_work),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
