// A solid fragment leaves its id, and a blended one becomes a node in its pixel's list. Fragment
// shaders do no more than they must: some data-center GPUs run them far slower than compute.
#include "render/gl/shaders/samples.glsl"

flat in uint first_id;
in float meters;

float depth_at(int index)
{
    float at = interpolateAtSample(meters, index);
    return max(frame.depth_scale * at + frame.depth_offset, 0.0) / (frame.is_ortho != 0 ? 1.0 : at);
}

#define OWN_ID (first_id + uint(gl_PrimitiveID))

// In a backdrop, the samples that can be read are the nearest glass, and only what is behind it
// counts. Its own depth would not compare exactly, so its id decides.
uint own_cover()
{
    uint cover = uint(gl_SampleMaskIn[0]) & 15u;
#if IS_PEELED
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    uvec4 glass = ids_at(pixel);
    for (int i = 0; i < SAMPLE_COUNT; i++) {
        bool is_behind_glass = depth_at(i) < texelFetch(sample_depths, pixel, i).x;
        if (glass[i] != NO_ID && (glass[i] == OWN_ID || !is_behind_glass))
            cover &= ~(1u << i);
    }
#endif
    return cover;
}

#if MAKES_NODES
layout(early_fragment_tests) in;

void emit(uint id, uint cover)
{
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    vec4 depths = vec4(depth_at(0), depth_at(1), depth_at(2), depth_at(3));
    if (cover == 0u || gl_HelperInvocation)
        return;
    uint index = atomicAdd(totals.node_count, 1u);
    if (index >= frame.node_capacity) { // The host will draw again, with more room.
        atomicMin(totals.node_count, 1u << 30);
        return;
    }
    nodes[index].place = place_of(pixel, cover);
    nodes[index].id = id;
    nodes[index].depths = mix(vec4(-1.0), depths, covered_samples(cover));
    nodes[index].next = imageAtomicExchange(heads, pixel, index);
}
#else
layout(location = 0) out uint sample_id;

void emit(uint id, uint cover)
{
    sample_id = id;
}
#endif
