// The GPU's side of shading/lighting.h.
#include "render/gl/shaders/batches.glsl"
#include "render/gl/shaders/lights.glsl"
#include "render/gl/shaders/lookups.glsl"
#include "render/gl/shaders/shadow_lookups.glsl"

#include "render/lighting/culling.glsl.h"
#include "shading/ibl/integrators.h"
#include "shading/shadows/shadows.h"

#define probe_list int
#define NO_SLOT 0xffffffffu

struct lit_point {
    surface s;
    receiver r;
    vec2 noise;
    uint slot; // In the list of fragments, or NO_SLOT for a spare thread.
};

#include "shading/ibl/probe_sum.h"
#include "shading/lighting.h"
#include "shading/lights/analytic.h"

int probe_count(int probes)
{
    return frame.probe_count;
}

int probe_sky(int probes, int index)
{
    return 1 + index;
}

probe probe_at(int probes, int index)
{
    probe_record p = skies[probe_sky(probes, index)].probe;
    return probe(p.is_box != 0, p.center, p.half_size, p.origin, p.inverse_fade, p.volume);
}

// Many samples are taken in several dispatches, so that none runs for long enough to be stopped.
reflected_light sampled_sky(surface s, vec2 noise, uint slot)
{
    reflected_light part = sampled_part(s, THE_SKY, INTEGRATOR, frame.sky_samples, noise,
                                        frame.round, frame.round_count);
    if (!HAS_ROUNDS || slot == NO_SLOT)
        return part;
    mat2x3 sum = mat2x3(part.diffuse, part.specular) / float(frame.round_count);
    for (int i = 0; i < SUM_ROWS; i++) {
        if (frame.round > 0)
            sum[i] += SCRATCH(slot, i).xyz;
        SCRATCH(slot, i).xyz = sum[i];
    }
    return reflected_light(sum[0], sum[1]);
}

surface surface_at(lit_point p)
{
    return p.s;
}

probe_sum probe_light_at(lit_point p)
{
    return HAS_PROBES ? sum_probes(0, p.s) : NO_PROBES;
}

bool has_sky(lit_point p)
{
    return HAS_SKY;
}

reflected_light sky_light_at(lit_point p)
{
    return INTEGRATOR == INTEGRATOR_SPLIT_SUM
               ? split_sum(p.s, THE_SKY, dominant_directions(p.s), true)
               : sampled_sky(p.s, p.noise, p.slot);
}

bool has_shadows(lit_point p)
{
    return HAS_SHADOWS;
}

reflected_light sky_visibility_at(lit_point p)
{
    return sky_visibility(THE_SHADOWS, p.s, p.r);
}

float shadowed_attenuation(lit_point p, int light, float attenuation)
{
    if (!HAS_SHADOWS || attenuation <= 0.0)
        return attenuation;
    return attenuation * light_visibility(THE_SHADOWS, lights[light].first_shadow,
                                          lights[light].end_shadow, p.r, FEATURES, true);
}

reflected_light add_light(reflected_light sum, lit_point p, int index)
{
    emitter source = light_at(index);
    bool is_area = HAS_AREA_LIGHTS && (!HAS_PUNCTUAL_LIGHTS || source.type >= LIGHT_SPHERE);
    return add_analytic_light(sum, p, source, index, is_area);
}

#if LIGHT_WORDS
// A bit for each light that reaches the box around the batch. Bits keep the lights in order, and
// so the sum the same from run to run.
shared uint reaching[LIGHT_WORDS];
shared int box[6];

// Makes floats compare as ints do, and back.
int ordered(int bits)
{
    return bits ^ (bits >> 31 & 0x7fffffff);
}

float box_side(int index)
{
    return intBitsToFloat(ordered(box[index]));
}

// The whole workgroup calls this.
void cull_lights(vec3 position)
{
    int own = int(gl_LocalInvocationIndex);
    if (own < 6)
        box[own] = 0x7fffffff;
    for (int word = own; word < LIGHT_WORDS; word += BATCH_SIZE)
        reaching[word] = 0u;
    SYNCHRONIZE();
    for (int axis = 0; axis < 3; axis++) {
        atomicMin(box[axis], ordered(floatBitsToInt(position[axis])));
        atomicMin(box[3 + axis], ordered(floatBitsToInt(-position[axis])));
    }
    SYNCHRONIZE();
    vec3 low = vec3(box_side(0), box_side(1), box_side(2));
    vec3 high = -vec3(box_side(3), box_side(4), box_side(5));
    for (int index = own; index < frame.light_count; index += BATCH_SIZE)
        if (reaches_box(lights[index].bounds, low, high))
            atomicOr(reaching[index >> 5], 1u << (index & 31));
    SYNCHRONIZE();
}

reflected_light add_analytic_lights(reflected_light sum, lit_point p)
{
    int word = -1;
    for (uint bits = 0u;; bits &= bits - 1u) {
        while (bits == 0u && ++word < LIGHT_WORDS)
            bits = reaching[word];
        if (bits == 0u)
            return sum;
        sum = add_light(sum, p, 32 * word + findLSB(bits));
    }
}
#else
void cull_lights(vec3 position)
{
}

reflected_light add_analytic_lights(reflected_light sum, lit_point p)
{
    int index = 0;
    if (HAS_AREA_LIGHTS || HAS_PUNCTUAL_LIGHTS) {
        do
            sum = add_light(sum, p, index);
        while (++index < frame.light_count);
    }
    return sum;
}
#endif
