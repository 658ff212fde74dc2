// Outputs appear whole or not at all, and never over an input.
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/stream/input.h"
#include "base/stream/output.h"
#include "support/check.h"

static burnish_status save(burnish_context *context, const char *name, const char *text)
{
    return output_write_all(context, test_path(name), text, strlen(text), &test_error);
}

static void check_holds(burnish_context *context, const char *name, const char *text)
{
    bytes file;
    CHECK_OK(input_read_all(context, test_path(name), &file, &test_error));
    assert_int_equal(file.size, strlen(text));
    assert_string_equal((char *)file.data, text);
    free(file.data);
}

TEST(an_output_makes_its_folders_and_replaces_an_earlier_one)
{
    CHECK_OK(save(test_context(), "new/deep/file", "the first, which is longer"));
    CHECK_OK(save(test_context(), "new/deep/file", "second"));
    check_holds(test_context(), "new/deep/file", "second");
    assert_int_equal(count_entries(test_path("new/deep")), 1);
    CHECK_OK(save(test_context(), "empty", ""));
    check_holds(test_context(), "empty", "");
}

TEST(a_set_of_outputs_appears_together_or_not_at_all)
{
    CHECK_OK(save(test_context(), "set/a", "old"));
    for (int succeeds = 0; succeeds < 2; succeeds++) {
        output files[3] = {0}; // The last is never opened.
        CHECK_OK(output_open(test_context(), test_path("set/a"), &files[0], &test_error));
        CHECK_OK(output_open(test_context(), test_path("set/b"), &files[1], &test_error));
        CHECK_OK(output_write(&files[0], 1, "ew", 2, &test_error));
        CHECK_OK(output_write(&files[0], 0, "n", 1, &test_error));
        check_holds(test_context(), "set/a", "old");
        burnish_status status = succeeds ? BURNISH_OK : BURNISH_ERROR_LIMIT;
        assert_int_equal(output_finish(files, 3, status, &test_error), status);
        check_holds(test_context(), "set/a", succeeds ? "new" : "old");
        assert_int_equal(count_entries(test_path("set")), 1 + succeeds);
    }
}

TEST(a_file_that_cannot_be_committed_rolls_back_those_before_it)
{
    CHECK_OK(save(test_context(), "blocked/earlier", "old"));
    const char *const names[] = {"blocked/earlier", "blocked/new", "blocked/last"};
    output files[3];
    for (int i = 0; i < 3; i++)
        CHECK_OK(output_open(test_context(), test_path(names[i]), &files[i], &test_error));
    CHECK(!mkdir(test_path("blocked/last"), 0700));
    CHECK_FAILS(output_finish(files, 3, BURNISH_OK, &test_error), "last: exists and is not a file");
    check_holds(test_context(), "blocked/earlier", "old");
    assert_int_equal(count_entries(test_path("blocked")), 2);
}

// Without /proc, as on NFS, temporary files must have names. This replaces the C library's.
static bool hides_proc;

int access(const char *name, int type)
{
    return hides_proc && strncmp(name, "/proc/", 6) == 0 ? -1 : faccessat(AT_FDCWD, name, type, 0);
}

TEST(abandoning_leaves_no_temporary_file_and_stops_later_outputs)
{
    for (int has_names = 0; has_names < 2; has_names++) {
        burnish_context *context;
        CHECK_OK(burnish_context_create(&(burnish_context_desc){.threads = 1}, &context, NULL));
        hides_proc = has_names;
        CHECK_OK(save(context, "left/a", "old"));
        output files[2];
        CHECK_OK(output_open(context, test_path("left/a"), &files[0], &test_error));
        CHECK_OK(output_open(context, test_path("left/b"), &files[1], &test_error));
        CHECK_OK(output_write(&files[0], 0, "new", 3, &test_error));
        CHECK(!has_names || count_entries(test_path("left")) == 3);
        burnish_context_abandon_outputs(context);
        assert_int_equal(count_entries(test_path("left")), 1);
        CHECK_FAILS(output_finish(files, 2, BURNISH_OK, &test_error), "was abandoned");
        CHECK_FAILS(save(context, "left/c", "late"), "was abandoned");
        assert_int_equal(count_entries(test_path("left")), 1);
        check_holds(context, "left/a", "old");
        hides_proc = false;
        burnish_context_destroy(context);
    }
}

TEST(each_of_many_inputs_is_known_and_held_once)
{
    burnish_context *context;
    burnish_context_desc desc = {.threads = 1, .protect_inputs = true};
    CHECK_OK(burnish_context_create(&desc, &context, &test_error));
    const unsigned count = 5000;
    for (unsigned i = 0; i < 2 * count; i++)
        CHECK(fs_protect(context, (file_id){1, i % count * 2}));
    assert_int_equal(context->shared->inputs.count, count);
    for (unsigned i = 0; i < 2 * count; i++) {
        CHECK(fs_is_protected(context, (file_id){1, i}) == (i % 2 == 0));
        CHECK(!fs_is_protected(context, (file_id){2, i}));
    }
    burnish_context_destroy(context);
}

