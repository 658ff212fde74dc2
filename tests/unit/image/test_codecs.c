// Every file format through the public API: in memory as on disk, or refused by name in a build
// that leaves its codec out.
#include <stdlib.h>
#include <string.h>

#include "base/stream/input.h"
#include "support/check.h"

// Noise of this size fills the JPEG writer's buffer more than once.
#define WIDTH 400
#define HEIGHT 200

static const struct {
    const char *name, *signature, *refusal;
    burnish_pixel_format format;
    bool is_built;
} formats[] = {
    {"a.png", "\x89PNG\r\n\x1a\n", "this build has no PNG", BURNISH_PIXELS_RGBA8, BURNISH_WITH_PNG},
    {"a.jpeg", "\xff\xd8\xff", "this build has no JPEG", BURNISH_PIXELS_RGBA8, BURNISH_WITH_JPEG},
    {"a.webp", "RIFF....WEBP", "this build has no WebP", BURNISH_PIXELS_RGBA8, BURNISH_WITH_WEBP},
    {"a.exr", "v/1\x01", "this build has no OpenEXR", BURNISH_PIXELS_RGBA32F, BURNISH_WITH_OPENEXR},
    {"a.hdr", "#?", NULL, BURNISH_PIXELS_RGBA32F, true},
};

// Opaque, so that JPEG does not flatten the noise away.
static burnish_image noise(burnish_pixel_format format)
{
    burnish_image image;
    CHECK_OK(burnish_image_create(WIDTH, HEIGHT, format, &image, &test_error));
    for (int i = 0; i < 4 * WIDTH * HEIGHT; i++) {
        const double value = i % 4 == 3 ? 1 : test_random();
        if (format == BURNISH_PIXELS_RGBA8)
            ((uint8_t *)image.pixels)[i] = (uint8_t)(255 * value);
        else
            ((float *)image.pixels)[i] = (float)value;
    }
    return image;
}

static void check_memory_against_disk(const burnish_image *image, const char *name)
{
    burnish_context *context = test_context();
    burnish_files saved;
    bytes on_disk;
    CHECK_OK(burnish_image_save_memory(context, image, strchr(name, '.'), &saved, &test_error));
    CHECK_OK(burnish_image_save(context, image, test_path(name), &test_error));
    CHECK_OK(input_read_all(context, test_path(name), &on_disk, &test_error));
    CHECK(saved.count == 1 && saved.items[0].size == on_disk.size);
    CHECK(memcmp(saved.items[0].data, on_disk.data, on_disk.size) == 0);

    burnish_image from_memory, from_disk;
    burnish_file unnamed = {.data = on_disk.data, .size = on_disk.size};
    CHECK_OK(burnish_image_load_memory(context, &unnamed, 1, &from_memory, &test_error));
    CHECK_OK(burnish_image_load(context, test_path(name), &from_disk, &test_error));
    CHECK(from_memory.width == WIDTH && from_memory.height == HEIGHT);
    CHECK(from_memory.format == image->format);
    CHECK(memcmp(from_memory.pixels, from_disk.pixels, HEIGHT * from_disk.row_bytes) == 0);
    burnish_image_destroy(&from_memory);

    unnamed.size /= 2;
    CHECK(burnish_image_load_memory(context, &unnamed, 1, &from_memory, NULL) ==
          BURNISH_ERROR_FORMAT);
    CHECK(!from_memory.pixels);
    burnish_image_destroy(&from_disk);
    burnish_files_destroy(&saved);
    free(on_disk.data);
}

static void check_left_out(burnish_status status, const char *refusal)
{
    CHECK(status == BURNISH_ERROR_UNSUPPORTED);
    CHECK_FAILS(status, refusal);
}

TEST(each_format_works_in_memory_or_is_refused_by_name)
{
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        const char *name = formats[i].name, *refusal = formats[i].refusal;
        burnish_image image = noise(formats[i].format), loaded;
        if (formats[i].is_built) {
            check_memory_against_disk(&image, name);
        } else {
            burnish_file file = {name, formats[i].signature, strlen(formats[i].signature)};
            burnish_files saved;
            burnish_pixel_format format;
            check_left_out(
                burnish_image_load_memory(test_context(), &file, 1, &loaded, &test_error), refusal);
            check_left_out(
                burnish_image_save_memory(test_context(), &image, name, &saved, &test_error),
                refusal);
            check_left_out(burnish_image_format_for_path(name, &format, &test_error), refusal);
        }
        burnish_image_destroy(&image);
    }
}

