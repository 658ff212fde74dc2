// Environments, bakes and the BRDF table through the public API: in memory, by name, and with NULL.
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/stream/input.h"
#include "support/check.h"

// A gradient with no symmetry, so that a rotated or reflected copy differs.
static burnish_environment *gradient(int width)
{
    burnish_image image;
    burnish_environment *environment;
    CHECK_OK(burnish_image_create(width, width / 2, BURNISH_PIXELS_RGBA32F, &image, &test_error));
    float(*pixels)[4] = image.pixels;
    for (int y = 0; y < image.height; y++) {
        for (int x = 0; x < width; x++) {
            const float rgba[4] = {(float)x / width, (float)y / image.height, 0.5f, 1};
            memcpy(pixels[y * width + x], rgba, sizeof rgba);
        }
    }
    CHECK_OK(burnish_environment_create(test_context(), &image, NULL, &environment, &test_error));
    burnish_image_destroy(&image);
    return environment;
}

// Each file has the bytes of the one of its name under test_path().
static void check_same_as_on_disk(const burnish_files *files)
{
    for (const burnish_file *file = files->items; file < files->items + files->count; file++) {
        bytes saved;
        CHECK_OK(input_read_all(test_context(), test_path(file->name), &saved, &test_error));
        CHECK(saved.size == file->size && memcmp(saved.data, file->data, saved.size) == 0);
        free(saved.data);
    }
}

// Wipes the data first, so that whatever still refers to it fails even without a sanitizer.
static void wipe_and_destroy(burnish_files *files)
{
    for (size_t i = 0; i < files->count; i++)
        memset((void *)files->items[i].data, 0, files->items[i].size);
    burnish_files_destroy(files);
}

static void check_same_environment(const burnish_environment *a, const burnish_environment *b)
{
    const burnish_convert_desc small = {.size = 32};
    burnish_image first, second;
    CHECK_OK(burnish_environment_to_image(test_context(), a, &small, &first, &test_error));
    CHECK_OK(burnish_environment_to_image(test_context(), b, &small, &second, &test_error));
    CHECK(memcmp(first.pixels, second.pixels, first.row_bytes * first.height) == 0);
    burnish_image_destroy(&first);
    burnish_image_destroy(&second);
}

static void check_environment_file(const char *name, burnish_convert_desc desc, size_t file_count)
{
    burnish_context *context = test_context();
    burnish_environment *source = gradient(64), *from_disk, *from_memory;
    burnish_files files;
    CHECK_OK(burnish_environment_save_memory(context, source, &desc, name, &files, &test_error));
    CHECK_OK(burnish_environment_save(context, source, &desc, test_path(name), &test_error));
    CHECK(files.count == file_count);
    check_same_as_on_disk(&files);

    CHECK_OK(burnish_environment_load(context, test_path(files.items->name), NULL, &from_disk,
                                      &test_error));
    CHECK_OK(burnish_environment_load_memory(context, files.items, files.count, NULL, &from_memory,
                                             &test_error));
    wipe_and_destroy(&files);
    check_same_environment(from_disk, from_memory);
    burnish_environment_destroy(source);
    burnish_environment_destroy(from_disk);
    burnish_environment_destroy(from_memory);
}

