// The PNG reader, against files built here byte by byte from the specification; then the writer.
#include <libdeflate.h>
#include <stdlib.h>

#include "base/byte_order.h"
#include "base/macros.h"
#include "image/png/png.h"
#include "support/check.h"

typedef struct png_source {
    int width, height, type, depth, channels;
    bool is_interlaced, has_transparency;
    uint16_t samples[70 * 40][4];
    uint8_t palette[256][3], alpha[256];
} png_source;

static int random_below(int end)
{
    return (int)(test_random() * end);
}

static int predict(int filter, int left, int up, int corner)
{
    int guess = left + up - corner;
    int a = abs(guess - left), b = abs(guess - up), c = abs(guess - corner);
    int nearest = a <= b && a <= c ? left : b <= c ? up : corner;
    return (int[]){0, left, up, (left + up) / 2, nearest}[filter];
}

static size_t filter_pass(const png_source *image, const int grid[4], uint8_t *out)
{
    uint8_t above[1024] = {0}, *to = out;
    int step = DIVIDE_UP(image->channels * image->depth, 8);
    for (int y = grid[1]; y < image->height && grid[0] < image->width; y += grid[3]) {
        uint8_t row[1024] = {0};
        int bit = 0, filter = random_below(5);
        for (int x = grid[0]; x < image->width; x += grid[2])
            for (int channel = 0; channel < image->channels; channel++)
                for (int place = image->depth - 1; place >= 0; place--, bit++)
                    row[bit / 8] |= (image->samples[y * image->width + x][channel] >> place & 1)
                                    << (7 - bit % 8);
        *to++ = (uint8_t)filter;
        for (int i = 0; i < DIVIDE_UP(bit, 8); i++)
            *to++ = (uint8_t)(row[i] - predict(filter, i < step ? 0 : row[i - step], above[i],
                                               i < step ? 0 : above[i - step]));
        memcpy(above, row, sizeof row);
    }
    return (size_t)(to - out);
}

static void add_chunk(bytes *file, const char *type, const void *body, size_t size)
{
    uint8_t *to = file->data + file->size;
    store_be32(to, (uint32_t)size);
    memcpy(to + 4, type, 4);
    memcpy(to + 8, body, size);
    store_be32(to + 8 + size, libdeflate_crc32(0, to + 4, size + 4));
    file->size += size + 12;
}

// The transparent color is that of the first pixel.
static bytes build_file(const png_source *image)
{
    static const int grids[8][4] = {{0, 0, 1, 1}, {0, 0, 8, 8}, {4, 0, 8, 8}, {0, 4, 4, 8},
                                    {2, 0, 4, 4}, {0, 2, 2, 4}, {1, 0, 2, 2}, {0, 1, 1, 2}};
    static uint8_t rows[32768], stream[32768], whole[65536];
    size_t size = 0;
    for (int pass = image->is_interlaced; pass < (image->is_interlaced ? 8 : 1); pass++)
        size += filter_pass(image, grids[pass], rows + size);
    struct libdeflate_compressor *compressor = libdeflate_alloc_compressor(1);
    size = libdeflate_zlib_compress(compressor, rows, size, stream, sizeof stream);
    libdeflate_free_compressor(compressor);

    bytes file = {memcpy(whole, (uint8_t[]){137, 80, 78, 71, 13, 10, 26, 10}, 8), 8};
    uint8_t header[13] = {[3] = image->width,
                          [7] = image->height,
                          image->depth,
                          image->type,
                          [12] = image->is_interlaced};
    add_chunk(&file, "IHDR", header, sizeof header);
    add_chunk(&file, "gAMA", "\0\1\0\0", 4);
    if (image->type == PNG_PALETTE)
        add_chunk(&file, "PLTE", image->palette, (size_t)3 << image->depth);
    uint16_t key[3];
    for (int channel = 0; channel < 3; channel++)
        key[channel] = __builtin_bswap16(image->samples[0][channel]);
    if (image->has_transparency && image->type == PNG_PALETTE)
        add_chunk(&file, "tRNS", image->alpha, (size_t)1 << image->depth);
    else if (image->has_transparency)
        add_chunk(&file, "tRNS", key, 2 * (size_t)image->channels);
    for (size_t at = 0; at < size; at += 500)
        add_chunk(&file, "IDAT", stream + at, MIN(500, size - at));
    add_chunk(&file, "IEND", "", 0);
    return file;
}

static void fill(png_source *image)
{
    for (int i = 0; i < image->width * image->height; i++)
        for (int channel = 0; channel < 4; channel++)
            image->samples[i][channel] =
                i % 7 == 6 ? image->samples[0][channel] : (uint16_t)random_below(1 << image->depth);
    for (int i = 0; i < 256; i++) {
        image->alpha[i] = (uint8_t)random_below(256);
        for (int channel = 0; channel < 3; channel++)
            image->palette[i][channel] = (uint8_t)random_below(256);
    }
}

// From 0 to 1.
static double expected_value(const png_source *image, int pixel, int channel)
{
    const uint16_t *sample = image->samples[pixel];
    double white = (1 << image->depth) - 1;
    if (image->type == PNG_PALETTE && channel < 3)
        return image->palette[*sample][channel] / 255.0;
    if (image->type == PNG_PALETTE)
        return image->has_transparency ? image->alpha[*sample] / 255.0 : 1;
    if (channel < 3)
        return sample[image->channels > 2 ? channel : 0] / white;
    if (image->channels % 2 == 0)
        return sample[image->channels - 1] / white;
    return !image->has_transparency ||
           memcmp(sample, image->samples[0], 2 * (size_t)image->channels) != 0;
}

