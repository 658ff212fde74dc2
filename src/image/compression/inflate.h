// Decompressing zlib streams, and CRC-32.
#ifndef IMAGE_COMPRESSION_INFLATE_H
#define IMAGE_COMPRESSION_INFLATE_H

#include "base/stream/input.h"

// Inflates a zlib stream that must hold exactly `size` bytes.
burnish_status zlib_inflate(bytes stream, void *out, size_t size, burnish_error *error);

uint32_t checksum_crc32(const void *data, size_t size);

#endif
