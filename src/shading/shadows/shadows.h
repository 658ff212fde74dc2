// Shadows, as the ratio of shadowed to unshadowed light, which then scales the exact unshadowed
// result (Heitz, Hill and McGuire 2018). The sky's lights only have to be right for that ratio.
#ifndef SHADING_SHADOWS_SHADOWS_H
#define SHADING_SHADOWS_SHADOWS_H

#include "shading/ibl/split_sum.h"
#include "shading/lights/punctual.h"
#include "shading/shadows/filter.h"

// `facet` is the triangle's normal, of any length and to either side. Points and lines have none.
SHADING receiver receiver_at(shadow_set set, hit g, vec3 facet, real bulge)
{
    shadow_scene scene = shadow_scene_of(set);
    receiver r;
    r.position = add_scaled(scene.eye, g.position, scene.scale);
    r.facet = select3(dot(facet, facet) > TINY, unit(facet), g.frame.n);
    r.facet = scale(r.facet, select(dot(r.facet, g.v) < 0.0f, -1.0f, 1.0f));
    r.bulge = bulge * scene.scale;
    return r;
}

// A surface that lets light through takes it from behind too.
SHADING receiver turned_to(receiver r, vec3 l)
{
    r.facet = scale(r.facet, select(dot(r.facet, l) < 0.0f, -1.0f, 1.0f));
    return r;
}

// The weight that the prefiltered maps give a light at cosine c from the lobe's aim. Between
// its rough levels and the mirror a bake fades a lobe and does not narrow it; and a light is wide.
SHADING real lobe_weight(glossy lobe, real c, real spread)
{
    const float first_rough_alpha = 1.0f / 16.0f;
    real alpha2 = max(lobe.alpha.x * lobe.alpha.y, lobe.alpha.y * first_rough_alpha);
    real width2 = min(alpha2 + square(0.25f * spread), 1.0f);
    return average(lobe.albedo) * (1.0f + 3.0f * alpha2) * max(c, 0.0f) * width2 /
           square(1.0f - c + width2 * (1.0f + c));
}

SHADING vec3 share_left(vec3 stopped, vec3 total)
{
    return vec3(1.0f - stopped.x / max(total.x, TINY), 1.0f - stopped.y / max(total.y, TINY),
                1.0f - stopped.z / max(total.z, TINY));
}

// The sums of the ratio, over the sky's lights.
STRUCT(sky_tally)
{
    vec3 base_aim, coat_aim;
    real matte;  // The albedo of the specular light that is spread as diffuse light is.
    real behind; // The share of the diffuse albedo that is for light from behind.
    shade total, stopped;
    real opening; // How clearly some light is seen.
};

SHADING sky_tally begin_tally(surface s)
{
    aims to = mirror_aims(s);
    sky_tally tally;
    tally.base_aim = unit(to.base);
    tally.coat_aim = unit(to.coat);
    tally.matte = average(add(s.scattered, s.sheen_total));
    tally.behind = average(s.translucent) / max(average(add(s.translucent, s.diffuse)), TINY);
    tally.opening = REAL(0.0f);
    tally.total = tally.stopped = shade_of(BLACK, BLACK);
    return tally;
}

// Broad lights below the surface are left out, so that a convex thing shades as it does without
// shadows. They fade before they get there, where a map would see the surface edge on.
SHADING real horizon_fade(surface s, receiver r, vec3 l)
{
    const float least_cosine = 0.06f, fade_rate = 8.0f;
    return saturate(fade_rate * (min(dot(s.base.frame.n, l), dot(r.facet, l)) - least_cosine));
}

