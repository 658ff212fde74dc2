// burnish_shadows_create(): chooses the lights that cast shadows, and draws their maps.
#include <stdlib.h>

#include "base/macros.h"
#include "base/platform/clock.h"
#include "ibl/ibl.h"
#include "render/shadows/draw.h"
#include "render/shadows/layout.h"
#include "render/shadows/sky.h"

#define DEFAULT_IMAGE_SIZE 1024
#define MIN_BROAD_SIDE 128
#define MAX_BROAD_SIDE 256
#define MAX_MAP_TRIANGLES 16e9 // Over all maps.
#define STRONG_FRACTION 0.06f  // A broad light with this much of the flux shows by itself.

static int side_for(int pixels, int min_side, int max_side)
{
    int side = min_side;
    while (side < max_side && 5 * side < 4 * pixels)
        side *= 2;
    return side;
}

static bool add_sky(burnish_context *context, burnish_shadows *shadows, const scene_extent *extent,
                    int sharp_side, int broad_side)
{
    sky_lights sky;
    if (!cluster_sky(context, &shadows->ibl->specular[0], shadows->env_rotation_rad, &sky))
        return false;
    shadows->sharp_count = sky.sun_count;
    shadows->sky_count = sky.count;
    shadows->sky_flux = sky.flux;
    for (int i = 0; i < sky.count; i++) {
        const shadow_light_record *light = &sky.lights[i];
        float fraction = (light->color[0] + light->color[1] + light->color[2]) / 3;
        bool is_sun = i < sky.sun_count;
        bool is_strong = fraction > STRONG_FRACTION;
        light_request request = {*light, light->spread, .side = broad_side};
        request.light.taps = is_sun || is_strong ? SHARP_TAPS : 1;
        if (is_sun)
            request.side = is_strong ? sharp_side : MAX(sharp_side / 2, broad_side);
        else
            shadows->ground_irradiance += fraction * fmaxf(light->position[1], 0);
        if (!layout_add(shadows, extent, &request))
            return false;
    }
    return true;
}

static box to_shadow_space(const burnish_shadows *shadows, const box *b)
{
    return (box){dvec3_scale(dvec3_sub(b->lower, shadows->center), 1 / shadows->radius),
                 dvec3_scale(dvec3_sub(b->upper, shadows->center), 1 / shadows->radius)};
}

static burnish_status prepare(burnish_context *context, const burnish_shadows_desc *desc,
                              burnish_shadows *shadows, burnish_error *error)
{
    double min[3], max[3];
    TRY(scene_bounds(context, shadows->scene, min, max, &(bool){0}, error));
    scene_extent extent = measure_extent(shadows->scene, (box){DVEC3(min), DVEC3(max)});
    shadows->center = box_center(&extent.detail);
    shadows->radius = isnormal((float)box_radius(&extent.detail)) ? box_radius(&extent.detail) : 1;
    double ground = desc->has_ground_height ? desc->ground_height : extent.whole.lower.y;
    shadows->ground_height = (float)((ground - shadows->center.y) / shadows->radius);
    extent.whole = to_shadow_space(shadows, &extent.whole);
    extent.detail = to_shadow_space(shadows, &extent.detail);

    int pixels = desc->image_size ? desc->image_size : DEFAULT_IMAGE_SIZE;
    int sharp_side = side_for(pixels, 2 * MIN_BROAD_SIDE, MAX_MAP_SIDE);
    int broad_side = side_for(pixels / 4, MIN_BROAD_SIDE, MAX_BROAD_SIDE);
    shadows->ground_side = 2 * broad_side;
    shadows->ranges = ALLOC_ZEROED(shadow_range, shadows->scene->lights.count + 1);
    if (!shadows->ranges ||
        (shadows->ibl && !add_sky(context, shadows, &extent, sharp_side, broad_side)) ||
        !layout_add_analytic_lights(context, shadows, &extent, sharp_side))
        return FAIL_MEMORY(error);
    if ((double)shadows->scene->primitive_count * (double)shadows->maps.count > MAX_MAP_TRIANGLES)
        return FAIL(error, BURNISH_ERROR_LIMIT,
                    "the shadows need %zu maps of %zu triangles, but the limit is %.0f million in "
                    "all; draw it without shadows",
                    shadows->maps.count, shadows->scene->primitive_count, MAX_MAP_TRIANGLES / 1e6);
    TRY(layout_finish(context, shadows, error));
    return draw_maps(context, shadows, error);
}

burnish_status burnish_shadows_create(burnish_context *context, const burnish_scene *scene,
                                      const burnish_ibl *ibl, float env_rotation_rad,
                                      const burnish_shadows_desc *desc, burnish_shadows **out,
                                      burnish_error *error)
{
    CLEAR_OUT(out);
    REQUIRE(context, scene);
    burnish_shadows_desc settings = desc ? *desc : (burnish_shadows_desc){0};
    if (settings.image_size < 0 || settings.image_size > BURNISH_MAX_RENDER_SIDE)
        return FAIL(error, BURNISH_ERROR_ARGUMENT, "image_size is %d, but must be 0 to %d",
                    settings.image_size, BURNISH_MAX_RENDER_SIDE);
    if (!isfinite(env_rotation_rad) || !(fabs(settings.ground_height) <= MAX_COORDINATE))
        return FAIL(error, BURNISH_ERROR_ARGUMENT,
                    "env_rotation_rad must be finite, and ground_height within %g", MAX_COORDINATE);
    burnish_shadows *shadows = ALLOC_ZEROED(burnish_shadows, 1);
    if (!shadows)
        return FAIL_MEMORY(error);
    shadows->made_ms = clock_ms();
    shadows->scene = scene;
    shadows->ibl = ibl;
    shadows->env_rotation_rad = env_rotation_rad;
    shadows->scene_revision = scene->revision;
    burnish_status status = prepare(context, &settings, shadows, error);
    if (status == BURNISH_OK)
        *out = shadows;
    else
        burnish_shadows_destroy(shadows);
    return status;
}

void burnish_shadows_destroy(burnish_shadows *shadows)
{
    if (!shadows)
        return;
    free(shadows->lights.items);
    free(shadows->maps.items);
    free(shadows->ranges);
    free(shadows->words);
    free(atomic_load(&shadows->ground));
    free(shadows);
}
