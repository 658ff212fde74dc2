// Decodes 4x4 blocks on all threads, and crops those at the edges.
#include <string.h>

#include "base/macros.h"
#include "image/basis/basis.h"

#define BLOCK_ROWS_PER_JOB 8

typedef struct block_work {
    block_decoder decoder;
    const void *source;
    const block_target *target;
    burnish_context *context;
} block_work;

static bool decode_run(const block_work *work, int column, int row)
{
    const block_target *target = work->target;
    int count = MIN(MAX_BLOCK_RUN, target->columns - column);
    int x = column * BLOCK_SIDE, y = row * BLOCK_SIDE, run_width = count * BLOCK_SIDE;
    int width = MIN(run_width, target->width - x), height = MIN(BLOCK_SIDE, target->height - y);
    size_t first = (size_t)row * target->columns + column;
    uint32_t *corner = target->pixels + (size_t)y * target->width + x;
    if (width == run_width && height == BLOCK_SIDE)
        return work->decoder(work->source, work->context->isa, first, count, corner, target->width);

    uint32_t whole[MAX_BLOCK_RUN * BLOCK_TEXELS];
    if (!work->decoder(work->source, work->context->isa, first, count, whole, run_width))
        return false;
    for (int line = 0; line < height; line++)
        memcpy(corner + line * target->width, whole + line * run_width, width * sizeof *whole);
    return true;
}

static burnish_status decode_job(void *data, size_t index, int worker, burnish_error *error)
{
    (void)worker;
    const block_work *work = data;
    TRY(context_poll(work->context, error));
    int first = (int)index * BLOCK_ROWS_PER_JOB;
    for (int row = first; row < MIN(first + BLOCK_ROWS_PER_JOB, work->target->rows); row++)
        for (int column = 0; column < work->target->columns; column += MAX_BLOCK_RUN)
            if (!decode_run(work, column, row))
                return FAIL(error, BURNISH_ERROR_FORMAT, "is damaged: a block in row %d is invalid",
                            row * BLOCK_SIDE);
    return BURNISH_OK;
}

burnish_status decode_blocks(burnish_context *context, block_decoder decoder, const void *source,
                             const block_target *target, burnish_error *error)
{
    block_work work = {decoder, source, target, context};
    return jobs_try(context->jobs, DIVIDE_UP(target->rows, BLOCK_ROWS_PER_JOB), decode_job, &work,
                    error);
}
