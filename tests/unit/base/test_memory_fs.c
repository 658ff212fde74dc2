// Files in memory, and the buffer that holds those being written.
#include <errno.h>
#include <stdlib.h>

#include "base/stream/input.h"
#include "base/stream/memory_fs.h"
#include "base/stream/output.h"
#include "support/check.h"

static const burnish_file files[] = {{"models/a.gltf", "first", 5},
                                     {"./models//maps/b.png", "second", 6},
                                     {"models/maps/c.png", NULL, 0},
                                     {"/models.txt", "fourth", 6},
                                     {NULL, "nameless", 8}};

static burnish_context *mount(memory_fs *fs)
{
    CHECK_OK(memory_fs_for_reading(test_context(), files, COUNT_OF(files), fs, &test_error));
    return &fs->context;
}

static void check_holds(burnish_context *context, const char *path, const char *text)
{
    bytes file;
    CHECK_OK(input_read_all(context, path, &file, &test_error));
    assert_string_equal((char *)file.data, text);
    free(file.data);
}

TEST(a_file_is_found_under_any_spelling_of_its_path)
{
    memory_fs fs;
    burnish_context *context = mount(&fs);
    check_holds(context, fs.first_path, "first");
    assert_string_equal(fs.first_folder, "models/");
    check_holds(context, "/models/maps/../maps/./b.png", "second");
    check_holds(context, "models/maps/c.png", "");
    check_holds(context, "../models.txt", "fourth");
    char real[PATH_MAX];
    CHECK(fs_real_path(context, "models/maps/..//a.gltf", real) && !strcmp(real, "/models/a.gltf"));
    CHECK(fs_real_path(context, ".", real) && !strcmp(real, "/"));
    CHECK(!fs_real_path(context, "model", real) && errno == ENOENT);

    CHECK_OK(memory_fs_for_reading(test_context(), &files[4], 1, &fs, &test_error));
    check_holds(&fs.context, fs.first_path, "nameless");
    assert_string_equal(fs.first_folder, ".");
}

static void check_lists(burnish_context *context, const char *folder, const char *expected)
{
    folder_listing names;
    CHECK(fs_is_folder(context, folder) && fs_list(context, folder, &names));
    byte_buffer joined = {0};
    for (size_t i = 0; i < names.count; i++)
        buffer_printf(&joined, "%s ", names.items[i]);
    bytes text;
    CHECK_OK(buffer_finish(&joined, &text, &test_error));
    assert_string_equal((char *)text.data, expected);
    free(text.data);
    folder_listing_destroy(&names);
}

TEST(folders_list_as_those_on_disk_do)
{
    memory_fs fs;
    burnish_context *context = mount(&fs);
    for (int i = 0; i < 3; i++)
        CHECK_OK(output_write_all(test_context(), test_path(files[i].name), "", 0, &test_error));
    check_lists(test_context(), test_path("models"), "a.gltf maps ");
    check_lists(context, "models", "a.gltf maps ");
    check_lists(context, "models/maps/", "b.png c.png ");
    folder_listing names;
    CHECK(!fs_list(context, "models.txt", &names) && !fs_is_folder(context, "models.txt"));
    bytes file;
    CHECK_FAILS(input_read_all(context, "models", &file, &test_error), "is a folder");
}

TEST(the_disk_is_out_of_reach)
{
    memory_fs fs;
    burnish_context *context = mount(&fs);
    const char *path = test_path("real/file");
    CHECK_OK(output_write_all(test_context(), path, "on disk", 7, &test_error));
    bytes file;
    CHECK_FAILS(input_read_all(context, path, &file, &test_error), "No such file");
    CHECK(!fs_exists(context, path) && !fs_is_folder(context, test_path("real")));

    burnish_files saved;
    memory_fs_for_writing(test_context(), &fs);
    CHECK_OK(output_write_all(&fs.context, test_path("real/new/file"), "", 0, &test_error));
    CHECK_OK(memory_fs_finish(&fs, output_write_all(&fs.context, path, "x", 1, NULL), &saved));
    assert_int_equal(count_entries(test_path("real")), 1);
    check_holds(test_context(), path, "on disk");
    burnish_files_destroy(&saved);
}

