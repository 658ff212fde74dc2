// Screen-space refraction.
//
// Thin, smooth glass filters whatever lies behind it in the same sample, other glass included.
// Rough or solid glass samples the refraction source, displaced and blurred. Where that is empty,
// the background shows through.
#ifndef RENDER_RASTER_SHADE_REFRACTION_GLSL_H
#define RENDER_RASTER_SHADE_REFRACTION_GLSL_H

#include "render/raster/resolve/transparency.glsl.h"
#include "render/view/camera.glsl.h"
#include "shading/bsdf/surface.h"
#include "shading/bsdf/transmission.h"

// How far behind rough glass things are taken to be, as a fraction of its distance from the eye.
#define BLUR_DISTANCE 0.12f

// The back end defines this, and the type `refraction_handle`. `at` is in pixels of the first
// level, from its middle, and `level` is whole.
SHADING vec4 refraction_level(refraction_handle source, vec2 at, real level);

// All that a transmissive surface may show.
STRUCT(refraction_inputs)
{
    environment sky;
    bool has_sky, shows_sky, shows_color;
    vec3 color; // Of the background, in linear light.
    float exposure;
    bool is_display;

    bool has_source; // And this glass refracts.
    refraction_handle source;
    camera_rays camera; // The refraction source's.
    float height, last_level;
};

SHADING vec4 sample_refraction_source(refraction_inputs scene, vec2 at, real blur_pixels)
{
    real level = min(log2(max(blur_pixels, 1.0f)), scene.last_level), finer = floor(level);
    vec4 color = refraction_level(scene.source, at, finer);
    if (!any(level > finer))
        return color;
    return mix4(color, refraction_level(scene.source, at, min(finer + 1.0f, scene.last_level)),
                level - finer);
}

// One sample of the refraction source.
STRUCT(refraction_sample)
{
    vec3 light;
    vec3 background; // How much of the background shows.
};

SHADING refraction_sample sample_refraction(refraction_inputs scene, surface s, real ior,
                                            real meters)
{
    camera_rays camera = scene.camera;
    vec3 leaving = add_scaled(s.position, refracted(s.v, s.base.frame.n, ior), meters);
    float pixels_per_radian = camera.is_ortho ? 2.0f * scene.height : camera.focal;
    real blur = 2.0f * square(s.transmitted_roughness) * BLUR_DISTANCE * pixels_per_radian;
    vec4 seen = sample_refraction_source(scene, screen_point_of(camera, leaving), blur);
    refraction_sample result;
    result.light = xyz(seen);
    result.background = gray(saturate(1.0f - seen.w));
    // Alpha cannot blur, so on a transparent background frosted glass shows the environment too.
    real hidden =
        scene.shows_sky ? result.background.x : result.background.x * s.transmitted_roughness;
    if (scene.has_sky && !scene.shows_color && any(hidden > 0.0f)) {
        vec3 onwards = camera.is_ortho ? scale(s.v, -1.0f) : leaving;
        vec3 sky = prefiltered_radiance(scene.sky, onwards, s.transmitted_roughness);
        result.light = add_scaled(result.light, sky, hidden);
        result.background = sub(result.background, gray(hidden));
    }
    return result;
}

// With dispersion, red and then blue take paths of their own.
SHADING refraction_sample sample_dispersion(refraction_inputs scene, material m, surface s,
                                            real meters)
{
    refraction_sample seen = sample_refraction(scene, s, m.ior, meters);
    for (int channel = -1; channel <= 1 && has(s.features, FEATURE_DISPERSION); channel += 2) {
        real ior = dispersed_ior(m.ior, m.dispersion, to_float(channel));
        refraction_sample other = sample_refraction(scene, s, ior, meters);
        if (channel < 0) {
            seen.light.x = other.light.x;
            seen.background.x = other.background.x;
        } else {
            seen.light.z = other.light.z;
            seen.background.z = other.background.z;
        }
    }
    return seen;
}

// The light that the background is taken to give, for tinting. A transparent one could be anything.
SHADING vec3 estimate_background(refraction_inputs scene, vec3 onwards)
{
    if (scene.shows_color)
        return scale(scene.color, 1.0f / scene.exposure);
    if (scene.shows_sky)
        return background_radiance(scene.sky, onwards);
    return scene.has_sky ? irradiance_over_pi(scene.sky, onwards) : BLACK;
}

// A transmissive surface, given the light that it reflects.
SHADING transparent_fragment transmissive_fragment(refraction_inputs scene, material m, hit g,
                                                   surface s, vec3 reflected)
{
    // Straight alpha cannot add light to a background, so a highlight must hide some of it.
    real uncovered = REAL(1.0f);
    if (scene.is_display && !scene.shows_sky)
        uncovered = saturate(1.0f - scene.exposure * max_component(reflected));

    vec3 background = estimate_background(scene, scale(g.v, -1.0f));
    transparent_fragment v = opaque_fragment(reflected);
    if (scene.has_source) {
        refraction_sample seen = sample_dispersion(scene, m, s, m.thickness * g.mesh_scale);
        vec3 open = mul(s.transmitted, seen.background);
        v.color = add(add(v.color, mul(s.transmitted, seen.light)),
                      mul(sub(open, gray(min_component(open))), background));
        v.refracted_background = min_component(open) * uncovered;
        return v;
    }
    v.transmittance = s.transmitted;
    v.tint = mul(sub(v.transmittance, gray(min_component(v.transmittance))), background);
    v.background_transmittance = min_component(v.transmittance) * uncovered;
    return v;
}

#endif
