// Each allocation of a whole run fails in turn. The linker sends the library's calls here; what
// other libraries allocate for themselves is out of reach, except for cJSON. ASan finds the leaks.
#include <cjson/cJSON.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "support/workflow.h"

// Only shadows go past this many, by drawing the same way from each direction. To save time, those
// are then sampled.
#define EXHAUSTIVE_TURNS 350
#define LATER_STRIDE 23

static long countdown; // The allocation that brings it to 0 fails.

static bool must_fail(void)
{
    if (--countdown != 0)
        return false;
    errno = ENOMEM;
    return true;
}

// NOLINTBEGIN(bugprone-reserved-identifier): the linker's names.
int __real_posix_memalign(void **, size_t, size_t), __wrap_posix_memalign(void **, size_t, size_t);
char *__real_strdup(const char *), *__wrap_strdup(const char *);

int __wrap_posix_memalign(void **block, size_t alignment, size_t size)
{
    return must_fail() ? ENOMEM : __real_posix_memalign(block, alignment, size);
}

char *__wrap_strdup(const char *text)
{
    return must_fail() ? NULL : __real_strdup(text);
}
// NOLINTEND(bugprone-reserved-identifier)

static void *allocate_json(size_t size)
{
    return must_fail() ? NULL : malloc(size);
}

// Ends with the step done. False if it allocates nothing.
static bool starve(const workflow_step *step, workflow *work)
{
    int files = count_entries(work->outputs);
    for (long turn = 1;; turn += turn < EXHAUSTIVE_TURNS ? 1 : LATER_STRIDE) {
        work->error = (burnish_error){0};
        countdown = turn;
        burnish_status status = step->run(work);
        bool has_failed = countdown <= 0;
        countdown = 0;
        if (!has_failed && status == BURNISH_OK)
            return turn > 1;
        if (!has_failed || status != BURNISH_ERROR_MEMORY || work->error.status != status ||
            !strstr(work->error.message, "memory"))
            fail_at(__FILE__, __LINE__, "%s, allocation %ld: status %d, '%s'", step->name, turn,
                    status, work->error.message);
        CHECK(count_entries(work->outputs) == files);
    }
}

TEST(each_failure_is_reported_and_leaves_nothing_behind)
{
    cJSON_InitHooks(&(cJSON_Hooks){allocate_json, free});
    const char *inputs = workflow_write_inputs();
    int descriptors = count_entries("/proc/self/fd");
    workflow fed = workflow_start(inputs, "fed", 1), starved = workflow_start(inputs, "starved", 1);
    for (const workflow_step *step = workflow_steps; step->name; step++) {
        CHECK(step->run(&fed) == BURNISH_OK);
        CHECK(starve(step, &starved));
    }
    assert_memory_equal(starved.pixels, fed.pixels, sizeof fed.pixels);
    workflow_end(&fed);
    workflow_end(&starved);
    CHECK(count_entries("/proc/self/fd") == descriptors);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_failure_is_reported_and_leaves_nothing_behind),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
