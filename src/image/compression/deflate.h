// Compressing to the deflate format (RFC 1951) with ISA-L, which is several times as fast as
// libdeflate at that, and can end a segment of a stream on a byte boundary.
#ifndef IMAGE_COMPRESSION_DEFLATE_H
#define IMAGE_COMPRESSION_DEFLATE_H

#include "base/stream/input.h"

#define DEFLATE_SCRATCH_BYTES ((size_t)384 << 10)

typedef enum deflate_framing {
    DEFLATE_SEGMENT, // Segments that were compressed separately concatenate into one stream.
    DEFLATE_LAST_SEGMENT,
    DEFLATE_ZLIB, // A whole stream, with the header and checksum of RFC 1950.
} deflate_framing;

// The worst case is the fixed Huffman code, at nine bits a byte, plus the blocks' headers.
static inline size_t deflate_bound(size_t raw_size)
{
    return raw_size + raw_size / 4 + 1024;
}

// `out` has room for deflate_bound() bytes; returns how many are used. `scratch` is aligned as in
// base/memory.h. The same input always gives the same bytes.
size_t deflate_compress(bytes raw, deflate_framing framing, void *scratch, uint8_t *out);

// The two sums of Adler-32, both starting from zero: the sum of the bytes is in the low half.
uint32_t checksum_adler_sums(bytes data);

#endif
