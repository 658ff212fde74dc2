// Radiance and OpenEXR files: what is written comes back, and damage is refused.
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/byte_order.h"
#include "base/stream/input.h"
#include "support/check.h"
#include "support/library_exr.h"

// Runs of equal pixels between noisy ones, over many stops.
static burnish_image patches(int width, int height)
{
    burnish_image image;
    CHECK_OK(burnish_image_create(width, height, BURNISH_PIXELS_RGBA32F, &image, &test_error));
    float *values = image.pixels;
    for (int i = 0; i < 4 * width * height; i++)
        values[i] =
            i % 1200 >= 20 && i % 1200 < 600 ? values[i - 4] : (float)exp2(40 * test_random() - 20);
    return image;
}

static void check_round_trip(const char *name, int width, int height, double tolerance)
{
    burnish_image image = patches(width, height), loaded;
    CHECK_OK(burnish_image_save(test_context(), &image, test_path(name), &test_error));
    CHECK_OK(burnish_image_load(test_context(), test_path(name), &loaded, &test_error));
    CHECK(loaded.width == width && loaded.height == height);
    for (int i = 0; i < 4 * width * height; i++) {
        const float *pixel = (float *)image.pixels + (i & ~3);
        bool is_dropped = i % 4 == 3 && !burnish_image_path_keeps_alpha(name);
        CHECK_NEAR(((float *)loaded.pixels)[i], is_dropped ? 1 : pixel[i % 4],
                   is_dropped ? 0 : tolerance * fmax(fmax(pixel[0], pixel[1]), pixel[2]));
    }
    burnish_image_destroy(&image);
    burnish_image_destroy(&loaded);
}

TEST(what_is_written_comes_back)
{
    for (int width = 1; width < 700; width = 2 * width + 5) {
        check_round_trip("a.exr", width, 35, 0);
        // RGBE rounds to half a step, and the largest channel has at least 127.5 steps.
        check_round_trip("a.hdr", width, 35, 1 / 255.0);
    }
    check_round_trip("wide.hdr", 32768, 2, 1 / 255.0);
}

TEST(luminance_and_chroma_give_color)
{
    const float color[] = {4, 2, 1};
    burnish_image image;
    write_chroma_exr(test_path("a.exr"), color);
    CHECK_OK(burnish_image_load(test_context(), test_path("a.exr"), &image, &test_error));
    // The writer rounds luminance to 7 bits of mantissa and chroma to 5: about 2 % of 4.
    for (int i = 0; i < 3 * image.width * image.height; i++)
        CHECK_NEAR(((float *)image.pixels)[i / 3 * 4 + i % 3], color[i % 3], 0.1);
    burnish_image_destroy(&image);
}

// The library would read the first part's rows into a buffer sized for the second's.
TEST(chroma_is_read_only_from_a_first_part)
{
    burnish_image image;
    write_chroma_as_second_part(test_path("a.exr"));
    CHECK_OK(burnish_image_load(test_context(), test_path("a.exr"), &image, &test_error));
    CHECK(image.width == 4096);
    burnish_image_destroy(&image);
}

static bool stop_at_second_poll(void *polls)
{
    return ++*(int *)polls >= 2;
}

// An environment's file is read in one call, however large it is.
TEST(a_stop_ends_a_read_part_way)
{
    burnish_image image = patches(64, 32);
    CHECK_OK(burnish_image_save(test_context(), &image, test_path("a.hdr"), &test_error));
    burnish_image_destroy(&image);
    write_chroma_exr(test_path("a.exr"), (float[]){4, 2, 1});
    for (int i = 0; i < 2; i++) {
        int polls = 0;
        burnish_context_desc desc = {
            .threads = 1, .should_stop = stop_at_second_poll, .user = &polls};
        burnish_context *context;
        CHECK_OK(burnish_context_create(&desc, &context, &test_error));
        CHECK(burnish_image_load(context, test_path(i ? "a.exr" : "a.hdr"), &image, &test_error) ==
              BURNISH_ERROR_STOPPED);
        burnish_context_destroy(context);
    }
}

