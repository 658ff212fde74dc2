#include "render/lighting/lighting.h"

#include <stdlib.h>

#include "base/macros.h"
#include "ibl/lookup/sampling.h"
#include "shading/presets.h"

void light_set_shape(const burnish_light *source, light_record *out)
{
    bool is_flat = source->type == BURNISH_LIGHT_RECTANGLE;
    dvec3 normal = is_flat ? DVEC3(source->direction) : (dvec3){0, 0, 0}, axis = {0, 0, 0};
    const dvec3 choices[] = {
        dvec3_normalize(DVEC3(source->axis)), dvec3_cross(normal, (dvec3){0, 1, 0}), {1, 0, 0}};
    for (size_t i = 0; i < COUNT_OF(choices) && dvec3_length(axis) < 1e-6; i++)
        axis = dvec3_sub(choices[i], dvec3_scale(normal, dvec3_dot(normal, choices[i])));
    axis = dvec3_normalize(axis);

    double width = source->type == BURNISH_LIGHT_SPHERE ? 0 : source->width,
           radius = source->radius;
    dvec3_store_floats(dvec3_scale(axis, width / 2), out->half_width);
    dvec3_store_floats(dvec3_scale(dvec3_cross(normal, axis), source->height / 2),
                       out->half_height);
    out->radius = source->radius;
    double silhouette = is_flat ? width * source->height : radius * (M_PI * radius + 2 * width);
    dvec3_store_floats(dvec3_scale(DVEC3(out->intensity), 1 / silhouette), out->color);
}

// `index` is its place among the scene's lights, which the bake's sun follows.
static void add_light(lighting *lit, const burnish_light *source, size_t index, dvec3 eye)
{
    if (source->intensity * (source->color[0] + source->color[1] + source->color[2]) == 0)
        return;
    light_record *out = &lit->lights[lit->light_count];
    *out = (light_record){.type = source->type};
    if (lit->shadows.all) {
        out->first_shadow = lit->shadows.all->ranges[index].first;
        out->end_shadow = lit->shadows.all->ranges[index].end;
    }
    dvec3 position = dvec3_sub(DVEC3(source->position), eye), direction = DVEC3(source->direction);
    dvec3 intensity = dvec3_scale(DVEC3(source->color), source->intensity);
    dvec3_store_floats(intensity, out->intensity);
    dvec3_store_floats(intensity, out->color);
    dvec3_store_floats(position, out->position);
    dvec3_store_floats(direction, out->direction);
    if (source->type >= BURNISH_LIGHT_SPHERE)
        light_set_shape(source, out);

    bool has_end = source->type != BURNISH_LIGHT_DIRECTIONAL && source->range > 0;
    float reach = has_end ? source->range : INFINITY;
    out->inverse_range2 = fminf(1 / (reach * reach), 1e30f);
    if (source->type == BURNISH_LIGHT_SPOT) {
        const float sharpest_edge = 0.001f; // As in KHR_lights_punctual.
        float outer = cosf(source->outer_cone_rad);
        out->cone_scale = 1 / fmaxf(cosf(source->inner_cone_rad) - outer, sharpest_edge);
        out->cone_offset = -outer * out->cone_scale;
        if (has_end && outer > 0.5f) { // A narrow cone fits a sphere through its apex and its rim.
            reach /= 2 * outer;
            position = dvec3_add(position, dvec3_scale(direction, reach));
        }
    }
    dvec3_store_floats(position, out->bounds);
    out->bounds[3] = reach * reach;
    memcpy(lit->bounds[lit->light_count++], out->bounds, sizeof out->bounds);
}

static bool add_lights(lighting *lit, const burnish_scene *scene, const burnish_ibl *ibl, dvec3 eye)
{
    size_t room = ROUND_UP(scene->lights.count + 1, MAX_LANES);
    lit->lights = ALLOC(light_record, room);
    lit->bounds = ALLOC_ZEROED(float4, room);
    if (!lit->lights || !lit->bounds)
        return false;
    for (size_t i = 0; i < room; i++)
        lit->bounds[i][3] = -1;
    for (size_t i = 0; i < scene->lights.count; i++)
        add_light(lit, &scene->lights.items[i], i, eye);
    if (ibl) { // A sun that was taken out of the maps turns with them.
        burnish_light sun = ibl->sun;
        dvec3_store_floats(environment_to_world(&lit->sky, DVEC3(sun.direction)), sun.direction);
        add_light(lit, &sun, scene->lights.count, eye);
    }
    return true;
}

