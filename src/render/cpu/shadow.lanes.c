#include "render/cpu/shadow.h"
#include "render/shadows/lookup_lanes.h"

#include "render/shared/point.h"
#include "shading/shadows/ground.h"

void KERNEL(prepare_receiver)(const lighting *lit, const hit *g, const vec3 *facet, real bulge,
                              receiver *out)
{
    *out = receiver_at(&lit->shadows, *g, *facet, bulge);
}

// A light of the usual kind, on its way through sky_shadow().
typedef struct pending_light {
    int index, map;
    real fade;
    spot at;
    sighting seen;
} pending_light;

// This is sky_visibility(), but in three loops. One light's work is a long chain with branches in
// it, and short loops let the CPU overlap several.
void KERNEL(sky_shadow)(const lighting *lit, const surface *s, const receiver *r, real occlusion,
                        shade *visible)
{
    shadow_set set = &lit->shadows;
    sky_tally tally = begin_tally(*s);
    pending_light pending[MAX_SKY_LIGHTS], *end = pending;
    for (int index = set->all->sharp_count; index < set->all->sky_count; index++) {
        shadow_light light = shadow_light_at(set, index);
        if (light.taps == 1 && !has(s->features, FEATURE_TRANSLUCENCY)) {
            end->fade = horizon_fade(*s, *r, light.place);
            if (!any(end->fade > 0.0f))
                continue;
            shadow_map map = shadow_map_at(set, light.first_map);
            end->at = spot_in(map, *r);
            end->index = index, end->map = light.first_map;
            if (lanes_all(distance_in(map, end->at) <= map.reach)) {
                end++;
                continue;
            }
        }
        tally = add_sky_light(tally, set, index, *s, *r);
    }
    for (pending_light *each = pending; each < end; each++)
        each->seen = sight(set, shadow_map_at(set, each->map), each->at);
    for (const pending_light *each = pending; each < end; each++) {
        shadow dark = {map_blockage(set, shadow_map_at(set, each->map), each->at, each->seen, 1,
                                    each->fade > 0.0f),
                       each->seen.ahead.share};
        tally = add_to_tally(tally, *s, shadow_light_at(set, each->index), each->fade, dark);
    }
    *visible = beyond_occlusion(end_tally(tally, set, *s, *r), occlusion);
}

real KERNEL(lamp_shadow)(const lighting *lit, const frame_light *lamp, const surface *s,
                         const receiver *r, real strength)
{
    return lamp_visibility(&lit->shadows, lamp->parts.first, lamp->parts.end, *r, s->features,
                           strength > 0.0f);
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
        EACH_LANE (lane, lanes_bits(reaches_box(lanes_load4(lit->bounds + first), low, high))) {
            const frame_light *each = &lit->lights[first + lane];
            g = add_ground_lamp(&lit->shadows, g, light_from(each), splat3(each->intensity),
                                each->parts.first, each->parts.end);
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
                    ground_under_sky(view, all->sharp_count, all->sky_count, r, INTS(-1)).stopped);
    }
}
