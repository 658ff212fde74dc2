// Separate contexts share nothing. `make test-threads` runs this under ThreadSanitizer.
#include <pthread.h>

#include "support/workflow.h"

static void *run_steps(void *user)
{
    workflow *work = user;
    for (const workflow_step *step = workflow_steps; step->name; step++)
        if (step->run(work) != BURNISH_OK)
            return work->error.message;
    return NULL;
}

TEST(two_contexts_at_once_draw_what_one_does)
{
    const char *inputs = workflow_write_inputs();
    workflow pair[] = {workflow_start(inputs, "first", 2), workflow_start(inputs, "second", 3)};
    pthread_t threads[2];
    void *failures[2];
    for (int i = 0; i < 2; i++)
        CHECK(pthread_create(&threads[i], NULL, run_steps, &pair[i]) == 0);
    for (int i = 0; i < 2; i++)
        CHECK(pthread_join(threads[i], &failures[i]) == 0);

    workflow alone = workflow_start(inputs, "alone", 1);
    CHECK(!run_steps(&alone));
    CHECK(alone.pixels[WORKFLOW_SIDE * (WORKFLOW_SIDE * 2 / 3) + WORKFLOW_SIDE / 3] >> 24);
    for (int i = 0; i < 2; i++) {
        assert_string_equal(failures[i] ? failures[i] : "", "");
        assert_memory_equal(pair[i].pixels, alone.pixels, sizeof alone.pixels);
        workflow_end(&pair[i]);
    }
    workflow_end(&alone);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(two_contexts_at_once_draw_what_one_does)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