TEST(a_failed_write_leaves_the_earlier_file_whole)
{
    CHECK_OK(save(test_context(), "full/file", "old"));
    struct rlimit before;
    CHECK(!getrlimit(RLIMIT_FSIZE, &before));
    signal(SIGXFSZ, SIG_IGN);
    CHECK(!setrlimit(RLIMIT_FSIZE, &(struct rlimit){4, before.rlim_max}));
    burnish_status status = save(test_context(), "full/file", "more than there is room for");
    CHECK(!setrlimit(RLIMIT_FSIZE, &before));
    CHECK_FAILS(status, "full/file: cannot write: File too large");
    check_holds(test_context(), "full/file", "old");
    assert_int_equal(count_entries(test_path("full")), 1);
}

TEST(an_input_is_protected_under_any_name)
{
    burnish_context *context;
    burnish_context_desc desc = {.threads = 1, .protect_inputs = true};
    CHECK_OK(burnish_context_create(&desc, &context, &test_error));
    CHECK_OK(save(context, "source", "precious"));
    check_holds(context, "source", "precious");
    CHECK(!symlink("source", test_path("link")));
    CHECK_FAILS(save(context, "source", "lost"), "is one of the inputs");
    CHECK_FAILS(save(context, "link", "lost"), "is one of the inputs");
    CHECK_FAILS(save(context, "unmade/../source", "lost"), "is one of the inputs");
    check_holds(context, "source", "precious");
    burnish_context_destroy(context);
}

TEST(only_regular_files_are_read_or_replaced)
{
    CHECK_OK(save(test_context(), "folder/file", "text"));
    CHECK(!mkfifo(test_path("pipe"), 0600));
    bytes file;
    CHECK_FAILS(input_read_all(test_context(), test_path("none"), &file, &test_error),
                "none: cannot open");
    CHECK_FAILS(input_read_all(test_context(), test_path("folder"), &file, &test_error),
                "is a folder");
    CHECK_FAILS(input_read_all(test_context(), test_path("pipe"), &file, &test_error), "is a pipe");
    assert_null(file.data);
    CHECK_FAILS(save(test_context(), "folder", ""), "is not a file");
    CHECK_FAILS(save(test_context(), "pipe", ""), "is not a file");
    CHECK_FAILS(save(test_context(), "folder/file/below", ""), "cannot write");
}

TEST(reading_past_the_end_is_a_truncated_file)
{
    CHECK_OK(save(test_context(), "digits", "0123456789"));
    input file;
    CHECK_OK(input_open(test_context(), test_path("digits"), &file, &test_error));
    char part[4];
    CHECK_OK(input_read(&file, 6, part, sizeof part, &test_error));
    assert_memory_equal(part, "6789", sizeof part);
    CHECK_FAILS(input_read(&file, 7, part, sizeof part, &test_error), "digits: is truncated");
    input_close(&file);
}

TEST(a_log_starts_empty_and_holds_only_whole_records)
{
    CHECK_OK(save(test_context(), "log", "from an earlier run"));
    output_log log;
    CHECK_OK(output_log_open(test_context(), test_path("log"), &log, &test_error));
    CHECK_OK(output_log_append(&log, "one\n", 4, &test_error));
    struct rlimit before;
    CHECK(!getrlimit(RLIMIT_FSIZE, &before));
    signal(SIGXFSZ, SIG_IGN);
    CHECK(!setrlimit(RLIMIT_FSIZE, &(struct rlimit){6, before.rlim_max}));
    burnish_status status = output_log_append(&log, "two\n", 4, &test_error);
    CHECK(!setrlimit(RLIMIT_FSIZE, &before));
    CHECK_FAILS(output_log_close(&log, status, &test_error), "log: cannot write: File too large");
    check_holds(test_context(), "log", "one\n");
    CHECK_FAILS(output_log_open(test_context(), test_path("log/below"), &log, &test_error),
                "cannot write");
}

TEST(a_message_stays_one_line_and_keeps_its_cause)
{
    bytes file;
    CHECK_FAILS(input_read_all(test_context(), test_path("a\nb\033c"), &file, &test_error),
                "a?b?c: cannot open");
    CHECK_FAILS(
        AT(&test_error, FAIL(&test_error, BURNISH_ERROR_IO, "the cause"), "%5000s", "place"),
        ": the cause");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_output_makes_its_folders_and_replaces_an_earlier_one),
        cmocka_unit_test(a_set_of_outputs_appears_together_or_not_at_all),
        cmocka_unit_test(a_file_that_cannot_be_committed_rolls_back_those_before_it),
        cmocka_unit_test(abandoning_leaves_no_temporary_file_and_stops_later_outputs),
        cmocka_unit_test(each_of_many_inputs_is_known_and_held_once),
        cmocka_unit_test(a_failed_write_leaves_the_earlier_file_whole),
        cmocka_unit_test(an_input_is_protected_under_any_name),
        cmocka_unit_test(only_regular_files_are_read_or_replaced),
        cmocka_unit_test(reading_past_the_end_is_a_truncated_file),
        cmocka_unit_test(a_log_starts_empty_and_holds_only_whole_records),
        cmocka_unit_test(a_message_stays_one_line_and_keeps_its_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
