// Zstandard compression (RFC 8878).
#ifndef IMAGE_COMPRESSION_ZSTANDARD_H
#define IMAGE_COMPRESSION_ZSTANDARD_H

#include "base/stream/input.h"

// The stream must hold exactly `size` bytes.
burnish_status zstandard_decompress(bytes stream, void *out, size_t size, burnish_error *error);

// One frame. The caller frees out->data.
burnish_status zstandard_compress(const void *data, size_t size, bytes *out, burnish_error *error);

#endif
