// The analytic lights.
#include "render/gl/shaders/frame.glsl"
#include "shading/lights/punctual.h"

layout(std430, binding = STORE_LIGHTS) readonly restrict buffer light_block
{
    light_record lights[];
};

emitter light_at(int index)
{
    light_record l = lights[index];
    return emitter(l.type, l.color, l.position, l.direction, l.inverse_range2, l.cone_scale,
                   l.cone_offset, l.half_width, l.half_height, l.radius);
}
