// The vertex shader for every draw.
#include "render/gl/shaders/frame.glsl"

layout(location = 0) in vec3 position;
layout(location = 1) in uvec4 draw_rows[4]; // The head of a draw_record.

flat out uint first_id;
out float view_depth;

void main()
{
    vec4 p = vec4(position - uintBitsToFloat(draw_rows[3].xyz), 1.0);
    first_id = draw_rows[3].w;
    view_depth = dot(uintBitsToFloat(draw_rows[2]), p);
    vec2 clip = vec2(dot(uintBitsToFloat(draw_rows[0]), p), dot(uintBitsToFloat(draw_rows[1]), p));
    vec2 size = vec2(frame.size);
    float w = frame.is_ortho != 0 ? 1.0 : view_depth;
    gl_Position = vec4((2.0 * clip + (2.0 * frame.center - size) * w) / size,
                       view_depth * frame.depth_scale + frame.depth_offset, w);
}
