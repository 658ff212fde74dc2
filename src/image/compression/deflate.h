// Compressing to the deflate format (RFC 1951) with ISA-L, which is several times as fast as
// libdeflate at that, and can end a piece of a stream on a whole byte.
#ifndef IMAGE_COMPRESSION_DEFLATE_H
#define IMAGE_COMPRESSION_DEFLATE_H

#include "base/stream/input.h"

#define DEFLATE_SCRATCH_BYTES ((size_t)384 << 10)

typedef enum deflate_framing {
    DEFLATE_PIECE, // Pieces that were compressed apart make one stream when they are joined.
    DEFLATE_LAST_PIECE,
    DEFLATE_ZLIB, // A whole stream, with the header and checksum of RFC 1950.
} deflate_framing;

// No code is worse than the fixed one, at nine bits a byte. The rest is for the blocks' headers.
static inline size_t deflate_bound(size_t plain_size)
{
    return plain_size + plain_size / 4 + 1024;
}

// `out` has room for deflate_bound() bytes; returns how many are used. `scratch` is aligned as in
// base/memory.h. The same input always gives the same bytes.
size_t deflate_compress(bytes plain, deflate_framing framing, void *scratch, uint8_t *out);

// The two sums of Adler-32, both starting from zero: the plain one is in the low half.
uint32_t checksum_adler_sums(bytes data);

#endif
