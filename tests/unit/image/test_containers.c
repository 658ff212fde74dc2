// The KTX and DDS readers, on files built here word by word from their specifications.
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <zstd.h>

#include "base/macros.h"
#include "image/container/container.h"
#include "support/check.h"

// Each file is a cube of three texels, with a second level of one.
#define SIDE 3

// A fiftieth of an 8-bit sRGB step at mid-gray, which image/srgb.h promises, is 1.2e-4; the rest is
// for the four digits of the expected values.
#define TOLERANCE 2e-4

typedef struct file_builder {
    uint8_t data[4096];
    size_t size;
} file_builder;

typedef struct sample_format {
    int bytes;
    const void *texel;
    float rgb[3];
} sample_format;

static const sample_format halves = {8, (uint16_t[]){0x3c00, 0xc000, 0x3400, 0}, {1, -2, 0.25f}};
static const sample_format floats = {12, (float[]){5, 6, 1e9f}, {5, 6, 1e9f}};
static const sample_format shorts = {8, (uint16_t[]){65535, 13107, 0, 0}, {1, 0.2f, 0}};
static const sample_format srgb = {3, (uint8_t[]){255, 188, 0}, {1, 0.5029f, 0}};
static const sample_format sbgra = {4, (uint8_t[]){255, 188, 0, 9}, {0, 0.5029f, 1}};
static const sample_format linear = {4, (uint8_t[]){255, 51, 0, 9}, {1, 0.2f, 0}};

static void put(file_builder *file, const void *data, size_t size)
{
    memcpy(file->data + file->size, data, size);
    file->size += size;
}

#define PUT_WORDS(file, ...) put(file, (uint32_t[]){__VA_ARGS__}, sizeof((uint32_t[]){__VA_ARGS__}))

// One texel is not black, at a position that depends on the face.
static bool has_color(int level, int face, int x, int y)
{
    return level ? face == 4 : y * SIDE + x == face + 1;
}

static void put_face(file_builder *file, const sample_format *format, int level, int face,
                     int alignment)
{
    for (int y = 0; y < SIDE >> level; y++) {
        for (int x = 0; x < SIDE >> level; x++)
            put(file, has_color(level, face, x, y) ? format->texel : (uint8_t[16]){0},
                format->bytes);
        file->size = ROUND_UP(file->size, alignment);
    }
}

static file_builder dds(const sample_format *format, uint32_t four_cc, uint32_t red_mask,
                        uint32_t dxgi)
{
    file_builder file = {"DDS ", 4};
    PUT_WORDS(&file, 124, 0x21007, SIDE, SIDE, 0, 0, 2, [18] = 32, four_cc ? 4 : 0x40, four_cc,
              8 * format->bytes, red_mask, 0xff00, 0xff00ff ^ red_mask, 0, 0x401008, 0xfe00, 0, 0,
              0);
    if (dxgi)
        PUT_WORDS(&file, dxgi, 3, 4, 1, 0);
    for (int i = 0; i < 12; i++)
        put_face(&file, format, i % 2, i / 2, 1);
    return file;
}

static file_builder ktx1(const sample_format *format, uint32_t type, uint32_t layout,
                         uint32_t internal)
{
    file_builder file = {"\xabKTX 11\xbb\r\n\x1a\n", 12};
    PUT_WORDS(&file, 0x04030201, type, 1, layout, internal, layout, SIDE, SIDE, 0, 0, 6, 2, 28, 23);
    put(&file, "KTXorientation\0S=r,T=d\0", 24);
    for (int i = 0; i < 12; i++) {
        if (i % 6 == 0)
            PUT_WORDS(&file, ROUND_UP((SIDE >> i / 6) * format->bytes, 4) * (SIDE >> i / 6));
        put_face(&file, format, i / 6, i % 6, 4);
    }
    return file;
}

static file_builder ktx2(const sample_format *format, uint32_t vk_format, bool use_zstd)
{
    file_builder file = {"\xabKTX 20\xbb\r\n\x1a\n", 12};
    PUT_WORDS(&file, vk_format, 1, SIDE, SIDE, 0, 0, 6, 2, use_zstd ? 2 : 0, [28] = 0);
    for (int level = 1; level >= 0; level--) {
        file_builder raw = {0};
        for (int face = 0; face < 6; face++)
            put_face(&raw, format, level, face, 1);
        uint64_t index[3] = {file.size, raw.size, raw.size};
        if (use_zstd)
            file.size += index[1] =
                ZSTD_compress(file.data + file.size, 2000, raw.data, raw.size, 3);
        else
            put(&file, raw.data, raw.size);
        memcpy(file.data + 80 + 24 * level, index, sizeof index);
    }
    return file;
}

