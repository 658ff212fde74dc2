// The default number of threads. The control groups are files laid out as the kernel shows them.
#include <limits.h>
#include <sched.h>
#include <string.h>

#include "base/platform/system.h"
#include "base/stream/output.h"
#include "support/check.h"

static void save(const char *name, const char *text)
{
    CHECK_OK(output_write_all(test_context(), test_path(name), text, strlen(text), &test_error));
}

static long quota_of(const char *groups, const char *root)
{
    save("cgroup", groups);
    return cpus_by_quota(test_path("cgroup"), test_path(root));
}

TEST(the_tightest_of_a_group_and_its_parents_holds)
{
    save("v2/pod/cpu.max", "250000 100000\n");
    save("v2/pod/free/cpu.max", "max 100000\n");
    save("v2/pod/wide/cpu.max", "800000 100000\n");
    save("v2/pod/a:b/cpu.max", "5000 50000\n");
    assert_int_equal(quota_of("0::/pod/free\n", "v2"), 3);
    assert_int_equal(quota_of("0::/pod/wide\n", "v2"), 3);
    assert_int_equal(quota_of("0::/pod/a:b\n", "v2"), 1);
    assert_int_equal(quota_of("0::/other\n", "v2"), LONG_MAX);
    assert_int_equal(quota_of("0::/\n", "v2/pod"), 3);
}

TEST(version_1_is_read_from_the_hierarchy_of_the_cpu)
{
    save("v1/cpu/job/cpu.cfs_quota_us", "200000\n");
    save("v1/cpu/job/cpu.cfs_period_us", "50000\n");
    save("v1/cpu/job/step/cpu.cfs_quota_us", "-1\n");
    save("v1/cpu/job/step/cpu.cfs_period_us", "100000\n");
    assert_int_equal(quota_of("3:memory:/\n2:cpuacct,cpu:/job/step\n0::/\n", "v1"), 4);
    assert_int_equal(quota_of("3:cpuset:/job\n2:cpu:/\n0::/job\n", "v1"), LONG_MAX);
}

TEST(a_container_finds_its_quota_at_the_root)
{
    save("inside/cpu/cpu.cfs_quota_us", "200000\n");
    save("inside/cpu/cpu.cfs_period_us", "100000\n");
    assert_int_equal(quota_of("4:cpu,cpuacct:/docker/5f3a\n", "inside"), 2);
}

TEST(without_control_groups_there_is_no_quota)
{
    assert_int_equal(cpus_by_quota(test_path("missing"), test_path("v2")), LONG_MAX);
    assert_int_equal(quota_of("\n0\n0:\n", "v2/pod"), LONG_MAX);
}

TEST(the_default_thread_count_follows_the_affinity)
{
    cpu_set_t before, one;
    CHECK(!sched_getaffinity(0, sizeof before, &before));
    CPU_ZERO(&one);
    CPU_SET(sched_getcpu(), &one);
    CHECK(!sched_setaffinity(0, sizeof one, &one));
    burnish_context *context;
    CHECK_OK(burnish_context_create(NULL, &context, &test_error));
    CHECK(!sched_setaffinity(0, sizeof before, &before));
    assert_int_equal(burnish_context_threads(context), 1);
    burnish_context_destroy(context);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_tightest_of_a_group_and_its_parents_holds),
        cmocka_unit_test(version_1_is_read_from_the_hierarchy_of_the_cpu),
        cmocka_unit_test(a_container_finds_its_quota_at_the_root),
        cmocka_unit_test(without_control_groups_there_is_no_quota),
        cmocka_unit_test(the_default_thread_count_follows_the_affinity),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