// A KTX2 file of one block of 16 zero bytes, which is valid only as UASTC with no supercompression.
static void check_ktx2(uint32_t vk_format, uint32_t scheme, bool is_built, const char *refusal)
{
    uint32_t words[34] = {[3] = vk_format, 1,   2, 2, 0, 0, 1, 1, scheme, 104, 16,
                          [20] = 120,      0,   16,
                          [29] = 166 /* The descriptor's color model: UASTC. */};
    memcpy(words, "\xabKTX 20\xbb\r\n\x1a\n", 12); // NOLINT(bugprone-not-null-terminated-result)
    burnish_file file = {.data = words, .size = sizeof words};
    burnish_image image;
    burnish_status status =
        burnish_image_load_memory(test_context(), &file, 1, &image, &test_error);
    if (is_built)
        CHECK(status == (scheme ? BURNISH_ERROR_FORMAT : BURNISH_OK));
    else
        check_left_out(status, refusal);
    burnish_image_destroy(&image);
}

TEST(a_ktx2_file_needs_only_the_codec_that_it_uses)
{
    const uint32_t rgba8 = 37, zstd = 2, zlib = 3;
    check_ktx2(rgba8, 0, true, NULL);
    check_ktx2(rgba8, zstd, BURNISH_WITH_ZSTD, "this build has no Zstandard");
    check_ktx2(rgba8, zlib, BURNISH_WITH_PNG, "this build has no zlib");
    check_ktx2(0, 0, BURNISH_WITH_BASIS, "this build has no Basis Universal");
}

static bool count_down(void *polls_left)
{
    return --*(int *)polls_left < 0;
}

// The first poll comes before any decoding, so the second shows that a decoder polls as it works.
// WebP is decoded in one call of its library, and Radiance a band of 256 rows at a time.
TEST(a_decode_can_be_stopped)
{
    int polls_left;
    burnish_context *context;
    burnish_context_desc desc = {.threads = 1, .should_stop = count_down, .user = &polls_left};
    CHECK_OK(burnish_context_create(&desc, &context, &test_error));
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        if (!formats[i].is_built)
            continue;
        const char *name = formats[i].name;
        burnish_image image = noise(formats[i].format);
        burnish_files saved;
        CHECK_OK(burnish_image_save_memory(test_context(), &image, name, &saved, &test_error));
        burnish_image_destroy(&image);
        polls_left = !strstr(name, "webp") && !strstr(name, "hdr");
        CHECK(burnish_image_load_memory(context, saved.items, 1, &image, NULL) ==
              BURNISH_ERROR_STOPPED);
        CHECK(!image.pixels);
        burnish_files_destroy(&saved);
    }
    burnish_context_destroy(context);
}

TEST(null_is_an_error)
{
    burnish_context *context = test_context();
    burnish_image image = {1, 1, BURNISH_PIXELS_RGBA32F, (float[4]){0}, 0}, out;
    burnish_file file = {.data = "#?", .size = 2};
    burnish_files saved;
    burnish_pixel_format format;
    burnish_comparison errors;
    const burnish_status statuses[] = {
        burnish_image_create(1, 1, BURNISH_PIXELS_RGBA8, NULL, NULL),
        burnish_image_load(NULL, "a.hdr", &out, NULL),
        burnish_image_load(context, NULL, &out, NULL),
        burnish_image_load(context, "a.hdr", NULL, NULL),
        burnish_image_load_memory(NULL, &file, 1, &out, NULL),
        burnish_image_load_memory(context, NULL, 1, &out, NULL),
        burnish_image_load_memory(context, &file, 1, NULL, NULL),
        burnish_image_format_for_path(NULL, &format, NULL),
        burnish_image_format_for_path("a.hdr", NULL, NULL),
        burnish_image_save(NULL, &image, test_path("a.hdr"), NULL),
        burnish_image_save(context, NULL, test_path("a.hdr"), NULL),
        burnish_image_save(context, &image, NULL, NULL),
        burnish_image_save_memory(NULL, &image, "a.hdr", &saved, NULL),
        burnish_image_save_memory(context, NULL, "a.hdr", &saved, NULL),
        burnish_image_save_memory(context, &image, NULL, &saved, NULL),
        burnish_image_save_memory(context, &image, "a.hdr", NULL, NULL),
        burnish_image_compare(NULL, &image, &image, &errors, NULL),
        burnish_image_compare(context, NULL, &image, &errors, NULL),
        burnish_image_compare(context, &image, NULL, &errors, NULL),
        burnish_image_compare(context, &image, &image, NULL, NULL),
        burnish_image_heat_map(NULL, &image, &image, 1, &out, NULL),
        burnish_image_heat_map(context, NULL, &image, 1, &out, NULL),
        burnish_image_heat_map(context, &image, NULL, 1, &out, NULL),
        burnish_image_heat_map(context, &image, &image, 1, NULL, NULL),
    };
    for (size_t i = 0; i < COUNT_OF(statuses); i++)
        CHECK(statuses[i] == BURNISH_ERROR_ARGUMENT);
    CHECK(!burnish_image_path_keeps_alpha(NULL));
    burnish_image_destroy(NULL);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_format_works_in_memory_or_is_refused_by_name),
        cmocka_unit_test(a_ktx2_file_needs_only_the_codec_that_it_uses),
        cmocka_unit_test(a_decode_can_be_stopped),
        cmocka_unit_test(null_is_an_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
