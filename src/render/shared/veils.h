// Blended surfaces and glass, which go over each sample from the farthest to the nearest.
//
// A sample is a color and a gap, 1 - alpha, through which the background will show. A veil lets
// `through` of the color pass and adds its own. Of the gap it keeps `gap`, its least channel: what
// more it would pass in the others cannot be said with one alpha, so it is added as `tint`, lit by
// a stand-in for the background. Glass that shows the backdrop opens `own_gap` where that is empty.
#ifndef RENDER_SHARED_VEILS_H
#define RENDER_SHARED_VEILS_H

#include "render/shared/extras.h"

STRUCT(veil)
{
    vec3 color, through, tint;
    real own_gap, gap;
};

SHADING veil solid_veil(vec3 color)
{
    veil v;
    v.color = color;
    v.through = v.tint = BLACK;
    v.own_gap = v.gap = REAL(0.0f);
    return v;
}

// Where the surface is absent, which is 1 - opacity of it, everything passes.
SHADING veil thinned(veil v, real opacity)
{
    v.color = scale(v.color, opacity);
    v.through = mix3(WHITE, v.through, opacity);
    v.tint = scale(v.tint, opacity);
    v.own_gap *= opacity;
    v.gap = mix(1.0f, v.gap, opacity);
    return v;
}

SHADING vec4 under_veil(veil v, vec4 behind)
{
    real gap = 1.0f - behind.w;
    return with_alpha(add_scaled(add(v.color, mul(v.through, xyz(behind))), v.tint, gap),
                      1.0f - v.own_gap - v.gap * gap);
}

#endif
