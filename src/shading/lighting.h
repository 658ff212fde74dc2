// The order in which probes, the environment, shadows, occlusion and analytic lights are applied.
// Every back end lights a surface through lit_color().
#ifndef SHADING_LIGHTING_H
#define SHADING_LIGHTING_H

#include "shading/debug.h"
#include "shading/ibl/probes.h"

// The back end defines the type `lit_point`, which stands for a surface and the lights around it,
// and these functions.
SHADING surface surface_at(lit_point p); // Called at each use, so that the CPU need keep no copy.
SHADING probe_sum probe_light_at(lit_point p);
SHADING bool has_sky(lit_point p);
SHADING reflected_light sky_light_at(lit_point p);
SHADING bool has_shadows(lit_point p);
SHADING reflected_light sky_visibility_at(lit_point p);
// Calls add_analytic_light() of lights/analytic.h for each light that may reach the point.
SHADING reflected_light add_analytic_lights(reflected_light sum, lit_point p);

// Shadows and a baked ambient occlusion map describe the same blockers, so only the darker of the
// two counts. This is the factor for light that `occlusion` will scale afterwards.
SHADING reflected_light combine_with_ao(reflected_light visible, real occlusion)
{
    const float min_occlusion = 1e-6f;
    real gain = 1.0f / max(occlusion, min_occlusion);
    return reflected_light_of(clamp3(scale(visible.diffuse, gain), 0.0f, 1.0f),
                              clamp3(scale(visible.specular, gain), 0.0f, 1.0f));
}

// The probes and the environment, before ambient occlusion. Shadows darken only the environment,
// since a probe was captured with its shadows in it.
SHADING reflected_light image_based_light(lit_point p, real occlusion)
{
    probe_sum probes = probe_light_at(p);
    if (!has_sky(p) || !any(probes.remaining > 0.0f))
        return probes.light;
    reflected_light sky = sky_light_at(p);
    if (has_shadows(p)) {
        reflected_light visible = combine_with_ao(sky_visibility_at(p), occlusion);
        sky = reflected_light_of(mul(sky.diffuse, visible.diffuse),
                                 mul(sky.specular, visible.specular));
    }
    return add_weighted(probes.light, sky, gray(probes.remaining));
}

// The radiance that leaves towards the viewer, for a `view` that is_lit_view() accepts. Ambient
// occlusion does not darken the analytic lights.
SHADING vec3 lit_color(lit_point p, real occlusion, int view)
{
    reflected_light sum = image_based_light(p, occlusion);
    if (view == VIEW_ENERGY)
        return energy_color(furnace_total(surface_at(p), sum));
    sum = reflected_light_of(scale(sum.diffuse, occlusion), scale(sum.specular, occlusion));
    sum = add_analytic_lights(sum, p);
    if (view != VIEW_SHADED)
        return view == VIEW_DIFFUSE ? sum.diffuse : sum.specular;
    return add(add(sum.diffuse, sum.specular), surface_at(p).emitted);
}

#endif
