#include "render/cpu/shadow.h"

typedef const lighting *probe_list;
#include "render/shared/probe_sum.h"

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
    const frame_probe *p = &probes->probes[index];
    return (probe){p->is_box, splat3(p->center), splat3(p->half_size), splat3(p->origin),
                   REAL(p->inverse_fade)};
}

SHADING float probe_volume(probe_list probes, int index)
{
    return probes->probes[index].volume;
}

SHADING environment probe_sky(probe_list probes, int index)
{
    return &probes->probes[index].sky;
}

// Returns what they leave for the environment.
__attribute__((noinline)) static real add_probes(const lighting *lit, const surface *s, shade *sum)
{
    probed found = light_of_probes(lit, *s);
    *sum = found.light;
    return found.left;
}

__attribute__((noinline)) static shade sample_sky(const lighting *lit, const surface *s,
                                                  const vec2 *noise)
{
    return sampled_light(*s, &lit->sky, lit->integrator, lit->samples, *noise);
}

void KERNEL(image_light)(const lighting *lit, const surface *s, const vec2 *noise,
                         const shade *visible, shade *out)
{
    *out = shade_of(BLACK, BLACK);
    real left = lit->probe_count ? add_probes(lit, s, out) : REAL(1.0f);
    if (!lit->sky.maps || !any(left > 0.0f))
        return;
    shade distant = lit->integrator == INTEGRATOR_SPLIT_SUM
                        ? split_sum(*s, &lit->sky, mirror_aims(*s), true)
                        : sample_sky(lit, s, noise);
    if (visible)
        distant = shade_of(mul(distant.diffuse, visible->diffuse),
                           mul(distant.specular, visible->specular));
    *out = add_lit(*out, distant, gray(left));
}

__attribute__((noinline)) static void add_area_light(const lighting *lit, const frame_light *each,
                                                     const surface *s, const receiver *r,
                                                     shade *sum)
{
    emitter source = light_from(each);
    real strength = lamp_shadowed(lit, each, s, r, area_strength(source, s->position));
    if (any(strength > 0.0f))
        *sum = add_lit(*sum, area_response(*s, source), scale(source.color, strength));
}

void KERNEL(add_analytic_light)(const lighting *lit, const int32_t *indices, int count,
                                const surface *s, const receiver *r, shade *sum)
{
    for (int i = 0; i < count; i++) {
        const frame_light *each = &lit->lights[indices[i]];
        if (each->type >= LIGHT_SPHERE) {
            add_area_light(lit, each, s, r, sum);
            continue;
        }
        emitter source = light_from(each);
        vec3 offset = sub(source.position, s->position);
        if (!any(dot(offset, offset) * source.inverse_range2 < 1.0f))
            continue;
        beam ray = beam_from(source, s->position);
        ray.strength = lamp_shadowed(lit, each, s, r, ray.strength);
        if (any(ray.strength > 0.0f))
            *sum =
                add_lit(*sum, surface_response(*s, ray.l, true), scale(source.color, ray.strength));
    }
}
