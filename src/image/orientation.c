#include "image/orientation.h"

#include <string.h>

#include "base/byte_order.h"
#include "base/macros.h"

#define EXIF_PREFIX "Exif\0" // With the literal's own zero, six bytes.
#define ORIENTATION_TAG 0x0112
#define ENTRY_BYTES 12

// As much of `size` bytes from `start` as there is.
static bytes part_of(bytes whole, size_t start, size_t size)
{
    start = MIN(start, whole.size);
    return (bytes){whole.data + start, MIN(size, whole.size - start)};
}

static bool starts_with(bytes data, const char *text, size_t size)
{
    return data.size >= size && memcmp(data.data, text, size) == 0;
}

static bytes exif_in_jpeg(bytes file)
{
    const int app1 = 0xe1, start_of_scan = 0xda;
    for (size_t at = 2; at + 4 <= file.size && file.data[at + 1] != start_of_scan;) {
        size_t size = load_be16(file.data + at + 2);
        bytes content = part_of(file, at + 4, size - 2);
        if (file.data[at + 1] == app1 && starts_with(content, EXIF_PREFIX, sizeof EXIF_PREFIX))
            return content;
        at += 2 + size;
    }
    return (bytes){0};
}

// PNG has a chunk's size before its type and a checksum after; RIFF pads to an even size.
static bytes exif_in_chunks(bytes file, bool is_png)
{
    for (size_t at = is_png ? 8 : 12; at + 8 <= file.size;) {
        const uint8_t *head = file.data + at;
        size_t size = is_png ? load_be32(head) : load_le32(head + 4);
        if (memcmp(is_png ? head + 4 : head, is_png ? "eXIf" : "EXIF", 4) == 0)
            return part_of(file, at + 8, size);
        at += 8 + size + (is_png ? 4 : size % 2);
    }
    return (bytes){0};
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
    bytes tiff = starts_with(file, "\xff\xd8", 2)  ? exif_in_jpeg(file)
                 : starts_with(file, "\x89PNG", 4) ? exif_in_chunks(file, true)
                 : starts_with(file, "RIFF", 4)    ? exif_in_chunks(file, false)
                                                   : (bytes){0};
    if (starts_with(tiff, EXIF_PREFIX, sizeof EXIF_PREFIX))
        tiff = part_of(tiff, sizeof EXIF_PREFIX, SIZE_MAX);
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
