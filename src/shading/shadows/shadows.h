// Shadows, as the ratio of shadowed to unshadowed light, which then scales the exact unshadowed
// result (Heitz, Hill and McGuire 2018). The sky's lights only have to be right for that ratio.
#ifndef SHADING_SHADOWS_SHADOWS_H
#define SHADING_SHADOWS_SHADOWS_H

#include "shading/ibl/split_sum.h"
#include "shading/lights/punctual.h"
#include "shading/shadows/filter.h"

// `geometric_normal` may have any length, and face either way. Points and lines have none.
SHADING receiver receiver_at(shadow_set set, hit g, vec3 geometric_normal, real terminator_offset)
{
    shadow_scene scene = shadow_scene_of(set);
    receiver r;
    r.position = add_scaled(scene.eye, g.position, scene.scale);
    r.geometric_normal = select3(dot(geometric_normal, geometric_normal) > TINY,
                                 normalized(geometric_normal), g.frame.n);
    r.geometric_normal =
        scale(r.geometric_normal, select(dot(r.geometric_normal, g.v) < 0.0f, -1.0f, 1.0f));
    r.terminator_offset = terminator_offset * scene.scale;
    return r;
}

// A surface that lets light through takes it from behind too.
SHADING receiver facing_light(receiver r, vec3 l)
{
    r.geometric_normal =
        scale(r.geometric_normal, select(dot(r.geometric_normal, l) < 0.0f, -1.0f, 1.0f));
    return r;
}

// The weight that the prefiltered maps give a light at cosine c from the lobe's dominant direction.
// The lobe is widened by the light's angular radius. It also stays wide towards a mirror, since a
// bake blends its first rough level with the mirror there and does not narrow the lobe.
SHADING real lobe_weight(ggx_lobe lobe, real c, real spread)
{
    const float first_rough_alpha = 1.0f / 16.0f;
    real alpha2 = max(lobe.alpha.x * lobe.alpha.y, lobe.alpha.y * first_rough_alpha);
    real width2 = min(alpha2 + square(0.25f * spread), 1.0f);
    return average(lobe.albedo) * (1.0f + 3.0f * alpha2) * max(c, 0.0f) * width2 /
           square(1.0f - c + width2 * (1.0f + c));
}

SHADING vec3 unoccluded_fraction(vec3 occluded, vec3 total)
{
    return vec3(1.0f - occluded.x / max(total.x, TINY), 1.0f - occluded.y / max(total.y, TINY),
                1.0f - occluded.z / max(total.z, TINY));
}

// The numerator and the denominator of the ratio, summed over the sky's lights.
STRUCT(shadow_ratio)
{
    vec3 base_direction, coat_direction;
    real diffuse_like; // The albedo of the specular light that is spread as diffuse light is.
    real transmitted;  // The fraction of the diffuse albedo that is for light from behind.
    reflected_light total, occluded;
    real openness; // How clearly some light is seen.
};

SHADING shadow_ratio begin_ratio(surface s)
{
    lobe_directions to = dominant_directions(s);
    shadow_ratio ratio;
    ratio.base_direction = normalized(to.base);
    ratio.coat_direction = normalized(to.coat);
    ratio.diffuse_like = average(add(s.scattered, s.sheen_total));
    ratio.transmitted = average(s.translucent) / max(average(add(s.translucent, s.diffuse)), TINY);
    ratio.openness = REAL(0.0f);
    ratio.total = ratio.occluded = reflected_light_of(BLACK, BLACK);
    return ratio;
}

// Broad lights below the surface are left out, so that a convex thing shades as it does without
// shadows. They fade before they get there, where a map would see the surface edge on.
SHADING real horizon_fade(surface s, receiver r, vec3 l)
{
    const float min_cosine = 0.06f, fade_rate = 8.0f;
    return saturate(fade_rate *
                    (min(dot(s.base.frame.n, l), dot(r.geometric_normal, l)) - min_cosine));
}

