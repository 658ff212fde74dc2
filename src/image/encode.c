// Writing an image through its codec, and encoding strips of it in parallel.
#include "image/encode.h"

#include <stdlib.h>

#include "base/platform/thread.h"

burnish_status image_writer_append(image_writer *writer, const void *data, size_t size,
                                   burnish_error *error)
{
    writer->end += size;
    return output_write(writer->file, writer->end - size, data, size, error);
}

burnish_status image_writer_add(image_writer *writer, const image_codec *codec,
                                const burnish_image *band, burnish_error *error)
{
    TRY(AT(error, image_codec_require(codec, error), "%s", writer->file->path));
    TRY((codec->write_band ? codec->write_band : codec->write_whole)(writer, band, error));
    writer->rows_done += band->height;
    return BURNISH_OK;
}

typedef struct queued_strip {
    bytes encoded; // Held from when it is ready until it is written.
    size_t offset;
} queued_strip;

typedef struct strip_queue {
    image_writer *writer;
    const burnish_image *band;
    const strip_encoder *encoder;
    uint8_t *scratch[BURNISH_MAX_THREADS]; // Made when a worker first needs it.
    mutex lock; // Over `next`, writer->end, and the strips from `next` on.
    queued_strip *strips;
    size_t next, count;
} strip_queue;

// A strip's offset is known once all the strips before it are ready. The thread that completes such
// a run of strips writes them all, so no thread waits for another.
static burnish_status submit_strip(strip_queue *queue, size_t index, bytes encoded,
                                   burnish_error *error)
{
    mutex_lock(&queue->lock);
    queue->strips[index].encoded = encoded;
    queued_strip *first = queue->strips + queue->next, *end = first;
    for (; queue->next < queue->count && end->encoded.data; queue->next++, end++) {
        end->offset = queue->writer->end;
        queue->writer->end += end->encoded.size;
    }
    mutex_unlock(&queue->lock);
    for (queued_strip *each = first; each < end; each++) {
        TRY(output_write(queue->writer->file, each->offset, each->encoded.data, each->encoded.size,
                         error));
        free(each->encoded.data);
        each->encoded.data = NULL;
    }
    return BURNISH_OK;
}

static burnish_status encode_strip(void *data, size_t index, int worker, burnish_error *error)
{
    strip_queue *queue = data;
    const strip_encoder *encoder = queue->encoder;
    if (!queue->scratch[worker])
        queue->scratch[worker] = ALLOC(uint8_t, encoder->scratch_bytes);
    if (!queue->scratch[worker])
        return FAIL_MEMORY(error);
    const int top = (int)index * encoder->rows;
    const burnish_image rows =
        image_rows(queue->band, top, MIN(encoder->rows, queue->band->height - top));
    bytes encoded = encoder->encode(queue->writer, &rows, queue->writer->rows_done + top,
                                    queue->scratch[worker]);
    encoded.data = memory_copy(encoded.data, encoded.size, 1);
    return encoded.data ? submit_strip(queue, index, encoded, error) : FAIL_MEMORY(error);
}

burnish_status image_writer_append_strips(image_writer *writer, const burnish_image *band,
                                          const strip_encoder *encoder, uint64_t *offsets,
                                          burnish_error *error)
{
    const size_t count = (size_t)DIVIDE_UP(band->height, encoder->rows);
    strip_queue queue = {writer, band, encoder, .strips = ALLOC_ZEROED(queued_strip, count),
                         .count = count};
    if (!queue.strips)
        return FAIL_MEMORY(error);
    burnish_status status = jobs_try(writer->context->jobs, count, encode_strip, &queue, error);
    for (size_t i = 0; i < count; i++) {
        free(queue.strips[i].encoded.data);
        if (offsets)
            offsets[i] = queue.strips[i].offset;
    }
    for (int worker = 0; worker < writer->context->threads; worker++)
        free(queue.scratch[worker]);
    free(queue.strips);
    return status;
}