static void check_decoding(burnish_context *context, const png_source *image)
{
    bytes file = build_file(image);
    image_info info;
    CHECK_OK(image_probe(file, &info, &test_error));
    CHECK(info.width == image->width && info.height == image->height);
    CHECK(info.is_16_bit == (image->depth == 16));
    int count = 4 * info.width * info.height;
    uint8_t *narrow = ALLOC(uint8_t, count);
    uint16_t *wide = ALLOC(uint16_t, count);
    CHECK_OK(image_decode(context, file, &info, (uint32_t *)narrow, &test_error));
    if (info.is_16_bit)
        CHECK_OK(image_decode_full_depth(context, file, &info, wide, &test_error));
    // 8 bits are rounded to the nearest. 16 are exact, but for the reference's own division.
    for (int i = 0; i < count; i++) {
        CHECK_NEAR(narrow[i], 255 * expected_value(image, i / 4, i % 4), 0.5);
        if (info.is_16_bit)
            CHECK_NEAR(wide[i], 65535 * expected_value(image, i / 4, i % 4), 1e-6);
    }
    free(narrow);
    free(wide);
}

static burnish_context *context_for(int set, int threads)
{
    burnish_context *context = NULL;
    burnish_context_desc desc = {.threads = threads, .isa = isa_name((isa)set)};
    if (isa_is_available((isa)set))
        CHECK_OK(burnish_context_create(&desc, &context, &test_error));
    return context;
}

TEST(reads_every_color_type_depth_and_filter)
{
    static const int kinds[][3] = {{0, 1, 1},  {0, 2, 1}, {0, 4, 1},  {0, 8, 1}, {0, 16, 1},
                                   {2, 8, 3},  {3, 1, 1}, {2, 16, 3}, {3, 2, 1}, {3, 4, 1},
                                   {4, 16, 2}, {3, 8, 1}, {4, 8, 2},  {6, 8, 4}, {6, 16, 4}};
    static const int sizes[][2] = {{1, 1}, {3, 2}, {1, 40}, {67, 37}};
    static png_source image;
    for (int set = 0; set < ISA_COUNT; set++) {
        burnish_context *context = context_for(set, 1);
        for (size_t i = 0; context && i < COUNT_OF(kinds) * 16; i++) {
            const int *kind = kinds[i / 16], *size = sizes[i % 4];
            image = (png_source){size[0],
                                 size[1],
                                 kind[0],
                                 kind[1],
                                 kind[2],
                                 .is_interlaced = i & 4,
                                 .has_transparency = i & 8 && kind[2] % 2};
            fill(&image);
            check_decoding(context, &image);
        }
        burnish_context_destroy(context);
    }
}

TEST(refuses_damage_and_oversized_images)
{
    static png_source image = {9, 9, PNG_RGB, 8, .channels = 3};
    fill(&image);
    bytes file = build_file(&image);
    image_info info;
    uint32_t pixels[81 + 16];
    CHECK_OK(image_probe(file, &info, &test_error));
    file.data[file.size - 40] ^= 1;
    CHECK_FAILS(image_decode(test_context(), file, &info, pixels, &test_error), "damaged");
    file.data[17] = 1;
    CHECK_FAILS(image_probe(file, &info, &test_error), "checksum");

    file.size = 8;
    add_chunk(&file, "IHDR", (uint8_t[13]){[1] = 1, [5] = 1, [8] = 8, PNG_RGB}, 13);
    CHECK_FAILS(image_probe(file, &info, &test_error), "sides of 1 to 32768");
}

// Noise, a flat part, a ramp and rare values.
static burnish_image varied_image(int width, int height)
{
    burnish_image image = {width, height, .row_bytes = 4 * (size_t)width + 3};
    uint8_t *pixels = image.pixels = malloc(image.row_bytes * height - 3);
    CHECK(pixels);
    for (int y = 0; y < height; y++) {
        for (int i = 0; i < 4 * width; i++) {
            int rare = __builtin_ctz((unsigned)random_below(1 << 24) | 1 << 24);
            int values[] = {random_below(256), 77, i / 4 + y, 9 * rare};
            pixels[y * image.row_bytes + i] = (uint8_t)values[(y / 90 + (i > 1300)) % 4];
        }
    }
    return image;
}

static bytes saved(burnish_context *context, const burnish_image *image)
{
    bytes file;
    CHECK_OK(burnish_image_save(context, image, test_path("saved.png"), &test_error));
    CHECK_OK(input_read_all(context, test_path("saved.png"), &file, &test_error));
    return file;
}

TEST(writes_the_same_exact_file_with_any_threads_and_instructions)
{
    static const int sizes[][2] = {{1, 1}, {2, 3}, {17, 200}, {403, 370}};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        burnish_image image = varied_image(sizes[i][0], sizes[i][1]);
        bytes first = saved(test_context(), &image);
        for (int set = 0; set < ISA_COUNT; set++) {
            burnish_context *context = context_for(set, 1 + 3 * set);
            if (!context)
                continue;
            bytes other = saved(context, &image);
            CHECK(other.size == first.size && memcmp(other.data, first.data, first.size) == 0);
            free(other.data);
            burnish_context_destroy(context);
        }
        image_info info;
        uint32_t *pixels = ALLOC(uint32_t, image.width * image.height);
        CHECK_OK(image_probe(first, &info, &test_error));
        CHECK_OK(image_decode(test_context(), first, &info, pixels, &test_error));
        for (int y = 0; y < image.height; y++)
            CHECK(memcmp(pixels + y * image.width, (uint8_t *)image.pixels + y * image.row_bytes,
                         4 * (size_t)image.width) == 0);
        free(pixels);
        free(first.data);
        free(image.pixels);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reads_every_color_type_depth_and_filter),
        cmocka_unit_test(refuses_damage_and_oversized_images),
        cmocka_unit_test(writes_the_same_exact_file_with_any_threads_and_instructions),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
