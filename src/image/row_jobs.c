// Divides rows among the threads of the job pool.
#include "image/row_jobs.h"

#include <stdlib.h>

typedef struct row_loop {
    int count, batch;
    size_t scratch_floats;
    void (*visit)(const void *data, row_job job);
    const void *data;
    row_job first; // With the scratch of all threads.
} row_loop;

static void run_batch(void *data, size_t index, int worker)
{
    const row_loop *loop = data;
    row_job job = loop->first;
    if (job.scratch)
        job.scratch += worker * loop->scratch_floats;
    const int start = (int)index * loop->batch, end = MIN(start + loop->batch, loop->count);
    for (job.row = start; job.row < end; job.row++)
        loop->visit(loop->data, job);
}

bool for_each_row(burnish_context *context, int count, int batch, size_t scratch_floats,
                  void (*visit)(const void *data, row_job job), const void *data)
{
    float *scratch = scratch_floats ? ALLOC(float, scratch_floats * context->threads) : NULL;
    if (scratch_floats && !scratch)
        return false;
    row_loop loop = {count, batch, scratch_floats, visit, data, {context->isa, 0, scratch}};
    jobs_run(context->jobs, (size_t)DIVIDE_UP(count, batch), run_batch, &loop);
    free(scratch);
    return true;
}
