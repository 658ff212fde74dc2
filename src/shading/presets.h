// From the API's choices to the model's. Host code: this and presets.c are not shaders.
#ifndef SHADING_PRESETS_H
#define SHADING_PRESETS_H

#include "burnish/shading.h"
#include "shading/choices.h"

// clang-format off
#define DEFAULT_TERMS {BALANCE_CONSERVING, VISIBILITY_CORRELATED, FRESNEL_SCHLICK, DIFFUSE_LAMBERT}
// clang-format on

// Zeroed terms are those of the default preset.
burnish_status terms_from(const burnish_shading *shading, terms *out, burnish_error *error);

// `requested` may be 0 for the integrator's default.
burnish_status samples_for(burnish_integrator integrator, int requested, int *out,
                           burnish_error *error);

#endif
