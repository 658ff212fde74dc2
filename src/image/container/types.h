// The three types of container, and what their readers share.
#ifndef IMAGE_CONTAINER_TYPES_H
#define IMAGE_CONTAINER_TYPES_H

#include "image/container/container.h"

container_reader ktx1_open, ktx2_open, dds_open;
container_writer ktx1_write, ktx2_write, dds_write;

#define KTX1_SIGNATURE "\xabKTX 11\xbb\r\n\x1a\n"
#define DDS_SIGNATURE "DDS "

#define CONTAINER_ADVICE "save it with uncompressed 8-bit, half or float texels"

// `size` bytes at `offset`, or an error that says `what` is cut off.
burnish_status container_slice(bytes file, uint64_t offset, uint64_t size, const char *what,
                               bytes *out, burnish_error *error);
burnish_status container_read_header(bytes file, size_t offset, void *header, size_t size,
                                     burnish_error *error);

// Refuses a format that texel_format.h lacks, by name if it is a known compression.
burnish_status container_set_format(texel_api api, uint32_t code, container *image,
                                    burnish_error *error);

// As a header gives it: 0 stands for 1 in the depth, the layers and the levels.
typedef struct container_shape {
    uint32_t width, height, depth, layers, faces, levels;
} container_shape;

// Checks the shape and sets the sizes. The format must be set.
burnish_status container_set_shape(container_shape shape, size_t row_alignment, container *image,
                                   burnish_error *error);

// Points the faces of a level at consecutive parts of `data`.
void container_set_level(container *image, int level, const uint8_t *data);

// Refuses a KTX file whose keys say that its rows or columns run backwards.
burnish_status ktx_check_orientation(bytes key_values, burnish_error *error);

#endif
