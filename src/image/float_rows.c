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
    const float_rows *from;
    const burnish_image *to;
    atomic_size_t *clipped;
} interleave_work;

static void interleave_row(const void *data, row_job job)
{
    const interleave_work *work = data;
    const int width = work->to->width, y = work->from->first + job.row;
    const float_rows row = rows_within(work->from, width, y, y + 1);
    void *out = image_row(work->to, job.row);
    if (work->to->format == BURNISH_PIXELS_RGBA32F)
        PICK_KERNEL(job.set, row_to_floats)(row.planes, width, out);
    else
        *work->clipped += PICK_KERNEL(job.set, row_to_bytes)(row.planes, width, out);
}

size_t rows_to_image(burnish_context *context, const float_rows *rows, const burnish_image *out)
{
    atomic_size_t clipped = 0;
    for_each_row(context, out->height, DIVIDE_UP(PIXELS_PER_JOB, out->width), 0, interleave_row,
                 &(interleave_work){rows, out, &clipped});
    return clipped;
}
