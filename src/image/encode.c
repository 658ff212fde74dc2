#include "image/encode.h"

#include <stdlib.h>

#include "base/macros.h"

burnish_status encoding_append(encoding *to, const void *data, size_t size, burnish_error *error)
{
    to->end += size;
    return output_write(to->file, to->end - size, data, size, error);
}

burnish_status encoding_add(encoding *to, const image_type *type, const burnish_image *band,
                            burnish_error *error)
{
    if (type->write_band) {
        TRY(type->write_band(to, band, error));
        to->rows_done += band->height;
        return BURNISH_OK;
    }
    bytes file;
    TRY(AT(error, type->encode_whole(to->context, band, &file, error), "%s", to->file->path));
    burnish_status status = encoding_append(to, file.data, file.size, error);
    free(file.data);
    return status;
}

typedef struct strip {
    bytes coded; // Held from when it is ready until it is written.
    size_t offset;
} strip;

typedef struct strip_queue {
    encoding *to;
    const burnish_image *band;
    const strip_coder *coder;
    uint8_t *scratch[BURNISH_MAX_THREADS]; // Made when a worker first needs it.
    pthread_mutex_t lock;                  // Over `next`, to->end, and the strips from `next` on.
    strip *strips;
    size_t next, count;
} strip_queue;

// A strip's place is known once all before it are ready. Whoever completes such a run writes it,
// so that no thread waits for another.
static burnish_status hand_in(strip_queue *queue, size_t index, bytes coded, burnish_error *error)
{
    pthread_mutex_lock(&queue->lock);
    queue->strips[index].coded = coded;
    strip *first = queue->strips + queue->next, *end = first;
    for (; queue->next < queue->count && end->coded.data; queue->next++, end++) {
        end->offset = queue->to->end;
        queue->to->end += end->coded.size;
    }
    pthread_mutex_unlock(&queue->lock);
    for (strip *each = first; each < end; each++) {
        TRY(output_write(queue->to->file, each->offset, each->coded.data, each->coded.size, error));
        free(each->coded.data);
        each->coded.data = NULL;
    }
    return BURNISH_OK;
}

static burnish_status code_strip(void *data, size_t index, int worker, burnish_error *error)
{
    strip_queue *queue = data;
    const strip_coder *coder = queue->coder;
    if (!queue->scratch[worker])
        queue->scratch[worker] = ALLOC(uint8_t, coder->scratch_bytes);
    if (!queue->scratch[worker])
        return FAIL_MEMORY(error);
    const int top = (int)index * coder->rows;
    const burnish_image rows =
        image_rows(queue->band, top, MIN(coder->rows, queue->band->height - top));
    bytes coded = coder->code(queue->to, &rows, queue->to->rows_done + top, queue->scratch[worker]);
    coded.data = memory_copy(coded.data, coded.size, 1);
    return coded.data ? hand_in(queue, index, coded, error) : FAIL_MEMORY(error);
}

burnish_status encoding_append_strips(encoding *to, const burnish_image *band,
                                      const strip_coder *coder, uint64_t *offsets,
                                      burnish_error *error)
{
    const size_t count = (size_t)DIVIDE_UP(band->height, coder->rows);
    strip_queue queue = {to,
                         band,
                         coder,
                         .lock = PTHREAD_MUTEX_INITIALIZER,
                         .strips = ALLOC_ZEROED(strip, count),
                         .count = count};
    if (!queue.strips)
        return FAIL_MEMORY(error);
    burnish_status status = jobs_try(to->context->jobs, count, code_strip, &queue, error);
    for (size_t i = 0; i < count; i++) {
        free(queue.strips[i].coded.data);
        if (offsets)
            offsets[i] = queue.strips[i].offset;
    }
    for (int worker = 0; worker < to->context->threads; worker++)
        free(queue.scratch[worker]);
    free(queue.strips);
    return status;
}
