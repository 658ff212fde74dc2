// Turns a tile's samples into pixels. With IS_EMPTY it paints the background over the whole band.
#include "render/gl/shaders/batches.glsl"
#include "render/gl/shaders/lights.glsl"
#include "render/gl/shaders/lookups.glsl"
#include "render/gl/shaders/shadow_lookups.glsl"
#include "render/raster/resolve/output_transform.glsl.h"
#include "render/raster/resolve/transparency.glsl.h"
#include "shading/shadows/ground.h"

layout(local_size_x = TILE_SIZE, local_size_y = TILE_SIZE) in;
layout(binding = UNIT_COLORS) uniform sampler2DArray colors;
layout(TARGET_FORMAT, binding = IMAGE_TARGET) writeonly restrict uniform image2D target;

// For each sample, the farthest transparent fragment that passed the depth test.
uvec4 farthest_nodes(uint head)
{
    uvec4 farthest = uvec4(NO_NODE), ids = uvec4(0);
    vec4 depths = vec4(2.0);
    for (uint node = head; node != NO_NODE; node = nodes[node].next) {
        bvec4 shows = covered_samples(coverage_of(nodes[node].location));
        vec4 own = nodes[node].depths;
        uint id = nodes[node].id;
        for (int i = 0; i < SAMPLE_COUNT; i++) {
            if (shows[i] && is_behind(own[i], id, depths[i], ids[i])) {
                farthest[i] = node;
                depths[i] = own[i];
                ids[i] = id;
            }
        }
    }
    return farthest;
}

vec4 composite_sample(vec4 color, uint farthest, int sample_index)
{
    for (uint next = farthest; next != NO_NODE; next = uint(nodes[next].nearer[sample_index])) {
        node_record node = nodes[next];
        if (covered_samples(coverage_of(node.location))[sample_index])
            color = composite_over(transparent_fragment(node.color, node.transmittance,
                                                        node.tint.xyz, node.refracted_background,
                                                        node.background_transmittance),
                                   color);
    }
    return color;
}

// Samples that hold one fragment, with nothing transparent over it, are tone-mapped together.
vec4 mean_of_samples(output_settings how, ivec2 pixel, vec3 sky)
{
    uvec4 ids = ids_at(pixel);
    uint head = HAS_NODES ? imageLoad(heads, pixel).x : NO_NODE, left = 15u;
    uvec4 farthest = farthest_nodes(head);
    vec4 sum = vec4(0.0);
    do {
        int i = findLSB(left);
        uint alike = coverage_bits(equal(ids, uvec4(ids[i])));
        vec4 color = texelFetch(colors, ivec3(pixel, findLSB(alike)), 0);
        color = composite_sample(ids[i] == NO_ID ? vec4(0.0) : color,
                                 HAS_NODES ? farthest[i] : NO_NODE, i);
        uint done = head == NO_NODE ? alike : 1u << i;
        sum += output_transform(how, color, sky) * float(bitCount(done));
        left &= ~done;
    } while (left != 0u);
    return sum / float(SAMPLE_COUNT);
}

float ground_shadow(vec3 origin, vec3 direction)
{
    ground_hit g = hit_ground(THE_SHADOWS, origin, direction);
    for (int i = 0; i < frame.light_count; i++)
        g = add_ground_light(THE_SHADOWS, g, light_at(i), lights[i].intensity.xyz,
                             lights[i].first_shadow, lights[i].end_shadow);
    return ground_opacity(g);
}

void main()
{
    ivec2 corner =
        IS_EMPTY ? ivec2(gl_WorkGroupID.xy) * TILE_SIZE : pixel_of(tiles[gl_WorkGroupID.x]);
    ivec2 own = corner + ivec2(gl_LocalInvocationID.xy),
          pixel = min(own, ivec2(frame.size.x, frame.rows) - 1);
    output_settings how = output_settings(SHOWS_SKY, SHOWS_COLOR, IS_DISPLAY,
                                          IS_REFRACTION_SOURCE ? 1.0 : frame.exposure, TONEMAP,
                                          srgb_decoded(frame.background_color));
    vec2 at = corner_of(pixel) + 0.5;
    camera_rays camera = camera_rays_with(frame.focal);
    vec3 direction = ray_direction(camera, at.x, at.y);
    float hidden = HAS_GROUND ? ground_shadow(ray_point(camera, at.x, at.y, 0.0), direction) : 0.0;
    vec3 sky = SHOWS_SKY ? background_radiance(THE_SKY, direction) * (1.0 - hidden) : BLACK;

    vec4 mean = IS_EMPTY ? output_transform(how, vec4(0.0), sky) : mean_of_samples(how, pixel, sky);
    vec4 result = finish_pixel(how, over_ground(mean, hidden));
    if (IS_DISPLAY) { // A store may round either way, so this leaves it no choice.
        result = clamp(result, 0.0, 1.0);
        result.xyz = ENCODES_SRGB ? srgb_encoded(result.xyz) : result.xyz;
        result = floor(result * 255.0 + 0.5) / 255.0;
    }
    ivec2 to = ivec2(pixel.x, pixel.y + frame.top);
    if (HAS_NODES || HAS_GROUND)
        check_loops();
    if (own == pixel)
        imageStore(target, to, result);
}
