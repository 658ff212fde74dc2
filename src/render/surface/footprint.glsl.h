// Anisotropic texture filtering: which mip levels and positions a lookup reads.
//
// A pixel's footprint in the texture is an ellipse. It is covered by a row of trilinear samples
// along its major axis, from the mip level that suits their spacing (McCormack et al. 1999).
#ifndef RENDER_SURFACE_FOOTPRINT_GLSL_H
#define RENDER_SURFACE_FOOTPRINT_GLSL_H

#include "render/prepare/filtering.glsl.h"
#include "render/surface/dual.glsl.h"

#define MAX_ANISOTROPY 8

// Two levels are blended over only this part of the way from one to the next. Against a render at
// sixteen times the pixels, that is a little more accurate than blending all the way, and it needs
// a third fewer taps.
#define BLEND_START 0.625f
#define BLEND_SPAN 0.25f

STRUCT(footprint)
{
    real level, sample_count;
    real step_u, step_v; // From one sample to the next.
    mask is_magnified;
    real toksvig_scale; // See scale_toksvig().
};

// One row of a map's transform, applied.
SHADING dual transform_uv(float by_u, float by_v, float offset, dual u, dual v)
{
    return dual_of(by_u * u.value + by_v * v.value + offset, by_u * u.dx + by_v * v.dx,
                   by_u * u.dy + by_v * v.dy);
}

SHADING footprint footprint_of(filtering how, dual u, dual v)
{
    const float huge = 1e15f; // Its square is finite.
    real ux = u.dx * how.width, uy = u.dy * how.width;
    real vx = v.dx * how.height, vy = v.dy * how.height;
    // The ellipse's axes are the eigenvectors of J J^T.
    real a = ux * ux + uy * uy, b = ux * vx + uy * vy, c = vx * vx + vy * vy;
    real mean = 0.5f * (a + c), lean = 0.5f * (a - c), spread = sqrt(lean * lean + b * b);
    real major2 = min(mean + spread, huge), minor2 = max(mean - spread, 1.0f);
    footprint f;
    f.level = f.step_u = f.step_v = REAL(0.0f);
    f.sample_count = REAL(1.0f);
    f.is_magnified = major2 <= 1.0f;
    f.toksvig_scale = saturate(sqrt(major2 * (1.0f / 3.0f)));
    if (how.has_levels == 0)
        return f;

    if (how.is_anisotropic != 0 && any(major2 >= 1.75f * 1.75f * minor2)) {
        f.sample_count =
            clamp(floor(sqrt(major2 / minor2) + 0.25f), 1.0f, to_float(MAX_ANISOTROPY));
        real along_u = select(lean >= 0.0f, spread + lean, b);
        real along_v = select(lean >= 0.0f, b, spread - lean);
        major2 /= f.sample_count * f.sample_count;
        real stride = sqrt(major2 / max(along_u * along_u + along_v * along_v, 1e-12f));
        f.step_u = select(f.sample_count > 1.0f, along_u * stride * (1.0f / how.width), 0.0f);
        f.step_v = select(f.sample_count > 1.0f, along_v * stride * (1.0f / how.height), 0.0f);
    }
    real level = 0.5f * log2(max(major2, 1.0f)), whole = floor(level + 0.5f);
    if (how.blends_levels != 0)
        whole = floor(level) + saturate((fraction(level) - BLEND_START) * (1.0f / BLEND_SPAN));
    f.level = min(whole, how.last_level);
    return f;
}

// A normal map's alpha is 1 minus its Toksvig deviation. The full-size level holds the deviation
// within two texels, so a pixel that spans fewer sees that much less of it.
SHADING real scale_toksvig(real alpha, real toksvig_scale)
{
    return mix(1.0f, alpha, toksvig_scale);
}

// A pixel with fewer samples than `index` stays on its last, whose texels are in the cache.
SHADING vec2 sample_position(footprint f, real u, real v, float index)
{
    real offset = min(index, f.sample_count - 1.0f) - 0.5f * (f.sample_count - 1.0f);
    return vec2(u + offset * f.step_u, v + offset * f.step_v);
}

// A texture coordinate at one MSAA sample, for the alpha test. Its footprint is half as wide as the
// pixel's.
SHADING dual at_sample(dual c, real shift_x, real shift_y)
{
    return dual_of(c.value + c.dx * shift_x + c.dy * shift_y, 0.5f * c.dx, 0.5f * c.dy);
}

SHADING mask fails_alpha_test(real alpha, float cutoff)
{
    const float rounding = 1e-6f; // Weights that should add up to 1 may fall this far short.
    return alpha < cutoff * (1.0f - rounding);
}

#endif
