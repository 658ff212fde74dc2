// Planar float rows: allocating them, and interleaving them into an image on all threads.
#include "image/float_rows.h"

#include <stdatomic.h>

#include "base/macros.h"
#include "base/pages.h"
#include "image/image.h"

#define PIXELS_PER_JOB 32768

bool rows_create(int width, int count, float_rows *out)
{
    size_t plane = (size_t)width * (size_t)count;
    float *block = ALLOC(float, 3 * plane);
    *out =
        block ? (float_rows){0, count, {block, block + plane, block + 2 * plane}} : (float_rows){0};
    return block;
}

void rows_fault_in(burnish_context *context, const float_rows *rows, int width)
{
    pages_fault_in(context, rows->planes[0], 3 * sizeof(float) * width * rows->count);
}

float_rows rows_within(const float_rows *rows, int width, int first, int end)
{
    float_rows part = {.first = MAX(first, rows->first)};
    part.count = MIN(end, rows->first + rows->count) - part.first;
    for (int i = 0; i < 4 && rows->planes[i]; i++)
        part.planes[i] = rows->planes[i] + (size_t)(part.first - rows->first) * width;
    return part;
}

typedef struct interleave_work {
    isa set;
    float_rows from;
    const burnish_image *to;
    int rows_per_job;
    atomic_size_t clipped;
} interleave_work;

static void interleave_job(void *data, size_t index, int worker)
{
    (void)worker;
    interleave_work *work = data;
    const int width = work->to->width, top = (int)index * work->rows_per_job;
    for (int y = top; y < MIN(top + work->rows_per_job, work->to->height); y++) {
        const int source_y = work->from.first + y;
        const float_rows row = rows_within(&work->from, width, source_y, source_y + 1);
        void *out = image_row(work->to, y);
        if (work->to->format == BURNISH_PIXELS_RGBA32F)
            PICK_KERNEL(work->set, row_to_floats)(row.planes, width, out);
        else
            work->clipped += PICK_KERNEL(work->set, row_to_bytes)(row.planes, width, out);
    }
}

size_t rows_to_image(burnish_context *context, const float_rows *rows, const burnish_image *out)
{
    interleave_work work = {context->isa, *rows, out,
                            .rows_per_job = DIVIDE_UP(PIXELS_PER_JOB, out->width)};
    jobs_run(context->jobs, (size_t)DIVIDE_UP(out->height, work.rows_per_job), interleave_job,
             &work);
    return work.clipped;
}
