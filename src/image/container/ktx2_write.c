#include <stdlib.h>
#include <string.h>

#include "base/macros.h"
#include "image/compression/zstandard.h"
#include "image/container/ktx2.h"
#include "image/container/types.h"

#define WRITER "KTXwriter\0Burnish " BURNISH_VERSION

// The basic descriptor block of the Khronos Data Format Specification 1.3, section 5.
typedef struct descriptor_sample {
    uint16_t bit_offset;
    uint8_t bits_less_one, channel;
    uint8_t position[4];
    uint32_t lower, upper;
} descriptor_sample;

typedef struct descriptor {
    uint32_t total_size, vendor_and_type;
    uint16_t version, block_size;
    uint8_t model, primaries, transfer, flags;
    uint8_t block_sides_less_one[4], plane_bytes[8];
    descriptor_sample samples[6];
} descriptor;

enum {
    VERSION_1_3 = 2,
    MODEL_RGBSDA = 1,
    PRIMARIES_BT709 = 1,
    TRANSFER_LINEAR = 1
};
enum {
    CHANNEL_ALPHA = 15,
    IS_EXPONENT = 0x20,
    IS_SIGNED = 0x40,
    IS_FLOAT = 0x80
};

#define FLOAT_ONE 0x3f800000u
#define FLOAT_MINUS_ONE 0xbf800000u

// Returns how many samples the channel takes.
static int describe_channel(texel_format format, int channel, descriptor_sample *out)
{
    const texel_layout *layout = &texel_layouts[format];
    int bits = 8 * layout->bytes / layout->channels, id = channel == 3 ? CHANNEL_ALPHA : channel;
    if (format == TEXEL_RGB9E5) {
        out[0] = (descriptor_sample){9 * channel, 8, id, .upper = 8448}; // The value for 1.
        out[1] = (descriptor_sample){27, 4, id | IS_EXPONENT, .lower = 15, .upper = 31};
        return 2;
    }
    if (format == TEXEL_R11G11B10F)
        *out = (descriptor_sample){11 * channel, channel < 2 ? 10 : 9, id | IS_FLOAT,
                                   .upper = FLOAT_ONE};
    else if (layout->coding == CODING_FLOAT)
        *out = (descriptor_sample){bits * channel, bits - 1, id | IS_FLOAT | IS_SIGNED,
                                   .lower = FLOAT_MINUS_ONE, .upper = FLOAT_ONE};
    else
        *out = (descriptor_sample){bits * channel, bits - 1, id, .upper = (1u << bits) - 1};
    return 1;
}

static descriptor describe(texel_format format)
{
    descriptor out = {.version = VERSION_1_3,
                      .model = MODEL_RGBSDA,
                      .primaries = PRIMARIES_BT709,
                      .transfer = TRANSFER_LINEAR,
                      .plane_bytes = {texel_layouts[format].bytes}};
    int count = 0;
    for (int channel = 0; channel < texel_layouts[format].channels; channel++)
        count += describe_channel(format, channel, out.samples + count);
    out.total_size = offsetof(descriptor, samples) + count * sizeof *out.samples;
    out.block_size = out.total_size - sizeof out.total_size;
    return out;
}

typedef struct compression {
    const container *map;
    bytes levels[CONTAINER_MAX_LEVELS];
} compression;

static size_t level_bytes(const container *map, int level)
{
    return map->face_count * container_face_bytes(map, level);
}

static burnish_status compress_level(void *data, size_t level, int worker, burnish_error *error)
{
    (void)worker;
    compression *work = data;
    return zstandard_compress(work->map->texels[level][0], level_bytes(work->map, (int)level),
                              &work->levels[level], error);
}

// `compressed` is NULL for plain levels.
static burnish_status write_parts(const container *map, const bytes *compressed, const output *file,
                                  burnish_error *error)
{
    const texel_layout *layout = &texel_layouts[map->format];
    const descriptor format = describe(map->format);
    const struct {
        uint32_t size;
        char text[ROUND_UP(sizeof WRITER, 4)];
    } key_values = {sizeof WRITER, WRITER};
    ktx2_level_index index[CONTAINER_MAX_LEVELS];
    const size_t index_size = map->level_count * sizeof *index;
    const ktx2_header header = {
        KTX2_SIGNATURE,
        .vk_format = layout->codes[API_VULKAN],
        .type_size = texel_type_size(layout),
        .width = map->width,
        .height = map->height,
        .face_count = map->face_count,
        .level_count = map->level_count,
        .supercompression = compressed ? KTX2_ZSTD : KTX2_PLAIN,
        .descriptor_offset = sizeof header + index_size,
        .descriptor_size = format.total_size,
        .key_values_offset = sizeof header + index_size + format.total_size,
        .key_values_size = sizeof key_values,
    };

    // The smallest level comes first, and plain ones start on a whole texel.
    size_t at = header.key_values_offset + sizeof key_values;
    at = compressed ? at : ROUND_UP(at, (size_t)layout->bytes);
    for (int level = map->level_count - 1; level >= 0; level--) {
        size_t plain = level_bytes(map, level);
        index[level] = (ktx2_level_index){at, compressed ? compressed[level].size : plain, plain};
        TRY(output_write(file, at, compressed ? compressed[level].data : map->texels[level][0],
                         index[level].size, error));
        at += index[level].size;
    }
    TRY(output_write(file, 0, &header, sizeof header, error));
    TRY(output_write(file, sizeof header, index, index_size, error));
    TRY(output_write(file, header.descriptor_offset, &format, format.total_size, error));
    return output_write(file, header.key_values_offset, &key_values, sizeof key_values, error);
}

burnish_status ktx2_write(const container *map, container_extras extras, const output *file,
                          burnish_error *error)
{
    if (!extras.uses_zstd)
        return write_parts(map, NULL, file, error);
    compression work = {.map = map};
    burnish_status status =
        jobs_try(file->context->jobs, (size_t)map->level_count, compress_level, &work, error);
    if (status == BURNISH_OK)
        status = write_parts(map, work.levels, file, error);
    for (int level = 0; level < map->level_count; level++)
        free(work.levels[level].data);
    return status;
}
