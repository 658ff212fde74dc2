// Chooses how an environment is resampled to a cube.
#include "environment/resample/to_cube.h"

#include <stdlib.h>

#include "environment/resample/projection.h"
#include "environment/resample/resize.h"

static bool plan_rings(cube_resampler *work)
{
    int size = work->out->size;
    while (size < PANORAMA_CUBE_MIN_SIZE || size % 2)
        size *= 2;
    const bool is_direct = size == work->out->size;
    return (is_direct || cube_create(size, &work->larger)) &&
           panorama_cube_begin(work->environment, work->rotation_rad, is_direct ? work->scale : 1,
                               is_direct ? work->out : &work->larger, &work->rings);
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

bool cube_resampler_add(burnish_context *context, cube_resampler *work, const float_rows *band)
{
    if (work->environment->is_cube) {
        cube faces = rows_as_cube(band);
        return resample_cube(context, work, &faces);
    }
    if ((!band->first && !plan_rings(work)) || !panorama_cube_add(context, &work->rings, band))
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