TEST(an_environment_in_memory_has_the_bytes_of_its_files)
{
    const char *const names[] = {"a.exr",  "a.hdr",  "a.png", "a.jpg",
                                 "a.webp", "a.ktx2", "a.ktx", "a.dds"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        check_environment_file(names[i], (burnish_convert_desc){0}, 1);
    check_environment_file("six/sky.exr", (burnish_convert_desc){.layout = BURNISH_LAYOUT_CUBE}, 6);
}

TEST(a_streamed_panorama_outlives_the_memory_that_it_came_from)
{
    const burnish_convert_desc large = {.size = 4104}; // Just over 2^23 pixels.
    check_environment_file("large.hdr", large, 1);
    check_environment_file("large.exr", large, 1);
}

TEST(a_missing_face_is_not_looked_for_on_disk)
{
    const burnish_convert_desc cube = {.layout = BURNISH_LAYOUT_CUBE};
    const char *path = test_path("faces/sky.hdr");
    burnish_environment *source = gradient(64), *loaded;
    burnish_files files;
    CHECK_OK(burnish_environment_save(test_context(), source, &cube, path, &test_error));
    CHECK_OK(
        burnish_environment_save_memory(test_context(), source, &cube, path, &files, &test_error));
    CHECK_FAILS(
        burnish_environment_load_memory(test_context(), files.items, 5, NULL, &loaded, &test_error),
        "sky_pz.hdr");
    CHECK(!loaded);
    burnish_files_destroy(&files);
    burnish_environment_destroy(source);
}

static void check_same_cube(const burnish_cube *a, const burnish_cube *b, double tolerance)
{
    CHECK(a->size == b->size && a->roughness == b->roughness);
    for (int i = 0; i < 3 * 6 * a->size * a->size; i++)
        CHECK_NEAR(a->planes[i % 3][i / 3], b->planes[i % 3][i / 3], tolerance);
}

static void check_same_bake(const burnish_ibl *first, const burnish_ibl *second, double tolerance)
{
    burnish_ibl_maps a, b;
    burnish_ibl_get_maps(first, &a);
    burnish_ibl_get_maps(second, &b);
    CHECK(a.level_count > 0 && a.level_count == b.level_count);
    for (int level = 0; level < a.level_count; level++)
        check_same_cube(&a.specular[level], &b.specular[level], tolerance);
    check_same_cube(&a.skybox, &b.skybox, tolerance);
    for (int i = 0; i < 27; i++)
        CHECK_NEAR(a.sh_radiance[i / 3][i % 3], b.sh_radiance[i / 3][i % 3], tolerance);
}

static void check_round_trip(const burnish_ibl *baked, burnish_files *files, const char *folder)
{
    burnish_ibl *from_disk, *from_memory;
    CHECK_OK(burnish_ibl_load(test_context(), folder, &from_disk, &test_error));
    CHECK_OK(burnish_ibl_load_memory(test_context(), files->items, files->count, &from_memory,
                                     &test_error));
    wipe_and_destroy(files);
    check_same_bake(from_memory, from_disk, 0);
    // Half a step of the coarsest channel, the 5-bit blue of R11G11B10F, for values under 1.
    check_same_bake(from_memory, baked, 0x1p-7);
    burnish_ibl_destroy(from_disk);
    burnish_ibl_destroy(from_memory);
}

TEST(a_bake_in_memory_has_the_bytes_of_its_folder_and_loads_back)
{
    burnish_context *context = test_context();
    burnish_environment *source = gradient(64);
    for (int target = 0; burnish_target_name(target); target++) {
        const char *name = burnish_target_name(target);
        const burnish_export_desc desc = {target, .harmonics = BURNISH_HARMONICS_GLSL};
        burnish_bake_desc bake = {.face_size = 32, .skybox_size = BURNISH_SKYBOX_AUTO};
        burnish_ibl *baked, *loaded;
        burnish_files files;
        CHECK_OK(burnish_export_prepare(&desc, &bake, &test_error));
        CHECK_OK(burnish_ibl_bake(context, source, &bake, &baked, &test_error));
        CHECK_OK(burnish_ibl_export_memory(context, baked, &desc, name, &files, &test_error));
        CHECK_OK(burnish_ibl_export(context, baked, &desc, test_path(name), &test_error));
        CHECK((int)files.count == count_entries(test_path(name)));
        check_same_as_on_disk(&files);
        if (target == BURNISH_TARGET_BABYLON)
            CHECK_FAILS(
                burnish_ibl_load_memory(context, files.items, files.count, &loaded, &test_error),
                "not read back");
        else
            check_round_trip(baked, &files, test_path(name));
        burnish_files_destroy(&files);
        burnish_ibl_destroy(baked);
    }
    burnish_environment_destroy(source);
}

TEST(the_brdf_table_in_memory_has_the_bytes_of_its_file)
{
    const char *const names[] = {"lut.ktx2", "lut.ktx", "lut.dds"};
    burnish_files files;
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        CHECK_OK(burnish_lut_export_memory(test_context(), NULL, names[i], &files, &test_error));
        CHECK_OK(burnish_lut_export(test_context(), NULL, test_path(names[i]), &test_error));
        CHECK(files.count == 1);
        check_same_as_on_disk(&files);
        burnish_files_destroy(&files);
    }
    CHECK_FAILS(burnish_lut_export_memory(test_context(), NULL, "lut.gif", &files, &test_error),
                "unknown type");
    CHECK(files.count == 0);
}

