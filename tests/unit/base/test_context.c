// Creating contexts, their time limits, and NULL in place of one.
#include <math.h>

#include "base/context.h"
#include "base/platform/clock.h"
#include "support/model_text.h"

#define FOREVER_S 1e9

static const char *model_file(void)
{
    A_TRIANGLE;
    return model_write("'meshes':[{'primitives':[{'attributes':{'POSITION':0}}]}],"
                       "'nodes':[{'mesh':0}],'scenes':[{'nodes':[0]}]");
}

static burnish_context *with_limit(burnish_context *parent, double seconds)
{
    burnish_context *child;
    CHECK_OK(burnish_context_with_time_limit(parent, seconds, &child, &test_error));
    return child;
}

// It waits for the clock to pass the limit, so the machine's speed does not matter.
static burnish_context *expired(burnish_context *parent)
{
    burnish_context *child = with_limit(parent, 1e-6);
    for (double start_ms = clock_ms(); clock_ms() < start_ms + 0.01;)
        continue;
    return child;
}

TEST(drawing_fails_after_the_time_limit_and_the_parent_goes_on)
{
    burnish_context *late = expired(test_context());
    burnish_scene *scene;
    burnish_image image;
    CHECK_OK(burnish_scene_load(test_context(), model_file(), NULL, &scene, &test_error));
    CHECK_OK(burnish_image_create(16, 16, BURNISH_PIXELS_RGBA8, &image, &test_error));
    CHECK(burnish_render(late, scene, NULL, &image, &test_error) == BURNISH_ERROR_LIMIT);
    CHECK(strstr(test_error.message, "time limit of 1e-06 s"));
    burnish_context_destroy(late);
    CHECK_OK(burnish_render(test_context(), scene, NULL, &image, &test_error));
    burnish_image_destroy(&image);
    burnish_scene_destroy(scene);
}

TEST(loading_fails_after_the_time_limit)
{
    burnish_context *late = expired(test_context());
    burnish_scene *scene;
    CHECK_FAILS(burnish_scene_load(late, model_file(), NULL, &scene, &test_error), "time limit");
    CHECK(test_error.status == BURNISH_ERROR_LIMIT && !scene);
    burnish_context_destroy(late);
}

TEST(the_tightest_of_nested_limits_holds)
{
    burnish_context *patient = with_limit(test_context(), FOREVER_S), *late = expired(patient);
    burnish_context *unlimited = with_limit(test_context(), 0);
    burnish_context *longer = with_limit(late, FOREVER_S), *same = with_limit(late, 0);
    CHECK_OK(context_poll(patient, &test_error));
    CHECK_OK(context_poll(unlimited, &test_error));
    CHECK_FAILS(context_poll(late, &test_error), "of 1e-06 s");
    CHECK_FAILS(context_poll(longer, &test_error), "of 1e-06 s");
    CHECK_FAILS(context_poll(same, &test_error), "of 1e-06 s");
    burnish_context *all[] = {same, longer, unlimited, late, patient};
    for (size_t i = 0; i < COUNT_OF(all); i++)
        burnish_context_destroy(all[i]);
}

TEST(a_limit_is_in_seconds_from_the_call)
{
    double before_ms = clock_ms();
    burnish_context *child = with_limit(test_context(), 60);
    CHECK(child->deadline_ms >= before_ms + 60000 && child->deadline_ms <= clock_ms() + 60000);
    burnish_context_destroy(child);
}

TEST(a_derived_context_protects_files_for_its_parent)
{
    burnish_context *parent;
    burnish_context_desc desc = {.threads = 3, .protect_inputs = true};
    CHECK_OK(burnish_context_create(&desc, &parent, &test_error));
    burnish_context *child = with_limit(parent, FOREVER_S);
    const char *path = model_file();
    assert_int_equal(burnish_context_threads(child), 3);
    CHECK(!burnish_context_is_protected(parent, path));
    CHECK_OK(burnish_context_protect(child, path, &test_error));
    burnish_context_destroy(child);
    CHECK(burnish_context_is_protected(parent, path));
    burnish_context_destroy(parent);
}

TEST(a_context_runs_the_instruction_set_that_it_names)
{
    for (isa set = 0; set < ISA_COUNT; set++) {
        burnish_context *context;
        burnish_context_desc desc = {.threads = 1, .isa = isa_name(set)};
        assert_int_equal(burnish_context_create(&desc, &context, NULL),
                         isa_is_available(set) ? BURNISH_OK : BURNISH_ERROR_UNSUPPORTED);
        CHECK(!context || (context->isa == set && !strcmp(burnish_context_isa(context), desc.isa)));
        burnish_context_destroy(context);
    }
}

TEST(bad_arguments_are_refused)
{
    burnish_context *context;
    burnish_context_desc crowded = {.threads = BURNISH_MAX_THREADS + 1}, foreign = {.isa = "mmx"};
    CHECK_FAILS(burnish_context_create(&crowded, &context, &test_error), "threads is 257");
    CHECK_FAILS(burnish_context_create(&foreign, &context, &test_error), "'mmx'");
    assert_null(context);
    CHECK_FAILS(burnish_context_with_time_limit(test_context(), -1, &context, &test_error), "-1");
    CHECK_FAILS(burnish_context_with_time_limit(test_context(), NAN, &context, &test_error), "nan");

    CHECK_FAILS(burnish_context_create(NULL, NULL, &test_error), "out is NULL");
    CHECK_FAILS(burnish_context_with_time_limit(NULL, 1, &context, &test_error), "parent is NULL");
    CHECK_FAILS(burnish_context_run(NULL, 1, NULL, NULL, &test_error), "context is NULL");
    CHECK_FAILS(burnish_context_run(test_context(), 1, NULL, NULL, &test_error), "job is NULL");
    CHECK_FAILS(burnish_context_protect(test_context(), NULL, &test_error), "path is NULL");
    CHECK(!burnish_context_threads(NULL) && !burnish_context_isa(NULL));
    CHECK(!burnish_context_is_protected(NULL, "."));
    burnish_context_abandon_outputs(NULL);
    burnish_files_destroy(NULL);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(drawing_fails_after_the_time_limit_and_the_parent_goes_on),
        cmocka_unit_test(loading_fails_after_the_time_limit),
        cmocka_unit_test(the_tightest_of_nested_limits_holds),
        cmocka_unit_test(a_limit_is_in_seconds_from_the_call),
        cmocka_unit_test(a_derived_context_protects_files_for_its_parent),
        cmocka_unit_test(a_context_runs_the_instruction_set_that_it_names),
        cmocka_unit_test(bad_arguments_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
