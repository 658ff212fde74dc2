// The KTX2 container (Khronos, KTX File Format Specification 2.0), whatever its texels.
#ifndef IMAGE_CONTAINER_KTX2_H
#define IMAGE_CONTAINER_KTX2_H

#include "image/container/container.h"

#define KTX2_SIGNATURE "\xabKTX 20\xbb\r\n\x1a\n"

enum {
    KTX2_UNCOMPRESSED,
    KTX2_BASIS_LZ,
    KTX2_ZSTD,
    KTX2_ZLIB
};

// These two are laid out as in the file.
typedef struct ktx2_header {
    char signature[12];
    uint32_t vk_format, type_size;
    uint32_t width, height, depth, layer_count, face_count, level_count;
    uint32_t supercompression;
    uint32_t descriptor_offset, descriptor_size, key_values_offset, key_values_size;
    uint64_t global_data_offset, global_data_size;
} ktx2_header;

typedef struct ktx2_level_index {
    uint64_t offset, size, uncompressed_size;
} ktx2_level_index;

// Every part lies within the file. Nothing else in the header has been checked.
typedef struct ktx2_file {
    ktx2_header header;
    bytes descriptor; // The data format descriptor, from its total size on.
    bytes key_values, global_data;
    int level_count; // At least 1.
    bytes levels[CONTAINER_MAX_LEVELS];
} ktx2_file;

// Allocates nothing.
burnish_status ktx2_parse(bytes file, ktx2_file *out, burnish_error *error);

// Copies or decompresses a level, which must come to exactly `size` bytes. Not for BasisLZ.
burnish_status ktx2_read_level(const ktx2_file *file, int level, void *out, size_t size,
                               burnish_error *error);

#endif
