// Chooses how an environment is resampled to a cube.
#include "environment/resample/to_cube.h"

#include <stdlib.h>

#include "environment/resample/projection.h"
#include "environment/resample/resize.h"

bool cube_resampler_begin(const burnish_environment *environment, double rotation_rad, float scale,
                          const cube *out, cube_resampler *work)
{
    *work = (cube_resampler){environment, rotation_rad, scale, .out = out};
    if (environment->is_cube)
        return true;
    int size = out->size;
    while (size < PANORAMA_CUBE_MIN_SIZE || size % 2)
        size *= 2;
    if (size == out->size)
        return panorama_cube_begin(environment, rotation_rad, scale, out, &work->rings);
    return cube_create(size, &work->larger) &&
           panorama_cube_begin(environment, rotation_rad, 1, &work->larger, &work->rings);
}

static bool resample_cube(burnish_context *context, const cube_resampler *work, const cube *faces)
{
    const cube *out = work->out;
    if (work->rotation_rad == 0)
        return cube_resize(context, faces, work->scale, out);
    projection rotated = {BURNISH_LAYOUT_CUBE, out->size, 6 * out->size, -work->rotation_rad,
                          cube_as_rows(out)};
    return projection_from_cube(context, faces, work->scale, &rotated);
}

bool cube_resampler_add(burnish_context *context, const cube_resampler *work,
                        const float_rows *band)
{
    if (work->environment->is_cube) {
        cube faces = rows_as_cube(band);
        return resample_cube(context, work, &faces);
    }
    if (!panorama_cube_add(context, &work->rings, band))
        return false;
    bool is_last = band->first + band->count == work->environment->height;
    return !is_last || !work->larger.size ||
           cube_resize(context, &work->larger, work->scale, work->out);
}

void cube_resampler_end(cube_resampler *work)
{
    cube_destroy(&work->larger);
    free(work->rings.strip_cosines);
}
