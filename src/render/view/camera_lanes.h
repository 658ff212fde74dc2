// A frame's camera and colors, over lanes.
#ifndef RENDER_VIEW_CAMERA_LANES_H
#define RENDER_VIEW_CAMERA_LANES_H

#include "image/srgb.h"
#include "render/view/viewport.h"
#include "shading/prelude_lanes.h"

#include "render/view/camera.glsl.h"

SHADING vec3 splat_scaled(dvec3 v, double factor)
{
    return vec3((float)(v.x * factor), (float)(v.y * factor), (float)(v.z * factor));
}

SHADING vec3 srgb_color(const float color[3])
{
    return vec3(srgb_decode_byte(REAL(255 * color[0])), srgb_decode_byte(REAL(255 * color[1])),
                srgb_decode_byte(REAL(255 * color[2])));
}

SHADING camera_rays camera_rays_of(const viewport *camera)
{
    return (camera_rays){splat_scaled(camera->right, 1 / camera->focal),
                         splat_scaled(camera->down, 1 / camera->focal),
                         splat_scaled(camera->forward, 1),
                         (float)camera->focal,
                         camera->z_near,
                         camera->is_ortho};
}

#endif
