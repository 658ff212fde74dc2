// Saving and loading 8-bit images through the public API.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <jpeglib.h>

#include "image/decode.h"
#include "support/check.h"

enum {
    WIDTH = 24,
    HEIGHT = 18
};

static burnish_image ramp(void)
{
    static uint8_t pixels[HEIGHT][WIDTH][4];
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++)
            memcpy(pixels[y][x], (uint8_t[]){5 * x, 7 * y, 90, 15 * y}, 4);
    return (burnish_image){WIDTH, HEIGHT, .pixels = pixels};
}

static burnish_image saved_and_loaded(const char *name)
{
    burnish_image image = ramp();
    CHECK_OK(burnish_image_save(test_context(), &image, test_path(name), &test_error));
    CHECK_OK(burnish_image_load(test_context(), test_path(name), &image, &test_error));
    CHECK(image.width == WIDTH && image.height == HEIGHT);
    return image;
}

TEST(png_and_webp_keep_every_byte)
{
    for (const char *const *name = (const char *[]){"a.png", "new/b.WEBP", NULL}; *name; name++) {
        burnish_image image = saved_and_loaded(*name);
        CHECK(memcmp(image.pixels, ramp().pixels, (size_t)4 * WIDTH * HEIGHT) == 0);
        CHECK(burnish_image_path_keeps_alpha(*name));
        burnish_image_destroy(&image);
    }
}

TEST(jpeg_is_flattened_on_white)
{
    burnish_image image = saved_and_loaded("a.jpg");
    const uint8_t *loaded = image.pixels, *source = ramp().pixels;
    // JPEG at quality 92 loses a few steps of a ramp. Flattening on black would be off by up to
    // 255.
    for (int i = 0; i < 4 * WIDTH * HEIGHT; i++) {
        double alpha = i % 4 == 3 ? 0 : source[i | 3] / 255.0;
        CHECK_NEAR(loaded[i], source[i] * alpha + 255 * (1 - alpha), 8);
    }
    CHECK(!burnish_image_path_keeps_alpha("a.jpg"));
    burnish_image_destroy(&image);
}

static void start_jpeg(j_compress_ptr codec, bytes *file, int width, int height,
                       J_COLOR_SPACE given, int channels)
{
    jpeg_create_compress(codec);
    jpeg_mem_dest(codec, &file->data, &file->size);
    codec->image_width = width;
    codec->image_height = height;
    codec->input_components = channels;
    codec->in_color_space = given;
    jpeg_set_defaults(codec);
}

static bytes flat_jpeg(J_COLOR_SPACE given, J_COLOR_SPACE stored, int channels,
                       const uint8_t *color)
{
    struct jpeg_error_mgr errors;
    struct jpeg_compress_struct codec = {.err = jpeg_std_error(&errors)};
    bytes file = {0};
    start_jpeg(&codec, &file, WIDTH, HEIGHT, given, channels);
    jpeg_set_colorspace(&codec, stored);
    jpeg_set_quality(&codec, 100, TRUE);
    jpeg_simple_progression(&codec);
    jpeg_start_compress(&codec, TRUE);
    uint8_t row[4 * WIDTH];
    for (int i = 0; i < channels * WIDTH; i++)
        row[i] = color[i % channels];
    for (int y = 0; y < HEIGHT; y++)
        jpeg_write_scanlines(&codec, &(JSAMPROW){row}, 1);
    jpeg_finish_compress(&codec);
    jpeg_destroy_compress(&codec);
    return file;
}

// From a block of exactly `size` bytes, so that a sanitizer sees any read beyond it.
static burnish_status decode_first(bytes file, size_t size, uint32_t *pixels)
{
    bytes part = {malloc(size), size};
    CHECK(part.data);
    memcpy(part.data, file.data, size);
    image_info info;
    burnish_status status = image_probe(part, &info, &test_error);
    if (status == BURNISH_OK)
        status = image_decode(test_context(), part, &info, pixels, &test_error);
    free(part.data);
    return status;
}

// Ends by decoding the whole file into `pixels`.
static void check_truncations(bytes file, uint32_t *pixels)
{
    for (size_t size = 1; size < file.size; size++)
        CHECK(decode_first(file, size, pixels) == BURNISH_ERROR_FORMAT);
    CHECK_OK(decode_first(file, file.size, pixels));
    free(file.data);
}

TEST(progressive_jpeg_in_every_color_space)
{
    static const struct {
        J_COLOR_SPACE given, stored;
        int channels;
        uint8_t color[4], expected[4];
    } cases[] = {
        {JCS_GRAYSCALE, JCS_GRAYSCALE, 1, {70}, {70, 70, 70, 255}},
        {JCS_RGB, JCS_YCbCr, 3, {200, 100, 30}, {200, 100, 30, 255}},
        {JCS_RGB, JCS_RGB, 3, {200, 100, 30}, {200, 100, 30, 255}},
        {JCS_CMYK, JCS_CMYK, 4, {255, 100, 0, 204}, {204, 80, 0, 255}},
        {JCS_CMYK, JCS_YCCK, 4, {255, 100, 0, 204}, {204, 80, 0, 255}},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        uint32_t pixels[WIDTH * HEIGHT];
        check_truncations(
            flat_jpeg(cases[i].given, cases[i].stored, cases[i].channels, cases[i].color), pixels);
        // One step, for the rounding to YCbCr and back.
        for (size_t at = 0; at < sizeof pixels; at++)
            CHECK_NEAR(((uint8_t *)pixels)[at], cases[i].expected[at % 4], 1);
    }
}

TEST(a_scan_that_stops_short_is_an_error)
{
    burnish_image image = saved_and_loaded("short.jpg");
    bytes file;
    CHECK_OK(input_read_all(test_context(), test_path("short.jpg"), &file, &test_error));
    memcpy(file.data + file.size - 40, (uint8_t[]){0xff, JPEG_EOI}, 2);
    CHECK_FAILS(decode_first(file, file.size, image.pixels), "premature end");
    free(file.data);
    burnish_image_destroy(&image);
}

TEST(every_truncation_is_an_error)
{
    for (const char *const *name = (const char *[]){"t.png", "t.jpg", "t.webp", NULL}; *name;
         name++) {
        burnish_image image = saved_and_loaded(*name);
        bytes file;
        CHECK_OK(input_read_all(test_context(), test_path(*name), &file, &test_error));
        check_truncations(file, image.pixels);
        burnish_image_destroy(&image);
    }
}

TEST(wrong_arguments_are_named)
{
    burnish_image image = ramp();
    CHECK_FAILS(burnish_image_save(test_context(), &image, test_path("a.gif"), &test_error),
                "one of .png .jpg");
    image.row_bytes = 5;
    CHECK_FAILS(burnish_image_save(test_context(), &image, test_path("c.png"), &test_error),
                "at least 96 bytes");
    image.format = BURNISH_PIXELS_RGBA32F;
    CHECK_FAILS(burnish_image_save(test_context(), &image, test_path("c.png"), &test_error),
                "takes RGBA8");
    CHECK_FAILS(burnish_image_create(0, 4, BURNISH_PIXELS_RGBA8, &image, &test_error), "is 0x4");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(png_and_webp_keep_every_byte),
        cmocka_unit_test(jpeg_is_flattened_on_white),
        cmocka_unit_test(progressive_jpeg_in_every_color_space),
        cmocka_unit_test(a_scan_that_stops_short_is_an_error),
        cmocka_unit_test(every_truncation_is_an_error),
        cmocka_unit_test(wrong_arguments_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
