// Comparing two images on total threads, and drawing a heat map of their errors.
#include "image/compare/compare.h"

#include <math.h>
#include <stdlib.h>

#include "base/context.h"
#include "base/macros.h"
#include "image/image.h"

#define ROWS_PER_JOB 16

typedef struct compare_work {
    compare_inputs inputs;
    isa isa;
    row_errors *rows;
} compare_work;

static burnish_status validate_inputs(const burnish_image *image, const burnish_image *reference,
                                      compare_inputs *out, burnish_error *error)
{
    *out = (compare_inputs){.is_linear = image->format == BURNISH_PIXELS_RGBA32F &&
                                         reference->format == BURNISH_PIXELS_RGBA32F};
    TRY(AT(error, image_validate(image, &out->image, error), "image"));
    TRY(AT(error, image_validate(reference, &out->reference, error), "reference"));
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
    for (int y = first; y < MIN(first + ROWS_PER_JOB, work->inputs.image.height); y++)
        work->rows[y] = PICK_KERNEL(work->isa, compare_row)(&work->inputs, y);
}

// In order and in double, so that the result does not depend on the threads.
static burnish_comparison sum_rows(const compare_inputs *inputs, const row_errors *rows)
{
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

static burnish_status compare(burnish_context *context, const compare_inputs *inputs,
                              burnish_comparison *out, burnish_error *error)
{
    compare_work work = {*inputs, context->isa, ALLOC(row_errors, inputs->image.height)};
    if (!work.rows)
        return FAIL_MEMORY(error);
    jobs_run(context->jobs, DIVIDE_UP(inputs->image.height, ROWS_PER_JOB), compare_job, &work);
    *out = sum_rows(inputs, work.rows);
    free(work.rows);
    return BURNISH_OK;
}

burnish_status burnish_image_compare(burnish_context *context, const burnish_image *image,
                                     const burnish_image *reference, burnish_comparison *out,
                                     burnish_error *error)
{
    CLEAR_OUT(out);
    REQUIRE(context, image, reference);
    compare_inputs inputs;
    TRY(validate_inputs(image, reference, &inputs, error));
    return compare(context, &inputs, out, error);
}

burnish_status burnish_image_heat_map(burnish_context *context, const burnish_image *image,
                                      const burnish_image *reference, float scale,
                                      burnish_image *out, burnish_error *error)
{
    CLEAR_OUT(out);
    REQUIRE(context, image, reference);
    if (!(scale >= 0))
        return FAIL(error, BURNISH_ERROR_ARGUMENT, "scale is %g, but must be 0 or more", scale);
    compare_inputs inputs;
    TRY(validate_inputs(image, reference, &inputs, error));
    burnish_comparison errors;
    if (scale == 0) {
        TRY(compare(context, &inputs, &errors, error));
        scale = errors.max > 0 && !errors.invalid_pixels ? (float)errors.max : 1;
    }
    TRY(burnish_image_create(image->width, image->height, BURNISH_PIXELS_RGBA8, out, error));
    inputs.heat_map = out->pixels;
    inputs.heat_scale = scale;
    burnish_status status = compare(context, &inputs, &errors, error);
    if (status != BURNISH_OK)
        burnish_image_destroy(out);
    return status;
}
