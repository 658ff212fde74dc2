// An opaque fragment writes its id, and a transparent one becomes a node in its pixel's list.
// Fragment shaders do no more than they must: some data-center GPUs run them far slower than
// compute.
#include "render/gl/shaders/samples.glsl"

flat in uint first_id;
in float view_depth;

float depth_at(int index)
{
    float at = interpolateAtSample(view_depth, index);
    return max(frame.depth_scale * at + frame.depth_offset, 0.0) / (frame.is_ortho != 0 ? 1.0 : at);
}

#define OWN_ID (first_id + uint(gl_PrimitiveID))

// Depth peeling, for a refraction source: the bound samples are those of the nearest glass, and
// only what lies behind it is kept. That glass's own depth would not compare exactly, so it is told
// by its id.
uint own_coverage()
{
    uint coverage = uint(gl_SampleMaskIn[0]) & 15u;
#if IS_PEELED
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    uvec4 glass = ids_at(pixel);
    for (int i = 0; i < SAMPLE_COUNT; i++) {
        bool is_behind_glass = depth_at(i) < texelFetch(sample_depths, pixel, i).x;
        if (glass[i] != NO_ID && (glass[i] == OWN_ID || !is_behind_glass))
            coverage &= ~(1u << i);
    }
#endif
    return coverage;
}

#if MAKES_NODES
layout(early_fragment_tests) in;

void emit(uint id, uint coverage)
{
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    vec4 depths = vec4(depth_at(0), depth_at(1), depth_at(2), depth_at(3));
    if (coverage == 0u || gl_HelperInvocation)
        return;
    uint index = atomicAdd(totals.node_count, 1u);
    if (index >= frame.node_capacity) { // The host will draw again, with more room.
        atomicMin(totals.node_count, 1u << 30);
        return;
    }
    nodes[index].location = location_of(pixel, coverage);
    nodes[index].id = id;
    nodes[index].depths = mix(vec4(-1.0), depths, covered_samples(coverage));
    nodes[index].next = imageAtomicExchange(heads, pixel, index);
}
#else
layout(location = 0) out uint sample_id;

void emit(uint id, uint coverage)
{
    sample_id = id;
}
#endif
