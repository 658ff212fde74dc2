// Baking: one pass over the source makes the unfiltered cubes and the light tree. The prefiltered
// levels, the irradiance and the spherical harmonics are then summed over the tree.
#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/macros.h"
#include "environment/analysis/sun.h"
#include "environment/resample/to_cube.h"
#include "ibl/bake/levels.h"
#include "ibl/bake/prefilter.h"
#include "ibl/ibl.h"

#define SH_CONSTANT 0.28209479f // The constant basis function, Y00.

// A smoother lobe is narrower than any texel, so its map is only resampled.
#define MIN_ROUGHNESS 0.005f

typedef struct bake_state {
    burnish_context *context;
    const burnish_environment *environment;
    burnish_bake_desc desc;
    float scale;
    burnish_ibl *ibl;

    cube_resampler sharp[2]; // Level 0 and the skybox, if it is not blurred.
    int sharp_count;
    filtered_map filtered[PREFILTER_MAX_MAPS];
    int filtered_count;

    sun sun;
    float_rows sunless; // A copy of a resident environment's pixels, with the sun removed.
    const float_rows *band;
    light_tree tree;
} bake_state;

static bool plan_map(bake_state *all, lobe_kind kind, float roughness, int size, cube *out)
{
    if (kind == LOBE_GGX && roughness < MIN_ROUGHNESS)
        all->sharp[all->sharp_count++] =
            (cube_resampler){all->environment, all->desc.rotation_rad, all->scale, .out = out};
    else
        all->filtered[all->filtered_count++] = (filtered_map){kind, roughness, out};
    return cube_create(size, out);
}

// The costliest maps come first, so that the cheap ones even out the load on the threads.
static bool plan_maps(bake_state *all)
{
    const burnish_bake_desc *desc = &all->desc;
    burnish_ibl *ibl = all->ibl;
    ibl->level_count = desc->level_count;
    ibl->skybox_roughness = desc->skybox_roughness;
    bool has_memory = !desc->skybox_size || plan_map(all, LOBE_GGX, desc->skybox_roughness,
                                                     desc->skybox_size, &ibl->skybox);
    for (int level = 0; has_memory && level < desc->level_count; level++) {
        float roughness = ibl->roughness[level] = level_roughness(desc, level);
        int size = desc->face_size >> level;
        has_memory =
            plan_map(all, LOBE_GGX, roughness, size, &ibl->specular[level]) &&
            (!desc->sheen || plan_map(all, LOBE_CHARLIE, roughness, size, &ibl->sheen[level]));
    }
    return has_memory && plan_map(all, LOBE_GGX, 1, desc->irradiance_size, &ibl->irradiance);
}

static void fill_cube(const cube *map, const float color[3])
{
    for (int channel = 0; channel < 3; channel++)
        for (size_t i = 0; i < cube_texels(map->size); i++)
            map->planes[channel][i] = color[channel];
}

static void bake_one_pixel(const bake_state *all)
{
    float color[3];
    for (int i = 0; i < 3; i++) {
        color[i] = fminf(all->environment->pixels.planes[i][0] * all->scale, MAX_RADIANCE);
        all->ibl->sh_radiance[0][i] = color[i] / SH_CONSTANT;
    }
    for (int i = 0; i < all->sharp_count; i++)
        fill_cube(all->sharp[i].out, color);
    for (int i = 0; i < all->filtered_count; i++)
        fill_cube(all->filtered[i].out, color);
}

// The tree and the resamplers run side by side, as each has serial steps that would leave threads
// idle.
static burnish_status add_band_job(void *data, size_t index, int worker, burnish_error *error)
{
    (void)worker;
    bake_state *all = data;
    const bool has_memory =
        index ? cube_resampler_add(all->context, &all->sharp[index - 1], all->band)
              : light_tree_add(all->context, all->environment, all->desc.rotation_rad, all->band,
                               &all->tree);
    return has_memory ? BURNISH_OK : FAIL_MEMORY(error);
}

static burnish_status add_band(void *data, const float_rows *band, burnish_error *error)
{
    bake_state *all = data;
    all->band = all->sunless.count ? &all->sunless : band;
    if (all->sun.is_found)
        sun_remove(&all->sun, all->environment, all->band);
    return jobs_try(all->context->jobs, 1 + (size_t)all->sharp_count, add_band_job, all, error);
}

static burnish_status find_sun(bake_state *all, burnish_error *error)
{
    const burnish_environment *environment = all->environment;
    radiance_stats stats;
    TRY(environment_statistics(all->context, environment, &stats, error));
    TRY(sun_find(all->context, environment, &stats, &all->sun, error));
    all->ibl->sun = sun_light(&all->sun, all->desc.rotation_rad, all->scale);
    if (!all->sun.is_found)
        context_warn(all->context, "the environment has no sun to take out, so it is baked whole");
    if (!all->sun.is_found || environment->reader)
        return BURNISH_OK;
    if (!rows_create(environment->width, environment->height, &all->sunless))
        return FAIL_MEMORY(error);
    for (int i = 0; i < 3; i++)
        memcpy(all->sunless.planes[i], environment->pixels.planes[i],
               sizeof(float) * environment->width * environment->height);
    return BURNISH_OK;
}

static burnish_status bake(bake_state *all, burnish_error *error)
{
    if (!all->ibl || !plan_maps(all))
        return FAIL_MEMORY(error);
    if (all->desc.extract_sun)
        TRY(find_sun(all, error));
    if (all->environment->width == 1 && all->environment->height == 1) {
        bake_one_pixel(all);
        return BURNISH_OK;
    }
    TRY(environment_each_band(all->context, all->environment, 0, all->environment->height, add_band,
                              all, error));
    float(*harmonics)[3] = all->ibl->sh_radiance, mean[3];
    PICK_KERNEL(all->context->isa, tree_harmonics)(&all->tree, harmonics);
    for (int i = 0; i < 3; i++) {
        mean[i] = harmonics[0][i] * SH_CONSTANT;
        for (int term = 0; term < 9; term++)
            harmonics[term][i] = CLAMP(harmonics[term][i] * all->scale, -FLT_MAX, FLT_MAX);
    }
    return prefilter(all->context, &all->tree, mean, all->scale, all->filtered, all->filtered_count,
                     error);
}

burnish_status burnish_ibl_bake(burnish_context *context, const burnish_environment *environment,
                                const burnish_bake_desc *desc, burnish_ibl **out,
                                burnish_error *error)
{
    CLEAR_OUT(out);
    REQUIRE(context, environment);
    bake_state all = {.context = context, .environment = environment};
    TRY(bake_desc_complete(environment, desc, &all.desc, error));
    all.scale = exp2f(all.desc.exposure_ev);
    all.ibl = ALLOC_ZEROED(burnish_ibl, 1);
    burnish_status status = bake(&all, error);
    for (size_t i = 0; i < COUNT_OF(all.sharp); i++)
        cube_resampler_end(&all.sharp[i]);
    free(all.tree.memory);
    free(all.sunless.planes[0]);
    if (status == BURNISH_OK)
        *out = all.ibl;
    else
        burnish_ibl_destroy(all.ibl);
    return status;
}
