#include "image/orientation.h"

#include <string.h>

#include "image/decode.h"

#define EXIF_PREFIX "Exif\0" // With the literal's own zero, six bytes.
#define ORIENTATION_TAG 0x0112
#define ENTRY_BYTES 12

bool has_exif_prefix(bytes block)
{
    return block.size >= sizeof EXIF_PREFIX && !memcmp(block.data, EXIF_PREFIX, sizeof EXIF_PREFIX);
}

// 0 beyond the end.
static uint32_t tiff_number(bytes tiff, size_t start, size_t size)
{
    uint32_t value = 0;
    for (size_t i = 0; i < size && start + size <= tiff.size; i++)
        value = value << 8 | tiff.data[start + (tiff.data[0] == 'M' ? i : size - 1 - i)];
    return value;
}

orientation orientation_of(bytes file)
{
    const image_decoder *decoder = image_decoder_for(file);
    bytes tiff = decoder && decoder->find_exif ? decoder->find_exif(file) : (bytes){0};
    if (has_exif_prefix(tiff))
        tiff = (bytes){tiff.data + sizeof EXIF_PREFIX, tiff.size - sizeof EXIF_PREFIX};
    size_t directory = tiff_number(tiff, 4, 4), count = tiff_number(tiff, directory, 2);
    uint32_t code = 1;
    for (size_t entry = directory + 2; count--; entry += ENTRY_BYTES)
        if (tiff_number(tiff, entry, 2) == ORIENTATION_TAG)
            code = tiff_number(tiff, entry + 8, 2);
    return (orientation){.mirrors_x = code == 2 || code == 3 || code == 7 || code == 8,
                         .mirrors_y = code == 3 || code == 4 || code == 6 || code == 7,
                         .transposes = code >= 5 && code <= 8};
}

void orientation_apply(orientation turn, const uint8_t *from, int width, int height,
                       size_t pixel_bytes, uint8_t *to)
{
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++, from += pixel_bytes) {
            size_t across = turn.mirrors_x ? width - 1 - x : x;
            size_t down = turn.mirrors_y ? height - 1 - y : y;
            size_t place = turn.transposes ? across * height + down : down * width + across;
            memcpy(to + place * pixel_bytes, from, pixel_bytes);
        }
    }
}
