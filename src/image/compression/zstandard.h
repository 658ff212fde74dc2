// Zstandard, through libzstd.
#ifndef IMAGE_COMPRESSION_ZSTANDARD_H
#define IMAGE_COMPRESSION_ZSTANDARD_H

#include "base/stream/input.h"

// No stream inflates by more than this factor (RFC 8878: a block of 128 KiB from four bytes).
#define ZSTANDARD_MAX_RATIO 32768

// The stream must hold exactly `size` bytes.
burnish_status zstandard_inflate(bytes stream, void *out, size_t size, burnish_error *error);

// One frame. The caller frees out->data.
burnish_status zstandard_compress(const void *data, size_t size, bytes *out, burnish_error *error);

#endif
