// Transparent fragments, from alpha-blended surfaces and glass. They are composited back to front
// in each sample.
//
// A sample is a premultiplied color and an alpha; the background is added later, weighted by 1 -
// alpha. Glass has a colored transmittance, which one alpha cannot express. So the background gets
// the transmittance of the darkest channel, and what the other channels would let through besides
// is added as a tint, from an estimate of the background.
#ifndef RENDER_RASTER_RESOLVE_TRANSPARENCY_GLSL_H
#define RENDER_RASTER_RESOLVE_TRANSPARENCY_GLSL_H

#include "shading/vec4.h"

STRUCT(transparent_fragment)
{
    vec3 color;                    // Its own light.
    vec3 transmittance;            // For the surfaces behind it.
    vec3 tint;                     // Added in proportion to how much background is behind it.
    real refracted_background;     // How much background shows in the refraction source.
    real background_transmittance; // For the background straight behind it.
};

SHADING transparent_fragment opaque_fragment(vec3 color)
{
    transparent_fragment v;
    v.color = color;
    v.transmittance = v.tint = BLACK;
    v.refracted_background = v.background_transmittance = REAL(0.0f);
    return v;
}

// Alpha blending: a fraction 1 - opacity of the surface is absent, and lets everything through.
SHADING transparent_fragment with_opacity(transparent_fragment v, real opacity)
{
    v.color = scale(v.color, opacity);
    v.transmittance = mix3(WHITE, v.transmittance, opacity);
    v.tint = scale(v.tint, opacity);
    v.refracted_background *= opacity;
    v.background_transmittance = mix(1.0f, v.background_transmittance, opacity);
    return v;
}

SHADING vec4 composite_over(transparent_fragment v, vec4 behind)
{
    real background = 1.0f - behind.w;
    return with_alpha(
        add_scaled(add(v.color, mul(v.transmittance, xyz(behind))), v.tint, background),
        1.0f - v.refracted_background - v.background_transmittance * background);
}

#endif
