// burnish/brdf.h: each call becomes a query, which the kernel works through on all threads.
#include "base/macros.h"
#include "render/lighting/brdf_query.h"
#include "render/prepare/material.h"
#include "shading/presets.h"

static size_t queries_per_job(const brdf_query *query)
{
    return query->kind == QUERY_ALBEDO ? MAX_LANES : 4096;
}

static burnish_status query_job(void *data, size_t index, int worker, burnish_error *error)
{
    (void)worker;
    const brdf_query *query = data;
    size_t first = index * queries_per_job(query);
    size_t end = MIN(first + queries_per_job(query), query->count);
    TRY(context_poll(query->context, error));
    PICK_KERNEL(query->context->isa, evaluate_brdf_queries)(query, first, end);
    return BURNISH_OK;
}

// A scene of its own validates the material, which is then compiled for its parameters.
static burnish_status query_in_scene(const burnish_material *source, burnish_scene *scene,
                                     material_set *set, brdf_query *query, burnish_error *error)
{
    int id = 0;
    if (source)
        TRY(burnish_scene_add_material(scene, source, &id, error));
    if (!material_compile(set, scene, id, false))
        return FAIL_MEMORY(error);
    query->features = set->compiled.items->features;
    query->parameters = set->layers.items->constants;
    return jobs_try(query->context->jobs, DIVIDE_UP(query->count, queries_per_job(query)),
                    query_job, query, error);
}

static burnish_status run_query(burnish_context *context, const burnish_brdf_desc *desc,
                                brdf_query query, burnish_error *error)
{
    TRY(terms_from(&desc->shading, &query.model, error));
    if ((unsigned)query.sampler > BURNISH_SAMPLE_UNIFORM)
        return FAIL(error, BURNISH_ERROR_ARGUMENT, "sampler %d is unknown", query.sampler);
    if (desc->material && desc->material->workflow == BURNISH_WORKFLOW_UNLIT)
        return FAIL(error, BURNISH_ERROR_ARGUMENT, "an unlit material has no BRDF");
    query.context = context;
    query.is_analytic = desc->is_analytic_light;
    burnish_scene *scene;
    TRY(burnish_scene_create(&scene, error));
    material_set set = {0};
    burnish_status status = query_in_scene(desc->material, scene, &set, &query, error);
    material_set_destroy(&set);
    burnish_scene_destroy(scene);
    return status;
}

burnish_status burnish_brdf_evaluate(burnish_context *context, const burnish_brdf_desc *desc,
                                     size_t count, const float *v, const float *l,
                                     burnish_brdf_value *out, burnish_error *error)
{
    REQUIRE(context, desc);
    if (count)
        REQUIRE(v, l, out);
    return run_query(context, desc, (brdf_query){QUERY_EVALUATE, count, v, l, .results = out},
                     error);
}

burnish_status burnish_brdf_sample(burnish_context *context, const burnish_brdf_desc *desc,
                                   burnish_brdf_sampler sampler, size_t count, const float *v,
                                   const float *u, float *l, burnish_error *error)
{
    REQUIRE(context, desc);
    if (count)
        REQUIRE(v, u, l);
    return run_query(context, desc, (brdf_query){QUERY_SAMPLE, count, v, u, l, .sampler = sampler},
                     error);
}

burnish_status burnish_brdf_pdf(burnish_context *context, const burnish_brdf_desc *desc,
                                burnish_brdf_sampler sampler, size_t count, const float *v,
                                const float *l, float *pdf, burnish_error *error)
{
    REQUIRE(context, desc);
    if (count)
        REQUIRE(v, l, pdf);
    return run_query(context, desc, (brdf_query){QUERY_PDF, count, v, l, pdf, .sampler = sampler},
                     error);
}

burnish_status burnish_brdf_albedo(burnish_context *context, const burnish_brdf_desc *desc,
                                   burnish_integrator integrator, int samples, size_t count,
                                   const float *v, float *rgb, burnish_error *error)
{
    REQUIRE(context, desc);
    if (count)
        REQUIRE(v, rgb);
    lighting furnace;
    burnish_render_desc how = {.integrator = integrator, .samples = samples};
    burnish_status status = lighting_create_furnace(context, &how, &furnace, error);
    if (status == BURNISH_OK)
        status = run_query(
            context, desc,
            (brdf_query){QUERY_ALBEDO, count, v, .results = rgb, .furnace = &furnace}, error);
    lighting_destroy(&furnace);
    return status;
}
