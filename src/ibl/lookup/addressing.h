// Texture coordinates and mip levels for the lookups of shading/lookups.h. The CPU and the GPU
// share this file, which is written in the subset of shading/model.h.
#ifndef IBL_LOOKUP_ADDRESSING_H
#define IBL_LOOKUP_ADDRESSING_H

#include "shading/choices.h"
#include "shading/vectors.h"

#define TEXEL_LOW_BITS 0x7ff // Red and green are the tops of the words, and blue is the rest.

// The coordinates in a grid of lut.h, in nodes.
SHADING vec2 lut_grid_position(real n_dot_v, real roughness, float last_node)
{
    return vec2(sqrt(saturate(n_dot_v)) * last_node, saturate(roughness) * last_node);
}

// Where a direction meets the cube: u and v run from 0 to 1.
STRUCT(cube_coords)
{
    real face, u, v;
};

SHADING cube_coords cube_coords_of(vec3 d)
{
    real ax = abs(d.x), ay = abs(d.y), az = abs(d.z);
    mask on_x = ax >= max(ay, az), on_y = ay >= az;
    real major = select(on_x, d.x, select(on_y, d.y, d.z)), shrink = 0.5f / abs(major);
    real right = select(on_x, flip_sign(-d.z, d.x), select(on_y, d.x, flip_sign(d.x, d.z)));
    real down = select(on_x, -d.y, select(on_y, flip_sign(d.z, d.y), -d.y));
    cube_coords at;
    at.face = select(on_x, 0.0f, select(on_y, 2.0f, 4.0f)) + select(major < 0.0f, 1.0f, 0.0f);
    at.u = saturate(right * shrink + 0.5f);
    at.v = saturate(down * shrink + 0.5f);
    return at;
}

// From the world's axes to those of a bake that is rotated about +Y.
SHADING vec3 rotate_y_inverse(vec3 d, float rotation_cos, float rotation_sin)
{
    return vec3(rotation_cos * d.x - rotation_sin * d.z, d.y,
                rotation_sin * d.x + rotation_cos * d.z);
}

// How far a roughness lies between two adjacent mip levels, from 0 to 1. See lookup_maps.
SHADING real mip_blend_weight(real roughness, float start, float rate)
{
    return saturate((square(roughness) - start) * rate);
}

// The mip level whose texels cover a solid angle, in a cube of this size. `d` has unit length.
SHADING real mip_level_for_solid_angle(vec3 d, real solid_angle, float size)
{
    if (!any(solid_angle > 0.0f))
        return REAL(0.0f);
    // A texel's solid angle is its area times the cube of the cosine to its face.
    real cosine = max_component(vec3(abs(d.x), abs(d.y), abs(d.z)));
    return 0.5f * log2(solid_angle / (4.0f / (size * size) * cosine * square(cosine)));
}

// A spherical harmonic without its constant.
SHADING real harmonic(vec3 d, int index)
{
    real powers[9] = {REAL(1.0f),
                      d.y,
                      d.z,
                      d.x,
                      d.x * d.y,
                      d.y * d.z,
                      3.0f * d.z * d.z - 1.0f,
                      d.x * d.z,
                      d.x * d.x - d.y * d.y};
    return powers[index];
}

#endif
