// Writing KTX2 files.
#include <stdlib.h>

#include "image/codec.h"
#include "image/compression/compression.h"
#include "image/container/ktx2.h"
#include "image/container/types.h"

#define WRITER "KTXwriter\0Burnish " BURNISH_VERSION

// The basic descriptor block of the Khronos Data Format Specification 1.3, section 5.
typedef struct descriptor_sample {
    uint16_t bit_offset;
    uint8_t bits_minus_one, channel;
    uint8_t position[4];
    uint32_t lower, upper;
} descriptor_sample;

typedef struct format_descriptor {
    uint32_t total_size, vendor_and_type;
    uint16_t version, block_size;
    uint8_t model, primaries, transfer, flags;
    uint8_t block_sides_minus_one[4], plane_bytes[8];
    descriptor_sample samples[6];
} format_descriptor;

enum {
    VERSION_1_3 = 2,
    MODEL_RGBSDA = 1,
    PRIMARIES_BT709 = 1,
    TRANSFER_LINEAR = 1,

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

static format_descriptor describe(texel_format format)
{
    format_descriptor out = {.version = VERSION_1_3,
                             .model = MODEL_RGBSDA,
                             .primaries = PRIMARIES_BT709,
                             .transfer = TRANSFER_LINEAR,
                             .plane_bytes = {texel_layouts[format].bytes}};
    int count = 0;
    for (int channel = 0; channel < texel_layouts[format].channels; channel++)
        count += describe_channel(format, channel, out.samples + count);
    out.total_size = offsetof(format_descriptor, samples) + count * sizeof *out.samples;
    out.block_size = out.total_size - sizeof out.total_size;
    return out;
}

typedef struct zstd_work {
    const container *image;
    bytes levels[CONTAINER_MAX_LEVELS];
} zstd_work;

static burnish_status compress_level(void *data, size_t level, int worker, burnish_error *error)
{
    (void)worker;
    zstd_work *work = data;
    const size_t size = container_level_bytes(work->image, (int)level);
    return CALL_IF_BUILT(
        BURNISH_WITH_ZSTD, "Zstandard", error,
        zstandard_compress(work->image->texels[level][0], size, &work->levels[level], error));
}

// `compressed` is NULL for uncompressed levels.
static burnish_status write_parts(const container *image, const bytes *compressed,
                                  const output *file, burnish_error *error)
{
    const texel_layout *layout = &texel_layouts[image->format];
    const format_descriptor format = describe(image->format);
    const struct {
        uint32_t size;
        char text[ROUND_UP(sizeof WRITER, 4)];
    } key_values = {sizeof WRITER, WRITER};
    ktx2_level_index index[CONTAINER_MAX_LEVELS];
    const size_t index_size = image->level_count * sizeof *index;
    const ktx2_header header = {
        KTX2_SIGNATURE,
        .vk_format = layout->codes[API_VULKAN],
        .type_size = texel_type_size(layout),
        .width = image->width,
        .height = image->height,
        .face_count = image->face_count,
        .level_count = image->level_count,
        .supercompression = compressed ? KTX2_ZSTD : KTX2_UNCOMPRESSED,
        .descriptor_offset = sizeof header + index_size,
        .descriptor_size = format.total_size,
        .key_values_offset = sizeof header + index_size + format.total_size,
        .key_values_size = sizeof key_values,
    };

    // The smallest level comes first, and uncompressed ones start on a whole texel.
    size_t at = header.key_values_offset + sizeof key_values;
    at = compressed ? at : ROUND_UP(at, (size_t)layout->bytes);
    for (int level = image->level_count - 1; level >= 0; level--) {
        size_t raw_size = container_level_bytes(image, level);
        index[level] =
            (ktx2_level_index){at, compressed ? compressed[level].size : raw_size, raw_size};
        TRY(output_write(file, at, compressed ? compressed[level].data : image->texels[level][0],
                         index[level].size, error));
        at += index[level].size;
    }
    TRY(output_write(file, 0, &header, sizeof header, error));
    TRY(output_write(file, sizeof header, index, index_size, error));
    TRY(output_write(file, header.descriptor_offset, &format, format.total_size, error));
    return output_write(file, header.key_values_offset, &key_values, sizeof key_values, error);
}

burnish_status ktx2_write(const container *image, container_extras extras, const output *file,
                          burnish_error *error)
{
    if (!extras.uses_zstd)
        return write_parts(image, NULL, file, error);
    zstd_work work = {.image = image};
    burnish_status status =
        jobs_try(file->context->jobs, (size_t)image->level_count, compress_level, &work, error);
    error_prefix(error, status, "%s", file->path);
    if (status == BURNISH_OK)
        status = write_parts(image, work.levels, file, error);
    for (int level = 0; level < image->level_count; level++)
        free(work.levels[level].data);
    return status;
}
