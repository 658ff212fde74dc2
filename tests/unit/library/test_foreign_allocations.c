// Each allocation that a codec's own library makes fails in turn. This program's malloc() takes the
// place of the C library's for all of them, so it cannot be built with a sanitizer.
#include <errno.h>
#include <stdlib.h>

#include "support/check.h"

#define SIDE 16

static long countdown; // The allocation that brings it to 0 fails.

void *__libc_malloc(size_t size); // NOLINT(bugprone-reserved-identifier)

__attribute__((visibility("default"))) void *malloc(size_t size)
{
    if (--countdown != 0)
        return __libc_malloc(size);
    errno = ENOMEM;
    return NULL;
}

static burnish_context *context;
static uint32_t pixels[SIDE * SIDE];
static const burnish_image noise = {SIDE, SIDE, BURNISH_PIXELS_RGBA8, pixels, 0};

static burnish_status save(const char *path)
{
    return burnish_image_save(context, &noise, path, &test_error);
}

static burnish_status load(const char *path)
{
    burnish_image image;
    burnish_status status = burnish_image_load(context, path, &image, &test_error);
    burnish_image_destroy(&image);
    return status;
}

// A library may do without what it was refused, but the file must then be sound.
static void starve(burnish_status (*step)(const char *path), const char *path)
{
    for (long turn = 1, left = 0; left <= 0; turn++) {
        countdown = turn;
        burnish_status status = step(path);
        left = countdown;
        countdown = 0;
        if (status == BURNISH_OK)
            CHECK_OK(load(path));
        else if (status != BURNISH_ERROR_MEMORY || left > 0)
            fail_at(__FILE__, __LINE__, "allocation %ld: %s", turn, test_error.message);
    }
}

// WebP is not loaded so: libwebp 1.2's decoder crashes when one of its allocations fails.
TEST(a_codec_without_memory_says_so)
{
    CHECK_OK(burnish_context_create(&(burnish_context_desc){.threads = 1}, &context, &test_error));
    for (int i = 0; i < SIDE * SIDE; i++)
        pixels[i] = (uint32_t)(test_random() * UINT32_MAX);
    starve(save, test_path("noise.webp"));
    starve(save, test_path("noise.jpg"));
    starve(load, test_path("noise.jpg"));

    static float black[SIDE * SIDE][4];
    burnish_image floats = {SIDE, SIDE, BURNISH_PIXELS_RGBA32F, black, 0};
    CHECK_OK(burnish_image_save(context, &floats, test_path("black.exr"), &test_error));
    CHECK_OK(load(test_path("black.exr"))); // OpenEXR cannot start up twice.
    starve(load, test_path("black.exr"));
    burnish_context_destroy(context);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_codec_without_memory_says_so)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
