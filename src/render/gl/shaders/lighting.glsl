// All the light that leaves a surface.
#include "render/gl/shaders/batches.glsl"
#include "render/gl/shaders/lamps.glsl"
#include "render/gl/shaders/lookups.glsl"
#include "render/gl/shaders/shadow_lookups.glsl"

#define probe_list int
#include "render/shared/point.h"
#include "render/shared/probe_sum.h"
#include "shading/lights/area.h"
#include "shading/ibl/integrators.h"
#include "shading/shadows/shadows.h"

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
    int sky = probe_sky(probes, index);
    return probe(skies[sky].is_box != 0, skies[sky].center, skies[sky].half_size,
                 skies[sky].origin.xyz, skies[sky].inverse_fade);
}

float probe_volume(int probes, int index)
{
    return skies[probe_sky(probes, index)].volume;
}

#define NO_SLOT 0xffffffffu

// Many samples are taken in several dispatches, so that none runs for long enough to be stopped.
shade sampled_sky(surface s, vec2 noise, uint slot)
{
    shade part = sampled_part(s, THE_SKY, INTEGRATOR, frame.sky_samples, noise, frame.round,
                              frame.round_count);
    if (!HAS_ROUNDS || slot == NO_SLOT)
        return part;
    mat2x3 sum = mat2x3(part.diffuse, part.specular) / float(frame.round_count);
    for (int i = 0; i < SUM_ROWS; i++) {
        if (frame.round > 0)
            sum[i] += SCRATCH(slot, i).xyz;
        SCRATCH(slot, i).xyz = sum[i];
    }
    return shade(sum[0], sum[1]);
}

// The environment and the probes, before occlusion.
shade image_light(surface s, receiver r, float occlusion, vec2 noise, uint slot)
{
    probed sum = probed(shade(BLACK, BLACK), 1.0);
    if (HAS_PROBES)
        sum = light_of_probes(0, s);
    if (!HAS_SKY || (HAS_PROBES && sum.left <= 0.0))
        return sum.light;
    shade distant = INTEGRATOR == INTEGRATOR_SPLIT_SUM ? split_sum(s, THE_SKY, mirror_aims(s), true)
                                                       : sampled_sky(s, noise, slot);
    if (HAS_SHADOWS) {
        shade visible = beyond_occlusion(sky_visibility(THE_SHADOWS, s, r), occlusion);
        distant = shade(distant.diffuse * visible.diffuse, distant.specular * visible.specular);
    }
    return add_lit(sum.light, distant, vec3(sum.left));
}

shade with_light(shade sum, surface s, receiver r, int index)
{
    emitter source = light_at(index);
    bool is_area = HAS_AREA_LIGHTS && (!HAS_PUNCTUAL_LIGHTS || source.type >= LIGHT_SPHERE);
    beam ray = beam_from(source, s.position);
    float strength = is_area ? area_strength(source, s.position) : ray.strength;
    if (HAS_SHADOWS && strength > 0.0)
        strength *= lamp_visibility(THE_SHADOWS, lights[index].parts.x, lights[index].parts.y, r,
                                    FEATURES, true);
    if (strength <= 0.0)
        return sum;
    return add_lit(sum, is_area ? area_response(s, source) : surface_response(s, ray.l, true),
                   source.color * strength);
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
    SYNCHRONISE();
    for (int axis = 0; axis < 3; axis++) {
        atomicMin(box[axis], ordered(floatBitsToInt(position[axis])));
        atomicMin(box[3 + axis], ordered(floatBitsToInt(-position[axis])));
    }
    SYNCHRONISE();
    vec3 low = vec3(box_side(0), box_side(1), box_side(2));
    vec3 high = -vec3(box_side(3), box_side(4), box_side(5));
    for (int index = own; index < frame.light_count; index += BATCH_SIZE)
        if (reaches_box(lights[index].bounds, low, high))
            atomicOr(reaching[index >> 5], 1u << (index & 31));
    SYNCHRONISE();
}

shade with_lights(shade sum, surface s, receiver r)
{
    int word = -1;
    for (uint bits = 0u;; bits &= bits - 1u) {
        while (bits == 0u && ++word < LIGHT_WORDS)
            bits = reaching[word];
        if (bits == 0u)
            return sum;
        sum = with_light(sum, s, r, 32 * word + findLSB(bits));
    }
}
#else
void cull_lights(vec3 position)
{
}

shade with_lights(shade sum, surface s, receiver r)
{
    int index = 0;
    if (HAS_AREA_LIGHTS || HAS_PUNCTUAL_LIGHTS) {
        do
            sum = with_light(sum, s, r, index);
        while (++index < frame.light_count);
    }
    return sum;
}
#endif
