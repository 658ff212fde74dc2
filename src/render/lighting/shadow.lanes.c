// Shadows on a vector of surfaces, and on the ground.
#include "render/lighting/shading_point.h"
#include "render/lighting/shadow_lookups.h"

#include "shading/shadows/ground.h"

void KERNEL(prepare_receiver)(shading_point *p, const vec3 *geometric_normal,
                              real terminator_offset)
{
    p->r = receiver_at(&p->lit->shadows, p->g, *geometric_normal, terminator_offset);
}

// A light of the usual kind, on its way through sky_shadow().
typedef struct pending_light {
    int index, map;
    real fade;
    shadow_coord at;
    blocker_search search;
} pending_light;

// This is sky_visibility(), but in three loops. One light's work is a long chain with branches in
// it, and short loops let the CPU overlap several.
void KERNEL(sky_shadow)(const shading_point *p, reflected_light *visible)
{
    shadow_set set = &p->lit->shadows;
    const surface *s = &p->s;
    const receiver *r = &p->r;
    shadow_ratio ratio = begin_ratio(*s);
    pending_light pending[MAX_SKY_LIGHTS], *end = pending;
    for (int index = set->all->sharp_count; index < set->all->sky_count; index++) {
        shadow_light light = shadow_light_at(set, index);
        if (light.taps == 1 && !has(s->features, FEATURE_TRANSLUCENCY)) {
            end->fade = horizon_fade(*s, *r, light.position);
            if (!any(end->fade > 0.0f))
                continue;
            shadow_map map = shadow_map_at(set, light.first_map);
            end->at = shadow_coord_in(map, *r);
            end->index = index, end->map = light.first_map;
            if (lanes_all(distance_in(map, end->at) <= map.reach)) {
                end++;
                continue;
            }
        }
        ratio = add_sky_light(ratio, set, index, *s, *r);
    }
    for (pending_light *each = pending; each < end; each++)
        each->search = search_blockers(set, shadow_map_at(set, each->map), each->at);
    for (const pending_light *each = pending; each < end; each++) {
        shadow shadowed = {pcss_occlusion(set, shadow_map_at(set, each->map), each->at,
                                          each->search, 1, each->fade > 0.0f),
                           each->search.hard.occlusion};
        ratio = add_to_ratio(ratio, *s, shadow_light_at(set, each->index), each->fade, shadowed);
    }
    *visible = end_ratio(ratio, set, *s, *r);
}

real KERNEL(shadow_attenuation)(const shading_point *p, const light_record *light, real attenuation)
{
    return attenuation * light_visibility(&p->lit->shadows, light->first_shadow, light->end_shadow,
                                          p->r, p->s.features, attenuation > 0.0f);
}

real KERNEL(ground_shadow)(const lighting *lit, const vec3 *origin, const vec3 *direction)
{
    if (!any(direction->y < 0.0f))
        return REAL(0.0f);
    ground_hit g = hit_ground(&lit->shadows, *origin, *direction);
    if (!lit->light_count)
        return ground_opacity(g);
    vec3 low = lowest_lane(g.position), high = highest_lane(g.position);
    for (int first = 0; first < lit->light_count; first += LANES) {
        EACH_LANE (lane, lanes_bitmask(reaches_box(lanes_load4(lit->bounds + first), low, high))) {
            const light_record *each = &lit->lights[first + lane];
            g = add_ground_light(&lit->shadows, g, light_from(each), splat3(each->intensity),
                                 each->first_shadow, each->end_shadow);
        }
    }
    return ground_opacity(g);
}

void KERNEL(shade_ground_row)(const shadow_view *view, int row, float *out)
{
    const burnish_shadows *all = view->all;
    float step = 1.0f / (float)all->ground_side;
    real z = ground_position(REAL(((float)row + 0.5f) * step));
    for (int column = 0; column < all->ground_side; column += LANES) {
        real x = ground_position((lanes_to_real(lanes_index() + column) + 0.5f) * step);
        receiver r = ground_receiver(view, x, z);
        lanes_store(out + column,
                    ground_under_sky(view, all->sharp_count, all->sky_count, r, INTS(-1)).occluded);
    }
}
