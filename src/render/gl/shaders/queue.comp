// A counting sort of the batches by material: one dispatch gives each material its range, and a
// second, with FILLS, puts each batch in its place.
#include "render/gl/shaders/batches.glsl"

layout(local_size_x = GROUP_SIZE) in;

uint[3] groups_for(uint count)
{
    uint rows = max((count + GROUPS_ACROSS - 1) / GROUPS_ACROSS, 1u);
    return uint[3]((count + rows - 1u) / rows, rows, 1u);
}

void main()
{
    uint index = GROUP_INDEX * GROUP_SIZE + gl_LocalInvocationIndex;
    if (FILLS && index < totals.batch_count) {
        uint material = batches[index].y / BATCH_SIZE;
        uint slot = queues[material].first + atomicAdd(queues[material].filled, 1u);
        batches[frame.batch_capacity + slot] = batches[index];
    }
    if (!FILLS && index < frame.material_count) {
        queues[index].first = atomicAdd(totals.placed_count, queues[index].count);
        queues[index].groups = groups_for(queues[index].count);
    }
    if (!FILLS && index == 0u)
        totals.batch_groups = groups_for((totals.batch_count + GROUP_SIZE - 1) / GROUP_SIZE);
}
