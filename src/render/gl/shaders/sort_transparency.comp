// Sorts transparency. Each transparent fragment is depth-tested against the opaque surface, and
// linked, sample by sample, to the next fragment in front of it.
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
    uint location = nodes[index].location, id = nodes[index].id;
    ivec2 pixel = pixel_of(location);
    vec4 own = nodes[index].depths, opaque;
    float min_depth = 1.0, max_depth = 0.0;
    for (int i = 0; i < SAMPLE_COUNT; i++) {
        opaque[i] = texelFetch(sample_depths, pixel, i).x;
        min_depth = own[i] < 0.0 ? min_depth : min(min_depth, own[i]);
        max_depth = max(max_depth, own[i]);
    }
    vec4 margin = opaque * DEPTH_ROUNDING + (max_depth - min_depth) * SLOPE_ROUNDING;
    uint coverage = coverage_of(location) & coverage_bits(greaterThanEqual(own + margin, opaque));
    nodes[index].location = location_of(pixel, coverage);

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
