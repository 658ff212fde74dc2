// Hides the samples of each node that are behind something solid, and links it, sample by sample,
// to the next node in front of it.
#include "render/gl/shaders/samples.glsl"

layout(local_size_x = GROUP_SIZE) in;

// The rasterizer interpolates depth in its own way, and a decal must not lose to its wall.
#define DEPTH_ROUNDING 1e-6
#define SLOPE_ROUNDING (1.0 / 64.0)

void main()
{
    uint index = GROUP_INDEX * GROUP_SIZE + gl_LocalInvocationIndex;
    if (index >= totals.node_count)
        return;
    uint place = nodes[index].place, id = nodes[index].id;
    ivec2 pixel = pixel_of(place);
    vec4 own = nodes[index].depths, solid;
    float least = 1.0, most = 0.0;
    for (int i = 0; i < SAMPLE_COUNT; i++) {
        solid[i] = texelFetch(sample_depths, pixel, i).x;
        least = own[i] < 0.0 ? least : min(least, own[i]);
        most = max(most, own[i]);
    }
    vec4 margin = solid * DEPTH_ROUNDING + (most - least) * SLOPE_ROUNDING;
    uint cover = cover_of(place) & cover_bits(greaterThanEqual(own + margin, solid));
    nodes[index].place = place_of(pixel, cover);

    ivec4 nearer = ivec4(NO_NODE);
    uvec4 nearer_ids = uvec4(0);
    vec4 nearer_depths = vec4(2.0);
    uint other = imageLoad(heads, pixel).x;
    do {
        vec4 depths = nodes[other].depths;
        uint other_id = nodes[other].id;
        for (int i = 0; i < SAMPLE_COUNT; i++) {
            if (is_behind(own[i], id, depths[i], other_id) &&
                is_behind(depths[i], other_id, nearer_depths[i], nearer_ids[i])) {
                nearer[i] = int(other);
                nearer_ids[i] = other_id;
                nearer_depths[i] = depths[i];
            }
        }
        other = nodes[other].next;
    } while (other != NO_NODE);
    nodes[index].nearer = nearer;
    check_loops();
}
