#include "render/cpu/plain.h"

#include "base/macros.h"
#include "render/cpu/geometry.h"
#include "shading/presets.h"

static const terms default_model = DEFAULT_TERMS;

static bool is_plain(const frame_plan *plan, const program *shader)
{
    const lighting *lit = &plan->lit;
    return !(shader->features & ~FEATURE_NORMAL_MAP) && plan->desc.debug == VIEW_SHADED &&
           !plan->desc.shader && !memcmp(&plan->model, &default_model, sizeof default_model) &&
           lit->sky.maps && lit->integrator == INTEGRATOR_SPLIT_SUM && !lit->probe_count &&
           !lit->shadows.all;
}

// All that is needed of a `glossy` without anisotropy, when the light is looked up.
typedef struct plain_lobe {
    vec3 v, n;
    real n_dot_v, roughness;
} plain_lobe;

static void find_lobes(const canvas *image, const program *shader, const batch *in,
                       const material_lanes *materials, plain_lobe *out)
{
    const int vectors = DIVIDE_UP(in->count, LANES);
    lens through = lens_of(&image->camera);
    hit hits[BATCH / LANES];
    for (int i = 0; i < vectors; i++)
        load_geometry(image->plan, shader, &through, in, i * LANES, &hits[i]);
    for (int i = 0; i < vectors; i++) {
        glossy lobe = base_lobe(shader->features & FEATURE_NORMAL_MAP, materials[i].m, hits[i]);
        out[i] = (plain_lobe){hits[i].v, lobe.frame.n, lobe.v.z, lobe.roughness};
    }
}

static void find_reflections(environment sky, const plain_lobe *lobes, int vectors, vec3 *out)
{
    const cube_chain *chain = &sky->maps->specular;
    chain_lookup lookups[BATCH / LANES];
    for (int i = 0; i < vectors; i++) {
        vec3 aim = lobe_aim(default_model, lobes[i].v, lobes[i].n, lobes[i].roughness);
        real level = prefiltered_level(sky->maps, lobes[i].roughness);
        chain_aim(chain, unturned(sky, aim), level, &lookups[i]);
    }
    for (int i = 0; i < vectors; i++)
        out[i] = chain_read(chain, &lookups[i]);
}

bool KERNEL(shade_plain)(const canvas *image, const program *shader, const batch *in,
                         const material_lanes materials[BATCH / LANES], vec3 out[BATCH / LANES])
{
    if (!is_plain(image->plan, shader))
        return false;
    environment sky = &image->plan->lit.sky;
    const int vectors = DIVIDE_UP(in->count, LANES);
    plain_lobe lobes[BATCH / LANES];
    vec3 reflections[BATCH / LANES];
    find_lobes(image, shader, in, materials, lobes);
    find_reflections(sky, lobes, vectors, reflections);
    for (int i = 0; i < vectors; i++) {
        const material *m = &materials[i].m;
        glossy lobe = {
            .frame.n = lobes[i].n, .v.z = lobes[i].n_dot_v, .roughness = lobes[i].roughness};
        surface s = surface_around(lobe, default_model, 0, *m, (hit){.v = lobes[i].v});
        shade light = split_sum_under(s, sky, reflections[i]);
        out[i] = lit_color(VIEW_SHADED, s.emitted, occluded(light, m->occlusion));
    }
    return true;
}
