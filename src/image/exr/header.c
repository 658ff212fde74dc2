// A first look at an OpenEXR file's headers, which are lists of (name, type, size, value).
#include "image/exr/read.h"

#include <string.h>

#include "base/byte_order.h"
#include "base/macros.h"
#include "image/view.h"

#define MAX_NAME_BYTES 256
#define CHANNEL_FIELD_BYTES 16
#define MAX_PARTS 1024
#define MULTIPART_FLAG 0x1000
#define KNOWN_COMPRESSIONS 10 // Up to DWAB.

typedef struct attribute {
    uint8_t start[2 * MAX_NAME_BYTES + 32]; // The name first, and the start of the value last.
    const char *type;
    const uint8_t *value;
    size_t value_size;
    size_t size; // Of all four fields; 1 for the empty name that ends a header.
} attribute;

// The library reads a value of a type that it knows without looking at its stated size. If the two
// disagreed, it would go on to read other attributes than those that are checked here.
static const struct {
    const char *type;
    size_t size;
} fixed_sizes[] = {
    {"box2i", 16},
    {"box2f", 16},
    {"chromaticities", 32},
    {"compression", 1},
    {"deepImageState", 1},
    {"double", 8},
    {"envmap", 1},
    {"float", 4},
    {"int", 4},
    {"keycode", 28},
    {"lineOrder", 1},
    {"m33f", 36},
    {"m33d", 72},
    {"m44f", 64},
    {"m44d", 128},
    {"rational", 8},
    {"tiledesc", 9},
    {"timecode", 8},
    {"v2i", 8},
    {"v2f", 8},
    {"v2d", 16},
    {"v3i", 12},
    {"v3f", 12},
    {"v3d", 24},
};

static burnish_status read_attribute(const float_reader *reader, size_t offset, attribute *out,
                                     burnish_error *error)
{
    size_t left = reader->file.size - offset;
    *out = (attribute){0};
    TRY(input_read(&reader->file, offset, out->start, CLAMP(left, 1, sizeof out->start), error));
    const char *name = (const char *)out->start;
    out->type = name + strnlen(name, MAX_NAME_BYTES) + 1;
    out->value = (const uint8_t *)out->type + strnlen(out->type, MAX_NAME_BYTES) + 1 + 4;
    out->value_size = load_le32(out->value - 4);
    out->size = *name ? (size_t)(out->value - out->start) + out->value_size : 1;
    if (out->size > left)
        return FAIL(error, BURNISH_ERROR_FORMAT, "%s: is truncated or damaged in its header",
                    reader->path);
    return BURNISH_OK;
}

// Each channel is a name and its fields, and an empty name ends them. Gives up once past `most`.
static size_t size_of_channels(const input *file, size_t offset, size_t most)
{
    size_t size = 0;
    while (size < most) {
        char name[MAX_NAME_BYTES];
        size_t count = MIN(sizeof name, most - size);
        if (input_read(file, offset + size, name, count, NULL) != BURNISH_OK || !name[0])
            break;
        size += strnlen(name, count) + 1 + CHANNEL_FIELD_BYTES;
    }
    return size + 1;
}

// Whether the library will read exactly the bytes that the attribute at `offset` claims.
static bool has_true_size(const input *file, size_t offset, const attribute *found)
{
    size_t size = found->value_size;
    for (size_t i = 0; i < COUNT_OF(fixed_sizes); i++)
        if (strcmp(found->type, fixed_sizes[i].type) == 0)
            return size == fixed_sizes[i].size;
    if (strcmp(found->type, "chlist") == 0)
        return size == size_of_channels(file, offset + found->size - size, size);
    if (strcmp(found->type, "preview") == 0) // Two sides, then four bytes a pixel.
        return size >= 8 && size % 4 == 0 &&
               (size - 8) / 4 == (uint64_t)load_le32(found->value) * load_le32(found->value + 4);
    return strcmp(found->type, "floatvector") != 0 || size % 4 == 0;
}

static int64_t window_side(const uint8_t *low)
{
    return (int64_t)(int32_t)load_le32(low + 8) - (int32_t)load_le32(low) + 1;
}

static burnish_status check_attribute(float_reader *reader, const attribute *found,
                                      burnish_error *error)
{
    const char *name = (const char *)found->start;
    const uint8_t *value = found->value;
    if (strcmp(name, "dataWindow") == 0)
        return float_reader_set_size(reader, window_side(value), window_side(value + 4), error);
    if (strcmp(name, "tiles") == 0 && MAX(load_le32(value), load_le32(value + 4)) > IMAGE_MAX_SIDE)
        return FAIL(error, BURNISH_ERROR_LIMIT, "%s: has tiles of over %d pixels a side",
                    reader->path, IMAGE_MAX_SIDE);
    if (strcmp(name, "compression") == 0 && *value >= KNOWN_COMPRESSIONS)
        return FAIL(error, BURNISH_ERROR_UNSUPPORTED,
                    "%s: uses compression %d (%s), which is not read; save it with ZIP or PIZ",
                    reader->path, *value, *value < KNOWN_COMPRESSIONS + 2 ? "HTJ2K" : "unknown");
    return BURNISH_OK;
}

burnish_status exr_check_headers(float_reader *reader, size_t *end, burnish_error *error)
{
    uint8_t version[4];
    TRY(input_read(&reader->file, 4, version, sizeof version, error));
    size_t offset = 8;
    for (int part = 0; part <= MAX_PARTS; part++) {
        size_t start = offset;
        attribute found;
        do {
            TRY(read_attribute(reader, offset, &found, error));
            if (found.size > 1 && !has_true_size(&reader->file, offset, &found))
                return FAIL(error, BURNISH_ERROR_FORMAT,
                            "%s: is damaged in its header: \"%.60s\" has the wrong size for a %s",
                            reader->path, (const char *)found.start, found.type);
            TRY(check_attribute(reader, &found, error));
            offset += found.size;
        } while (found.size > 1);
        *end = offset;
        if (offset == start + 1 || !(load_le32(version) & MULTIPART_FLAG))
            return BURNISH_OK;
    }
    return FAIL(error, BURNISH_ERROR_LIMIT, "%s: has over %d parts", reader->path, MAX_PARTS);
}
