// Calling the shading function that a program supplies; see burnish/shader.h.
#include "base/macros.h"
#include "render/raster/shade/shade_lanes.h"

typedef float components[3][BURNISH_FRAGMENT_BATCH];

SHADING void put3(components to, vec3 v)
{
    lanes_store(to[0], v.x);
    lanes_store(to[1], v.y);
    lanes_store(to[2], v.z);
}

static void list_lights(const tile *t, const shading_point *p, burnish_fragments *in)
{
    in->lights = t->incoming.items;
    for (int i = 0; i < p->light_count; i++) {
        const light_record *each = &p->lit->lights[p->lights[i]];
        incident_light incident = incident_light_from(light_from(each), p->g.position);
        if (each->type == LIGHT_RECTANGLE)
            incident.attenuation *= saturate(-dot(splat3(each->direction), incident.l));
        if (each->end_shadow)
            incident.attenuation = KERNEL(shadow_attenuation)(p, each, incident.attenuation);
        put3(t->incoming.items[in->light_count].direction, incident.l);
        put3(t->incoming.items[in->light_count].irradiance,
             scale(splat3(each->intensity), incident.attenuation));
        in->light_count += any(incident.attenuation > 0.0f);
    }
}

vec3 KERNEL(call_user_shader)(const tile *t, const frame_view *view, const shading_point *p, int at)
{
    const int count = MIN(t->batch.surface.count - at, LANES);
    const vec2 uv = first_uv(&t->batch, at);
    burnish_fragments in = {.count = count, .material = t->batch.material->id};
    put3(in.position, add(p->g.position, splat_scaled(view->camera.eye, 1)));
    put3(in.normal, p->s.base.frame.n);
    put3(in.view, p->g.v);
    lanes_store(in.uv[0], uv.x);
    lanes_store(in.uv[1], uv.y);
    put3(in.base_color, p->m->base_color);
    lanes_store(in.metallic, p->m->metallic);
    lanes_store(in.roughness, p->m->roughness);
    lanes_store(in.occlusion, p->m->occlusion);
    put3(in.emissive, p->m->emissive);
    put3(in.ambient, KERNEL(ambient_light)(p));
    list_lights(t, p, &in);

    components color = {0};
    view->desc.shader(view->desc.shader_user, &in, color);
    ints lane = lanes_up_to(0, count); // Spare lanes are stored over the last fragment.
    return vec3(lanes_lookup16(color[0], lane), lanes_lookup16(color[1], lane),
                lanes_lookup16(color[2], lane));
}
