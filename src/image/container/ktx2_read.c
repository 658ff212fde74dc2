// Reading KTX2 files.
#include <string.h>

#include "image/codec.h"
#include "image/compression/compression.h"
#include "image/container/ktx2.h"
#include "image/container/types.h"

// A cube of 4096 RGBA32F texels, the largest bake, with its levels.
#define MAX_UNCOMPRESSED_BYTES ((size_t)2 << 30)

burnish_status ktx2_parse(bytes file, ktx2_file *out, burnish_error *error)
{
    *out = (ktx2_file){0};
    ktx2_header *header = &out->header;
    TRY(container_read_header(file, 0, header, sizeof *header, error));
    if (header->level_count > CONTAINER_MAX_LEVELS)
        return FAIL(error, BURNISH_ERROR_LIMIT, "has %u levels, but the limit is %d",
                    header->level_count, CONTAINER_MAX_LEVELS);
    out->level_count = (int)MAX(header->level_count, 1);
    for (int level = 0; level < out->level_count; level++) {
        ktx2_level_index index;
        TRY(container_read_header(file, sizeof *header + level * sizeof index, &index, sizeof index,
                                  error));
        TRY(container_slice(file, index.offset, index.size, "a level", &out->levels[level], error));
    }
    TRY(container_slice(file, header->descriptor_offset, header->descriptor_size,
                        "the format descriptor", &out->descriptor, error));
    TRY(container_slice(file, header->key_values_offset, header->key_values_size,
                        "the key and value data", &out->key_values, error));
    return container_slice(file, header->global_data_offset, header->global_data_size,
                           "the global data", &out->global_data, error);
}

static burnish_status check_uncompressed(bytes stored, size_t size, burnish_error *error)
{
    if (stored.size != size)
        return FAIL(error, BURNISH_ERROR_FORMAT, "has %zu bytes, but its texels take %zu",
                    stored.size, size);
    return BURNISH_OK;
}

static burnish_status decompress(uint32_t scheme, bytes stored, void *out, size_t size,
                                 burnish_error *error)
{
    if (scheme == KTX2_ZSTD)
        return CALL_IF_BUILT(BURNISH_WITH_ZSTD, "Zstandard", error,
                             zstandard_decompress(stored, out, size, error));
    if (scheme == KTX2_ZLIB)
        return CALL_IF_BUILT(BURNISH_WITH_PNG, "zlib", error,
                             zlib_inflate(stored, out, size, error));
    if (scheme != KTX2_UNCOMPRESSED)
        return FAIL(error, BURNISH_ERROR_UNSUPPORTED,
                    "supercompression scheme %u is not read; use Zstandard or none", scheme);
    TRY(check_uncompressed(stored, size, error));
    memcpy(out, stored.data, size);
    return BURNISH_OK;
}

burnish_status ktx2_read_level(const ktx2_file *file, int level, void *out, size_t size,
                               burnish_error *error)
{
    const uint32_t scheme = file->header.supercompression;
    return AT(error, decompress(scheme, file->levels[level], out, size, error), "level %d", level);
}

static burnish_status decompress_levels(const ktx2_file *file, container *out, burnish_error *error)
{
    size_t total = 0;
    for (int level = 0; level < out->level_count; level++)
        total += container_level_bytes(out, level);
    if (total > MAX_UNCOMPRESSED_BYTES)
        return FAIL(error, BURNISH_ERROR_LIMIT, "decompresses to %zu MiB, but the limit is %zu",
                    total >> 20, MAX_UNCOMPRESSED_BYTES >> 20);
    uint8_t *to = out->owned = ALLOC(uint8_t, total);
    if (!to)
        return FAIL_IMAGE_MEMORY(error, out->width, out->height * out->face_count);
    for (int level = 0; level < out->level_count; level++) {
        size_t size = container_level_bytes(out, level);
        TRY(ktx2_read_level(file, level, to, size, error));
        container_set_level(out, level, to);
        to += size;
    }
    return BURNISH_OK;
}

burnish_status ktx2_open(bytes file, container *out, burnish_error *error)
{
    ktx2_file parts;
    TRY(ktx2_parse(file, &parts, error));
    const ktx2_header *header = &parts.header;
    if (!header->vk_format)
        return FAIL(error, BURNISH_ERROR_UNSUPPORTED,
                    "Basis Universal (%s) compression is not read for environments; save it with "
                    "half or float texels",
                    header->supercompression == KTX2_BASIS_LZ ? "ETC1S" : "UASTC");
    TRY(container_set_format(API_VULKAN, header->vk_format, out, error));
    TRY(container_set_shape((container_shape){header->width, header->height, header->depth,
                                              header->layer_count, header->face_count,
                                              header->level_count},
                            1, out, error));
    TRY(ktx_check_orientation(parts.key_values, error));
    TRY(image_check_file_size((uint64_t)out->width * out->height * out->face_count, file.size,
                              error));
    if (header->supercompression != KTX2_UNCOMPRESSED)
        return decompress_levels(&parts, out, error);
    for (int level = 0; level < out->level_count; level++) {
        const size_t size = container_level_bytes(out, level);
        TRY(AT(error, check_uncompressed(parts.levels[level], size, error), "level %d", level));
        container_set_level(out, level, parts.levels[level].data);
    }
    return BURNISH_OK;
}
