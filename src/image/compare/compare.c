#include "image/compare/compare.h"

#include <math.h>
#include <stdlib.h>

#include "base/context.h"
#include "base/macros.h"
#include "image/view.h"

#define ROWS_PER_JOB 16

typedef struct compare_work {
    image_pair pair;
    isa isa;
    row_errors *rows;
} compare_work;

static burnish_status make_pair(const burnish_image *image, const burnish_image *reference,
                                image_pair *out, burnish_error *error)
{
    *out = (image_pair){.is_linear = image->format == BURNISH_PIXELS_RGBA32F &&
                                     reference->format == BURNISH_PIXELS_RGBA32F};
    TRY(AT(error, image_check_view(image, &out->image, error), "image"));
    TRY(AT(error, image_check_view(reference, &out->reference, error), "reference"));
    if (image->width != reference->width || image->height != reference->height)
        return FAIL(error, BURNISH_ERROR_ARGUMENT,
                    "the image is %dx%d and the reference %dx%d, but they must have one size",
                    image->width, image->height, reference->width, reference->height);
    return BURNISH_OK;
}

static void compare_job(void *data, size_t index, int worker)
{
    (void)worker;
    const compare_work *work = data;
    int first = (int)index * ROWS_PER_JOB;
    for (int y = first; y < MIN(first + ROWS_PER_JOB, work->pair.image.height); y++)
        work->rows[y] = PICK_KERNEL(work->isa, compare_row)(&work->pair, y);
}

// In order and in double, so that the result does not depend on the threads.
static burnish_comparison add_up(const image_pair *pair, const row_errors *rows)
{
    burnish_comparison all = {.is_linear = pair->is_linear};
    double sum = 0, sum_of_squares = 0, reference_sum = 0;
    for (int y = 0; y < pair->image.height; y++) {
        sum += rows[y].sum;
        sum_of_squares += rows[y].sum_of_squares;
        reference_sum += rows[y].reference_sum;
        all.differing_pixels += rows[y].differing;
        all.invalid_pixels += rows[y].invalid;
        if (rows[y].max > all.max)
            all.max = rows[y].max, all.max_x = rows[y].max_x, all.max_y = y;
    }
    double count = 3.0 * pair->image.width * pair->image.height;
    all.rms = sqrt(sum_of_squares / count);
    all.mean = sum / count;
    all.relative = sum > 0 ? sum / reference_sum : 0;
    if (all.invalid_pixels || !isfinite(sum))
        all.rms = all.mean = all.relative = INFINITY;
    return all;
}

static burnish_status compare(burnish_context *context, const image_pair *pair,
                              burnish_comparison *out, burnish_error *error)
{
    compare_work work = {*pair, context->isa, ALLOC(row_errors, pair->image.height)};
    if (!work.rows)
        return FAIL_MEMORY(error);
    jobs_run(context->jobs, DIVIDE_UP(pair->image.height, ROWS_PER_JOB), compare_job, &work);
    *out = add_up(pair, work.rows);
    free(work.rows);
    return BURNISH_OK;
}

burnish_status burnish_image_compare(burnish_context *context, const burnish_image *image,
                                     const burnish_image *reference, burnish_comparison *out,
                                     burnish_error *error)
{
    image_pair pair;
    TRY(make_pair(image, reference, &pair, error));
    return compare(context, &pair, out, error);
}

burnish_status burnish_image_heat_map(burnish_context *context, const burnish_image *image,
                                      const burnish_image *reference, float scale,
                                      burnish_image *out, burnish_error *error)
{
    *out = (burnish_image){0};
    if (!(scale > 0))
        return FAIL(error, BURNISH_ERROR_ARGUMENT, "scale is %g, but must be above 0", scale);
    image_pair pair;
    TRY(make_pair(image, reference, &pair, error));
    TRY(burnish_image_create(image->width, image->height, BURNISH_PIXELS_RGBA8, out, error));
    pair.heat_map = out->pixels;
    pair.heat_scale = scale;
    burnish_status status = compare(context, &pair, &(burnish_comparison){0}, error);
    if (status != BURNISH_OK)
        burnish_image_destroy(out);
    return status;
}
