// Reading the zlib stream, and CRC-32, with libdeflate.
#ifndef IMAGE_COMPRESSION_INFLATE_H
#define IMAGE_COMPRESSION_INFLATE_H

#include "base/stream/input.h"

// No stream inflates by more than this factor (RFC 1951: 258 bytes for two bits).
#define ZLIB_MAX_RATIO 1032

// Inflates a zlib stream that must hold exactly `size` bytes.
burnish_status zlib_inflate(bytes stream, void *out, size_t size, burnish_error *error);

uint32_t checksum_crc32(const void *data, size_t size);

#endif
