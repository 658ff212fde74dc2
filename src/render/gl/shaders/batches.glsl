// The lists that lead from the samples to the shading.
#include "render/gl/shaders/samples.glsl"

// An opaque fragment's location, or a transparent one's node.
layout(std430, binding = STORE_FRAGMENTS) restrict buffer fragment_block
{
    uint fragments[];
};

// The first fragment of each; and its material times BATCH_SIZE, plus its count less one. They are
// here as they were found, and from frame.batch_capacity again, material by material.
layout(std430, binding = STORE_BATCHES) restrict buffer batch_block
{
    uvec2 batches[];
};

// The corners of the tiles that hold anything, as locations.
layout(std430, binding = STORE_TILES) restrict buffer tile_block
{
    uint tiles[];
};

// What a fragment carries from one dispatch to the next, by its slot in their list.
layout(std430, binding = STORE_SCRATCH) restrict buffer scratch_block
{
    vec4 scratch[];
};

#define SCRATCH(slot, row) scratch[(slot)*uint(frame.scratch_rows) + uint(row)]
