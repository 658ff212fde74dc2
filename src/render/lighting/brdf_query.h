// Evaluating and sampling the shading model outside any image: the work behind burnish/brdf.h.
#ifndef RENDER_LIGHTING_BRDF_QUERY_H
#define RENDER_LIGHTING_BRDF_QUERY_H

#include "burnish/brdf.h"
#include "render/lighting/lighting.h"
#include "shading/choices.h"

typedef enum query_kind {
    QUERY_EVALUATE,
    QUERY_SAMPLE,
    QUERY_PDF,
    QUERY_ALBEDO,
} query_kind;

typedef struct brdf_query {
    query_kind kind;
    size_t count;
    const float *v;
    const float *input; // l, or u for QUERY_SAMPLE.
    void *results;
    int sampler;
    bool is_analytic;
    terms model;
    int features;
    const float *parameters;
    const lighting *furnace;
    const burnish_context *context;
} brdf_query;

DECLARE_KERNEL(void, evaluate_brdf_queries, (const brdf_query *query, size_t first, size_t end));

#endif
