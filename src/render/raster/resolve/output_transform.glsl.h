// The output transform: the background, exposure and tone mapping of each sample, before the
// samples are averaged. In the other order, one bright sample would fill its pixel and undo the
// anti-aliasing.
#ifndef RENDER_RASTER_RESOLVE_OUTPUT_TRANSFORM_GLSL_H
#define RENDER_RASTER_RESOLVE_OUTPUT_TRANSFORM_GLSL_H

#include "shading/tonemap.h"
#include "shading/vec4.h"

#define MIN_OUTPUT_ALPHA 1e-9f // Keeps the division that undoes premultiplying finite.

STRUCT(output_settings)
{
    bool has_sky, has_color, is_display;
    float exposure;
    int tonemap;
    vec3 color; // Of the background, in linear light.
};

// One sample, premultiplied before and after.
SHADING vec4 output_transform(output_settings how, vec4 light, vec3 sky)
{
    vec3 color = xyz(light);
    real alpha = light.w;
    if (how.has_sky) {
        color = add_scaled(color, sky, 1.0f - alpha);
        alpha = REAL(1.0f);
    }
    if (!how.is_display)
        return with_alpha(scale(color, how.exposure), alpha);
    real gain = how.has_sky ? REAL(how.exposure) : how.exposure / max(alpha, MIN_OUTPUT_ALPHA);
    return with_alpha(scale(tonemap(how.tonemap, scale(color, gain)), alpha), alpha);
}

// The ground's shadow is black, and hides this fraction of the background.
SHADING vec4 over_ground(vec4 mean, real hidden)
{
    return with_alpha(xyz(mean), mix(mean.w, 1.0f, hidden));
}

// From the mean of the transformed samples to the pixel, which for a display has straight alpha.
SHADING vec4 finish_pixel(output_settings how, vec4 mean)
{
    if (how.has_color)
        return with_alpha(add_scaled(xyz(mean), how.color, 1.0f - mean.w), REAL(1.0f));
    if (how.is_display && any(mean.w < 1.0f))
        return with_alpha(scale(xyz(mean), 1.0f / max(mean.w, MIN_OUTPUT_ALPHA)), mean.w);
    return mean;
}

#endif
