#include "render/cpu/plain.h"

#include "render/cpu/geometry.h"

static const terms default_model = {BALANCE_CONSERVING, VISIBILITY_CORRELATED, FRESNEL_SCHLICK,
                                    DIFFUSE_LAMBERT};

static bool is_plain(const frame_plan *plan, const program *shader)
{
    const lighting *lit = &plan->lit;
    return !(shader->features & ~FEATURE_NORMAL_MAP) && plan->desc.debug == VIEW_SHADED &&
           !plan->desc.shader && !memcmp(&plan->model, &default_model, sizeof default_model) &&
           lit->sky.maps && lit->integrator == INTEGRATOR_SPLIT_SUM && !lit->probe_count &&
           !lit->shadows.all;
}

bool KERNEL(shade_plain)(const canvas *image, const program *shader, const batch *in,
                         const material_lanes materials[BATCH / LANES], vec3 out[BATCH / LANES])
{
    const frame_plan *plan = image->plan;
    if (!is_plain(plan, shader))
        return false;
    lens through = lens_of(&image->camera);
    // Each step is a long chain, and loops of their own let the CPU overlap several vectors.
    hit hits[BATCH / LANES];
    for (int at = 0; at < in->count; at += LANES)
        load_geometry(plan, shader, &through, in, at, &hits[at / LANES]);
    for (int i = 0; i * LANES < in->count; i++) {
        const material *m = &materials[i].m;
        surface s = surface_of(default_model, shader->features & FEATURE_NORMAL_MAP, *m, hits[i]);
        shade light = split_sum(s, &plan->lit.sky, mirror_aims(s), true);
        light = add_lit(shade_of(BLACK, BLACK), light, grey(m->occlusion));
        out[i] = lit_color(VIEW_SHADED, s.emitted, light);
    }
    return true;
}
