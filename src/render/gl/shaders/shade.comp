// Shades one batch: from attributes to material, surface and light.
#include "render/gl/shaders/assignment.glsl"
#include "render/gl/shaders/lighting.glsl"

#define backdrop_set int
#include "render/shared/glass.h"

layout(binding = UNIT_BACKDROP) uniform sampler2D backdrop;

vec4 backdrop_level(int behind, vec2 at, float level)
{
    vec4 box = vec4(frame.backdrop_levels[int(level)]);
    vec2 p = (at + 0.5 * vec2(frame.backdrop_levels[0].zw)) * exp2(-level);
    p = box.xy + clamp(p, vec2(0.5), box.zw - 0.5);
    return textureLod(backdrop, p / vec2(textureSize(backdrop, 0)), 0.0);
}

beyond world_beyond()
{
    return beyond(THE_SKY, HAS_SKY, SHOWS_SKY, SHOWS_COLOR, srgb_decoded(frame.background_color),
                  frame.exposure, IS_DISPLAY, READS_BACKDROP, 0, lens_with(frame.backdrop_focal),
                  float(frame.backdrop_levels[0].w), float(frame.backdrop_last_level));
}

vec2 pixel_noise(ivec2 pixel)
{
    uvec2 p = uvec2(pixel.x, pixel.y + frame.top);
    return vec2(NOISE_FIRST(p.x, p.y), NOISE_SECOND(p.x, p.y)) * NOISE_SCALE;
}

veil shade_point(fragment f, material m, hit g, ivec2 pixel, uint slot)
{
    if (has(FEATURES, FEATURE_UNLIT) && shows_light(VIEW))
        return solid_veil(unlit_color(VIEW, m));
    surface s = surface_of(TERMS, FEATURES, m, g);
    if (!shows_light(VIEW) && VIEW != VIEW_ENERGY) {
        vec3 l =
            HAS_AREA_LIGHTS || HAS_PUNCTUAL_LIGHTS ? beam_from(light_at(0), g.position).l : g.v;
        uv_pair uv = uv_of(f, 0);
        return solid_veil(debug_color(VIEW, s, m, g, vec2(uv.u.value, uv.v.value), l));
    }
    vec4 facet = facet_of(f);
    receiver r = receiver_at(THE_SHADOWS, g, facet.xyz, facet.w);
    shade sum = image_light(s, r, m.occlusion, pixel_noise(pixel), slot);
    if (VIEW == VIEW_ENERGY)
        return solid_veil(energy_color(furnace_total(s, sum)));
    sum = with_lights(occluded(sum, m.occlusion), s, r);
    vec3 color = lit_color(VIEW, s.emitted, sum);
    if (has(FEATURES, FEATURE_TRANSMISSION) && VIEW != VIEW_SPECULAR)
        return glass_veil(world_beyond(), m, g, s, color);
    return solid_veil(color);
}

void store_veil(uint node, veil v)
{
    nodes[node].color = v.color;
    nodes[node].own_gap = v.own_gap;
    nodes[node].through = v.through;
    nodes[node].gap = v.gap;
    nodes[node].tint = vec4(v.tint, 0.0);
}

void main()
{
    assignment task = own_assignment();
    fragment f = task.f;
    lens through = lens_with(frame.focal);
    cull_lights(ray_point(through, f.at.x, f.at.y, f.meters));
    material m = evaluate_material(f, task.slot);
    hit g = hit_of(through, interpolate(f, program.is_double_sided != 0),
                   VIEW != VIEW_SHADED || has(FEATURES, FEATURES_WITH_TANGENTS), INTEGRATOR);
    veil v = shade_point(f, m, g, task.pixel, task.is_spare ? NO_SLOT : task.slot);
    v.color = mix(clamp(v.color, 0.0, BRIGHTEST_FRAGMENT), BLACK, isnan(v.color));
    check_loops();
    if (task.is_spare)
        return;
    if (IS_BLENDED_PASS)
        store_veil(task.entry, thinned(v, USES_OPACITY ? saturate(m.opacity) : 1.0));
    else
        imageStore(colors, ivec3(task.pixel, task.first_sample), vec4(v.color, 1.0));
}
