// The adapter for libzstd.
#include "image/compression/compression.h"

#include <stdlib.h>
#include <zstd.h>

#define LEVEL 1

burnish_status zstandard_decompress(bytes stream, void *out, size_t size, burnish_error *error)
{
    size_t result = ZSTD_decompress(out, size, stream.data, stream.size);
    if (result == size)
        return BURNISH_OK;
    return FAIL(error, BURNISH_ERROR_FORMAT, "the Zstandard data is damaged: %s",
                ZSTD_isError(result) ? ZSTD_getErrorName(result) : "it ends early");
}

burnish_status zstandard_compress(const void *data, size_t size, bytes *out, burnish_error *error)
{
    size_t capacity = ZSTD_compressBound(size);
    *out = (bytes){.data = ALLOC(uint8_t, capacity)};
    if (out->data)
        out->size = ZSTD_compress(out->data, capacity, data, size, LEVEL);
    if (out->data && !ZSTD_isError(out->size))
        return BURNISH_OK;
    free(out->data);
    *out = (bytes){0};
    return FAIL_MEMORY(error);
}
