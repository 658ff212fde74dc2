// Lights, probes and shadow maps as they lie in memory, for the CPU and the GPU alike. This file is
// both C and GLSL, and needs no prelude: its records are made of rows of sixteen bytes, which C,
// std140 and std430 all lay out alike.
#ifndef RENDER_LIGHTING_RECORDS_GLSL_H
#define RENDER_LIGHTING_RECORDS_GLSL_H

#ifdef __STDC__
#define RECORD(name)          \
    typedef struct name name; \
    struct name
typedef float float2[2], float3[3], float4[4];
typedef int int2[2], int3[3], int4[4];
typedef unsigned uint;
#else
#define RECORD(name) struct name
#define float2 vec2
#define float3 vec3
#define float4 vec4
#define int2 ivec2
#define int3 ivec3
#define int4 ivec4
#endif

// The model's `emitter`.
RECORD(light_record)
{
    float4 bounds; // The center and squared radius of a sphere beyond which it gives nothing.
    float3 color;
    int type;
    float3 position;
    float inverse_range2;
    float3 direction;
    float cone_scale;
    float3 half_width;
    float cone_offset;
    float3 half_height;
    float radius;
    float4 intensity;             // Of the point light that an area light is from far away.
    int first_shadow, end_shadow; // Its shadow lights: none if it casts no shadow.
    int2 unused;
};

// The model's `probe`.
RECORD(probe_record)
{
    float3 center;
    float volume;
    float3 half_size;
    float inverse_fade;
    float3 origin;
    int is_box;
};

// A shadow map's levels go from 2 texels across up to its side, a power of two, row by row. A
// texel is two words, the nearer layer first: each a float depth whose low byte is 255 times its
// opacity. The silhouette depths are floats, on a grid half as wide as the map.
#define OPACITY_BITS 0xff
#define LEVEL_START(side) (((side) * (side)-1) & 0x55555555) // In texels: a third of its own.

#endif
