// burnish/brdf.h: each call becomes a query, which the kernel works through on all threads.
#include "base/macros.h"
#include "render/lighting/brdf_query.h"
#include "render/prepare/material.h"
#include "shading/presets.h"

typedef struct query_work {
    const brdf_query *query;
    isa isa;
    size_t per_job;
} query_work;

static void query_job(void *data, size_t index, int worker)
{
    (void)worker;
    const query_work *work = data;
    size_t first = index * work->per_job;
    PICK_KERNEL(work->isa, evaluate_brdf_queries)
    (work->query, first, MIN(first + work->per_job, work->query->count));
}

// A scene of its own validates the material, which is then compiled for its parameters.
static burnish_status query_in_scene(burnish_context *context, const burnish_brdf_desc *desc,
                                     burnish_scene *scene, brdf_query *query, burnish_error *error)
{
    int id = 0;
    if (desc->material)
        TRY(burnish_scene_add_material(scene, desc->material, &id, error));
    material_set set = {0};
    bool fits = material_compile(&set, scene, id, false);
    if (fits) {
        query->features = set.compiled.items->features;
        query->parameters = set.layers.items->constants;
        query_work work = {query, context->isa, query->kind == QUERY_ALBEDO ? MAX_LANES : 4096};
        jobs_run(context->jobs, DIVIDE_UP(query->count, work.per_job), query_job, &work);
    }
    material_set_destroy(&set);
    return fits ? BURNISH_OK : FAIL_MEMORY(error);
}

static burnish_status run_query(burnish_context *context, const burnish_brdf_desc *desc,
                                brdf_query query, burnish_error *error)
{
    TRY(terms_from(&desc->shading, &query.model, error));
    if ((unsigned)query.sampler > BURNISH_SAMPLE_UNIFORM)
        return FAIL(error, BURNISH_ERROR_ARGUMENT, "sampler %d is unknown", query.sampler);
    if (desc->material && desc->material->workflow == BURNISH_WORKFLOW_UNLIT)
        return FAIL(error, BURNISH_ERROR_ARGUMENT, "an unlit material has no BRDF");
    query.is_analytic = desc->is_analytic_light;
    burnish_scene *scene;
    TRY(burnish_scene_create(&scene, error));
    burnish_status status = query_in_scene(context, desc, scene, &query, error);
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
