// The CPU's side of shading/lighting.h.
#include "render/lighting/shading_point.h"

typedef const lighting *probe_list;
typedef const shading_point *lit_point;

#include "shading/ibl/probe_sum.h"
#include "shading/lighting.h"
#include "shading/lights/analytic.h"

void KERNEL(prepare_surface)(terms model, int features, const material *m, const hit *g,
                             surface *out)
{
    *out = surface_of(model, features, *m, *g);
}

SHADING int probe_count(probe_list probes)
{
    return probes->probe_count;
}

SHADING probe probe_at(probe_list probes, int index)
{
    const probe_record *p = &probes->probes[index].shape;
    return (probe){p->is_box,         splat3(p->center),     splat3(p->half_size),
                   splat3(p->origin), REAL(p->inverse_fade), p->volume};
}

SHADING environment probe_sky(probe_list probes, int index)
{
    return &probes->probes[index].sky;
}

// The rarer kinds of light are not inlined, so that the usual kinds keep their registers.
#define OUT_OF_LINE __attribute__((noinline)) static

OUT_OF_LINE probe_sum light_from_probes(lit_point p)
{
    return sum_probes(p->lit, p->s);
}

SHADING surface surface_at(lit_point p)
{
    return p->s;
}

SHADING probe_sum probe_light_at(lit_point p)
{
    return p->lit->probe_count ? light_from_probes(p) : NO_PROBES;
}

SHADING bool has_sky(lit_point p)
{
    return p->lit->sky.maps;
}

OUT_OF_LINE reflected_light sample_sky(lit_point p)
{
    return sampled_light(p->s, &p->lit->sky, p->lit->integrator, p->lit->samples, p->noise);
}

SHADING reflected_light sky_light_at(lit_point p)
{
    return p->lit->integrator == INTEGRATOR_SPLIT_SUM
               ? split_sum(p->s, &p->lit->sky, dominant_directions(p->s), true)
               : sample_sky(p);
}

SHADING bool has_shadows(lit_point p)
{
    return p->lit->shadows.all;
}

SHADING reflected_light sky_visibility_at(lit_point p)
{
    reflected_light visible;
    KERNEL(sky_shadow)(p, &visible);
    return visible;
}

SHADING real shadowed_attenuation(lit_point p, int light, real attenuation)
{
    const light_record *each = &p->lit->lights[light];
    return each->end_shadow ? KERNEL(shadow_attenuation)(p, each, attenuation) : attenuation;
}

OUT_OF_LINE void add_area_light(lit_point p, int light, reflected_light *sum)
{
    *sum = add_analytic_light(*sum, p, light_from(&p->lit->lights[light]), light, true);
}

OUT_OF_LINE void add_listed_lights(lit_point p, reflected_light *sum)
{
    for (const int32_t *light = p->lights; light < p->lights + p->light_count; light++) {
        const light_record *each = &p->lit->lights[*light];
        if (each->type >= LIGHT_SPHERE)
            add_area_light(p, *light, sum);
        else
            *sum = add_analytic_light(*sum, p, light_from(each), *light, false);
    }
}

SHADING reflected_light add_analytic_lights(reflected_light sum, lit_point p)
{
    if (p->light_count)
        add_listed_lights(p, &sum);
    return sum;
}

vec3 KERNEL(light_point)(const shading_point *p, int view)
{
    return lit_color(p, p->m->occlusion, view);
}

void KERNEL(image_light)(const shading_point *p, reflected_light *out)
{
    *out = image_based_light(p, REAL(1.0f));
}

vec3 KERNEL(ambient_light)(const shading_point *p)
{
    if (!has_sky(p))
        return BLACK;
    vec3 irradiance = irradiance_over_pi(&p->lit->sky, p->s.base.frame.n);
    return has_shadows(p)
               ? mul(irradiance, combine_with_ao(sky_visibility_at(p), p->m->occlusion).diffuse)
               : irradiance;
}
