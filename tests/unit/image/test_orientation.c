// Exif's orientation is read from valid files, and a damaged file causes no read past its end.
#include <stdlib.h>
#include <string.h>

#include "base/macros.h"
#include "image/orientation.h"
#include "support/check.h"

// One entry, which says 6: a quarter transform clockwise. The value is the last of these 20 bytes.
#define TIFF "MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06"
// clang-format off
#define FILE_OF(text) {text, sizeof(text) - 1}
// clang-format on

static const struct {
    const char *data;
    size_t size;
} files[] = {
    FILE_OF("\xff\xd8\xff\xe0\0\x03?\xff\xe1\0\x1c"
            "Exif\0\0" TIFF),
    FILE_OF("\x89PNG\r\n\x1a\n\0\0\0\x01tEXt?....\0\0\0\x14"
            "eXIf" TIFF "...."),
    FILE_OF("RIFF....WEBPVP8X\x01\0\0\0?\0EXIF\x14\0\0\0" TIFF),
};

// The copy is of the exact size, so that ASan sees a read beyond it.
static orientation read_damaged(size_t file, size_t size, bool is_mutated)
{
    uint8_t *copy = memcpy(malloc(size), files[file].data, size);
    if (is_mutated)
        copy[(size_t)(test_random() * (double)size)] = (uint8_t)(test_random() * 256);
    orientation transform = orientation_of((bytes){copy, size});
    free(copy);
    return transform;
}

TEST(only_a_whole_tag_rotates_an_image)
{
    for (size_t file = 0; file < COUNT_OF(files); file++) {
        for (size_t size = 1; size <= files[file].size; size++) {
            orientation transform = read_damaged(file, size, false);
            bool is_whole = size == files[file].size;
            CHECK(transform.transposes == is_whole && transform.mirrors_y == is_whole &&
                  !transform.mirrors_x);
            for (int i = 0; i < 50; i++)
                read_damaged(file, size, true);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(only_a_whole_tag_rotates_an_image)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
