// Chooses the resampling steps between two layouts, and runs them a band of rows at a time.
#include "environment/resample/convert.h"

#include <stdlib.h>

#include "base/macros.h"
#include "base/pages.h"
#include "environment/layout.h"
#include "environment/resample/projection.h"
#include "environment/resample/resize.h"
#include "environment/resample/to_cube.h"

// A conversion with no direct path goes through an intermediate cube that is finer than the result,
// and at least this large.
#define MIN_INTERMEDIATE_SIZE 256

static int default_size(const burnish_environment *from, burnish_layout layout)
{
    int face = from->is_cube ? from->width : burnish_environment_face_size(from);
    if (layout_grid_of(layout).across)
        return from->layout == BURNISH_LAYOUT_OPENEXR_CUBE ? from->saved_width : face;
    return layout == from->layout ? from->saved_width
                                  : (layout == BURNISH_LAYOUT_PANORAMA ? 4 : 3) * face;
}

burnish_status conversion_plan(const burnish_environment *from, const burnish_convert_desc *desc,
                               conversion *out, burnish_error *error)
{
    TRY(environment_check_adjustments(desc->rotation_rad, desc->exposure_ev, error));
    burnish_layout layout = desc->layout ? desc->layout : BURNISH_LAYOUT_PANORAMA;
    if (!burnish_layout_name((int)layout))
        return FAIL(error, BURNISH_ERROR_ARGUMENT, "unknown layout %d", (int)layout);
    layout_grid grid = layout_grid_of(layout);
    int max_size = grid.across ? BURNISH_MAX_FACE_SIZE : BURNISH_MAX_CONVERTED_WIDTH;
    if (desc->size < 0 || desc->size > max_size)
        return FAIL(error, BURNISH_ERROR_ARGUMENT, "the size is %d; use up to %d for the %s layout",
                    desc->size, max_size, burnish_layout_name((int)layout));
    int size = desc->size ? desc->size : MIN(default_size(from, layout), max_size);
    *out = (conversion){from,
                        layout,
                        size * MAX(grid.across, 1),
                        size * MAX(grid.down, 1),
                        desc->rotation_rad,
                        exp2f(desc->exposure_ev)};
    if (layout == BURNISH_LAYOUT_PANORAMA)
        out->height = !from->is_cube && size == from->width ? from->height : DIVIDE_UP(size, 2);
    return environment_check_resident(out->width, out->height, error);
}

typedef struct conversion_work {
    burnish_context *context;
    const conversion *plan;
    band_visitor visit;
    void *data;
    float_rows band; // The band of the result being filled. Empty once the image is done.
    cube_resampler work;
} conversion_work;

static void clear_band(const conversion_work *all)
{
    float *const *planes = all->band.planes;
    pages_clear(all->context, planes[0], 3 * sizeof(float) * (size_t)(planes[1] - planes[0]));
}

static burnish_status emit_band(conversion_work *all, burnish_error *error)
{
    TRY(context_poll(all->context, error));
    TRY(all->visit(all->data, &all->band, error));
    all->band.first += all->band.count;
    all->band.count = MIN(all->band.count, all->plan->height - all->band.first);
    return BURNISH_OK;
}

// A band of the result may span several bands of the source, and vice versa.
static burnish_status add_to_panorama(void *data, const float_rows *source, burnish_error *error)
{
    conversion_work *all = data;
    const conversion *plan = all->plan;
    const resize_plan step = {.from = source,
                              .from_width = plan->from->width,
                              .from_height = plan->from->height,
                              .rotation_rad = plan->rotation_rad,
                              .scale = plan->scale,
                              .to = &all->band,
                              .to_width = plan->width,
                              .to_height = plan->height};
    while (all->band.count) {
        if (!resize(all->context, &step))
            return FAIL_MEMORY(error);
        if ((all->band.first + all->band.count) * step.from_height >
            (source->first + source->count) * step.to_height)
            break;
        TRY(emit_band(all, error));
        clear_band(all);
    }
    return BURNISH_OK;
}

static burnish_status from_cube(conversion_work *all, const cube *faces, double rotation_rad,
                                float scale, burnish_error *error)
{
    const conversion *plan = all->plan;
    while (all->band.count) {
        const projection image = {plan->layout, plan->width, plan->height, -rotation_rad,
                                  all->band};
        if (!layout_is_projected(plan->layout))
            layout_arrange_faces(all->context, plan->layout, faces, &all->band);
        else if (!projection_from_cube(all->context, faces, scale, &image))
            return FAIL_MEMORY(error);
        TRY(emit_band(all, error));
    }
    return BURNISH_OK;
}

static burnish_status add_to_cube(void *data, const float_rows *source, burnish_error *error)
{
    conversion_work *all = data;
    return cube_resampler_add(all->context, &all->work, source) ? BURNISH_OK : FAIL_MEMORY(error);
}

static burnish_status make_bands(conversion_work *all, burnish_error *error)
{
    const conversion *plan = all->plan;
    const burnish_environment *from = plan->from;
    if (!from->is_cube && plan->layout == BURNISH_LAYOUT_PANORAMA) {
        clear_band(all);
        return environment_each_band(all->context, from, 0, from->height, add_to_panorama, all,
                                     error);
    }
    if (from->is_cube && layout_is_projected(plan->layout)) {
        const cube faces = rows_as_cube(&from->pixels);
        return from_cube(all, &faces, plan->rotation_rad, plan->scale, error);
    }
    int size = plan->width / MAX(layout_grid_of(plan->layout).across, 1);
    if (layout_is_projected(plan->layout))
        size = cube_size_for(MAX(size, MIN_INTERMEDIATE_SIZE));
    cube faces;
    if (!cube_create(size, &faces))
        return FAIL_MEMORY(error);
    all->work = (cube_resampler){from, plan->rotation_rad, plan->scale, .out = &faces};
    burnish_status status =
        environment_each_band(all->context, from, 0, from->height, add_to_cube, all, error);
    if (status == BURNISH_OK)
        status = from_cube(all, &faces, 0, 1, error);
    cube_resampler_end(&all->work);
    cube_destroy(&faces);
    return status;
}

burnish_status conversion_run(burnish_context *context, const conversion *plan, int band_rows,
                              band_visitor visit, void *data, burnish_error *error)
{
    conversion_work all = {context, plan, visit, .data = data};
    if (!rows_create(plan->width, MIN(band_rows, plan->height), &all.band))
        return FAIL_MEMORY(error);
    burnish_status status = make_bands(&all, error);
    free(all.band.planes[0]);
    return status;
}
