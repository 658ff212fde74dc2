// Material classification: gathers a tile's fragments into batches, one material at a time. The
// samples of a pixel that hold one primitive make a fragment. Ids rise with the material, so the
// lowest id that is left gives the next material.
#include "render/gl/shaders/batches.glsl"

layout(local_size_x = TILE_SIZE, local_size_y = TILE_SIZE) in;

#define NONE_LEFT 0xffffffffu

shared uint min_id, tile_count, tile_first;

ivec2 pixel;
uvec4 ids; // Of each fragment, at its first sample; otherwise NONE_LEFT.
uvec4 covers;
uint head;

void find_fragments()
{
    bool exists = pixel.x < frame.size.x && pixel.y < frame.rows;
    ivec2 inside = min(pixel, ivec2(frame.size.x, frame.rows) - 1);
    uvec4 all_ids = ids_at(inside);
    for (int i = 0; i < SAMPLE_COUNT; i++) {
        covers[i] = coverage_bits(equal(all_ids, uvec4(all_ids[i])));
        bool is_first = exists && all_ids[i] != NO_ID && (covers[i] & ((1u << i) - 1u)) == 0u;
        ids[i] = is_first ? all_ids[i] : NONE_LEFT;
    }
    head = HAS_NODES && exists ? imageLoad(heads, inside).x : NO_NODE;
}

// Counts the pixel's fragments with ids in [first, end), and lists them from `slot` if `writes`.
// Returns the count, and the lowest id from `end` on.
uvec2 visit(uint first, uint end, bool writes, uint slot)
{
    uint count = 0u, next = NONE_LEFT;
    for (int i = 0; i < SAMPLE_COUNT; i++) {
        bool is_in = ids[i] >= first && ids[i] < end;
        if (writes && is_in)
            fragments[slot + count] = location_of(pixel, covers[i]);
        count += uint(is_in);
        next = ids[i] >= end ? min(next, ids[i]) : next;
    }
    for (uint node = head; HAS_NODES && node != NO_NODE; node = nodes[node].next) {
        uint id = coverage_of(nodes[node].location) != 0u ? nodes[node].id : NONE_LEFT;
        bool is_in = id >= first && id < end;
        if (writes && is_in)
            fragments[slot + count] = node;
        count += uint(is_in);
        next = id >= end ? min(next, id) : next;
    }
    return uvec2(count, next);
}

int find_material(uint id)
{
    int first = 0, last = frame.material_count - 1;
    do {
        int middle = (first + last) >> 1;
        bool is_later = id >= queues[middle].end_id && middle < last;
        first = is_later ? middle + 1 : first;
        last = is_later ? last : middle;
    } while (first < last);
    return first;
}

void add_batches(int material)
{
    uint count = (tile_count + BATCH_SIZE - 1) / BATCH_SIZE;
    uint slot = atomicAdd(totals.batch_count, count), done = 0u;
    tile_first = atomicAdd(totals.fragment_count, tile_count);
    atomicAdd(queues[material].count, count);
    do {
        uint size = min(tile_count - done, BATCH_SIZE);
        batches[slot++] = uvec2(tile_first + done, material * BATCH_SIZE + size - 1u);
        done += size;
    } while (done < tile_count);
}

void main()
{
    ivec2 corner = (frame.first_tile + ivec2(gl_WorkGroupID.xy)) * TILE_SIZE;
    bool leads = gl_LocalInvocationIndex == 0u;
    // In Morton order, so that neighbors in a batch read the same texels.
    ivec2 bits = ivec2(gl_LocalInvocationIndex) >> ivec2(0, 1);
    pixel = corner + ((bits & 1) | (bits >> 1 & 2) | (bits >> 2 & 4) | (bits >> 3 & 8));
    if (leads)
        min_id = NONE_LEFT, tile_count = 0u;
    find_fragments();
    uint own_min = visit(0u, 0u, false, 0u).y;
    SYNCHRONIZE();
    if (own_min != NONE_LEFT)
        atomicMin(min_id, own_min);
    SYNCHRONIZE();
    uint first = min_id;
    if (first == NONE_LEFT)
        return;
    if (leads)
        tiles[atomicAdd(totals.tile_groups[0], 1u)] = location_of(corner, 0u);
    do {
        int material = find_material(first);
        uint end = queues[material].end_id;
        uvec2 own = visit(first, end, false, 0u);
        uint offset = atomicAdd(tile_count, own.x);
        SYNCHRONIZE();
        if (leads) {
            add_batches(material);
            min_id = NONE_LEFT, tile_count = 0u;
        }
        SYNCHRONIZE();
        visit(first, end, true, tile_first + offset);
        if (own.y != NONE_LEFT)
            atomicMin(min_id, own.y);
        SYNCHRONIZE();
        first = min_id;
    } while (first != NONE_LEFT);
    if (HAS_NODES)
        check_loops();
}
