#include "environment/analysis/sanitize.h"

#include <math.h>

#include "base/macros.h"
#include "environment/environment.h"

#define ROWS_PER_JOB 32

typedef struct repairing {
    const float_rows *rows;
    int width;
    isa set;
    repairs *counts;
} repairing;

static void count_faults(float *const rgb[3], int width, repairs *counts)
{
    size_t negative = 0, not_a_number = 0, infinite = 0;
    for (int x = 0; x < width; x++) {
        float r = rgb[0][x], g = rgb[1][x], b = rgb[2][x];
        if (isnan(r) || isnan(g) || isnan(b))
            not_a_number++;
        else if (isinf(r) || isinf(g) || isinf(b))
            infinite++;
        else
            negative += r < 0 || g < 0 || b < 0;
    }
    counts->negative += negative;
    counts->not_a_number += not_a_number;
    counts->infinite += infinite;
}

static bool is_missing(float value)
{
    return !(value < INFINITY);
}

static float clamped(float value)
{
    return value > 0 ? MIN(value, MAX_RADIANCE) : 0;
}

static void repair_channel(float *row, int width)
{
    for (int x = 0; x < width;) {
        int end = x;
        while (end < width && is_missing(row[end]))
            end++;
        float after = end < width ? clamped(row[end]) : 0, before = x ? row[x - 1] : 0;
        while (x < end)
            row[x++] = MAX(before, after);
        if (x < width)
            row[x++] = after;
    }
}

static void repair_job(void *data, size_t index, int worker)
{
    (void)worker;
    const repairing *all = data;
    size_t end = MIN((index + 1) * ROWS_PER_JOB, (size_t)all->rows->count), width = all->width;
    for (size_t y = index * ROWS_PER_JOB; y < end; y++) {
        float *rgb[3];
        bool is_sound = true;
        for (int channel = 0; channel < 3; channel++) {
            rgb[channel] = all->rows->planes[channel] + y * width;
            is_sound &= PICK_KERNEL(all->set, values_are_sound)(rgb[channel], width);
        }
        if (is_sound)
            continue;
        count_faults(rgb, all->width, all->counts);
        for (int channel = 0; channel < 3; channel++)
            repair_channel(rgb[channel], all->width);
    }
}

void repair_rows(burnish_context *context, const float_rows *rows, int width, repairs *counts)
{
    repairing all = {rows, width, context->isa, counts};
    jobs_run(context->jobs, (size_t)DIVIDE_UP(rows->count, ROWS_PER_JOB), repair_job, &all);
}

void repair_report(burnish_context *context, const char *name, const repairs *counts)
{
    size_t negative = counts->negative, not_a_number = counts->not_a_number;
    size_t infinite = counts->infinite, total = negative + not_a_number + infinite;
    if (total)
        context_warn(context, "%s: repaired %zu pixel%s: %zu negative, %zu NaN, %zu infinite", name,
                     total, total == 1 ? "" : "s", negative, not_a_number, infinite);
}
