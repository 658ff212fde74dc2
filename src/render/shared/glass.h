// Thin, smooth glass filters whatever lies behind it in the same sample, other glass included.
// Rough or solid glass reads the backdrop, blurred and displaced. Where that is empty it shows the
// environment if that is the background, and otherwise lets the background through.
#ifndef RENDER_SHARED_GLASS_H
#define RENDER_SHARED_GLASS_H

#include "render/shared/rays.h"
#include "render/shared/veils.h"
#include "shading/bsdf/surface.h"
#include "shading/bsdf/transmission.h"

// How far behind rough glass things are taken to be, as a share of its distance from the eye.
#define GAP_SHARE 0.12f

// The back end defines this, and the type `backdrop_set`. `at` is in pixels of the first level,
// from its middle, and `level` is whole.
SHADING vec4 backdrop_level(backdrop_set behind, vec2 at, real level);

// What lies beyond the glass.
STRUCT(beyond)
{
    environment sky;
    bool has_sky, shows_sky, shows_color;
    vec3 color; // Of the background, in linear light.
    float exposure;
    bool is_display;

    bool has_backdrop; // And this glass refracts.
    backdrop_set behind;
    lens through; // The backdrop's.
    float height, last_level;
};

SHADING vec4 backdrop_at(beyond world, vec2 at, real blur_pixels)
{
    real level = min(log2(max(blur_pixels, 1.0f)), world.last_level), finer = floor(level);
    vec4 color = backdrop_level(world.behind, at, finer);
    if (!any(level > finer))
        return color;
    return mix4(color, backdrop_level(world.behind, at, min(finer + 1.0f, world.last_level)),
                level - finer);
}

// What is seen by way of the backdrop.
STRUCT(glimpse)
{
    vec3 light, gap;
};

SHADING glimpse glimpse_through(beyond world, surface s, real ior, real meters)
{
    lens through = world.through;
    vec3 leaving = add_scaled(s.position, refracted(s.v, s.base.frame.n, ior), meters);
    float pixels_a_radian = through.is_ortho ? 2.0f * world.height : through.focal;
    real blur = 2.0f * square(s.transmitted_roughness) * GAP_SHARE * pixels_a_radian;
    vec4 seen = backdrop_at(world, screen_point_of(through, leaving), blur);
    glimpse result;
    result.light = xyz(seen);
    result.gap = gray(saturate(1.0f - seen.w));
    // Alpha cannot blur, so on a transparent background frosted glass shows the environment too.
    real hidden = world.shows_sky ? result.gap.x : result.gap.x * s.transmitted_roughness;
    if (world.has_sky && !world.shows_color && any(hidden > 0.0f)) {
        vec3 onwards = through.is_ortho ? scale(s.v, -1.0f) : leaving;
        vec3 sky = prefiltered_radiance(world.sky, onwards, s.transmitted_roughness);
        result.light = add_scaled(result.light, sky, hidden);
        result.gap = sub(result.gap, gray(hidden));
    }
    return result;
}

// With dispersion, red and then blue take paths of their own.
SHADING glimpse dispersed_glimpse(beyond world, material m, surface s, real meters)
{
    glimpse seen = glimpse_through(world, s, m.ior, meters);
    for (int channel = -1; channel <= 1 && has(s.features, FEATURE_DISPERSION); channel += 2) {
        real ior = dispersed_ior(m.ior, m.dispersion, to_float(channel));
        glimpse other = glimpse_through(world, s, ior, meters);
        if (channel < 0) {
            seen.light.x = other.light.x;
            seen.gap.x = other.gap.x;
        } else {
            seen.light.z = other.light.z;
            seen.gap.z = other.gap.z;
        }
    }
    return seen;
}

// The light that the background is taken to give, for tinting. A transparent one could be anything.
SHADING vec3 background_stand_in(beyond world, vec3 onwards)
{
    if (world.shows_color)
        return scale(world.color, 1.0f / world.exposure);
    if (world.shows_sky)
        return background_radiance(world.sky, onwards);
    return world.has_sky ? irradiance_over_pi(world.sky, onwards) : BLACK;
}

// A transmissive surface, given the light that it reflects.
SHADING veil glass_veil(beyond world, material m, hit g, surface s, vec3 reflected)
{
    // Straight alpha cannot add light to a background, so a highlight must hide some of it.
    real uncovered = REAL(1.0f);
    if (world.is_display && !world.shows_sky)
        uncovered = saturate(1.0f - world.exposure * largest(reflected));

    vec3 stand_in = background_stand_in(world, scale(g.v, -1.0f));
    veil v = solid_veil(reflected);
    if (world.has_backdrop) {
        glimpse seen = dispersed_glimpse(world, m, s, m.thickness * g.size);
        vec3 open = mul(s.transmitted, seen.gap);
        v.color = add(add(v.color, mul(s.transmitted, seen.light)),
                      mul(sub(open, gray(smallest(open))), stand_in));
        v.own_gap = smallest(open) * uncovered;
        return v;
    }
    v.through = s.transmitted;
    v.tint = mul(sub(v.through, gray(smallest(v.through))), stand_in);
    v.gap = smallest(v.through) * uncovered;
    return v;
}

#endif
