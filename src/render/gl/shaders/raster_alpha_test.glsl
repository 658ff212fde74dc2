// The fragment shader for masked materials: an alpha test at each sample.
#include "render/gl/shaders/emit.glsl"
#include "render/gl/shaders/material.glsl"

void main()
{
    uint location = location_of(ivec2(gl_FragCoord.xy), own_coverage());
    int draw_index = find_draw(OWN_ID, compiled.first_draw, compiled.end_draw);
    uint kept = alpha_test(fragment_of(draw_index, OWN_ID, location), location);
    gl_SampleMask[0] = int(kept);
    emit(OWN_ID, kept);
}