static void check_texels(const container *image, const sample_format *format)
{
    CHECK(image->width == SIDE && image->face_count == 6 && image->level_count == 2);
    for (int i = 0; i < 12; i++) {
        const int level = i / 6, face = i % 6;
        for (int y = 0; y < SIDE >> level; y++) {
            float row[3][SIDE];
            container_read_row(test_context()->isa, image, level, face, y,
                               (float *[]){row[0], row[1], row[2]});
            for (int x = 0; x < SIDE >> level; x++)
                for (int channel = 0; channel < 3; channel++)
                    CHECK_NEAR(row[channel][x], has_color(level, face, x, y) * format->rgb[channel],
                               TOLERANCE);
        }
    }
}

// Every truncation too, each in a block of its exact size.
static void check_file(file_builder file, const sample_format *format)
{
    for (size_t size = 1; size <= file.size; size++) {
        uint8_t *data = malloc(size);
        CHECK(data);
        container image;
        burnish_status status =
            container_open((bytes){memcpy(data, file.data, size), size}, &image, NULL);
        CHECK(status == (size < file.size ? BURNISH_ERROR_FORMAT : BURNISH_OK));
        if (status == BURNISH_OK)
            check_texels(&image, format);
        container_close(&image);
        free(data);
    }
}

#define DX10 0x30315844

TEST(reads_each_container_and_format)
{
    check_file(dds(&halves, 113, 0, 0), &halves);
    check_file(dds(&shorts, 36, 0, 0), &shorts);
    check_file(dds(&sbgra, 0, 0xff0000, 0), &sbgra);
    check_file(dds(&srgb, 0, 0xff, 0), &srgb);
    check_file(dds(&floats, DX10, 0, 6), &floats);
    check_file(dds(&linear, DX10, 0, 28), &linear);
    check_file(dds(&sbgra, DX10, 0, 93), &sbgra);
    check_file(ktx1(&halves, 0x140b, 0x1908, 0x881a), &halves);
    check_file(ktx1(&floats, 0x1406, 0x1907, 0x881b), &floats);
    check_file(ktx1(&srgb, 0x1401, 0x1907, 0x8c41), &srgb);
    check_file(ktx1(&linear, 0x1401, 0x1908, 0x1908), &linear);
    check_file(ktx2(&halves, 97, false), &halves);
    check_file(ktx2(&srgb, 29, false), &srgb);
    check_file(ktx2(&floats, 106, true), &floats);
}

// `word` counts from the start of the file; 0 changes nothing.
static void check_refused(file_builder file, int word, uint32_t value, const char *words)
{
    if (word)
        memcpy(file.data + 4 * word, &value, 4);
    container image;
    CHECK_FAILS(container_open((bytes){file.data, file.size}, &image, &test_error), words);
}

TEST(refuses_by_name)
{
    check_refused(dds(&halves, 0x35545844, 0, 0), 0, 0, "DXT5 compression");
    check_refused(dds(&halves, DX10, 0, 95), 0, 0, "BC6H compression");
    check_refused(dds(&halves, DX10, 0, 10), 35, 2, "an array");
    check_refused(dds(&halves, 113, 0, 0), 28, 0x7e00, "has 5 faces");
    check_refused(dds(&halves, 113, 0, 0), 7, 3, "has 3 levels");
    check_refused(ktx1(&halves, 0, 0, 0x93b0), 0, 0, "ASTC compression");
    check_refused(ktx1(&halves, 0x140b, 0x1908, 0x881a), 22, 'u' << 8, "KTXorientation");
    check_refused(ktx2(&halves, 145, false), 0, 0, "BC7 compression");
    check_refused(ktx2(&halves, 0, false), 11, 1, "ETC1S");
    check_refused(ktx2(&halves, 97, false), 11, 9, "scheme 9");
    check_refused(ktx2(&halves, 97, false), 5, 1 << 30, "sides must be 1 to 16384");
    check_refused(ktx2(&halves, 109, true), 0, 0, "level 0: the Zstandard data");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reads_each_container_and_format),
        cmocka_unit_test(refuses_by_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
