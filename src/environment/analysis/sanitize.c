// Replaces negative, NaN and infinite pixels, on all threads.
#include "environment/analysis/sanitize.h"

#include <math.h>

#include "base/macros.h"
#include "environment/environment.h"

#define ROWS_PER_JOB 32

typedef struct sanitize_work {
    const float_rows *rows;
    int width;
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

static void sanitize_row(const void *data, row_job job)
{
    const sanitize_work *work = data;
    const int y = work->rows->first + job.row;
    const float_rows row = rows_within(work->rows, work->width, y, y + 1);
    bool is_valid = true;
    for (int channel = 0; channel < 3; channel++)
        is_valid &= PICK_KERNEL(job.set, values_are_valid)(row.planes[channel], work->width);
    if (is_valid)
        return;
    count_invalid(row.planes, work->width, work->counts);
    for (int channel = 0; channel < 3; channel++)
        sanitize_channel(row.planes[channel], work->width);
}

void sanitize_rows(burnish_context *context, const float_rows *rows, int width,
                   invalid_counts *counts)
{
    for_each_row(context, rows->count, ROWS_PER_JOB, 0, sanitize_row,
                 &(sanitize_work){rows, width, counts});
}

void sanitize_report(burnish_context *context, const char *name, const invalid_counts *counts)
{
    size_t negative = counts->negative, not_a_number = counts->not_a_number;
    size_t infinite = counts->infinite, total = negative + not_a_number + infinite;
    if (total)
        context_warn(context, "%s: repaired %zu pixel%s: %zu negative, %zu NaN, %zu infinite", name,
                     total, total == 1 ? "" : "s", negative, not_a_number, infinite);
}
