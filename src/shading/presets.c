#include "shading/presets.h"

#include "base/error.h"
#include "base/macros.h"

static const struct {
    const char *name;
    terms model;
} presets[] = {
    {"default", DEFAULT_TERMS},
    {"walter", {BALANCE_FRESNEL, VISIBILITY_SEPARABLE, FRESNEL_SCHLICK, DIFFUSE_LAMBERT}},
    {"ue4", {BALANCE_NONE, VISIBILITY_SCHLICK, FRESNEL_GAUSSIAN, DIFFUSE_LAMBERT}},
};

static const struct {
    const char *name;
    int samples;
} integrators[] = {
    [INTEGRATOR_SPLIT_SUM] = {"split-sum", 0},
    [INTEGRATOR_SPLIT_SUM_VIEW] = {"split-sum-view", 1024},
    [INTEGRATOR_FILTERED] = {"filtered", 64},
    [INTEGRATOR_IMPORTANCE] = {"importance", 256},
    [INTEGRATOR_UNIFORM] = {"uniform", 4096},
    [INTEGRATOR_REFERENCE] = {"reference", 2048},
};

// The API's terms are the model's, after a first one that defers to the preset.
static const char *const diffuse_names[1 + DIFFUSE_COUNT] = {"preset", "lambert", "burley",
                                                             "oren-nayar", "burley-ue4"};
static const char *const visibility_names[1 + VISIBILITY_COUNT] = {"preset", "correlated",
                                                                   "separable", "schlick", "joint"};
static const char *const fresnel_names[1 + FRESNEL_COUNT] = {"preset", "schlick", "gaussian"};

const char *burnish_preset_name(int index)
{
    return IS_INDEX_OF(index, presets) ? presets[index].name : NULL;
}

const char *burnish_integrator_name(int index)
{
    return IS_INDEX_OF(index, integrators) ? integrators[index].name : NULL;
}

int burnish_integrator_samples(burnish_integrator integrator)
{
    return IS_INDEX_OF(integrator, integrators) ? integrators[integrator].samples : 0;
}

const char *burnish_diffuse_term_name(int index)
{
    return IS_INDEX_OF(index, diffuse_names) ? diffuse_names[index] : NULL;
}

const char *burnish_visibility_term_name(int index)
{
    return IS_INDEX_OF(index, visibility_names) ? visibility_names[index] : NULL;
}

const char *burnish_fresnel_term_name(int index)
{
    return IS_INDEX_OF(index, fresnel_names) ? fresnel_names[index] : NULL;
}

burnish_status terms_from(const burnish_shading *shading, terms *out, burnish_error *error)
{
    if (!IS_INDEX_OF(shading->preset, presets) || !IS_INDEX_OF(shading->diffuse, diffuse_names) ||
        !IS_INDEX_OF(shading->visibility, visibility_names) ||
        !IS_INDEX_OF(shading->fresnel, fresnel_names))
        return FAIL(error, BURNISH_ERROR_ARGUMENT, "shading names an unknown preset or term");
    *out = presets[shading->preset].model;
    if (shading->diffuse)
        out->diffuse = (int)shading->diffuse - 1;
    if (shading->visibility)
        out->visibility = (int)shading->visibility - 1;
    if (shading->fresnel)
        out->fresnel = (int)shading->fresnel - 1;
    return BURNISH_OK;
}

burnish_status samples_for(burnish_integrator integrator, int requested, int *out,
                           burnish_error *error)
{
    if (!IS_INDEX_OF(integrator, integrators))
        return FAIL(error, BURNISH_ERROR_ARGUMENT, "integrator %d is unknown", (int)integrator);
    if (requested < 0 || requested > BURNISH_MAX_SAMPLES)
        return FAIL(error, BURNISH_ERROR_ARGUMENT, "samples is %d, but must be from 0 to %d",
                    requested, BURNISH_MAX_SAMPLES);
    *out = requested ? requested : integrators[integrator].samples;
    return BURNISH_OK;
}
