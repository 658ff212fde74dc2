// Replaces negative, NaN and infinite pixels, on all threads.
#include "environment/analysis/sanitize.h"

#include <math.h>

#include "base/macros.h"
#include "environment/environment.h"

#define ROWS_PER_JOB 32

typedef struct sanitize_work {
    const float_rows *rows;
    int width;
    isa set;
    invalid_counts *counts;
} sanitize_work;

static void count_invalid(float *const rgb[3], int width, invalid_counts *counts)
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

static void sanitize_channel(float *row, int width)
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

static void sanitize_job(void *data, size_t index, int worker)
{
    (void)worker;
    const sanitize_work *work = data;
    size_t end = MIN((index + 1) * ROWS_PER_JOB, (size_t)work->rows->count), width = work->width;
    for (size_t y = index * ROWS_PER_JOB; y < end; y++) {
        float *rgb[3];
        bool is_valid = true;
        for (int channel = 0; channel < 3; channel++) {
            rgb[channel] = work->rows->planes[channel] + y * width;
            is_valid &= PICK_KERNEL(work->set, values_are_valid)(rgb[channel], width);
        }
        if (is_valid)
            continue;
        count_invalid(rgb, work->width, work->counts);
        for (int channel = 0; channel < 3; channel++)
            sanitize_channel(rgb[channel], work->width);
    }
}

void sanitize_rows(burnish_context *context, const float_rows *rows, int width,
                   invalid_counts *counts)
{
    sanitize_work work = {rows, width, context->isa, counts};
    jobs_run(context->jobs, (size_t)DIVIDE_UP(rows->count, ROWS_PER_JOB), sanitize_job, &work);
}

void sanitize_report(burnish_context *context, const char *name, const invalid_counts *counts)
{
    size_t negative = counts->negative, not_a_number = counts->not_a_number;
    size_t infinite = counts->infinite, total = negative + not_a_number + infinite;
    if (total)
        context_warn(context, "%s: repaired %zu pixel%s: %zu negative, %zu NaN, %zu infinite", name,
                     total, total == 1 ? "" : "s", negative, not_a_number, infinite);
}