static burnish_status load_damaged(bytes file, size_t size)
{
    burnish_image image;
    burnish_file part = {"damaged", file.data, size};
    burnish_status status =
        burnish_image_load_memory(test_context(), &part, 1, &image, &test_error);
    burnish_image_destroy(&image);
    return status;
}

static void check_damage(const char *name)
{
    bytes file;
    CHECK_OK(input_read_all(test_context(), test_path(name), &file, &test_error));
    for (size_t size = 0; size < file.size; size++)
        CHECK_FAILS(load_damaged(file, size), "damaged");
    // A changed byte may leave a valid file, but never breaks the reader.
    for (size_t at = 0; at < file.size; at++) {
        uint8_t change = (uint8_t)(1 + 255 * test_random());
        file.data[at] ^= change;
        CHECK(load_damaged(file, file.size) != BURNISH_ERROR_MEMORY);
        file.data[at] ^= change;
    }
    free(file.data);
}

static const char *saved_patches(const char *name, int width)
{
    burnish_image image = patches(width, 2);
    CHECK_OK(burnish_image_save(test_context(), &image, test_path(name), &test_error));
    burnish_image_destroy(&image);
    return name;
}

TEST(every_truncation_is_refused)
{
    check_damage(saved_patches("coded.hdr", 12));
    check_damage(saved_patches("flat.hdr", 5));
    check_damage(saved_patches("zip.exr", 9));
    write_chroma_exr(test_path("piz.exr"), (float[]){4, 2, 1});
    check_damage("piz.exr");
    write_tiled_exr(test_path("zip_tiles.exr"), false);
    check_damage("zip_tiles.exr");
    write_tiled_exr(test_path("dwa_tiles.exr"), true);
    check_damage("dwa_tiles.exr");
}

// Loads a valid EXR file with one more attribute at the start of its header. Its value is `size`
// zeros, and its size field says `claimed`.
static burnish_status load_with_attribute(const char *type, size_t size, uint32_t claimed)
{
    saved_patches("a.exr", 2);
    bytes file;
    CHECK_OK(input_read_all(test_context(), test_path("a.exr"), &file, &test_error));
    uint8_t longer[1024] = {0};
    size_t at = 8 + (size_t)sprintf((char *)longer + 8, "extra%c%s", 0, type) + 1;
    memcpy(longer + at, &claimed, 4);
    at += 4 + size;
    // The offset table has one entry, which points just past itself.
    uint32_t table = 8;
    while (load_le32(file.data + table) != table + 8)
        table++;
    memcpy(file.data + table, &(uint32_t){table + (uint32_t)at}, 4);
    memcpy(longer, file.data, 8);
    memcpy(longer + at, file.data + 8, file.size - 8);
    size_t total = at + file.size - 8;
    free(file.data);
    return load_damaged((bytes){longer, total}, total);
}

// OpenEXR would allocate the claimed size before it found that the file ends.
TEST(an_exr_attribute_cannot_be_larger_than_its_file)
{
    static const char *const types[] = {"string", "stringvector", "floatvector", "preview",
                                        "unknownType"};
    for (size_t i = 0; i < COUNT_OF(types); i++) {
        CHECK_OK(load_with_attribute(types[i], 8, 8));
        CHECK_FAILS(load_with_attribute(types[i], 8, 1 << 30), "larger than the file");
    }
    CHECK_FAILS(load_with_attribute("idmanifest", 12, 1 << 30), "larger than the file");
}

// OpenEXR reads an int as four bytes whatever its size field says, and our decoder of ZIP blocks
// must find the offset table where OpenEXR does.
TEST(an_exr_header_ends_where_openexr_stops_reading)
{
    CHECK_OK(load_with_attribute("int", 4, 40));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_is_written_comes_back),
        cmocka_unit_test(luminance_and_chroma_give_color),
        cmocka_unit_test(chroma_is_read_only_from_a_first_part),
        cmocka_unit_test(a_stop_ends_a_read_part_way),
        cmocka_unit_test(every_truncation_is_refused),
        cmocka_unit_test(an_exr_attribute_cannot_be_larger_than_its_file),
        cmocka_unit_test(an_exr_header_ends_where_openexr_stops_reading),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