// Opens `name`, and checks the sizes of level 0 and of the skybox.
static void check_opened(const char *name, int background_height, int face_size, int skybox_size)
{
    const burnish_ibl_open_desc desc = {.background_height = background_height};
    burnish_ibl *ibl;
    burnish_ibl_maps maps;
    CHECK_OK(burnish_ibl_open(test_context(), name, &desc, &ibl, &test_error));
    burnish_ibl_get_maps(ibl, &maps);
    CHECK(maps.specular[0].size == face_size && maps.skybox.size == skybox_size);
    burnish_ibl_destroy(ibl);
}

TEST(a_name_gives_nothing_a_built_in_a_file_or_a_baked_folder)
{
    burnish_environment *sharp = gradient(2048);
    burnish_ibl *ibl;
    CHECK_OK(
        burnish_environment_save(test_context(), sharp, NULL, test_path("2k.hdr"), &test_error));
    CHECK_OK(burnish_ibl_bake(test_context(), sharp, &(burnish_bake_desc){.face_size = 8}, &ibl,
                              &test_error));
    CHECK_OK(burnish_ibl_export(test_context(), ibl, NULL, test_path("baked"), &test_error));
    burnish_ibl_destroy(ibl);

    check_opened("none", 1000, 0, 0);
    check_opened("white", 1000, 32, 0);
    check_opened("studio", 1000, 256, 0);
    check_opened(test_path("2k.hdr"), 0, 256, 0);
    check_opened(test_path("2k.hdr"), 1000, 256, 512);
    check_opened(test_path("baked"), 1000, 8, 0);
    CHECK_FAILS(burnish_ibl_open(test_context(), test_path("attic"), NULL, &ibl, &test_error),
                "attic");

    // At 90 degrees the image's height shows one face.
    CHECK(burnish_environment_background_size(sharp, 512, M_PI / 2) == 512);
    CHECK(burnish_environment_background_size(sharp, 256, M_PI / 2) == 0);
    burnish_environment_destroy(sharp);
}

TEST(several_inputs_get_folders_of_their_own)
{
    const char *const inputs[] = {"a/sky.hdr", "b/SKY.exr", "faces/", "studio", "..", ".hidden"};
    const char *const expected[] = {"out/sky",    "out/SKY-2",       "out/faces",
                                    "out/studio", "out/environment", "out/.hidden"};
    char **folders;
    CHECK_OK(burnish_export_folders(inputs, COUNT_OF(inputs), "out", &folders, &test_error));
    for (size_t i = 0; i < COUNT_OF(inputs); i++)
        assert_string_equal(folders[i], expected[i]);
    burnish_free(folders);
    CHECK_OK(burnish_export_folders(inputs, 1, "out", &folders, &test_error));
    assert_string_equal(folders[0], "out");
    burnish_free(folders);
}

// Lets `*user` polls pass, and then asks to stop.
static bool count_down(void *user)
{
    return --*(int *)user < 0;
}

TEST(a_bake_and_a_conversion_can_be_stopped)
{
    int polls = 1;
    const burnish_context_desc desc = {.threads = 1, .should_stop = count_down, .user = &polls};
    burnish_context *context;
    CHECK_OK(burnish_context_create(&desc, &context, &test_error));
    burnish_environment *source = gradient(64);
    burnish_ibl *ibl;
    burnish_image image;
    CHECK(burnish_ibl_bake(context, source, NULL, &ibl, NULL) == BURNISH_ERROR_STOPPED && !ibl);
    polls = 1;
    CHECK(burnish_environment_to_image(context, source, NULL, &image, NULL) ==
              BURNISH_ERROR_STOPPED &&
          !image.pixels);
    burnish_environment_destroy(source);
    burnish_context_destroy(context);
}

