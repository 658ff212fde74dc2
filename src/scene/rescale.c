// Rescaling and normalizing: the same scene in other units, about another origin.
#include <float.h>

#include "scene/animation/rig.h"

static void scale_float(float *value, double factor)
{
    *value = (float)fmin(*value * factor, FLT_MAX);
}

static void move_light(burnish_light *light, const affine *change, double factor)
{
    if (light->type == BURNISH_LIGHT_DIRECTIONAL)
        return;
    dvec3_store(affine_point(change, DVEC3(light->position)), light->position);
    scale_float(&light->intensity, factor * factor);
    scale_float(&light->range, factor);
    scale_float(&light->radius, factor);
    scale_float(&light->width, factor);
    scale_float(&light->height, factor);
}

static void move_camera(burnish_camera *camera, const affine *change, double factor)
{
    dvec3_store(affine_point(change, DVEC3(camera->eye)), camera->eye);
    dvec3_store(affine_point(change, DVEC3(camera->target)), camera->target);
    camera->ortho_height *= factor;
    camera->z_near *= factor;
    camera->z_far *= factor;
}

static bool stays_in_range(const burnish_scene *scene, const affine *change)
{
    bool stays = affine_is_in_coordinate_range(change);
    for (size_t i = 0; i < scene->instances.count && stays; i++) {
        affine moved = affine_compose(change, &scene->instances.items[i].to_world);
        stays = affine_is_in_coordinate_range(&moved);
    }
    for (size_t i = 0; i < scene->lights.count && stays; i++)
        stays =
            is_in_coordinate_range(affine_point(change, DVEC3(scene->lights.items[i].position)));
    return stays;
}

burnish_status burnish_scene_rescale(burnish_scene *scene, const double origin[3], double factor,
                                     burnish_error *error)
{
    REQUIRE(scene, origin);
    affine change = {
        {factor, 0, 0}, {0, factor, 0}, {0, 0, factor}, dvec3_scale(DVEC3(origin), -factor)};
    if (!(factor > 0) || scene->probes.count)
        return FAIL(error, BURNISH_ERROR_ARGUMENT,
                    "rescaling needs a factor above 0, and a scene without probes");
    if (!stays_in_range(scene, &change))
        return FAIL(error, BURNISH_ERROR_LIMIT, "rescaling by %g takes it past the limit of %g",
                    factor, MAX_COORDINATE);
    scene_resources_changed(scene);
    if (scene->rig)
        scene->rig->root = affine_compose(&change, &scene->rig->root);
    for (size_t i = 0; i < scene->instances.count; i++) {
        affine *to_world = &scene->instances.items[i].to_world;
        *to_world = affine_compose(&change, to_world);
    }
    for (size_t i = 0; i < scene->lights.count; i++)
        move_light(&scene->lights.items[i], &change, factor);
    for (size_t i = 0; i < scene->cameras.count; i++)
        move_camera(&scene->cameras.items[i].view, &change, factor);
    for (size_t i = 0; i < scene->materials.count; i++)
        scale_float(&scene->materials.items[i].attenuation_distance, factor);
    return BURNISH_OK;
}

burnish_status burnish_scene_normalize(burnish_scene *scene, double min[3], double max[3],
                                       burnish_error *error)
{
    REQUIRE(scene, min, max);
    double center[3], longest = 0;
    for (int axis = 0; axis < 3; axis++) {
        center[axis] = (min[axis] + max[axis]) / 2;
        longest = fmax(longest, max[axis] - min[axis]);
    }
    double factor = longest > 0 ? 1 / longest : 1;
    TRY(burnish_scene_rescale(scene, center, factor, error));
    for (int axis = 0; axis < 3; axis++) {
        min[axis] = (min[axis] - center[axis]) * factor;
        max[axis] = (max[axis] - center[axis]) * factor;
    }
    return BURNISH_OK;
}
