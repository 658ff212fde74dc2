// Adding lights and probes to a scene.
#include <math.h>

#include "scene/scene.h"

static bool is_amount(float value)
{
    return isfinite(value) && value >= 0;
}

static bool is_size(float value)
{
    return value > 0 && value <= MAX_COORDINATE;
}

static burnish_status validate_area(const burnish_light *light, burnish_error *error)
{
    bool is_tube = light->type == BURNISH_LIGHT_TUBE;
    if ((light->type == BURNISH_LIGHT_SPHERE || is_tube) && !is_size(light->radius))
        return FAIL(error, BURNISH_ERROR_ARGUMENT, "radius is %g, but must be finite and above 0",
                    light->radius);
    if (is_tube && light->width != 0 && !is_size(light->width))
        return FAIL(error, BURNISH_ERROR_ARGUMENT, "width is %g, but must be finite, and 0 or more",
                    light->width);
    if (light->type == BURNISH_LIGHT_RECTANGLE &&
        !(is_size(light->width) && is_size(light->height)))
        return FAIL(error, BURNISH_ERROR_ARGUMENT,
                    "width and height are %g and %g, but must be finite and above 0", light->width,
                    light->height);
    if (!is_in_coordinate_range(DVEC3(light->axis)))
        return FAIL(error, BURNISH_ERROR_ARGUMENT, "axis must be finite");
    return BURNISH_OK;
}

static burnish_status validate(const burnish_light *light, burnish_error *error)
{
    if (light->type > BURNISH_LIGHT_RECTANGLE)
        return FAIL(error, BURNISH_ERROR_ARGUMENT, "type is unknown");
    if (!is_amount(light->color[0]) || !is_amount(light->color[1]) || !is_amount(light->color[2]) ||
        !is_amount(light->intensity) || !is_amount(light->range))
        return FAIL(error, BURNISH_ERROR_ARGUMENT,
                    "color, intensity and range must be finite, and 0 or more");
    if (!is_in_coordinate_range(DVEC3(light->position)))
        return FAIL(error, BURNISH_ERROR_ARGUMENT, "position must be within %g", MAX_COORDINATE);
    double length = dvec3_length(DVEC3(light->direction));
    bool needs_direction = light->type == BURNISH_LIGHT_DIRECTIONAL ||
                           light->type == BURNISH_LIGHT_SPOT ||
                           light->type == BURNISH_LIGHT_RECTANGLE;
    if (!isfinite(length) || (length == 0 && needs_direction))
        return FAIL(error, BURNISH_ERROR_ARGUMENT, "direction must be finite, and not zero");
    if (light->type == BURNISH_LIGHT_SPOT &&
        !(light->inner_cone_rad >= 0 && light->inner_cone_rad <= light->outer_cone_rad &&
          light->outer_cone_rad <= (float)M_PI_2))
        return FAIL(error, BURNISH_ERROR_ARGUMENT,
                    "cone angles are %g and %g, but must be in order from 0 to pi / 2",
                    light->inner_cone_rad, light->outer_cone_rad);
    return validate_area(light, error);
}

void set_light_direction(burnish_light *light, dvec3 direction)
{
    dvec3_store_floats(dvec3_length(direction) > 0 ? dvec3_normalize(direction) : (dvec3){0, 0, -1},
                       light->direction);
}

burnish_status check_light_count(size_t count, burnish_error *error)
{
    if (count > BURNISH_MAX_LIGHTS)
        return FAIL(error, BURNISH_ERROR_LIMIT, "the scene has more lights than the limit of %d",
                    BURNISH_MAX_LIGHTS);
    return BURNISH_OK;
}

burnish_status burnish_scene_add_light(burnish_scene *scene, const burnish_light *light,
                                       burnish_error *error)
{
    REQUIRE(scene, light);
    TRY(check_light_count(scene->lights.count + 1, error));
    burnish_light filled = *light;
    if (filled.outer_cone_rad == 0)
        filled.outer_cone_rad = (float)M_PI_4;
    TRY(AT(error, validate(&filled, error), "light"));
    set_light_direction(&filled, DVEC3(light->direction));
    scene->revision++;
    return ARRAY_PUSH(scene->lights, filled) ? BURNISH_OK : FAIL_MEMORY(error);
}

burnish_status burnish_scene_add_probe(burnish_scene *scene, const burnish_probe *probe,
                                       burnish_error *error)
{
    REQUIRE(scene, probe);
    burnish_probe filled = *probe;
    float *half = filled.half_size;
    if (!probe->ibl || probe->shape > BURNISH_PROBE_SPHERE)
        return FAIL(error, BURNISH_ERROR_ARGUMENT, "probe: needs an ibl and a known shape");
    if (probe->shape == BURNISH_PROBE_SPHERE)
        half[0] = half[1] = half[2] = probe->radius;
    if (!is_size(half[0]) || !is_size(half[1]) || !is_size(half[2]))
        return FAIL(error, BURNISH_ERROR_ARGUMENT, "probe: %s must be finite and above 0",
                    probe->shape == BURNISH_PROBE_SPHERE ? "radius" : "half_size");
    if (!is_in_coordinate_range(DVEC3(probe->center)) ||
        !is_in_coordinate_range(DVEC3(probe->capture_offset)) || !is_amount(probe->fade))
        return FAIL(error, BURNISH_ERROR_ARGUMENT,
                    "probe: center, capture_offset and fade must be finite, and fade 0 or more");
    if (filled.fade == 0)
        filled.fade = fminf(half[0], fminf(half[1], half[2])) / 10;
    scene_resources_changed(scene);
    return ARRAY_PUSH(scene->probes, filled) ? BURNISH_OK : FAIL_MEMORY(error);
}
