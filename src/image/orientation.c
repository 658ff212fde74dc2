// Reading Exif's orientation tag, and applying it to pixels.
#include "image/orientation.h"

#include <string.h>

#include "image/codec.h"

#define EXIF_PREFIX "Exif\0" // With the literal's own zero, six bytes.
#define ORIENTATION_TAG 0x0112
#define ENTRY_BYTES 12

bool has_exif_prefix(bytes block)
{
    return block.size >= sizeof EXIF_PREFIX && !memcmp(block.data, EXIF_PREFIX, sizeof EXIF_PREFIX);
}

// An integer of `size` bytes in the TIFF block's byte order, or 0 if it is past the end.
static uint32_t read_tiff_integer(bytes tiff, size_t start, size_t size)
{
    uint32_t value = 0;
    for (size_t i = 0; i < size && start + size <= tiff.size; i++)
        value = value << 8 | tiff.data[start + (tiff.data[0] == 'M' ? i : size - 1 - i)];
    return value;
}

orientation orientation_of(bytes file)
{
    const image_codec *codec = image_codec_for_content(file);
    bytes tiff = codec && codec->find_exif ? codec->find_exif(file) : (bytes){0};
    if (has_exif_prefix(tiff))
        tiff = (bytes){tiff.data + sizeof EXIF_PREFIX, tiff.size - sizeof EXIF_PREFIX};
    size_t directory = read_tiff_integer(tiff, 4, 4), count = read_tiff_integer(tiff, directory, 2);
    uint32_t code = 1;
    for (size_t entry = directory + 2; count--; entry += ENTRY_BYTES)
        if (read_tiff_integer(tiff, entry, 2) == ORIENTATION_TAG)
            code = read_tiff_integer(tiff, entry + 8, 2);
    return (orientation){.mirrors_x = code == 2 || code == 3 || code == 7 || code == 8,
                         .mirrors_y = code == 3 || code == 4 || code == 6 || code == 7,
                         .transposes = code >= 5 && code <= 8};
}

void orientation_apply(orientation transform, const uint8_t *from, int width, int height,
                       size_t pixel_bytes, uint8_t *to)
{
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++, from += pixel_bytes) {
            size_t to_x = transform.mirrors_x ? width - 1 - x : x;
            size_t to_y = transform.mirrors_y ? height - 1 - y : y;
            size_t index = transform.transposes ? to_x * height + to_y : to_y * width + to_x;
            memcpy(to + index * pixel_bytes, from, pixel_bytes);
        }
    }
}