TEST(a_kept_input_outlives_the_callers_bytes)
{
    char text[] = "0123456789", part[4];
    memory_fs fs;
    input file;
    CHECK_OK(memory_fs_for_reading(test_context(), &(burnish_file){"a", text, 10}, 1, &fs, NULL));
    CHECK_OK(input_open(&fs.context, "a", &file, &test_error));
    CHECK_OK(input_keep(&file, &test_error));
    memset(text, 0, sizeof text);
    CHECK_OK(input_read(&file, 6, part, sizeof part, &test_error));
    assert_memory_equal(part, "6789", sizeof part);
    CHECK_FAILS(input_read(&file, 7, part, sizeof part, &test_error), "a: is truncated");
    CHECK_FAILS(input_read(&file, SIZE_MAX - 1, part, sizeof part, &test_error), "is truncated");
    input_close(&file);
}

#define WORDS 20000

// From the middle outwards, so that the file both grows and has its gaps filled.
static burnish_status write_word(void *file, size_t index, burnish_error *error)
{
    uint32_t word = (uint32_t)(index % 2 ? WORDS / 2 + index / 2 : WORDS / 2 - 1 - index / 2);
    return output_write(file, word * sizeof word, &word, sizeof word, error);
}

TEST(many_threads_write_one_output_and_a_failure_drops_them_all)
{
    for (int succeeds = 0; succeeds < 2; succeeds++) {
        memory_fs fs;
        memory_fs_for_writing(test_context(), &fs);
        output set[2];
        CHECK_OK(output_open(&fs.context, "words", &set[0], &test_error));
        CHECK_OK(output_open(&fs.context, "gap", &set[1], &test_error));
        CHECK_OK(burnish_context_run(&fs.context, WORDS, write_word, &set[0], &test_error));
        CHECK_OK(output_write(&set[1], 2, "x", 1, &test_error));
        CHECK_OK(output_finish(set, 2, BURNISH_OK, &test_error));
        burnish_files saved;
        burnish_status status = succeeds ? BURNISH_OK : BURNISH_ERROR_LIMIT;
        assert_int_equal(memory_fs_finish(&fs, status, &saved), status);
        assert_int_equal(saved.count, 2 * succeeds);
        if (!succeeds)
            continue;
        assert_string_equal(saved.items[0].name, "gap");
        CHECK(saved.items[0].size == 3 && saved.items[1].size == WORDS * sizeof(uint32_t));
        assert_memory_equal(saved.items[0].data, "\0\0x", 4);
        for (uint32_t i = 0; i < WORDS; i++)
            CHECK(((const uint32_t *)saved.items[1].data)[i] == i);
        burnish_files_destroy(&saved);
        CHECK(!saved.items && !saved.count);
    }
}

TEST(bad_files_are_refused)
{
    memory_fs fs;
    char long_name[2 * PATH_MAX] = "";
    CHECK_FAILS(memory_fs_for_reading(NULL, files, 1, &fs, &test_error), "context is NULL");
    CHECK_FAILS(memory_fs_for_reading(test_context(), NULL, 1, &fs, &test_error), "files is NULL");
    CHECK_FAILS(memory_fs_for_reading(test_context(), files, 0, &fs, &test_error), "count is 0");
    burnish_file bad[] = {files[0], {"b", NULL, 1}};
    CHECK_FAILS(memory_fs_for_reading(test_context(), bad, 2, &fs, &test_error),
                "[1].data is NULL");
    const size_t lengths[] = {0, NAME_MAX + 1, sizeof long_name - 1};
    for (size_t i = 0; i < COUNT_OF(lengths); i++) {
        bad[1] = (burnish_file){memset(long_name, 'a', lengths[i]), "", 0};
        CHECK_FAILS(memory_fs_for_reading(test_context(), bad, 2, &fs, &test_error), "[1].name");
    }
    CHECK(!fs_exists(mount(&fs), long_name) && errno == ENAMETOOLONG);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_file_is_found_under_any_spelling_of_its_path),
        cmocka_unit_test(folders_list_as_those_on_disk_do),
        cmocka_unit_test(the_disk_is_out_of_reach),
        cmocka_unit_test(a_kept_input_outlives_the_callers_bytes),
        cmocka_unit_test(many_threads_write_one_output_and_a_failure_drops_them_all),
        cmocka_unit_test(bad_files_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
