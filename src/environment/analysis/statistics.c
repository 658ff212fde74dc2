#include "environment/analysis/statistics.h"

#include <float.h>
#include <stdlib.h>

#include "base/macros.h"

typedef struct surveying {
    burnish_context *context;
    const burnish_environment *environment;
    const float_rows *band;
    survey *rows;
} surveying;

static void row_job(void *data, size_t index, int worker)
{
    (void)worker;
    const surveying *all = data;
    int y = all->band->first + (int)index;
    all->rows[y] = PICK_KERNEL(all->context->isa, survey_row)(all->environment, all->band, y);
}

static burnish_status survey_band(void *data, const float_rows *band, burnish_error *error)
{
    (void)error;
    surveying *all = data;
    all->band = band;
    jobs_run(all->context->jobs, (size_t)band->count, row_job, all);
    return BURNISH_OK;
}

burnish_status environment_survey(burnish_context *context, const burnish_environment *environment,
                                  survey *out, burnish_error *error)
{
    surveying all = {context, environment, .rows = ALLOC_ZEROED(survey, environment->height)};
    if (!all.rows)
        return FAIL_MEMORY(error);
    burnish_status status = environment_each_band(context, environment, 0, environment->height,
                                                  survey_band, &all, error);
    *out = (survey){.least = FLT_MAX};
    for (const survey *row = all.rows; row < all.rows + environment->height; row++) {
        out->least = MIN(out->least, row->least);
        out->most = MAX(out->most, row->most);
        out->area += row->area;
        for (int i = 0; i < 3; i++)
            out->flux[i] += row->flux[i];
        if (row->peak_flux > out->peak_flux)
            out->peak_x = row->peak_x, out->peak_y = row->peak_y, out->peak_flux = row->peak_flux;
    }
    free(all.rows);
    return status;
}
