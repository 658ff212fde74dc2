// The adapter for ISA-L.
#include "image/compression/compression.h"

#include <assert.h>
#include <isa-l/igzip_lib.h>

#include "base/macros.h"

// ISA-L's main loop hashes the address of its own state if it is given a stream's first byte, and
// the output then varies from run to run. Input as short as this never reaches that loop.
#define LEAD_IN_BYTES 8

typedef struct deflater {
    struct isal_zstream stream;
    uint8_t level_buffer[ISAL_DEF_LVL1_DEFAULT];
} deflater;

_Static_assert(sizeof(deflater) <= DEFLATE_SCRATCH_BYTES, "the scratch must hold ISA-L's state");

static void feed(struct isal_zstream *stream, size_t size, bool is_end)
{
    stream->avail_in = (uint32_t)size;
    stream->end_of_stream = is_end;
    stream->flush = is_end ? NO_FLUSH : SYNC_FLUSH;
    int result = isal_deflate(stream);
    assert(result == COMP_OK && !stream->avail_in && stream->avail_out);
    (void)result;
}

size_t deflate_compress(bytes raw, deflate_framing framing, void *scratch, uint8_t *out)
{
    deflater *state = scratch;
    struct isal_zstream *stream = &state->stream;
    isal_deflate_init(stream);
    stream->level = 1;
    stream->level_buf = state->level_buffer;
    stream->level_buf_size = sizeof state->level_buffer;
    stream->gzip_flag = framing == DEFLATE_ZLIB ? IGZIP_ZLIB : IGZIP_DEFLATE;
    stream->next_in = raw.data;
    stream->next_out = out;
    stream->avail_out = (uint32_t)deflate_bound(raw.size);
    const size_t lead_in = MIN(raw.size, LEAD_IN_BYTES);
    feed(stream, lead_in, false);
    feed(stream, raw.size - lead_in, framing != DEFLATE_SEGMENT);
    return stream->total_out;
}

uint32_t checksum_adler_sums(bytes data)
{
    return isal_adler32(0, data.data, data.size);
}
