// Between the screen and the world, relative to the eye. See render/view/viewport.h.
#ifndef RENDER_VIEW_CAMERA_GLSL_H
#define RENDER_VIEW_CAMERA_GLSL_H

#include "shading/vec4.h"

// A view's axes, with `right` and `down` as long as a pixel.
STRUCT(camera_rays)
{
    vec3 right, down, forward;
    float focal, z_near;
    bool is_ortho;
};

SHADING vec3 screen_offset(camera_rays camera, real x, real y)
{
    return add_scaled(scale(camera.right, x), camera.down, y);
}

// It advances one meter along the view.
SHADING vec3 ray_direction(camera_rays camera, real x, real y)
{
    return camera.is_ortho ? camera.forward : add(camera.forward, screen_offset(camera, x, y));
}

SHADING vec3 ray_point(camera_rays camera, real x, real y, real view_depth)
{
    vec3 ahead = scale(ray_direction(camera, x, y), view_depth);
    return camera.is_ortho ? add(ahead, screen_offset(camera, x, y)) : ahead;
}

SHADING vec2 screen_point_of(camera_rays camera, vec3 p)
{
    real reciprocal = REAL(camera.focal);
    if (!camera.is_ortho)
        reciprocal /= max(dot(p, camera.forward), camera.z_near);
    return vec2(dot(p, scale(camera.right, camera.focal)) * reciprocal,
                dot(p, scale(camera.down, camera.focal)) * reciprocal);
}

#endif
