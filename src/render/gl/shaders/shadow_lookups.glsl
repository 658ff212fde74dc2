// The GPU's side of shading/shadows/lookups.h.
#include "render/gl/shaders/frame.glsl"

#include "shading/shadows/lookups.h"

layout(binding = UNIT_SHADOWS) uniform isamplerBuffer shadow_words;
layout(std140, binding = BLOCK_SHADOWS) uniform shadow_block
{
    shadow_record shadows;
};

#define THE_SHADOWS 0
#define WORD(index) texelFetch(shadow_words, at + (index)).x
#define FLOAT(index) intBitsToFloat(WORD(index))
#define VECTOR(index) vec3(FLOAT(index), FLOAT(index + 1), FLOAT(index + 2))

shadow_scene shadow_scene_of(int set)
{
    return shadow_scene(shadows.eye, shadows.scale, shadows.sharp_count, shadows.sky_count,
                        shadows.sky_flux, shadows.ground_height, shadows.ground_irradiance,
                        shadows.ground_side);
}

shadow_light shadow_light_at(int set, int index)
{
    int at = shadows.lights + 12 * index;
    return shadow_light(VECTOR(0), VECTOR(4), FLOAT(3), WORD(7) != 0, WORD(8), WORD(9), WORD(10));
}

shadow_map shadow_map_at(int set, int index)
{
    int at = shadows.maps + 24 * index;
    return shadow_map(VECTOR(0), VECTOR(4), VECTOR(8), VECTOR(12), FLOAT(3), FLOAT(7), FLOAT(11),
                      FLOAT(15), FLOAT(16), FLOAT(17), WORD(18) != 0, WORD(19) != 0, WORD(20),
                      WORD(21));
}

shadow_texel shadow_texel_at(int at)
{
    vec2 opacities = vec2(ivec2(WORD(0), WORD(1)) & OPACITY_BITS);
    return shadow_texel(FLOAT(0), opacities.x, FLOAT(1), opacities.y);
}

shadow_quad shadow_texels(int set, int pyramid, float side, float column, float row)
{
    int at = pyramid + 2 * (LEVEL_START(int(side)) + int(row) * int(side) + int(column));
    int below = at + 2 * int(side);
    return shadow_quad(shadow_texel_at(at), shadow_texel_at(at + 2), shadow_texel_at(below),
                       shadow_texel_at(below + 2));
}

float silhouette_depth(int set, int grid, float side, float x, float y)
{
    vec2 p = clamp(vec2(x, y) - 0.5, 0.0, side - 1.0), cell = min(floor(p), side - 2.0);
    int pitch = int(side), at = grid + int(cell.y) * pitch + int(cell.x);
    vec2 sides = mix(vec2(FLOAT(0), FLOAT(1)), vec2(FLOAT(pitch), FLOAT(pitch + 1)), p.y - cell.y);
    return mix(sides.x, sides.y, p.x - cell.x);
}

float ground_occlusion(int set, float side, float x, float y)
{
    return silhouette_depth(set, shadows.ground, side, x, y);
}
