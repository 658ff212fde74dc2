// The job pool: nesting, failures and denormals.
#include <float.h>
#include <sched.h>
#include <stdatomic.h>

#include "base/context.h"
#include "base/lanes/denormals.h"
#include "base/macros.h"
#include "support/check.h"

#define FAN_OUT 6
#define DEPTH 4
#define LEAVES (FAN_OUT * FAN_OUT * FAN_OUT * FAN_OUT)

static void on_each_pool(void (*check)(job_pool *pool, int threads))
{
    static const int thread_counts[] = {1, 2, 7};
    for (size_t i = 0; i < COUNT_OF(thread_counts); i++) {
        job_pool *pool = jobs_create(thread_counts[i]);
        CHECK(pool);
        check(pool, thread_counts[i]);
        jobs_destroy(pool);
    }
}

typedef struct tree {
    job_pool *pool;
    int threads;
    atomic_int visits[LEAVES];
    atomic_int clashes; // Times that a worker number was out of range or held twice in one loop.
} tree;

typedef struct branch {
    tree *tree;
    int depth;
    size_t path;
    atomic_bool is_held[BURNISH_MAX_THREADS];
} branch;

static void descend(void *data, size_t index, int worker)
{
    branch *parent = data;
    tree *all = parent->tree;
    if (worker >= all->threads || atomic_exchange(&parent->is_held[worker], true))
        all->clashes++;
    branch child = {all, parent->depth + 1, parent->path * FAN_OUT + index, {false}};
    if (child.depth == DEPTH)
        all->visits[child.path]++;
    else
        jobs_run(all->pool, FAN_OUT, descend, &child);
    parent->is_held[worker] = false;
}

static void check_nesting(job_pool *pool, int threads)
{
    for (int round = 0; round < 20; round++) {
        tree all = {.pool = pool, .threads = threads};
        jobs_run(pool, 0, descend, NULL);
        jobs_run(pool, FAN_OUT, descend, &(branch){.tree = &all});
        assert_int_equal(all.clashes, 0);
        for (int leaf = 0; leaf < LEAVES; leaf++)
            assert_int_equal(all.visits[leaf], 1);
    }
}

TEST(nested_loops_run_every_job_once_with_its_own_worker_number)
{
    on_each_pool(check_nesting);
}

typedef struct meeting {
    atomic_int present;
    int expected;
} meeting;

// Ends only if as many jobs as expected are running at once; CTest's timeout catches the rest.
static void meet(void *data, size_t index, int worker)
{
    (void)index, (void)worker;
    meeting *all = data;
    all->present++;
    while (all->present < all->expected)
        sched_yield();
}

static void check_meeting(job_pool *pool, int threads)
{
    meeting all = {.expected = threads};
    jobs_run(pool, threads, meet, &all);
    assert_int_equal(all.present, threads);
}

TEST(every_thread_takes_part)
{
    on_each_pool(check_meeting);
}

// Job 0 fails too, but only after job 1 has.
static burnish_status fail_in_reverse(void *data, size_t index, int worker, burnish_error *error)
{
    (void)worker;
    atomic_bool *later_has_failed = data;
    while (index == 0 && !*later_has_failed)
        sched_yield();
    *later_has_failed = true;
    return FAIL(error, index ? BURNISH_ERROR_IO : BURNISH_ERROR_LIMIT, "job %zu.", index);
}

TEST(the_lowest_failure_is_reported_and_not_the_first)
{
    atomic_bool later_has_failed = false;
    CHECK_FAILS(
        jobs_try(test_context()->jobs, 100, fail_in_reverse, &later_has_failed, &test_error),
        "job 0.");
    assert_int_equal(jobs_try(test_context()->jobs, 2, fail_in_reverse, &later_has_failed, NULL),
                     BURNISH_ERROR_LIMIT);
}

static burnish_status fail_from(void *data, size_t index, burnish_error *error)
{
    return index < *(size_t *)data ? BURNISH_OK : FAIL(error, BURNISH_ERROR_IO, "inner %zu", index);
}

static burnish_status run_inner_loop(void *context, size_t index, burnish_error *error)
{
    size_t first_failure = 25 - index;
    return AT(error, burnish_context_run(context, 20, fail_from, &first_failure, error),
              "outer %zu", index);
}

TEST(a_failure_passes_out_of_nested_loops_and_leaves_the_pool_usable)
{
    burnish_context *context = test_context();
    for (int round = 0; round < 50; round++) {
        CHECK_FAILS(burnish_context_run(context, 12, run_inner_loop, context, &test_error),
                    "outer 6: inner 19");
        CHECK_OK(burnish_context_run(context, 6, run_inner_loop, context, &test_error));
    }
}

static void halve_the_smallest_float(void *data, size_t index, int worker)
{
    (void)worker;
    volatile float smallest = FLT_MIN;
    ((float *)data)[index] = smallest / 2;
}

TEST(denormals_are_flushed_inside_jobs_only)
{
    float halves[64];
    jobs_run(test_context()->jobs, COUNT_OF(halves), halve_the_smallest_float, halves);
#ifndef KEEPS_DENORMALS
    for (size_t i = 0; i < COUNT_OF(halves); i++)
        CHECK(halves[i] == 0);
#endif
    halve_the_smallest_float(halves, 0, 0);
    CHECK(halves[0] > 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nested_loops_run_every_job_once_with_its_own_worker_number),
        cmocka_unit_test(every_thread_takes_part),
        cmocka_unit_test(the_lowest_failure_is_reported_and_not_the_first),
        cmocka_unit_test(a_failure_passes_out_of_nested_loops_and_leaves_the_pool_usable),
        cmocka_unit_test(denormals_are_flushed_inside_jobs_only),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
