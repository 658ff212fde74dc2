// Shades one batch: from attributes to material, surface and light.
#include "render/gl/shaders/lighting.glsl"
#include "render/gl/shaders/work_item.glsl"

#define refraction_handle int
#include "render/raster/shade/refraction.glsl.h"

layout(binding = UNIT_REFRACTION) uniform sampler2D refraction_source;

vec4 refraction_level(int source, vec2 at, float level)
{
    vec4 box = vec4(frame.refraction_levels[int(level)]);
    vec2 p = (at + 0.5 * vec2(frame.refraction_levels[0].zw)) * exp2(-level);
    p = box.xy + clamp(p, vec2(0.5), box.zw - 0.5);
    return textureLod(refraction_source, p / vec2(textureSize(refraction_source, 0)), 0.0);
}

refraction_inputs own_refraction_inputs()
{
    return refraction_inputs(THE_SKY, HAS_SKY, SHOWS_SKY, SHOWS_COLOR,
                             srgb_decoded(frame.background_color), frame.exposure, IS_DISPLAY,
                             READS_REFRACTION_SOURCE, 0, camera_rays_with(frame.refraction_focal),
                             float(frame.refraction_levels[0].w),
                             float(frame.refraction_last_level));
}

vec2 pixel_noise(ivec2 pixel)
{
    uvec2 p = uvec2(pixel.x, pixel.y + frame.top);
    return vec2(NOISE_FIRST(p.x, p.y), NOISE_SECOND(p.x, p.y)) * NOISE_SCALE;
}

transparent_fragment shade_point(fragment f, material m, hit g, ivec2 pixel, uint slot)
{
    if (has(FEATURES, FEATURE_UNLIT) && shows_light(VIEW))
        return opaque_fragment(unlit_color(VIEW, m));
    surface s = surface_of(TERMS, FEATURES, m, g);
    if (!is_lit_view(VIEW)) {
        vec3 l = HAS_AREA_LIGHTS || HAS_PUNCTUAL_LIGHTS
                     ? incident_light_from(light_at(0), g.position).l
                     : g.v;
        uv_pair uv = uv_of(f, 0);
        return opaque_fragment(debug_color(VIEW, s, m, g, vec2(uv.u.value, uv.v.value), l));
    }
    vec4 normal = geometric_normal_of(f);
    lit_point p =
        lit_point(s, receiver_at(THE_SHADOWS, g, normal.xyz, normal.w), pixel_noise(pixel), slot);
    vec3 color = lit_color(p, m.occlusion, VIEW);
    if (shows_transmission(VIEW, FEATURES))
        return transmissive_fragment(own_refraction_inputs(), m, g, s, color);
    return opaque_fragment(color);
}

void store_transparent(uint node, transparent_fragment v)
{
    nodes[node].color = v.color;
    nodes[node].refracted_background = v.refracted_background;
    nodes[node].transmittance = v.transmittance;
    nodes[node].background_transmittance = v.background_transmittance;
    nodes[node].tint = vec4(v.tint, 0.0);
}

void main()
{
    work_item task = own_work_item();
    fragment f = task.f;
    camera_rays camera = camera_rays_with(frame.focal);
    cull_lights(ray_point(camera, f.at.x, f.at.y, f.view_depth));
    material m = evaluate_material(f, task.slot);
    hit g = hit_at(f, compiled.is_double_sided != 0,
                   VIEW != VIEW_SHADED || has(FEATURES, FEATURES_WITH_TANGENTS), INTEGRATOR);
    transparent_fragment v = shade_point(f, m, g, task.pixel, task.is_spare ? NO_SLOT : task.slot);
    v.color = mix(clamp(v.color, 0.0, MAX_RADIANCE), BLACK, isnan(v.color));
    check_loops();
    if (task.is_spare)
        return;
    if (IS_TRANSPARENT)
        store_transparent(task.entry, with_opacity(v, USES_OPACITY ? saturate(m.opacity) : 1.0));
    else
        imageStore(colors, ivec3(task.pixel, task.first_sample), vec4(v.color, 1.0));
}
