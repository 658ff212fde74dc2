// Choosing the terms of the shading model. docs/shading.md has their formulas.
#ifndef BURNISH_SHADING_H
#define BURNISH_SHADING_H

#include "burnish/context.h"

typedef enum burnish_preset {
    BURNISH_PRESET_DEFAULT, // glTF's material, made to conserve energy.
    BURNISH_PRESET_WALTER,  // Separable Smith; Lambert times 1 - F; single scattering.
    BURNISH_PRESET_UE4,     // Schlick's G, a Gaussian Fresnel and plain Lambert.
} burnish_preset;

typedef enum burnish_diffuse_term {
    BURNISH_DIFFUSE_PRESET,
    BURNISH_DIFFUSE_LAMBERT,
    BURNISH_DIFFUSE_BURLEY,
    BURNISH_DIFFUSE_OREN_NAYAR, // The energy-preserving form.
    BURNISH_DIFFUSE_BURLEY_UE4, // As UE4 rescales it for its LUT.
} burnish_diffuse_term;

typedef enum burnish_visibility_term {
    BURNISH_VISIBILITY_PRESET,
    BURNISH_VISIBILITY_CORRELATED, // Height-correlated Smith.
    BURNISH_VISIBILITY_SEPARABLE,  // Separable Smith.
    BURNISH_VISIBILITY_SCHLICK,
    BURNISH_VISIBILITY_JOINT, // UE4's approximation of the correlated term.
} burnish_visibility_term;

typedef enum burnish_fresnel_term {
    BURNISH_FRESNEL_PRESET,
    BURNISH_FRESNEL_SCHLICK,
    BURNISH_FRESNEL_GAUSSIAN,
} burnish_fresnel_term;

// A preset, with any of its terms swapped.
typedef struct burnish_shading {
    burnish_preset preset;
    burnish_diffuse_term diffuse;
    burnish_visibility_term visibility;
    burnish_fresnel_term fresnel;
    BURNISH_RESERVED(2);
} burnish_shading;

// How the light of an environment is integrated.
typedef enum burnish_integrator {
    BURNISH_INTEGRATOR_SPLIT_SUM,      // A prefiltered map times a table.
    BURNISH_INTEGRATOR_SPLIT_SUM_VIEW, // The same two sums, without assuming n = v.
    BURNISH_INTEGRATOR_FILTERED,       // GGX samples, each from the mip level that matches it.
    BURNISH_INTEGRATOR_IMPORTANCE,     // GGX samples from the sharpest level.
    BURNISH_INTEGRATOR_UNIFORM,        // Even samples of the hemisphere.
    BURNISH_INTEGRATOR_REFERENCE,      // Samples of both the environment and the BRDF.
} burnish_integrator;

#define BURNISH_MAX_SAMPLES (1 << 20)

// The samples that an integrator takes by default: 0 for the split sum, or for an unknown one.
BURNISH_API int burnish_integrator_samples(burnish_integrator integrator);

// The name of each value of an enumeration, then NULL.
BURNISH_API const char *burnish_preset_name(int index);
BURNISH_API const char *burnish_diffuse_term_name(int index);
BURNISH_API const char *burnish_visibility_term_name(int index);
BURNISH_API const char *burnish_fresnel_term_name(int index);
BURNISH_API const char *burnish_integrator_name(int index);

#endif
