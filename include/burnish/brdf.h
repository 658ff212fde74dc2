// The shading model by itself, to hold another shader against. These run the renderer's own code.
//
// Directions are packed triples of floats, of unit length, in tangent space: the normal is +Z and
// the tangent +X. v points to the viewer, above the surface, and l to the light.
#ifndef BURNISH_BRDF_H
#define BURNISH_BRDF_H

#include "burnish/material.h"
#include "burnish/shading.h"

typedef struct burnish_brdf_desc {
    burnish_shading shading;
    const burnish_material *material; // With no maps or layers. NULL selects the default.
    bool is_analytic_light;           // Only Schlick's visibility term cares.
    BURNISH_RESERVED(8);
} burnish_brdf_desc;

typedef struct burnish_brdf_value {
    float diffuse[3]; // The BRDF, in 1 / sr, is the sum of these two. Transmission is in `diffuse`;
    float specular[3]; // clear coat, sheen and multiple scattering are in `specular`.
    float d, g, f[3];  // The base's single scattering is d g f / (4 n.l n.v).
} burnish_brdf_value;

BURNISH_API burnish_status burnish_brdf_evaluate(burnish_context *context,
                                                 const burnish_brdf_desc *desc, size_t count,
                                                 const float *v, const float *l,
                                                 burnish_brdf_value *out, burnish_error *error);

// The GGX samplers follow the base's specular lobe, and may give an l below the surface.
typedef enum burnish_brdf_sampler {
    BURNISH_SAMPLE_GGX_VISIBLE, // The normals that v sees.
    BURNISH_SAMPLE_GGX,         // All normals, by D n.h.
    BURNISH_SAMPLE_COSINE,
    BURNISH_SAMPLE_UNIFORM,
} burnish_brdf_sampler;

// Turns each pair of `u`, from 0 to 1, into a direction.
BURNISH_API burnish_status burnish_brdf_sample(burnish_context *context,
                                               const burnish_brdf_desc *desc,
                                               burnish_brdf_sampler sampler, size_t count,
                                               const float *v, const float *u, float *l,
                                               burnish_error *error);

// The density, over solid angle, with which the sampler gives each l.
BURNISH_API burnish_status burnish_brdf_pdf(burnish_context *context, const burnish_brdf_desc *desc,
                                            burnish_brdf_sampler sampler, size_t count,
                                            const float *v, const float *l, float *pdf,
                                            burnish_error *error);

// The furnace: the RGB that an integrator finds leaving towards each v, when 1 arrives from every
// direction. `samples` is as in burnish_render_desc.
BURNISH_API burnish_status burnish_brdf_albedo(burnish_context *context,
                                               const burnish_brdf_desc *desc,
                                               burnish_integrator integrator, int samples,
                                               size_t count, const float *v, float *rgb,
                                               burnish_error *error);

#endif
