// Allocating an environment, the geometry of its pixels, and reading it in bands of rows.
#include "environment/environment.h"

#include <stdlib.h>

#include "base/macros.h"
#include "environment/analysis/sanitize.h"
#include "image/image.h"

burnish_status environment_allocate(int width, int height, int face_count,
                                    burnish_environment **out, burnish_error *error)
{
    const int rows = height * face_count;
    TRY(environment_check_resident(width, rows, error));
    const bool is_cube = face_count == 6;
    burnish_environment made = {is_cube ? BURNISH_LAYOUT_CUBE : BURNISH_LAYOUT_AUTO,
                                width,
                                height,
                                is_cube,
                                width,
                                .height = rows};
    *out = rows_create(width, rows, &made.pixels) ? memory_copy(&made, 1, sizeof made) : NULL;
    if (*out)
        return BURNISH_OK;
    free(made.pixels.planes[0]);
    return FAIL_IMAGE_MEMORY(error, width, rows);
}

void burnish_environment_destroy(burnish_environment *environment)
{
    if (!environment)
        return;
    free(environment->pixels.planes[0]);
    float_reader_close(environment->reader);
    free(environment);
}

int burnish_environment_face_size(const burnish_environment *environment)
{
    if (!environment)
        return 0;
    return cube_size_for(environment->is_cube
                             ? environment->width
                             : MAX(environment->width / 4, environment->height / 2));
}

burnish_status environment_check_resident(int width, int height, burnish_error *error)
{
    if ((int64_t)width * height > IMAGE_MAX_PIXELS)
        return FAIL(
            error, BURNISH_ERROR_LIMIT,
            "has %dx%d pixels, but only a panorama that is read row by row may have over %d; "
            "use a smaller size",
            width, height, IMAGE_MAX_PIXELS);
    return BURNISH_OK;
}

burnish_status environment_check_adjustments(float rotation_rad, float exposure_ev,
                                             burnish_error *error)
{
    if (!isfinite(rotation_rad))
        return FAIL(error, BURNISH_ERROR_ARGUMENT, "the rotation is not a finite number");
    if (!(fabsf(exposure_ev) <= BURNISH_MAX_EXPOSURE_EV))
        return FAIL(error, BURNISH_ERROR_ARGUMENT, "the exposure is %g; use -%d to %d stops",
                    exposure_ev, BURNISH_MAX_EXPOSURE_EV, BURNISH_MAX_EXPOSURE_EV);
    return BURNISH_OK;
}

pixel_footprint environment_pixel(const burnish_environment *environment, int x, int y)
{
    int width = environment->width;
    double step = 2.0 / width, u = (x + 0.5) * step - 1;
    if (environment->is_cube) {
        dvec3 point = cube_face_point(y / width, u, (y % width + 0.5) * step - 1);
        double shrink = 1 / dvec3_length(point);
        return (pixel_footprint){dvec3_scale(point, shrink),
                                 step * step * shrink * shrink * shrink};
    }
    double row_rad = M_PI / environment->height, from_top = (y + 0.5) * row_rad,
           ring = sin(from_top);
    return (pixel_footprint){{ring * cos(M_PI * u), cos(from_top), ring * sin(M_PI * u)},
                             2 * ring * sin(row_rad / 2) * M_PI * step};
}

burnish_status environment_each_band(burnish_context *context,
                                     const burnish_environment *environment, int first, int end,
                                     band_visitor visit, void *data, burnish_error *error)
{
    TRY(context_poll(context, error));
    if (!environment->reader)
        return visit(data, &environment->pixels, error);
    float_rows band;
    const int step = float_reader_band_rows(environment->reader);
    if (!rows_create(environment->width, step, &band))
        return FAIL_MEMORY(error);
    invalid_counts counts = {0};
    burnish_status status = BURNISH_OK;
    for (band.first = first; band.first < end && status == BURNISH_OK; band.first += step) {
        context_progress(context, "reading", (float)(band.first - first) / (float)(end - first));
        band.count = MIN(step, end - band.first);
        status = environment->reader->codec->read(context, environment->reader, &band, error);
        if (status == BURNISH_OK) {
            sanitize_rows(context, &band, environment->width, &counts);
            status = visit(data, &band, error);
        }
    }
    context_progress(context, "reading", 1);
    free(band.planes[0]);
    if (status == BURNISH_OK && end - first == environment->height &&
        !atomic_exchange((atomic_bool *)&environment->has_warned, true))
        sanitize_report(context, environment->reader->path, &counts);
    return status;
}
