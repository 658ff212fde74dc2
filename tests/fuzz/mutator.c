// Mutations that get past a format's first line of defense: JSON's syntax, and PNG's checksums.
#include <ctype.h>
#include <libdeflate.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

#include "base/byte_order.h"
#include "base/macros.h"
#include "fuzz/libfuzzer.h"

static const char *const edge_values[] = {
    "0",          "1",          "2",          "3",    "4",    "5",     "6",     "-1",    "0.5",
    "12",         "255",        "5120",       "5121", "5123", "5125",  "5126",  "65536", "1e9",
    "2147483647", "4294967295", "4294967296", "1e19", "3e38", "-3e38", "1e308", "1e999", "1e-20",
    "1e-45",      "1e-300",     "null",       "[]",   "{}",   "\"\"",  "true",
};

static size_t pick(unsigned *seed, size_t count)
{
    return (size_t)rand_r(seed) % count;
}

static bool is_in(const char *set, uint8_t letter)
{
    return letter && strchr(set, letter);
}

static size_t replace_number(uint8_t *data, size_t size, size_t capacity, unsigned *seed)
{
    size_t start = 0, seen = 0;
    for (size_t i = 1; i < size; i++)
        if (is_in(":[, ", data[i - 1]) && (isdigit(data[i]) || data[i] == '-') &&
            pick(seed, ++seen) == 0)
            start = i;
    size_t end = start;
    while (end < size && is_in("0123456789+-.eE", data[end]))
        end++;
    const char *value = edge_values[pick(seed, COUNT_OF(edge_values))];
    size_t length = strlen(value), new_size = size - (end - start) + length;
    if (!seen || new_size > capacity)
        return LLVMFuzzerMutate(data, size, capacity);
    memmove(data + start + length, data + end, size - end);
    memcpy(data + start, value, length); // NOLINT(bugprone-not-null-terminated-result)
    return new_size;
}

// After the signature, each chunk is a length, a type, its data and the CRC of those two.
static void fix_png_checksums(uint8_t *data, size_t size)
{
    for (size_t at = 8; at + 12 <= size && load_be32(data + at) <= size - at - 12;) {
        size_t length = load_be32(data + at);
        store_be32(data + at + 8 + length, libdeflate_crc32(0, data + at + 4, length + 4));
        at += length + 12;
    }
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t capacity, unsigned seed)
{
    if (size && is_in("{[", data[0]) && pick(&seed, 3))
        return replace_number(data, size, capacity, &seed);
    size = LLVMFuzzerMutate(data, size, capacity);
    if (size > 4 && memcmp(data, "\x89PNG", 4) == 0)
        fix_png_checksums(data, size);
    return size;
}
