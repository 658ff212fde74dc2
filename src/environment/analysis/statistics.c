// Gathers the statistics of each row, and adds them up in order.
#include "environment/analysis/statistics.h"

#include <float.h>
#include <stdlib.h>

#include "base/macros.h"

typedef struct statistics_work {
    burnish_context *context;
    const burnish_environment *environment;
    const float_rows *band;
    radiance_stats *rows;
} statistics_work;

static void measure_row(const void *data, row_job job)
{
    const statistics_work *work = data;
    const int y = work->band->first + job.row;
    work->rows[y] = PICK_KERNEL(job.set, row_statistics)(work->environment, work->band, y);
}

static burnish_status band_statistics(void *data, const float_rows *band, burnish_error *error)
{
    (void)error;
    statistics_work *work = data;
    work->band = band;
    for_each_row(work->context, band->count, 1, 0, measure_row, work);
    return BURNISH_OK;
}

burnish_status environment_statistics(burnish_context *context,
                                      const burnish_environment *environment, radiance_stats *out,
                                      burnish_error *error)
{
    statistics_work work = {context, environment,
                            .rows = ALLOC_ZEROED(radiance_stats, environment->height)};
    if (!work.rows)
        return FAIL_MEMORY(error);
    burnish_status status = environment_each_band(context, environment, 0, environment->height,
                                                  band_statistics, &work, error);
    *out = (radiance_stats){.min = FLT_MAX};
    for (const radiance_stats *row = work.rows; row < work.rows + environment->height; row++) {
        out->min = MIN(out->min, row->min);
        out->max = MAX(out->max, row->max);
        out->area += row->area;
        for (int i = 0; i < 3; i++)
            out->flux[i] += row->flux[i];
        if (row->peak_flux > out->peak_flux)
            out->peak_x = row->peak_x, out->peak_y = row->peak_y, out->peak_flux = row->peak_flux;
    }
    free(work.rows);
    return status;
}
