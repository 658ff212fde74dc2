// General-purpose compression and checksums. ISA-L compresses to deflate (RFC 1951), because it is
// several times as fast as libdeflate at that, and can end a segment of a stream on a byte
// boundary. libdeflate decompresses, and libzstd does both for Zstandard (RFC 8878).
#ifndef IMAGE_COMPRESSION_COMPRESSION_H
#define IMAGE_COMPRESSION_COMPRESSION_H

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
uint32_t checksum_crc32(const void *data, size_t size);

// Each stream must hold exactly `size` bytes.
burnish_status zlib_inflate(bytes stream, void *out, size_t size, burnish_error *error);
burnish_status zstandard_decompress(bytes stream, void *out, size_t size, burnish_error *error);

// One frame. The caller frees out->data.
burnish_status zstandard_compress(const void *data, size_t size, bytes *out, burnish_error *error);

#endif
