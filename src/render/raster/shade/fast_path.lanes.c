// The fast path: glTF's core material in the default model, under nothing but an environment. It is
// the same shading source, compiled with those choices constant, so most of a `surface` is never
// made. Each step is a long dependency chain, and has a loop of its own in which the CPU overlaps
// several vectors.
#include "base/macros.h"
#include "render/raster/shade/shade_lanes.h"
#include "shading/presets.h"

// The fast path's side of shading/lighting.h: the specular lookup has been made already.
typedef struct lit_point {
    const surface *s;
    environment sky;
    const vec3 *prefiltered;
} lit_point;

#include "shading/lighting.h"

SHADING surface surface_at(lit_point p)
{
    return *p.s;
}

SHADING bool has_sky(lit_point p)
{
    return (void)p, true;
}

SHADING reflected_light sky_light_at(lit_point p)
{
    return split_sum_with(*p.s, p.sky, *p.prefiltered);
}

SHADING probe_sum probe_light_at(lit_point p)
{
    return (void)p, NO_PROBES;
}

SHADING bool has_shadows(lit_point p)
{
    return (void)p, false;
}

SHADING reflected_light sky_visibility_at(lit_point p)
{
    return (void)p, reflected_light_of(WHITE, WHITE);
}

SHADING reflected_light add_analytic_lights(reflected_light sum, lit_point p)
{
    return (void)p, sum;
}

static const terms default_model = DEFAULT_TERMS;

static bool has_fast_path(const frame_view *view, const compiled_material *compiled)
{
    const lighting *lit = &view->lit;
    return !(compiled->features & ~FEATURE_NORMAL_MAP) && view->desc.debug == VIEW_SHADED &&
           !view->desc.shader && !memcmp(&view->model, &default_model, sizeof default_model) &&
           lit->sky.maps && lit->integrator == INTEGRATOR_SPLIT_SUM && !lit->probe_count &&
           !lit->shadows.all;
}

// All that the split sum needs of a `ggx_lobe` without anisotropy.
typedef struct isotropic_lobe {
    vec3 v, n;
    real n_dot_v, roughness;
} isotropic_lobe;

static void find_lobes(const tile *t, const material_lanes *materials, isotropic_lobe *out)
{
    const int vectors = DIVIDE_UP(t->batch.surface.count, LANES);
    const int features = t->batch.material->features & FEATURE_NORMAL_MAP;
    camera_rays camera = camera_rays_of(&t->binned->camera);
    hit hits[BATCH / LANES];
    for (int i = 0; i < vectors; i++)
        hits[i] = load_hit(&camera, &t->batch, i * LANES, false, INTEGRATOR_SPLIT_SUM);
    for (int i = 0; i < vectors; i++) {
        ggx_lobe lobe = base_lobe(features, materials[i].m, hits[i]);
        out[i] = (isotropic_lobe){hits[i].v, lobe.frame.n, lobe.v.z, lobe.roughness};
    }
}

static void find_reflections(environment sky, const isotropic_lobe *lobes, int vectors, vec3 *out)
{
    const packed_cubemap *cubemap = &sky->maps->specular;
    cubemap_lookup lookups[BATCH / LANES];
    for (int i = 0; i < vectors; i++) {
        vec3 direction =
            dominant_direction(default_model, lobes[i].v, lobes[i].n, lobes[i].roughness);
        real level = prefiltered_level(sky->maps, lobes[i].roughness);
        cubemap_address(cubemap, world_to_environment(sky, direction), level, &lookups[i]);
    }
    for (int i = 0; i < vectors; i++)
        out[i] = cubemap_fetch(cubemap, &lookups[i]);
}

bool KERNEL(shade_fast_path)(const tile *t, const frame_view *view,
                             const material_lanes materials[BATCH / LANES], vec3 out[BATCH / LANES])
{
    if (!has_fast_path(view, t->batch.material))
        return false;
    environment sky = &view->lit.sky;
    const int vectors = DIVIDE_UP(t->batch.surface.count, LANES);
    isotropic_lobe lobes[BATCH / LANES];
    vec3 reflections[BATCH / LANES];
    find_lobes(t, materials, lobes);
    find_reflections(sky, lobes, vectors, reflections);
    for (int i = 0; i < vectors; i++) {
        const material *m = &materials[i].m;
        ggx_lobe lobe = {
            .frame.n = lobes[i].n, .v.z = lobes[i].n_dot_v, .roughness = lobes[i].roughness};
        surface s = surface_around(lobe, default_model, 0, *m, (hit){.v = lobes[i].v});
        out[i] = lit_color((lit_point){&s, sky, &reflections[i]}, m->occlusion, VIEW_SHADED);
    }
    return true;
}
