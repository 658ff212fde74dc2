// The adapter for libdeflate.
#include "image/compression/compression.h"

#include <libdeflate.h>

burnish_status zlib_inflate(bytes stream, void *out, size_t size, burnish_error *error)
{
    struct libdeflate_decompressor *inflater = libdeflate_alloc_decompressor();
    if (!inflater)
        return FAIL_MEMORY(error);
    enum libdeflate_result result =
        libdeflate_zlib_decompress(inflater, stream.data, stream.size, out, size, NULL);
    libdeflate_free_decompressor(inflater);
    if (result == LIBDEFLATE_SUCCESS)
        return BURNISH_OK;
    if (result == LIBDEFLATE_BAD_DATA)
        return FAIL(error, BURNISH_ERROR_FORMAT, "the compressed data is damaged");
    return FAIL(error, BURNISH_ERROR_FORMAT,
                "the compressed data holds %s than the %zu bytes that the header calls for",
                result == LIBDEFLATE_SHORT_OUTPUT ? "fewer" : "more", size);
}

uint32_t checksum_crc32(const void *data, size_t size)
{
    return libdeflate_crc32(0, data, size);
}
