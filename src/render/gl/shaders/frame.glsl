// What every shader begins with. Before it, the host defines the macros that specialize it; a flag
// is true or false, and those that the preprocessor tests are numbers.
#include "shading/prelude.glsl"

#include "render/gl/records.glsl.h"
#include "render/view/camera.glsl.h"

layout(std140, binding = BLOCK_FRAME) uniform frame_block
{
    frame_record frame;
};

// Waits for the workgroup, and for what it has written to shared variables.
#define SYNCHRONIZE()      \
    memoryBarrierShared(); \
    barrier()

// For a dispatch that may have more than GROUPS_ACROSS.
#define GROUP_INDEX (gl_WorkGroupID.y * gl_NumWorkGroups.x + gl_WorkGroupID.x)

// A pixel's top left corner, from the camera's axis.
vec2 corner_of(ivec2 pixel)
{
    return vec2(pixel.x, pixel.y + frame.top) - frame.center;
}

camera_rays camera_rays_with(float focal)
{
    return camera_rays(frame.right / focal, frame.down / focal, frame.forward, focal, frame.z_near,
                       frame.is_ortho != 0);
}

// The CPU fits polynomials to these two.
vec3 srgb_decoded(vec3 c)
{
    return mix(pow((c + 0.055) / 1.055, vec3(2.4)), c / 12.92, lessThanEqual(c, vec3(0.04045)));
}

vec3 srgb_encoded(vec3 c)
{
    return mix(1.055 * pow(c, vec3(1.0 / 2.4)) - 0.055, 12.92 * c,
               lessThanEqual(c, vec3(0.0031308)));
}
