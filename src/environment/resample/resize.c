// Runs the rows of a resize on all threads.
#include "environment/resample/resize.h"

#define ROWS_PER_JOB 16

static void resize_job(const void *data, row_job job)
{
    const resize_plan *plan = data;
    const int row = plan->to->first + job.row, height = plan->to_height;
    PICK_KERNEL(job.set, resize_row)(plan, row / height, row % height, job.scratch);
}

bool resize(burnish_context *context, const resize_plan *plan)
{
    const size_t floats = 4 * (size_t)(plan->from_width + MAX_LANES);
    return for_each_row(context, plan->to->count, ROWS_PER_JOB, floats, resize_job, plan);
}

bool cube_resize(burnish_context *context, const cube *from, float scale, const cube *out)
{
    float_rows faces = cube_as_rows(from), made = cube_as_rows(out);
    rows_fault_in(context, &made, out->size);
    return resize(context, &(resize_plan){true, &faces, from->size, from->size, 0, scale, &made,
                                          out->size, out->size});
}
