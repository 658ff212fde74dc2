// What rasterizing leaves: an id in each sample, and a list of nodes in each pixel.
#include "render/gl/shaders/frame.glsl"

layout(binding = UNIT_IDS) uniform usampler2DMS sample_ids;
layout(binding = UNIT_DEPTHS) uniform sampler2DMS sample_depths;

#define NO_ID 0u
#define NO_NODE 0xffffffffu

layout(std430, binding = STORE_QUEUES) restrict buffer queue_block
{
    totals_record totals;
    queue_record queues[];
};

layout(std430, binding = STORE_NODES) restrict buffer node_block
{
    node_record nodes[];
};

// The last node of each pixel.
layout(r32ui, binding = IMAGE_HEADS) restrict uniform uimage2D heads;

// A location is a pixel of the band, packed with a fragment's coverage mask.
uint location_of(ivec2 pixel, uint coverage)
{
    return uint(pixel.x) | uint(pixel.y) << 14 | coverage << 28;
}

ivec2 pixel_of(uint location)
{
    return ivec2(location & 0x3fffu, location >> 14 & 0x3fffu);
}

uint coverage_of(uint location)
{
    return location >> 28;
}

uint coverage_bits(bvec4 is_covered)
{
    uvec4 bits = uvec4(is_covered) << uvec4(0, 1, 2, 3);
    return bits.x | bits.y | bits.z | bits.w;
}

bvec4 covered_samples(uint coverage)
{
    return notEqual(uvec4(coverage) & uvec4(1, 2, 4, 8), uvec4(0));
}

uvec4 ids_at(ivec2 pixel)
{
    return uvec4(texelFetch(sample_ids, pixel, 0).x, texelFetch(sample_ids, pixel, 1).x,
                 texelFetch(sample_ids, pixel, 2).x, texelFetch(sample_ids, pixel, 3).x);
}

// Of two nodes at one depth, the earlier primitive is behind.
bool is_behind(float depth, uint id, float other_depth, uint other_id)
{
    return depth < other_depth || (depth == other_depth && id < other_id);
}

// Once a shader has made 65,535 loop iterations, llvmpipe silently ends every loop after its first.
// Called last, this tells the host so.
void check_loops()
{
    int iterations = 0;
    do
        iterations++;
    while (iterations < frame.check_iterations);
    if (iterations < frame.check_iterations)
        totals.was_cut_short = 1u;
}