static bool open_view(burnish_context *context, const burnish_render_desc *desc,
                      const burnish_ibl *ibl, float rotation_rad, environment_view *out)
{
    *out = (environment_view){.maps = ibl_lookup_maps(context, ibl),
                              .rotation_cos = cosf(rotation_rad),
                              .rotation_sin = sinf(rotation_rad),
                              .use_harmonics = desc->irradiance == BURNISH_IRRADIANCE_HARMONICS};
    return out->maps;
}

static int by_volume(const void *first, const void *second)
{
    const probe_record *a = first, *b = second;
    return (a->volume > b->volume) - (a->volume < b->volume);
}

static bool add_probes(burnish_context *context, lighting *lit, const burnish_scene *scene,
                       const burnish_render_desc *desc, dvec3 eye)
{
    lit->probes = ALLOC(frame_probe, scene->probes.count);
    if (!lit->probes)
        return false;
    for (size_t i = 0; i < scene->probes.count; i++) {
        const burnish_probe *source = &scene->probes.items[i];
        const float *half = source->half_size;
        probe_record *out = &lit->probes[lit->probe_count++].shape;
        out->is_box = source->shape == BURNISH_PROBE_BOX;
        out->inverse_fade = 1 / source->fade;
        out->volume = half[0] * half[1] * half[2] * (out->is_box ? 8 : 4 * (float)M_PI / 3);
        dvec3 center = dvec3_sub(DVEC3(source->center), eye);
        dvec3_store_floats(center, out->center);
        dvec3_store_floats(DVEC3(half), out->half_size);
        dvec3_store_floats(dvec3_add(center, DVEC3(source->capture_offset)), out->origin);
        if (!open_view(context, desc, source->ibl, 0, &lit->probes[i].sky))
            return false;
    }
    qsort(lit->probes, (size_t)lit->probe_count, sizeof *lit->probes, by_volume);
    return true;
}

static bool add_sky(burnish_context *context, lighting *lit, const burnish_render_desc *desc,
                    const burnish_ibl *ibl)
{
    if (!open_view(context, desc, ibl, desc->env_rotation_rad, &lit->sky))
        return false;
    bool draws_from_sky =
        lit->integrator == INTEGRATOR_REFERENCE || lit->integrator == INTEGRATOR_SPLIT_SUM_VIEW;
    return lit->integrator == INTEGRATOR_SPLIT_SUM ||
           environment_view_prepare_sampling(context, ibl, draws_from_sky ? lit->samples : 0,
                                             &lit->sky);
}

static burnish_status begin(const burnish_render_desc *desc, lighting *out, burnish_error *error)
{
    *out = (lighting){.integrator = desc->integrator};
    return samples_for(desc->integrator, desc->samples, &out->samples, error);
}

burnish_status lighting_create_furnace(burnish_context *context, const burnish_render_desc *desc,
                                       lighting *out, burnish_error *error)
{
    TRY(begin(desc, out, error));
    burnish_environment *white;
    TRY(burnish_environment_builtin(context, "white", &white, error));
    burnish_status status =
        burnish_ibl_bake(context, white, &(burnish_bake_desc){.face_size = 32}, &out->white, error);
    burnish_environment_destroy(white);
    TRY(status);
    return add_sky(context, out, desc, out->white) ? BURNISH_OK : FAIL_MEMORY(error);
}

burnish_status lighting_create(burnish_context *context, const burnish_scene *scene,
                               const burnish_render_desc *desc, dvec3 eye, lighting *out,
                               burnish_error *error)
{
    if (desc->debug == BURNISH_DEBUG_ENERGY)
        return lighting_create_furnace(context, desc, out, error);
    TRY(begin(desc, out, error));
    TRY(shadow_view_create(context, scene, desc, eye, &out->shadows, error));
    bool fits = (!desc->ibl || add_sky(context, out, desc, desc->ibl)) &&
                add_lights(out, scene, desc->ibl, eye) &&
                add_probes(context, out, scene, desc, eye);
    return fits ? BURNISH_OK : FAIL_MEMORY(error);
}

void lighting_destroy(lighting *lit)
{
    free(lit->sky.points);
    free(lit->lights);
    free(lit->bounds);
    free(lit->probes);
    burnish_ibl_destroy(lit->white);
}
