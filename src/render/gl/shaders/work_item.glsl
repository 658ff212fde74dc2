// Gives each thread of a workgroup one fragment of the present material. A spare thread runs on to
// the end and stores nothing, because llvmpipe gathers every uniform that is read under a branch.
#include "render/gl/shaders/batches.glsl"
#include "render/gl/shaders/material.glsl"
#include "shading/bsdf/material.h"

layout(local_size_x = BATCH_SIZE) in;

// An opaque fragment's color is in the layer of its first sample. The passes have a layer each.
layout(rgba32f, binding = IMAGE_COLORS) writeonly restrict uniform image2DArray colors;

struct work_item {
    bool is_spare;    // It repeats the batch's last fragment.
    uint slot, entry; // Where it is in the list of fragments, and what that holds.
    ivec2 pixel;
    int first_sample;
    fragment f;
};

work_item own_work_item()
{
    uint index = min(GROUP_INDEX, queues[compiled.index].count - 1u);
    uvec2 batch = batches[frame.batch_capacity + queues[compiled.index].first + index];
    uint last = batch.y % BATCH_SIZE, slot = batch.x + min(gl_LocalInvocationIndex, last);
    uint entry = fragments[slot], location = IS_TRANSPARENT ? nodes[entry].location : entry;
    int first_sample = findLSB(coverage_of(location));
    uint id = IS_TRANSPARENT ? nodes[entry].id
                             : texelFetch(sample_ids, pixel_of(location), first_sample).x;
    return work_item(
        gl_LocalInvocationIndex > last || index < GROUP_INDEX, slot, entry, pixel_of(location),
        first_sample,
        fragment_of(find_draw(id, compiled.first_draw, compiled.end_draw), id, location));
}

vec4[LAYER_ROWS] evaluate_parameters(fragment f, uint slot)
{
    vec4 p[LAYER_ROWS];
    for (int row = 0; row < LAYER_ROWS; row++)
        p[row] = IS_FIRST_STAGE ? vec4(0.0) : SCRATCH(slot, SUM_ROWS + row);
    run_steps(f, p);
    return p;
}

material evaluate_material(fragment f, uint slot)
{
    vec4 p[LAYER_ROWS] = evaluate_parameters(f, slot);
    if (HAS_COLORS) // The base color and the opacity come first.
        p[0] *= color_of(f);
    return material(MATERIAL_MEMBERS);
}