SHADING sky_tally add_to_tally(sky_tally tally, surface s, shadow_light light, real fade,
                               shadow dark)
{
    const float setting_rate = 16.0f; // A sun's glow must not come round the surface's own edge.
    real n_dot_l = dot(s.base.frame.n, light.place), diffuse = max(n_dot_l, 0.0f);
    real specular =
        tally.matte * diffuse + lobe_weight(s.base, dot(tally.base_aim, light.place), light.spread);
    if (has(s.features, FEATURE_COAT))
        specular += lobe_weight(s.coat, dot(tally.coat_aim, light.place), light.spread);
    diffuse = mix(diffuse * fade, max(-n_dot_l, 0.0f), tally.behind);
    shade part = shade_of(scale(light.color, diffuse), scale(light.color, specular * fade));
    real clear = 1.0f - dark.middle;
    tally.opening +=
        select(diffuse > 0.0f, clamp(1.0f - dark.share - 0.5f * clear, 0.0f, clear), 0.0f);
    tally.total = add_lit(tally.total, part, WHITE);
    tally.stopped.diffuse = add_scaled(tally.stopped.diffuse, part.diffuse, dark.share);
    tally.stopped.specular = add_scaled(tally.stopped.specular, part.specular,
                                        max(dark.share, saturate(1.0f - setting_rate * n_dot_l)));
    return tally;
}

SHADING sky_tally add_sky_light(sky_tally tally, shadow_set set, int index, surface s, receiver r)
{
    shadow_light light = shadow_light_at(set, index);
    bool is_sharp = index < shadow_scene_of(set).sharp_count,
         is_thin = has(s.features, FEATURE_TRANSLUCENCY);
    real fade = is_sharp ? REAL(1.0f) : horizon_fade(s, r, light.place);
    if (!is_thin && !any(fade > 0.0f))
        return tally;
    real use = is_thin ? REAL(1.0f) : fade * dot(s.base.frame.n, light.place);
    return add_to_tally(
        tally, s, light, fade,
        light_shadow(set, light, is_thin ? turned_to(r, light.place) : r, use > 0.0f));
}

// Adds the sharp lights to the broad ones. A broad light's filter reaches through a wall that its
// map sees edge on, so where not even the middle of one is seen, all of them are taken to be
// hidden.
SHADING shade end_tally(sky_tally tally, shadow_set set, surface s, receiver r)
{
    const float opening_rate = 6.0f;
    real open = saturate(opening_rate * tally.opening);
    tally.stopped = shade_of(mix3(tally.total.diffuse, tally.stopped.diffuse, open),
                             mix3(tally.total.specular, tally.stopped.specular, open));
    for (int index = 0; index < shadow_scene_of(set).sharp_count; index++)
        tally = add_sky_light(tally, set, index, s, r);
    return shade_of(share_left(tally.stopped.diffuse, tally.total.diffuse),
                    share_left(tally.stopped.specular, tally.total.specular));
}

// The share of the sky's light that reaches each part of a surface.
SHADING shade sky_visibility(shadow_set set, surface s, receiver r)
{
    sky_tally tally = begin_tally(s);
    shadow_scene scene = shadow_scene_of(set);
    for (int index = scene.sharp_count; index < scene.sky_count; index++)
        tally = add_sky_light(tally, set, index, s, r);
    return end_tally(tally, set, s, r);
}

// The factor for light that `occlusion` will scale too. A baked occlusion texture tells of the
// same blockers as the shadows do, so only the darker of the two counts.
SHADING shade beyond_occlusion(shade visible, real occlusion)
{
    const float least_occlusion = 1e-6f;
    real gain = 1.0f / max(occlusion, least_occlusion);
    return shade_of(clamp3(scale(visible.diffuse, gain), 0.0f, 1.0f),
                    clamp3(scale(visible.specular, gain), 0.0f, 1.0f));
}

// The share of an analytic light, whose parts are the shadow lights [first, end), that arrives.
SHADING real lamp_visibility(shadow_set set, int first, int end, receiver r, int features,
                             mask is_wanted)
{
    bool is_thin = has(features, FEATURE_TRANSLUCENCY | FEATURE_TRANSMISSION);
    const float least_weight = 1e-3f; // Some part must count where the light only grazes.
    real stopped = REAL(0.0f), total = REAL(TINY);
    for (int index = first; index < end; index++) {
        shadow_light light = shadow_light_at(set, index);
        vec3 l = light.is_local ? unit(sub(light.place, r.position)) : light.place;
        receiver side = is_thin ? turned_to(r, l) : r;
        real weight = max(dot(side.facet, l), least_weight);
        stopped += weight * light_shadow(set, light, side, is_wanted).share;
        total += weight;
    }
    return saturate(1.0f - stopped / total);
}

#endif
