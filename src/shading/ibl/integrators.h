// Image-based light by sampling: every integrator but the split sum.
#ifndef SHADING_IBL_INTEGRATORS_H
#define SHADING_IBL_INTEGRATORS_H

#include "shading/bsdf/samplers.h"
#include "shading/ibl/split_sum.h"

// A float sum stalls once its terms are a ten-millionth of it, so samples are summed in passes.
#define PASS_SAMPLES 1024

// Mip levels beyond the one that matches a sample, so that neighbors overlap (Colbert and
// Krivanek 2007 add one), as a factor on the solid angle.
#define FILTER_OVERLAP 2.0f

// One lobe's integral, and how to go about it.
STRUCT(integral)
{
    int integrator;
    int samples;
    int offset, stride; // Only every stride-th sample is taken, from this one.
    vec2 jitter; // Shifts each pixel's points by up to their spacing, which turns patterns into
                 // noise.
    bool is_diffuse;
    ggx_lobe lobe; // For the diffuse lobes, only the frame counts.
};

SHADING int sampler_for(integral task, int features)
{
    if (task.integrator == INTEGRATOR_UNIFORM)
        return SAMPLER_UNIFORM;
    if (task.is_diffuse) // Sheen lies along the horizon, where a cosine puts few samples.
        return has(features, FEATURE_SHEEN) ? SAMPLER_UNIFORM : SAMPLER_COSINE;
    return task.integrator == INTEGRATOR_REFERENCE ? SAMPLER_GGX_VISIBLE : SAMPLER_GGX;
}

// What the radiance from l is weighted by. The first sum of a split sum weighs each GGX sample by
// n.l alone.
SHADING reflected_light integrand(surface s, integral task, vec3 l, real pdf)
{
    if (task.is_diffuse)
        return evaluate_diffuse_lobes(s, l);
    if (task.integrator == INTEGRATOR_SPLIT_SUM_VIEW)
        return reflected_light_of(BLACK, gray(pdf * max(l.z, 0.0f)));
    return reflected_light_of(BLACK, evaluate_ggx(s.model, task.lobe, l, false));
}

STRUCT(estimate)
{
    reflected_light light;
    real mean_n_dot_l; // Over the lobe's own samples.
};

// Samples [first, end) of the lobe's own, followed by the environment's. With both, each is
// weighted by the balance heuristic (Veach and Guibas 1995).
SHADING estimate integrate_pass(surface s, environment sky, integral task, int first, int end,
                                int sky_samples)
{
    int method = sampler_for(task, s.features);
    float lobe_samples = to_float(task.samples),
          sky_weight = to_float(sky_samples) * sky_density(sky);
    estimate sum;
    sum.light = reflected_light_of(BLACK, BLACK);
    sum.mean_n_dot_l = REAL(0.0f);
    for (int i = first; i < end; i += task.stride) {
        vec3 l, radiance = BLACK;
        if (i < task.samples) {
            vec2 u = hammersley(i, task.samples);
            u = vec2(u.x + task.jitter.x / sqrt(REAL(lobe_samples)),
                     u.y + (task.jitter.y - 0.5f) / lobe_samples);
            l = sample_direction(method, task.lobe.v, task.lobe.alpha, vec2(u.x, saturate(u.y)));
            sum.mean_n_dot_l += max(l.z, 0.0f) / lobe_samples;
        } else {
            sky_sample drawn = sky_sample_at(sky, i - task.samples);
            l = to_local(task.lobe.frame, drawn.l);
            radiance = drawn.radiance;
        }
        if (!any(l.z > 0.0f))
            continue;
        real pdf = pdf_direction(method, task.lobe.v, l, task.lobe.alpha);
        real density = max(lobe_samples * pdf, TINY);
        if (i < task.samples) {
            real solid_angle =
                task.integrator == INTEGRATOR_FILTERED ? FILTER_OVERLAP / density : REAL(0.0f);
            radiance = radiance_over(sky, to_world(task.lobe.frame, l), solid_angle);
        }
        real weight = select(l.z > 0.0f, 1.0f / (density + sky_weight * average(radiance)), 0.0f);
        sum.light = add_weighted(sum.light, integrand(s, task, l, pdf), scale(radiance, weight));
    }
    return sum;
}

SHADING reflected_light integrate(surface s, environment sky, integral task)
{
    bool splits = task.integrator == INTEGRATOR_SPLIT_SUM_VIEW;
    int sky_samples = splits || task.integrator == INTEGRATOR_REFERENCE ? sky_sample_count(sky) : 0;
    int count = task.samples + sky_samples;
    reflected_light total = reflected_light_of(BLACK, BLACK);
    real mean_n_dot_l = REAL(0.0f);
    for (int first = task.offset, end; first < count; first = end) {
        end = first + PASS_SAMPLES * task.stride;
        estimate pass = integrate_pass(s, sky, task, first, end < count ? end : count, sky_samples);
        total = add_weighted(total, pass.light, gray(REAL(to_float(task.stride))));
        mean_n_dot_l += pass.mean_n_dot_l * to_float(task.stride);
    }
    if (splits)
        total.specular =
            scale(mul(total.specular, task.lobe.albedo), 1.0f / max(mean_n_dot_l, TINY));
    return total;
}

// A GPU must not run one shader for long. The mean of this over the offsets from 0 to stride - 1 is
// sampled_light(). The stride is odd, or the Hammersley points of one offset would bunch together.
SHADING reflected_light sampled_part(surface s, environment sky, int integrator, int samples,
                                     vec2 noise, int offset, int stride)
{
    integral task;
    task.offset = offset;
    task.stride = stride;
    task.integrator = integrator;
    task.jitter = integrator == INTEGRATOR_FILTERED ? vec2(0.0f, 0.5f) : noise;
    bool samples_diffuse = integrator == INTEGRATOR_UNIFORM || integrator == INTEGRATOR_REFERENCE;
    reflected_light result =
        samples_diffuse ? reflected_light_of(BLACK, BLACK) : diffuse_split_sum(s, sky);
    result.diffuse = add(result.diffuse, translucent_light(s, sky));
    // The parts are the diffuse lobes, the base and the coat.
    for (int part = samples_diffuse ? 0 : 1; part < (has(s.features, FEATURE_COAT) ? 3 : 2);
         part++) {
        task.is_diffuse = part == 0;
        task.lobe = part == 2 ? s.coat : s.base;
        // The diffuse lobes are smooth, and the environment's samples find the bright sources.
        task.samples =
            task.is_diffuse && integrator == INTEGRATOR_REFERENCE ? (samples + 3) / 4 : samples;
        result = add_weighted(result, integrate(s, sky, task), WHITE);
    }
    return result;
}

// `noise` is a point of the unit square that differs from pixel to pixel.
SHADING reflected_light sampled_light(surface s, environment sky, int integrator, int samples,
                                      vec2 noise)
{
    return sampled_part(s, sky, integrator, samples, noise, 0, 1);
}

#endif
