#include "render/raster/geometry/setup.h"

#include "base/macros.h"

typedef struct interval {
    double low, high;
} interval;

// The range that one row of a clip transform gives over a mesh's box, widened for float rounding.
static interval values_of(const mesh *geometry, const float pivot[3], const float row[4])
{
    double middle = row[3], radius = 0, size = fabsf(row[3]);
    for (int axis = 0; axis < 3; axis++) {
        double low = row[axis] * ((double)geometry->lower[axis] - pivot[axis]);
        double high = row[axis] * ((double)geometry->upper[axis] - pivot[axis]);
        middle += (low + high) / 2;
        radius += fabs(high - low) / 2;
        size += fabs(low + high) / 2;
    }
    radius += 1e-6 * (size + radius);
    return (interval){middle - radius, middle + radius};
}

// In cells of the sample grid, which are whole at their middles. `reciprocal` is 1 / distance.
static interval to_cells(interval clip, interval reciprocal, float center)
{
    const double snapping = 1.0 / (1 << CELL_BITS);
    double low = MIN(clip.low * reciprocal.low, clip.low * reciprocal.high);
    double high = MAX(clip.high * reciprocal.low, clip.high * reciprocal.high);
    return (interval){4 * (low + center) - 0.5 - snapping, 4 * (high + center) - 0.5 + snapping};
}

static bool is_beside_image(interval cells, int pixels)
{
    const int overhang = 4; // Points and lines spread beyond their box.
    return cells.high < -overhang || cells.low > 4 * pixels + overhang;
}

// Whether a box of under a pixel, near the image, lies between its samples.
static bool misses_samples(interval x, interval y)
{
    if (!(x.high - x.low < 4 && y.high - y.low < 4))
        return false;
    for (int sample = 0; sample < SAMPLES; sample++) {
        const int before = 16; // Makes them positive, so that a conversion rounds down.
        double left = before - sample_cell_x[sample], top = before - sample_cell_y[sample];
        if ((int)((x.low + left) / 4) != (int)((x.high + left) / 4) &&
            (int)((y.low + top) / 4) != (int)((y.high + top) / 4))
            return false;
    }
    return true;
}

// Frustum culling of a mesh's box, which also drops one that falls between the samples.
static bool is_culled(const mesh *geometry, const clip_transform *transform, const viewport *camera)
{
    interval distance = values_of(geometry, transform->pivot, transform->to_clip[2]),
             reciprocal = {1, 1};
    if (distance.high < camera->z_near || distance.low > camera->z_far)
        return true;
    if (!camera->is_ortho)
        reciprocal = (interval){1 / distance.high, 1 / MAX(distance.low, camera->z_near)};
    interval x = to_cells(values_of(geometry, transform->pivot, transform->to_clip[0]), reciprocal,
                          camera->center_x);
    interval y = to_cells(values_of(geometry, transform->pivot, transform->to_clip[1]), reciprocal,
                          camera->center_y);
    return is_beside_image(x, camera->width) || is_beside_image(y, camera->height) ||
           (geometry->topology == BURNISH_TRIANGLES && misses_samples(x, y));
}

bool setup_begin(const bins *binned, uint32_t draw_index, bin_group *group, setup *out)
{
    const draw *item = &binned->scene->draws[draw_index];
    *out = (setup){
        &binned->camera, item,
        draw_index,      clip_transform_of(&binned->camera, item->to_world),
        group,           material_is_two_sided(item->material, binned->is_refraction_source)};
    return !is_culled(item->geometry, &out->transform, &binned->camera);
}
