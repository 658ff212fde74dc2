// Runs the rows of a resize on all threads.
#include "environment/resample/resize.h"

#include <stdlib.h>

#include "base/macros.h"

#define ROWS_PER_JOB 16

typedef struct resize_jobs {
    const resize_plan *plan;
    isa set;
    float *scratch;
    size_t scratch_floats; // For each worker.
} resize_jobs;

static void resize_job(void *data, size_t index, int worker)
{
    const resize_jobs *all = data;
    const float_rows *to = all->plan->to;
    int height = all->plan->to_height, first = to->first + (int)index * ROWS_PER_JOB;
    float *strips = all->scratch + worker * all->scratch_floats;
    for (int row = first; row < MIN(first + ROWS_PER_JOB, to->first + to->count); row++)
        PICK_KERNEL(all->set, resize_row)(all->plan, row / height, row % height, strips);
}

bool resize(burnish_context *context, const resize_plan *plan)
{
    size_t floats = 4 * (size_t)(plan->from_width + MAX_LANES);
    resize_jobs all = {plan, context->isa,
                       memory_alloc((size_t)context->threads, floats * sizeof(float)), floats};
    if (!all.scratch)
        return false;
    jobs_run(context->jobs, (size_t)DIVIDE_UP(plan->to->count, ROWS_PER_JOB), resize_job, &all);
    free(all.scratch);
    return true;
}

bool cube_resize(burnish_context *context, const cube *from, float scale, const cube *out)
{
    float_rows faces = cube_as_rows(from), made = cube_as_rows(out);
    rows_fault_in(context, &made, out->size);
    return resize(context, &(resize_plan){true, &faces, from->size, from->size, 0, scale, &made,
                                          out->size, out->size});
}
