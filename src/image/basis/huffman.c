// Reading and building BasisLZ's Huffman tables.
#include "image/basis/huffman.h"

#include <stdlib.h>

#include "base/macros.h"

#define SYMBOL_COUNT_BITS 14
#define MAX_CODE_LENGTH 16

static burnish_status bad_table(burnish_error *error)
{
    return FAIL(error, BURNISH_ERROR_FORMAT, "is damaged: a Huffman table is invalid");
}

static uint32_t reverse_bits(uint32_t bits, uint32_t length)
{
    uint32_t reversed = 0;
    for (uint32_t bit = 0; bit < length; bit++)
        reversed = reversed << 1 | (bits >> bit & 1);
    return reversed;
}

// Canonical codes, as in RFC 1951 section 3.2.2. A length of 0 is an unused symbol.
static burnish_status build_table(const uint8_t *lengths, uint32_t count, huffman_table *out,
                                  burnish_error *error)
{
    uint32_t with_length[MAX_CODE_LENGTH + 1] = {0}, next_code[MAX_CODE_LENGTH + 1];
    for (uint32_t symbol = 0; symbol < count; symbol++)
        with_length[lengths[symbol]]++;
    uint32_t size = 1, code = 0;
    for (int length = 1; length <= MAX_CODE_LENGTH; length++) {
        next_code[length] = 2 * code;
        code = 2 * code + with_length[length];
        if (code > 1u << length)
            return bad_table(error);
        size = with_length[length] ? 1u << length : size;
    }

    *out = (huffman_table){ALLOC(uint32_t, size), size - 1};
    if (!out->entries)
        return FAIL_MEMORY(error);
    for (uint32_t at = 0; at < size; at++)
        out->entries[at] = NO_SYMBOL << 8;
    for (uint32_t symbol = 0; symbol < count; symbol++) {
        int length = lengths[symbol];
        if (length)
            for (uint32_t at = reverse_bits(next_code[length]++, length); at < size;
                 at += 1u << length)
                out->entries[at] = symbol << 8 | length;
    }
    return BURNISH_OK;
}

// The small table that the code lengths are themselves coded with.
static burnish_status read_length_table(bit_reader *reader, huffman_table *out,
                                        burnish_error *error)
{
    static const uint8_t order[] = {17, 18, 19, 20, 0,  8, 7,  9, 6,  10, 5,
                                    11, 4,  12, 3,  13, 2, 14, 1, 15, 16};
    uint8_t lengths[COUNT_OF(order)] = {0};
    uint32_t count = bits_read(reader, 5);
    if (count < 1 || count > COUNT_OF(order))
        return bad_table(error);
    for (uint32_t i = 0; i < count; i++)
        lengths[order[i]] = (uint8_t)bits_read(reader, 3);
    return build_table(lengths, COUNT_OF(order), out, error);
}

// A symbol is a length, or above MAX_CODE_LENGTH one of four kinds of run.
static bool read_lengths(bit_reader *reader, const huffman_table *table, uint8_t *lengths,
                         uint32_t count)
{
    static const struct run_kind {
        int min_length, extra_bits;
        bool repeats; // The previous length, and not zero.
    } runs[] = {{3, 3, false}, {11, 7, false}, {3, 2, true}, {7, 7, true}};

    for (uint32_t done = 0; done < count;) {
        uint32_t symbol = huffman_decode(reader, table);
        if (symbol == NO_SYMBOL)
            return false;
        if (symbol <= MAX_CODE_LENGTH) {
            lengths[done++] = (uint8_t)symbol;
            continue;
        }
        const struct run_kind *kind = &runs[symbol - MAX_CODE_LENGTH - 1];
        uint32_t run = kind->min_length + bits_read(reader, kind->extra_bits);
        uint8_t length = kind->repeats && done ? lengths[done - 1] : 0;
        if (run > count - done || (kind->repeats && !length))
            return false;
        memset(lengths + done, length, run);
        done += run;
    }
    return true;
}

static burnish_status read_table(bit_reader *reader, huffman_table *out, burnish_error *error)
{
    uint8_t lengths[1 << SYMBOL_COUNT_BITS];
    uint32_t count = bits_read(reader, SYMBOL_COUNT_BITS);
    if (count) { // A table that nothing uses may be empty.
        huffman_table length_table;
        TRY(read_length_table(reader, &length_table, error));
        bool is_valid = read_lengths(reader, &length_table, lengths, count);
        huffman_destroy_tables(&length_table, 1);
        if (!is_valid)
            return bad_table(error);
    }
    return build_table(lengths, count, out, error);
}

burnish_status huffman_read_tables(bit_reader *reader, huffman_table *tables, int count,
                                   burnish_error *error)
{
    for (int i = 0; i < count; i++)
        TRY(read_table(reader, &tables[i], error));
    return BURNISH_OK;
}

void huffman_destroy_tables(huffman_table *tables, int count)
{
    for (int i = 0; i < count; i++)
        free(tables[i].entries);
}
