// A Radiance file that is long enough to be searched in segments, whole and damaged, must read on
// any number of threads as it does when its scanlines are taken one after another.
#include <stdio.h>
#include <string.h>

#include "base/platform/text.h"
#include "base/stream/output.h"
#include "image/radiance/radiance.h"
#include "support/check.h"

#define WIDTH 100
#define HEIGHT 700
#define HEADER "#?RADIANCE\n\n-Y 700 +X 100\n"
#define SEGMENT_BYTES 65536
#define SEGMENTS 4
#define TRIALS 150

static const uint8_t marker[] = {2, 2, 0, WIDTH};
static uint8_t file[sizeof HEADER + HEIGHT * (4 + 8 * WIDTH) + RADIANCE_MAX_RUN];

static size_t random_below(size_t count)
{
    return (size_t)(test_random() * (double)count);
}

static uint8_t *put_noise(uint8_t *out, int count)
{
    for (int i = 0; i < count; i++)
        *out++ = (uint8_t)(100 + random_below(60));
    return out;
}

// Some scanlines are raw. The others hold what looks like the start of a scanline, and in some it
// is followed by four runs that make a valid one.
static size_t make_file(void)
{
    uint8_t *at = memory_put(file, HEADER, strlen(HEADER));
    for (int y = 0; y < HEIGHT; y++) {
        if (test_random() < 0.3) {
            at = put_noise(at, 4 * WIDTH);
            continue;
        }
        at = memory_put(at, marker, sizeof marker);
        for (int channel = 0; channel < 4; channel++) {
            *at++ = WIDTH;
            at = put_noise(at, WIDTH);
        }
        uint8_t *decoy = memory_put(at - 2 * WIDTH + random_below(80), marker, sizeof marker);
        memset(decoy, RADIANCE_MAX_RUN + WIDTH, 8 * random_below(2));
    }
    return (size_t)(at - file);
}

// Returns how many scanlines are valid.
static int read_in_order(size_t size, uint8_t (*lines)[4 * WIDTH + RADIANCE_MAX_RUN])
{
    const uint8_t *at = file + strlen(HEADER);
    for (int y = 0; y < HEIGHT; y++) {
        at = PICK_KERNEL(test_context()->isa, radiance_unpack)(at, file + size, WIDTH, lines[y]);
        if (!at)
            return y;
    }
    return HEIGHT;
}

static void check_row(const float *rgba, const uint8_t *planes)
{
    float expected[3][WIDTH];
    float *const rgb[] = {expected[0], expected[1], expected[2]};
    PICK_KERNEL(test_context()->isa, radiance_to_floats)(planes, WIDTH, false, rgb);
    for (int i = 0; i < 3 * WIDTH; i++)
        CHECK(rgba[i / 3 * 4 + i % 3] == expected[i % 3][i / 3]);
}

// Returns whether the file is valid.
static bool check_file(burnish_context *const *contexts, size_t context_count, size_t size)
{
    static uint8_t lines[HEIGHT][4 * WIDTH + RADIANCE_MAX_RUN];
    const int valid = read_in_order(size, lines);
    const char *path = test_path("long.hdr");
    char words[32];
    snprintf(words, sizeof words, "scanline %d of", valid + 1);
    CHECK_OK(output_write_all(test_context(), path, file, size, &test_error));
    for (size_t i = 0; i < context_count; i++) {
        burnish_image image;
        if (valid < HEIGHT) {
            CHECK_FAILS(burnish_image_load(contexts[i], path, &image, &test_error), words);
            continue;
        }
        CHECK_OK(burnish_image_load(contexts[i], path, &image, &test_error));
        for (int y = 0; y < HEIGHT; y++)
            check_row((float *)image.pixels + 4 * WIDTH * y, lines[y]);
        burnish_image_destroy(&image);
    }
    return valid == HEIGHT;
}

// Half are within two scanlines of the start of a segment.
static size_t random_offset(size_t size)
{
    if (test_random() < 0.5)
        return strlen(HEADER) + random_below(size - strlen(HEADER));
    return (1 + random_below(SEGMENTS)) * SEGMENT_BYTES - 8 * WIDTH + random_below(16 * WIDTH);
}

TEST(damage_is_found_as_if_read_in_order)
{
    burnish_context *contexts[3];
    for (size_t i = 0; i < COUNT_OF(contexts); i++) {
        const burnish_context_desc desc = {.threads = 1 + 2 * (int)i};
        CHECK_OK(burnish_context_create(&desc, &contexts[i], &test_error));
    }
    int survivors = 0;
    for (int trial = 0; trial < TRIALS; trial++) {
        const size_t size = make_file();
        CHECK(size > SEGMENTS * SEGMENT_BYTES + 8 * WIDTH);
        CHECK(!check_file(contexts, COUNT_OF(contexts), random_offset(size)));
        for (size_t spots = 1 + random_below(2); spots > 0; spots--)
            put_noise(file + random_offset(size - 100), (int)random_below(100));
        survivors += check_file(contexts, COUNT_OF(contexts), size);
    }
    // Both outcomes must be common, or the trials would test only one of them.
    CHECK(survivors > TRIALS / 10 && survivors < TRIALS - TRIALS / 10);
    for (size_t i = 0; i < COUNT_OF(contexts); i++)
        burnish_context_destroy(contexts[i]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(damage_is_found_as_if_read_in_order),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
