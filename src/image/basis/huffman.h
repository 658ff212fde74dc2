// BasisLZ's bit streams and Huffman tables (KTX 2.0, "BasisLZ/ETC1S Bitstream Specification").
//
// Reading never fails and never leaves the stream: past its end come zeros, and a code that no
// symbol has gives NO_SYMBOL. Check each symbol's range, and bits_overran() once at the end.
#ifndef IMAGE_BASIS_HUFFMAN_H
#define IMAGE_BASIS_HUFFMAN_H

#include <string.h>

#include "base/stream/input.h"

// Bits run from the low end of each byte.
typedef struct bit_reader {
    bytes stream;
    size_t position; // In bits.
} bit_reader;

// The next 25 bits, at least.
static inline uint32_t bits_peek(const bit_reader *reader)
{
    size_t start = reader->position / 8;
    uint32_t word = 0;
    if (__builtin_expect(start + sizeof word <= reader->stream.size, true))
        memcpy(&word, reader->stream.data + start, sizeof word);
    else
        for (size_t at = start; at < reader->stream.size; at++)
            word |= (uint32_t)reader->stream.data[at] << 8 * (at - start);
    return word >> reader->position % 8;
}

static inline uint32_t bits_read(bit_reader *reader, int count)
{
    uint32_t bits = bits_peek(reader) & ((1u << count) - 1);
    reader->position += count;
    return bits;
}

static inline bool bits_overran(const bit_reader *reader)
{
    return reader->position > 8 * reader->stream.size;
}

#define NO_SYMBOL 0xffffffu

// One entry for each value of the longest code's bits: its symbol << 8 | its length.
typedef struct huffman_table {
    uint32_t *entries;
    uint32_t mask;
} huffman_table;

// Reads `count` tables that follow one another into zeroed `tables`. Destroy them even on failure.
burnish_status huffman_read_tables(bit_reader *reader, huffman_table *tables, int count,
                                   burnish_error *error);
void huffman_destroy_tables(huffman_table *tables, int count);

static inline uint32_t huffman_decode(bit_reader *reader, const huffman_table *table)
{
    uint32_t entry = table->entries[bits_peek(reader) & table->mask];
    reader->position += entry & 0xff;
    return entry >> 8;
}

#endif
