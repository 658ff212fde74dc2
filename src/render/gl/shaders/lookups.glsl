// The GPU's side of shading/lookups.h. It reads the CPU's own packed cubemaps (ibl/lookup/lookup.h)
// from one buffer: that holds any number of probes in one texture unit, and a sun beyond half
// precision.
#include "render/gl/shaders/frame.glsl"

#include "ibl/lookup/addressing.h"
#include "shading/lookups.h"

layout(binding = UNIT_ALBEDOS) uniform sampler2D albedos; // For the frame's terms.
layout(binding = UNIT_CUBEMAPS) uniform usamplerBuffer cubemaps;
layout(binding = UNIT_IMPORTANCE_SAMPLES) uniform samplerBuffer importance_samples;

layout(std430, binding = STORE_SKIES) readonly restrict buffer sky_block
{
    sky_record skies[];
};

#define THE_SKY 0

#ifndef INTEGRATOR // In a shader that lights nothing.
#define INTEGRATOR INTEGRATOR_SPLIT_SUM
#define STEP_COUNT 0
#define USES_HARMONICS false
#endif

vec4 albedos_at(float n_dot_v, float roughness)
{
    float size = float(textureSize(albedos, 0).x);
    vec2 at = lut_grid_position(n_dot_v, roughness, size - 1.0);
    return textureLod(albedos, (at + 0.5) / size, 0.0);
}

vec2 specular_albedo(terms model, float n_dot_v, float roughness)
{
    return albedos_at(n_dot_v, roughness).xy;
}

float sheen_albedo(float n_dot_v, float roughness)
{
    return albedos_at(n_dot_v, roughness).z;
}

float diffuse_albedo(terms model, float n_dot_v, float roughness)
{
    return albedos_at(n_dot_v, roughness).w;
}

vec3 cubemap_texel(int index)
{
    uvec2 words = texelFetch(cubemaps, index).xy;
    uint low_bits = uint(TEXEL_LOW_BITS);
    return uintBitsToFloat(uvec3(words & ~low_bits, words.x << 21 | (words.y & low_bits) << 10));
}

vec3 cubemap_sample(int cubemap, cube_coords at, int level)
{
    ivec2 head = ivec2(texelFetch(cubemaps, cubemap + level).xy);
    int pitch = head.y + 2;
    vec2 p = vec2(at.u, at.v) * float(head.y) + 0.5, part = fract(p);
    ivec2 cell = clamp(ivec2(p), 0, head.y);
    int texel = head.x + (int(at.face) * pitch + cell.y) * pitch + cell.x;
    return mix(mix(cubemap_texel(texel), cubemap_texel(texel + 1), part.x),
               mix(cubemap_texel(texel + pitch), cubemap_texel(texel + pitch + 1), part.x), part.y);
}

vec3 cubemap_sample_lod(int cubemap, int level_count, vec3 d, float level)
{
    cube_coords at = cube_coords_of(d);
    level = clamp(level, 0.0, float(level_count - 1));
    int finer = int(level);
    vec3 value = cubemap_sample(cubemap, at, finer);
    if (level > float(finer))
        value = mix(value, cubemap_sample(cubemap, at, finer + 1), level - float(finer));
    return value;
}

vec3 world_to_environment(int sky, vec3 d)
{
    return rotate_y_inverse(d, skies[sky].rotation_cos, skies[sky].rotation_sin);
}

vec3 prefiltered_radiance(int sky, vec3 direction, float roughness)
{
    float level = 0.0;
    for (int i = 0; i < STEP_COUNT; i++) // A bake with fewer has rates of 0.
        level += mip_blend_weight(roughness, skies[sky].steps[i].x, skies[sky].steps[i].y);
    return cubemap_sample_lod(skies[sky].specular, skies[sky].specular_levels,
                              world_to_environment(sky, direction), level);
}

vec3 background_radiance(int sky, vec3 direction)
{
    return cubemap_sample(skies[sky].background,
                          cube_coords_of(world_to_environment(sky, direction)), 0);
}

vec3 irradiance_over_pi(int sky, vec3 n)
{
    if (!USES_HARMONICS)
        return cubemap_sample(skies[sky].irradiance, cube_coords_of(world_to_environment(sky, n)),
                              0);
    vec3 d = normalized(world_to_environment(sky, n)), sum = BLACK;
    for (int i = 0; i < 9; i++)
        sum += skies[sky].harmonics[i].xyz * harmonic(d, i);
    return max(sum, 0.0);
}

vec3 radiance_over(int sky, vec3 direction, float solid_angle)
{
    vec3 d = world_to_environment(sky, direction);
    if (INTEGRATOR != INTEGRATOR_FILTERED)
        return cubemap_sample(skies[sky].radiance, cube_coords_of(d), 0);
    return cubemap_sample_lod(
        skies[sky].radiance, skies[sky].radiance_levels, d,
        mip_level_for_solid_angle(d, solid_angle, float(skies[sky].radiance_size)));
}

int sky_sample_count(int sky)
{
    return skies[sky].point_count;
}

sky_sample sky_sample_at(int sky, int index)
{
    return sky_sample(texelFetch(importance_samples, 2 * index).xyz,
                      texelFetch(importance_samples, 2 * index + 1).xyz);
}

float sky_density(int sky)
{
    return skies[sky].point_density;
}
