// Importance sampling of a bake, by hierarchical sample warping.
#include "ibl/lookup/sampling.h"

#include <stdlib.h>

#include "base/geometry.h"
#include "base/macros.h"
#include "base/publish.h"

typedef struct sampling_maps {
    packed_cubemap radiance;
    float *flux[CUBEMAP_MAX_LEVELS]; // For each level and texel: mean radiance times solid angle.
} sampling_maps;

typedef struct mip_work {
    isa isa;
    const cube *source, *half;
    float *flux, *finer_flux;
} mip_work;

static void halve_job(void *data, size_t face, int worker)
{
    (void)worker;
    const mip_work *work = data;
    PICK_KERNEL(work->isa, halve_cube_face)(work->source, (int)face, work->half);
    size_t size = (size_t)work->half->size;
    for (size_t row = face * size; row < (face + 1) * size; row++) {
        const float *top = work->finer_flux + 4 * row * size, *bottom = top + 2 * size;
        for (size_t x = 0; x < size; x++)
            work->flux[row * size + x] =
                top[2 * x] + top[2 * x + 1] + bottom[2 * x] + bottom[2 * x + 1];
    }
}

static void flux_job(void *data, size_t face, int worker)
{
    (void)worker;
    const mip_work *work = data;
    float *const *planes = work->source->planes;
    int size = work->source->size;
    float step = 2.0f / (float)size;
    size_t i = face * (size_t)size * (size_t)size;
    for (int y = 0; y < size; y++) {
        for (int x = 0; x < size; x++, i++) {
            float u = ((float)x + 0.5f) * step - 1, v = ((float)y + 0.5f) * step - 1;
            float length2 = 1 + u * u + v * v,
                  solid_angle = step * step / (length2 * sqrtf(length2));
            work->flux[i] = (planes[0][i] + planes[1][i] + planes[2][i]) * solid_angle / 3;
        }
    }
}

static bool fill(burnish_context *context, const cube *sharpest, sampling_maps *maps)
{
    cubemap_fill(context, &maps->radiance, 0, sharpest);
    jobs_run(context->jobs, 6, flux_job, &(mip_work){.source = sharpest, .flux = maps->flux[0]});
    cube finer = {0}, half;
    int level = 1;
    for (; level < maps->radiance.level_count && cube_create(sharpest->size >> level, &half);
         level++) {
        jobs_run(context->jobs, 6, halve_job,
                 &(mip_work){context->isa, level == 1 ? sharpest : &finer, &half, maps->flux[level],
                             maps->flux[level - 1]});
        cubemap_fill(context, &maps->radiance, level, &half);
        cube_destroy(&finer);
        finer = half;
    }
    cube_destroy(&finer);
    return level == maps->radiance.level_count;
}

static const sampling_maps *ibl_sampling_maps(burnish_context *context, const burnish_ibl *ibl)
{
    sampling_maps *maps = atomic_load(&ibl->sampling_maps);
    if (maps)
        return maps;
    bool has_sharper = ibl->skybox_roughness == 0 && ibl->skybox.size > ibl->specular[0].size;
    const cube *sharpest = has_sharper ? &ibl->skybox : &ibl->specular[0];
    int size = sharpest->size, level_count = __builtin_ctz((unsigned)size) + 1;
    size_t words = cubemap_layout(&(packed_cubemap){0}, size, level_count, NULL);
    maps = memory_alloc(1, sizeof *maps + 4 * (words + cube_texels(size) * 4 / 3));
    if (!maps)
        return NULL;
    cubemap_layout(&maps->radiance, size, level_count, (uint32_t *)(maps + 1));
    maps->flux[0] = (float *)(maps + 1) + words;
    for (int level = 1; level < level_count; level++)
        maps->flux[level] = maps->flux[level - 1] + cube_texels(size >> (level - 1));
    if (fill(context, sharpest, maps))
        return publish(&ibl->sampling_maps, maps);
    free(maps);
    return NULL;
}

// Picks one of `count` by weight, and rescales *u to 0 to 1 so that it can be used again.
static int choose(const float *weights, int count, double *u)
{
    double total = 0;
    for (int i = 0; i < count; i++)
        total += weights[i];
    double rest = MIN(*u, 1 - 1e-9) * total;
    int chosen = 0;
    for (; chosen + 1 < count && rest >= weights[chosen]; chosen++)
        rest -= weights[chosen];
    *u = weights[chosen] > 0 ? rest / weights[chosen] : 0.5;
    return chosen;
}

static double tent(double u)
{
    return u < 0.5 ? sqrt(2 * u) - 1 : 1 - sqrt(MAX(2 - 2 * u, 0));
}

// Warps a point of the square down the levels (Clarberg et al. 2005), which preserves
// stratification. A tent filter around the texel then makes the density that of the bilinear
// lookup.
static dvec3 warp_sample(const sampling_maps *maps, double across, double down)
{
    int level = maps->radiance.level_count - 1, face = choose(maps->flux[level], 6, &down);
    size_t x = 0, y = 0, size = 1;
    while (level-- > 0) {
        x *= 2, y *= 2, size *= 2;
        const float *top = maps->flux[level] + (face * size + y) * size + x, *bottom = top + size;
        int row = choose((float[]){top[0] + top[1], bottom[0] + bottom[1]}, 2, &down);
        y += row;
        x += choose(row ? bottom : top, 2, &across);
    }
    double u = 2 * ((double)x + 0.5 + tent(across)) / (double)size - 1;
    double v = 2 * ((double)y + 0.5 + tent(down)) / (double)size - 1;
    return dvec3_normalize(cube_face_point(face, u, v));
}

bool environment_view_prepare_sampling(burnish_context *context, const burnish_ibl *ibl,
                                       int point_count, environment_view *view)
{
    const sampling_maps *maps = ibl_sampling_maps(context, ibl);
    if (!maps)
        return false;
    view->radiance = &maps->radiance;
    double flux = 0;
    for (int face = 0; face < 6; face++)
        flux += maps->flux[maps->radiance.level_count - 1][face];
    if (!point_count || !isnormal((float)(point_count / flux)))
        return true;
    view->points = ALLOC(importance_sample, point_count);
    if (!view->points)
        return false;
    view->point_count = point_count;
    view->point_density = (float)(1 / flux);
    const double golden = 0.6180339887498949;
    for (int i = 0; i < point_count; i++) {
        dvec3 d = warp_sample(maps, fmod(0.5 + i * golden, 1), (i + 0.5) / point_count);
        dvec3_store_floats(environment_to_world(view, d), view->points[i].direction);
    }
    PICK_KERNEL(context->isa, fetch_importance_samples)(view);
    return true;
}
