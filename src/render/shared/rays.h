// Between the screen and the world, relative to the eye. See render/view.h.
#ifndef RENDER_SHARED_RAYS_H
#define RENDER_SHARED_RAYS_H

#include "render/shared/extras.h"

// A view's axes, with `right` and `down` as long as a pixel.
STRUCT(lens)
{
    vec3 right, down, forward;
    float focal, z_near;
    bool is_ortho;
};

SHADING vec3 screen_offset(lens through, real x, real y)
{
    return add_scaled(scale(through.right, x), through.down, y);
}

// It advances one meter along the view.
SHADING vec3 ray_direction(lens through, real x, real y)
{
    return through.is_ortho ? through.forward : add(through.forward, screen_offset(through, x, y));
}

SHADING vec3 ray_point(lens through, real x, real y, real meters)
{
    vec3 ahead = scale(ray_direction(through, x, y), meters);
    return through.is_ortho ? add(ahead, screen_offset(through, x, y)) : ahead;
}

SHADING vec2 screen_point_of(lens through, vec3 p)
{
    real shrink = REAL(through.focal);
    if (!through.is_ortho)
        shrink /= max(dot(p, through.forward), through.z_near);
    return vec2(dot(p, scale(through.right, through.focal)) * shrink,
                dot(p, scale(through.down, through.focal)) * shrink);
}

#endif
