// What the host and the shaders agree on. Like lighting/records.glsl.h, it is both C and GLSL.
#ifndef RENDER_GL_RECORDS_GLSL_H
#define RENDER_GL_RECORDS_GLSL_H

#include "render/lighting/records.glsl.h"
#include "render/prepare/filtering.glsl.h"
#include "render/raster/shade/pyramid.glsl.h"

#define SAMPLE_COUNT 4
#define TILE_SIZE 16        // The side of a workgroup of pixels.
#define BATCH_SIZE 64       // A workgroup of fragments, all of one tile and one material.
#define GROUP_SIZE 256      // Any other workgroup.
#define GROUPS_ACROSS 32768 // OpenGL promises 65535 along each axis.

// Texture units.
#define UNIT_VERTICES 0
#define UNIT_INDICES 1
#define UNIT_DRAWS 2
#define UNIT_IDS 3
#define UNIT_DEPTHS 4
#define UNIT_ALBEDOS 5
#define UNIT_CUBEMAPS 6
#define UNIT_IMPORTANCE_SAMPLES 7
#define UNIT_REFRACTION 8
#define UNIT_SHADOWS 9
#define UNIT_COLORS 10
#define UNIT_MATERIAL 11 // And those after it.

// Image units.
#define IMAGE_COLORS 0
#define IMAGE_HEADS 1
#define IMAGE_TARGET 2

// Uniform blocks.
#define BLOCK_FRAME 0
#define BLOCK_MATERIAL 1
#define BLOCK_SHADOWS 2

// Storage blocks, of which OpenGL promises eight.
#define STORE_LIGHTS 0
#define STORE_SKIES 1
#define STORE_QUEUES 2
#define STORE_FRAGMENTS 3
#define STORE_BATCHES 4
#define STORE_TILES 5
#define STORE_NODES 6
#define STORE_SCRATCH 7

// One band of one view.
RECORD(frame_record)
{
    float3 right;
    float focal;
    float3 down;
    float z_near;
    float3 forward;
    int is_ortho;
    int2 size;
    int top, rows;     // Of the band.
    int2 first_tile;   // Of those in the band that the scene can touch.
    float depth_scale; // Clip z is distance * depth_scale + depth_offset.
    float depth_offset;
    float4 sample_x, sample_y; // From the pixel's corner.
    float3 background_color;   // sRGB.
    float exposure;
    int light_count, probe_count, material_count, sky_samples;
    uint node_capacity, batch_capacity;
    float refraction_focal;
    int refraction_last_level;
    int round, round_count; // Of a sampling integrator.
    float2 center;
    int scratch_rows, blurred_level, check_iterations, unused;
    int4 refraction_levels[PYRAMID_LEVELS]; // The x, y, width and height of each in their texture.
};

#define NO_PLANE (-1)
#define PLANE_POSITION 0
#define PLANE_NORMAL 1
#define PLANE_TANGENT 2
#define PLANE_COLOR 3

// Read as a texture, and the first four rows as vertex attributes too.
RECORD(draw_record)
{
    float4 to_clip[3];
    float3 pivot;
    uint first_id; // The frame's primitives are numbered from 1, in the order of the draws.
    float4 to_world[3], normal_to_world[3];
    int4 planes, uv_planes; // Where each attribute begins among the vertices.
    int first_index, corners;
    int instance; // For BURNISH_PASS_ID; negative if it is mirrored.
    float size;
};

#define DRAW_ROWS 13

// One texture of a material. Each channel becomes bias + scale * channel.
RECORD(read_record)
{
    float4 to_u;
    float3 to_v;
    float min_level;       // The level that selects the sampler's other filter.
    float4 scales, biases; // For each binding.
    filtering how;
#ifdef __STDC__
    int2 padding; // GLSL rounds a struct up to whole rows.
#endif
};

#define LAYER_ROWS 12 // A layer's constants.

// A fragment's scratch: a sum over the rounds, then its parameters between the stages.
#define SUM_ROWS 2

// A material's block is this, then its layers' constants, then its reads.
RECORD(material_record)
{
    int3 unused;
    int index;
    int first_draw, end_draw, is_double_sided;
    float alpha_cutoff;
};

#define SKY_STEPS 12
#define CUBEMAP_HEADER 16 // A cubemap begins with the first texel and the size of each level.

// The environment is the first of these, and the probes follow.
RECORD(sky_record)
{
    int specular, irradiance, background, radiance; // Cubemaps.
    int specular_levels, radiance_levels, radiance_size, point_count;
    float rotation_cos, rotation_sin, point_density, unused;
    probe_record probe;
    float4 harmonics[9];
    float4 steps[SKY_STEPS]; // The start and the rate of each.
};

// The model's shadow_scene, and where the arrays of render/lighting/shadow_maps.h begin in one
// buffer: the maps' words come first.
RECORD(shadow_record)
{
    float3 eye;
    float scale;
    float sky_flux, ground_height, ground_irradiance, ground_side;
    int sharp_count, sky_count;
    int ground, lights; // In words.
    int3 unused;
    int maps;
};

// The head of the queues. The arrays are arguments of indirect dispatches.
RECORD(totals_record)
{
    uint tile_groups[3], node_count;
    uint batch_groups[3], batch_count;
    uint fragment_count, placed_count, was_cut_short, unused;
};

// The batches of one material.
RECORD(queue_record)
{
    uint groups[3], count;
    uint first, filled, end_id, unused;
};

// A transparent fragment, as a node of its pixel's linked list.
RECORD(node_record)
{
    uint location, id, next, unused; // `next` is in the pixel's list, which has no order.
    float4 depths;                   // Of each sample; negative where it is not covered.
    int4 nearer;                     // For each sample, the node that goes over this one.
    float3 color;
    float refracted_background;
    float3 transmittance;
    float background_transmittance;
    float4 tint;
};

#endif