SHADING shadow_ratio add_to_ratio(shadow_ratio ratio, surface s, shadow_light light, real fade,
                                  shadow shadowed)
{
    const float setting_rate = 16.0f; // A sun's glow must not come round the surface's own edge.
    real n_dot_l = dot(s.base.frame.n, light.position), diffuse = max(n_dot_l, 0.0f);
    real specular = ratio.diffuse_like * diffuse +
                    lobe_weight(s.base, dot(ratio.base_direction, light.position), light.spread);
    if (has(s.features, FEATURE_COAT))
        specular += lobe_weight(s.coat, dot(ratio.coat_direction, light.position), light.spread);
    diffuse = mix(diffuse * fade, max(-n_dot_l, 0.0f), ratio.transmitted);
    reflected_light part =
        reflected_light_of(scale(light.color, diffuse), scale(light.color, specular * fade));
    real clear = 1.0f - shadowed.middle;
    ratio.openness +=
        select(diffuse > 0.0f, clamp(1.0f - shadowed.occlusion - 0.5f * clear, 0.0f, clear), 0.0f);
    ratio.total = add_weighted(ratio.total, part, WHITE);
    ratio.occluded.diffuse = add_scaled(ratio.occluded.diffuse, part.diffuse, shadowed.occlusion);
    ratio.occluded.specular =
        add_scaled(ratio.occluded.specular, part.specular,
                   max(shadowed.occlusion, saturate(1.0f - setting_rate * n_dot_l)));
    return ratio;
}

SHADING shadow_ratio add_sky_light(shadow_ratio ratio, shadow_set set, int index, surface s,
                                   receiver r)
{
    shadow_light light = shadow_light_at(set, index);
    bool is_sharp = index < shadow_scene_of(set).sharp_count,
         is_thin = has(s.features, FEATURE_TRANSLUCENCY);
    real fade = is_sharp ? REAL(1.0f) : horizon_fade(s, r, light.position);
    if (!is_thin && !any(fade > 0.0f))
        return ratio;
    real use = is_thin ? REAL(1.0f) : fade * dot(s.base.frame.n, light.position);
    return add_to_ratio(
        ratio, s, light, fade,
        light_shadow(set, light, is_thin ? facing_light(r, light.position) : r, use > 0.0f));
}

// Adds the sharp lights to the broad ones. A broad light's filter leaks through a wall that its map
// sees edge on. So where no broad light's center is visible, all of them count as occluded.
SHADING reflected_light end_ratio(shadow_ratio ratio, shadow_set set, surface s, receiver r)
{
    const float openness_rate = 6.0f;
    real open = saturate(openness_rate * ratio.openness);
    ratio.occluded = reflected_light_of(mix3(ratio.total.diffuse, ratio.occluded.diffuse, open),
                                        mix3(ratio.total.specular, ratio.occluded.specular, open));
    for (int index = 0; index < shadow_scene_of(set).sharp_count; index++)
        ratio = add_sky_light(ratio, set, index, s, r);
    return reflected_light_of(unoccluded_fraction(ratio.occluded.diffuse, ratio.total.diffuse),
                              unoccluded_fraction(ratio.occluded.specular, ratio.total.specular));
}

// The fraction of the sky's diffuse and specular light that reaches a surface.
SHADING reflected_light sky_visibility(shadow_set set, surface s, receiver r)
{
    shadow_ratio ratio = begin_ratio(s);
    shadow_scene scene = shadow_scene_of(set);
    for (int index = scene.sharp_count; index < scene.sky_count; index++)
        ratio = add_sky_light(ratio, set, index, s, r);
    return end_ratio(ratio, set, s, r);
}

// The visible fraction of an analytic light that is made of the shadow lights [first, end).
SHADING real light_visibility(shadow_set set, int first, int end, receiver r, int features,
                              mask is_wanted)
{
    bool is_thin = has(features, FEATURE_TRANSLUCENCY | FEATURE_TRANSMISSION);
    const float min_weight = 1e-3f; // Some part must count where the light only grazes.
    real occluded = REAL(0.0f), total = REAL(TINY);
    for (int index = first; index < end; index++) {
        shadow_light light = shadow_light_at(set, index);
        vec3 l = light.is_local ? normalized(sub(light.position, r.position)) : light.position;
        receiver side = is_thin ? facing_light(r, l) : r;
        real weight = max(dot(side.geometric_normal, l), min_weight);
        occluded += weight * light_shadow(set, light, side, is_wanted).occlusion;
        total += weight;
    }
    return saturate(1.0f - occluded / total);
}

#endif
