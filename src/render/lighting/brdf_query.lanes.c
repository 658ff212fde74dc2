#include "render/lighting/brdf_query.h"
#include "base/macros.h"

#include "render/lighting/shading_point.h"

// The caller's arrays have no room to read past their ends.
static vec3 read_records(const float *records, int width, int count)
{
    real values[3] = {0};
    for (int c = 0; c < width; c++)
        for (int lane = 0; lane < LANES; lane++)
            values[c][lane] = records[width * MIN(lane, count - 1) + c];
    return vec3(values[0], values[1], values[2]);
}

static void write_records(void *records, size_t first, const real *values, int width, int count)
{
    for (int lane = 0; lane < count; lane++)
        for (int c = 0; c < width; c++)
            ((float *)records)[(first + lane) * width + c] = values[c][lane];
}

// Fills `out` with the floats of one answer, and returns their number.
static int evaluate_query(const brdf_query *query, const shading_point *p, vec3 input, real *out)
{
    const surface *s = &p->s;
    const ggx_lobe *lobe = &s->base;
    if (query->kind == QUERY_PDF) {
        out[0] = pdf_direction(query->sampler, lobe->v, to_local(lobe->frame, input), lobe->alpha);
        return 1;
    }
    vec3 triple;
    if (query->kind == QUERY_SAMPLE) {
        triple = to_world(lobe->frame, sample_direction(query->sampler, lobe->v, lobe->alpha,
                                                        vec2(input.x, input.y)));
    } else if (query->kind == QUERY_ALBEDO) {
        reflected_light sum;
        KERNEL(image_light)(p, &sum);
        triple = furnace_total(*s, sum);
    } else {
        reflected_light bsdf = evaluate_bsdf(*s, input, query->is_analytic);
        specular_terms t = specular_terms_of(*s, input, query->is_analytic);
        real per_cosine = 1.0f / max(abs(input.z), TINY);
        vec3 d = scale(bsdf.diffuse, per_cosine), f = scale(bsdf.specular, per_cosine);
        real value[] = {d.x, d.y, d.z, f.x, f.y, f.z, t.d, t.g, t.f.x, t.f.y, t.f.z};
        memcpy(out, value, sizeof value);
        return COUNT_OF(value);
    }
    memcpy(out, &triple, sizeof triple);
    return 3;
}

void KERNEL(evaluate_brdf_queries)(const brdf_query *query, size_t first, size_t end)
{
    material_lanes inputs;
    for (int i = 0; i < PARAMETER_COUNT; i++)
        inputs.parameters[i] = REAL(query->parameters[i]);
    hit g = {.frame = {vec3(1.0f, 0.0f, 0.0f), vec3(0.0f, 1.0f, 0.0f), vec3(0.0f, 0.0f, 1.0f)}};
    shading_point p = {query->furnace, .noise = vec2(0.0f, 0.5f)};
    int width = query->kind == QUERY_SAMPLE ? 2 : 3;
    for (size_t at = first; at < end; at += LANES) {
        int count = (int)MIN(end - at, LANES);
        g.v = read_records(query->v + 3 * at, 3, count);
        KERNEL(prepare_surface)(query->model, query->features, &inputs.m, &g, &p.s);
        real values[sizeof(burnish_brdf_value) / sizeof(float)];
        vec3 input = query->input ? read_records(query->input + width * at, width, count) : BLACK;
        write_records(query->results, at, values, evaluate_query(query, &p, input, values), count);
    }
}