TEST(null_is_an_error)
{
    burnish_context *context = test_context();
    burnish_environment *source = gradient(8), *environment;
    burnish_ibl *ibl;
    burnish_environment_info info;
    burnish_image image;
    burnish_files files;
    char *text, **folders;
    const burnish_status statuses[] = {
        burnish_environment_load(context, NULL, NULL, &environment, NULL),
        burnish_environment_load(NULL, "a.hdr", NULL, &environment, NULL),
        burnish_environment_load_memory(context, NULL, 1, NULL, &environment, NULL),
        burnish_environment_create(context, NULL, NULL, &environment, NULL),
        burnish_environment_builtin(context, NULL, &environment, NULL),
        burnish_environment_open(context, "white", NULL, NULL, NULL),
        burnish_environment_inspect(context, NULL, &info, NULL),
        burnish_environment_describe(context, NULL, false, &text, NULL),
        burnish_environment_to_image(context, NULL, NULL, &image, NULL),
        burnish_environment_save(context, source, NULL, NULL, NULL),
        burnish_environment_save_memory(context, NULL, NULL, "a.hdr", &files, NULL),
        burnish_ibl_bake(context, NULL, NULL, &ibl, NULL),
        burnish_ibl_bake(NULL, source, NULL, &ibl, NULL),
        burnish_ibl_open(context, NULL, NULL, &ibl, NULL),
        burnish_ibl_load(context, NULL, &ibl, NULL),
        burnish_ibl_load_memory(NULL, &(burnish_file){0}, 1, &ibl, NULL),
        burnish_ibl_export(context, NULL, NULL, test_path("null"), NULL),
        burnish_ibl_export_memory(context, NULL, NULL, "out", &files, NULL),
        burnish_export_prepare(NULL, &(burnish_bake_desc){0}, NULL),
        burnish_export_folders((const char *[]){NULL}, 1, "out", &folders, NULL),
        burnish_lut_export(context, NULL, NULL, NULL),
        burnish_lut_export_memory(context, NULL, "lut.dds", NULL, NULL),
        burnish_shader_source(NULL, NULL, NULL),
    };
    for (size_t i = 0; i < COUNT_OF(statuses); i++)
        assert_int_equal(statuses[i], BURNISH_ERROR_ARGUMENT);
    CHECK(!environment && !ibl && !text && !folders && !image.pixels && !files.count);

    burnish_ibl_maps maps;
    burnish_ibl_get_maps(NULL, &maps);
    burnish_ibl_get_maps(NULL, NULL);
    CHECK(maps.level_count == 0 && maps.irradiance.size == 0);
    CHECK(!burnish_environment_is_builtin(NULL) && !burnish_path_is_bake(NULL));
    CHECK(!burnish_environment_face_size(NULL) &&
          !burnish_environment_background_size(NULL, 999, 0));
    burnish_environment_destroy(source);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_environment_in_memory_has_the_bytes_of_its_files),
        cmocka_unit_test(a_streamed_panorama_outlives_the_memory_that_it_came_from),
        cmocka_unit_test(a_missing_face_is_not_looked_for_on_disk),
        cmocka_unit_test(a_bake_in_memory_has_the_bytes_of_its_folder_and_loads_back),
        cmocka_unit_test(the_brdf_table_in_memory_has_the_bytes_of_its_file),
        cmocka_unit_test(a_name_gives_nothing_a_built_in_a_file_or_a_baked_folder),
        cmocka_unit_test(several_inputs_get_folders_of_their_own),
        cmocka_unit_test(a_bake_and_a_conversion_can_be_stopped),
        cmocka_unit_test(null_is_an_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
