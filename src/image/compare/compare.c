// Comparing two images on all threads, and drawing a heat map of their errors.
#include "image/compare/compare.h"

#include <math.h>
#include <stdlib.h>

#include "image/image.h"
#include "image/row_jobs.h"

#define ROWS_PER_JOB 16

static void compare_job(const void *data, row_job job)
{
    const compare_inputs *inputs = data;
    inputs->rows[job.row] = PICK_KERNEL(job.set, compare_row)(inputs, job.row);
}

// In order and in double, so that the result does not depend on the threads.
static burnish_comparison sum_rows(const compare_inputs *inputs)
{
    const row_errors *rows = inputs->rows;
    burnish_comparison total = {.is_linear = inputs->is_linear};
    double sum = 0, sum_of_squares = 0, reference_sum = 0;
    for (int y = 0; y < inputs->image.height; y++) {
        sum += rows[y].sum;
        sum_of_squares += rows[y].sum_of_squares;
        reference_sum += rows[y].reference_sum;
        total.differing_pixels += rows[y].differing;
        total.invalid_pixels += rows[y].invalid;
        if (rows[y].max > total.max)
            total.max = rows[y].max, total.max_x = rows[y].max_x, total.max_y = y;
    }
    double count = 3.0 * inputs->image.width * inputs->image.height;
    total.rms = sqrt(sum_of_squares / count);
    total.mean = sum / count;
    total.relative = sum > 0 ? sum / reference_sum : 0;
    if (total.invalid_pixels || !isfinite(sum))
        total.rms = total.mean = total.relative = INFINITY;
    total.psnr = -20 * log10(total.rms);
    return total;
}

// `inputs` has only its heat map set, if there is one.
static burnish_status compare(burnish_context *context, const burnish_image *image,
                              const burnish_image *reference, compare_inputs inputs,
                              burnish_comparison *out, burnish_error *error)
{
    TRY(AT(error, image_validate(image, &inputs.image, error), "image"));
    TRY(AT(error, image_validate(reference, &inputs.reference, error), "reference"));
    if (image->width != reference->width || image->height != reference->height)
        return FAIL(error, BURNISH_ERROR_ARGUMENT,
                    "the image is %dx%d and the reference %dx%d, but they must have one size",
                    image->width, image->height, reference->width, reference->height);
    inputs.is_linear =
        image->format == BURNISH_PIXELS_RGBA32F && reference->format == BURNISH_PIXELS_RGBA32F;
    inputs.rows = ALLOC(row_errors, image->height);
    if (!inputs.rows)
        return FAIL_MEMORY(error);
    for_each_row(context, image->height, ROWS_PER_JOB, 0, compare_job, &inputs);
    *out = sum_rows(&inputs);
    free(inputs.rows);
    return BURNISH_OK;
}

burnish_status burnish_image_compare(burnish_context *context, const burnish_image *image,
                                     const burnish_image *reference, burnish_comparison *out,
                                     burnish_error *error)
{
    CLEAR_OUT(out);
    REQUIRE(context, image, reference);
    return compare(context, image, reference, (compare_inputs){0}, out, error);
}

burnish_status burnish_image_heat_map(burnish_context *context, const burnish_image *image,
                                      const burnish_image *reference, float scale,
                                      burnish_image *out, burnish_error *error)
{
    CLEAR_OUT(out);
    REQUIRE(context, image, reference);
    if (!(scale >= 0))
        return FAIL(error, BURNISH_ERROR_ARGUMENT, "scale is %g, but must be 0 or more", scale);
    burnish_comparison errors;
    if (scale == 0) {
        TRY(compare(context, image, reference, (compare_inputs){0}, &errors, error));
        scale = errors.max > 0 && !errors.invalid_pixels ? (float)errors.max : 1;
    }
    TRY(burnish_image_create(image->width, image->height, BURNISH_PIXELS_RGBA8, out, error));
    const compare_inputs heat = {.heat_map = out->pixels, .heat_scale = scale};
    burnish_status status = compare(context, image, reference, heat, &errors, error);
    if (status != BURNISH_OK)
        burnish_image_destroy(out);
    return status;
}
