// Spreads the painting of 4x4 blocks over the job pool, and crops those at the edges.
#include <string.h>

#include "base/macros.h"
#include "image/basis/basis.h"

#define BLOCK_ROWS_PER_JOB 8

typedef struct paint_work {
    block_painter painter;
    const void *source;
    const block_canvas *canvas;
    isa isa;
} paint_work;

static bool paint_run(const paint_work *work, int column, int row)
{
    const block_canvas *canvas = work->canvas;
    int count = MIN(MAX_BLOCK_RUN, canvas->columns - column);
    int x = column * BLOCK_SIDE, y = row * BLOCK_SIDE, run_width = count * BLOCK_SIDE;
    int width = MIN(run_width, canvas->width - x), height = MIN(BLOCK_SIDE, canvas->height - y);
    size_t first = (size_t)row * canvas->columns + column;
    uint32_t *corner = canvas->pixels + (size_t)y * canvas->width + x;
    if (width == run_width && height == BLOCK_SIDE)
        return work->painter(work->source, work->isa, first, count, corner, canvas->width);

    uint32_t whole[MAX_BLOCK_RUN * BLOCK_TEXELS];
    if (!work->painter(work->source, work->isa, first, count, whole, run_width))
        return false;
    for (int line = 0; line < height; line++)
        memcpy(corner + line * canvas->width, whole + line * run_width, width * sizeof *whole);
    return true;
}

static burnish_status paint_job(void *data, size_t index, int worker, burnish_error *error)
{
    (void)worker;
    const paint_work *work = data;
    int first = (int)index * BLOCK_ROWS_PER_JOB;
    for (int row = first; row < MIN(first + BLOCK_ROWS_PER_JOB, work->canvas->rows); row++)
        for (int column = 0; column < work->canvas->columns; column += MAX_BLOCK_RUN)
            if (!paint_run(work, column, row))
                return FAIL(error, BURNISH_ERROR_FORMAT, "is damaged: a block in row %d is invalid",
                            row * BLOCK_SIDE);
    return BURNISH_OK;
}

burnish_status paint_blocks(burnish_context *context, block_painter painter, const void *source,
                            const block_canvas *canvas, burnish_error *error)
{
    paint_work work = {painter, source, canvas, context->isa};
    return jobs_try(context->jobs, DIVIDE_UP(canvas->rows, BLOCK_ROWS_PER_JOB), paint_job, &work,
                    error);
}
