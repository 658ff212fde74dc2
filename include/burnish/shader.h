// A program's own shading function, in place of Burnish's. See examples/toon.c.
#ifndef BURNISH_SHADER_H
#define BURNISH_SHADER_H

#include "burnish/context.h"

#define BURNISH_FRAGMENT_BATCH 16

// One analytic light, as it reaches each fragment. An area light is taken as a point.
typedef struct burnish_incoming_light {
    float direction[3][BURNISH_FRAGMENT_BATCH];  // Towards the light.
    float irradiance[3][BURNISH_FRAGMENT_BATCH]; // On a surface that faces it.
} burnish_incoming_light;

// Points of one material, with its textures applied. Arrays are [component][fragment], so a loop
// over the fragments vectorizes. Everything is in world space, and directions have unit length.
typedef struct burnish_fragments {
    int count;
    int material; // Its id.
    float position[3][BURNISH_FRAGMENT_BATCH];
    float normal[3][BURNISH_FRAGMENT_BATCH]; // After the normal map.
    float view[3][BURNISH_FRAGMENT_BATCH];   // Towards the camera.
    float uv[2][BURNISH_FRAGMENT_BATCH];     // The first set.
    float base_color[3][BURNISH_FRAGMENT_BATCH];
    float metallic[BURNISH_FRAGMENT_BATCH];
    float roughness[BURNISH_FRAGMENT_BATCH];
    float occlusion[BURNISH_FRAGMENT_BATCH];
    float emissive[3][BURNISH_FRAGMENT_BATCH];
    float ambient[3][BURNISH_FRAGMENT_BATCH]; // The environment's irradiance over pi.
    int light_count;                          // Lights that reach no fragment are left out.
    const burnish_incoming_light *lights;
} burnish_fragments;

// Writes the linear light that leaves each fragment. Many threads call it at once.
typedef void (*burnish_shader)(void *user, const burnish_fragments *in,
                               float color[3][BURNISH_FRAGMENT_BATCH]);

#endif
