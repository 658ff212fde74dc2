// The analytic lights that cast shadows.
#include "render/shadows/layout.h"

#include "base/macros.h"
#include "render/lighting/lighting.h"

// One map shows only what its own middle sees, so an area light is cut into parts that are no
// wider than this, as the scene sees them.
#define MAX_PART_RAD 0.4
#define MAX_PARTS_ALONG 3

static dvec3 position_of(const burnish_shadows *shadows, const burnish_light *source)
{
    return dvec3_scale(dvec3_sub(DVEC3(source->position), shadows->center), 1 / shadows->radius);
}

// About what a light gives the scene. It is 0 if it cannot reach it.
static double strength_of(const burnish_shadows *shadows, const scene_extent *extent,
                          const burnish_light *source)
{
    double intensity =
        (double)source->intensity * (source->color[0] + source->color[1] + source->color[2]);
    if (source->type == BURNISH_LIGHT_DIRECTIONAL)
        return intensity;
    dvec3 position = position_of(shadows, source);
    double gap =
        dvec3_length(dvec3_sub(position, box_center(&extent->whole))) - box_radius(&extent->whole);
    double distance = fmax(dvec3_length(position), 1) * shadows->radius;
    return source->range > 0 && gap * shadows->radius > source->range
               ? 0
               : intensity / (distance * distance);
}

static int parts_along(dvec3 half_length, double distance)
{
    return (int)CLAMP(ceil(2 * dvec3_length(half_length) / (distance * MAX_PART_RAD)), 1,
                      MAX_PARTS_ALONG);
}

static bool add_area(burnish_shadows *shadows, const scene_extent *extent,
                     const burnish_light *source, light_request request)
{
    light_record shape = {0};
    light_set_shape(source, &shape);
    dvec3 center = position_of(shadows, source);
    dvec3 across = dvec3_scale(DVEC3(shape.half_width), 1 / shadows->radius);
    dvec3 up = dvec3_scale(DVEC3(shape.half_height), 1 / shadows->radius);
    double distance = fmax(dvec3_length(center), 1);
    int columns = parts_along(across, distance), rows = parts_along(up, distance);
    // The disc that spreads as much as a part does.
    double radius = source->type == BURNISH_LIGHT_RECTANGLE ? 0 : source->radius / shadows->radius;
    request.softness = (float)hypot(
        radius, sqrt(2.0 / 3) * hypot(dvec3_length(across) / columns, dvec3_length(up) / rows));
    request.light.taps = columns * rows > 1 ? SHARP_TAPS / 2 : SHARP_TAPS;
    if (columns * rows > 1)
        request.side = MAX(request.side / 2, MIN_MAP_SIDE);
    for (int row = 0; row < rows; row++) {
        for (int column = 0; column < columns; column++) {
            dvec3 offset = dvec3_add(dvec3_scale(across, (2.0 * column + 1) / columns - 1),
                                     dvec3_scale(up, (2.0 * row + 1) / rows - 1));
            dvec3_store_floats(dvec3_add(center, offset), request.light.position);
            if (!layout_add(shadows, extent, &request))
                return false;
        }
    }
    return true;
}

static bool add_light(burnish_shadows *shadows, const scene_extent *extent,
                      const burnish_light *source, int side, shadow_range *range)
{
    bool is_local = source->type != BURNISH_LIGHT_DIRECTIONAL;
    light_request request = {
        {.is_local = is_local, .taps = 1}, .side = side, .aim = DVEC3(source->direction)};
    request.min_cosine = source->type == BURNISH_LIGHT_SPOT        ? cosf(source->outer_cone_rad)
                         : source->type == BURNISH_LIGHT_RECTANGLE ? 0
                                                                   : -1;
    dvec3_store_floats(is_local ? position_of(shadows, source) : dvec3_scale(request.aim, -1),
                       request.light.position);
    range->first = (int32_t)shadows->lights.count;
    bool fits = source->type >= BURNISH_LIGHT_SPHERE ? add_area(shadows, extent, source, request)
                                                     : layout_add(shadows, extent, &request);
    range->end = (int32_t)shadows->lights.count;
    return fits;
}

bool layout_add_analytic_lights(burnish_context *context, burnish_shadows *shadows,
                                const scene_extent *extent, int side)
{
    const burnish_light *lights = shadows->scene->lights.items;
    size_t count = shadows->scene->lights.count;
    if (shadows->ibl && shadows->ibl->sun.intensity > 0) {
        burnish_light sun = shadows->ibl->sun;
        environment_view sky = {.rotation_cos = cosf(shadows->env_rotation_rad),
                                .rotation_sin = sinf(shadows->env_rotation_rad)};
        dvec3_store_floats(environment_to_world(&sky, DVEC3(sun.direction)), sun.direction);
        if (!add_light(shadows, extent, &sun, side, &shadows->ranges[count]))
            return false;
    }
    for (int taken = 0;; taken++) {
        size_t best = count;
        double greatest = 0;
        for (size_t i = 0; i < count; i++) {
            double strength = shadows->ranges[i].end ? 0 : strength_of(shadows, extent, &lights[i]);
            if (strength > greatest)
                greatest = strength, best = i;
        }
        if (best < count && taken == BURNISH_MAX_SHADOW_LIGHTS)
            context_warn(context, "only the %d strongest of the %zu lights cast shadows", taken,
                         count);
        if (best == count || taken == BURNISH_MAX_SHADOW_LIGHTS)
            return true;
        if (!add_light(shadows, extent, &lights[best], side, &shadows->ranges[best]))
            return false;
    }
}
