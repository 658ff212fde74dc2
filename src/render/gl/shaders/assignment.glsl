// Gives each thread of a workgroup one fragment of the present program. A spare thread runs on to
// the end and stores nothing, because llvmpipe gathers every uniform that is read under a branch.
#include "render/gl/shaders/batches.glsl"
#include "render/gl/shaders/parameters.glsl"

layout(local_size_x = BATCH_SIZE) in;

// A solid fragment's color is in the layer of its first sample. The passes have a layer each.
layout(rgba32f, binding = IMAGE_COLORS) writeonly restrict uniform image2DArray colors;

struct assignment {
    bool is_spare;    // It repeats the batch's last fragment.
    uint slot, entry; // Where it is in the list of fragments, and what that holds.
    ivec2 pixel;
    int first_sample;
    fragment f;
};

assignment own_assignment()
{
    uint index = min(GROUP_INDEX, queues[program.index].count - 1u);
    uvec2 batch = batches[frame.batch_capacity + queues[program.index].first + index];
    uint last = batch.y % BATCH_SIZE, slot = batch.x + min(gl_LocalInvocationIndex, last);
    uint entry = fragments[slot], place = IS_BLENDED_PASS ? nodes[entry].place : entry;
    int first_sample = findLSB(cover_of(place));
    uint id =
        IS_BLENDED_PASS ? nodes[entry].id : texelFetch(sample_ids, pixel_of(place), first_sample).x;
    return assignment(gl_LocalInvocationIndex > last || index < GROUP_INDEX, slot, entry,
                      pixel_of(place), first_sample,
                      fragment_of(find_draw(id, program.first_draw, program.end_draw), id, place));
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
    return material(P3(0), P1(3), P1(4), P1(5), P3(6), P1(9), P3(10), P1(13), P1(14), P3(15),
                    P1(18), P1(19), P3(20), P1(23), P3(24), P1(27), P1(28), P1(29), P1(30), P1(31),
                    P3(32), P1(35), P1(36), P1(37), P1(38), P1(39), vec2(P1(40), P1(41)), P1(42),
                    P3(43));
}
