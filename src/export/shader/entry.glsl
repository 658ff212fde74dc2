// The entry points.
#include "export/shader/lookups.glsl"
#include "shading/lights/punctual.h"
#include "shading/ibl/split_sum.h"
#include "shading/tonemap.h"

// glTF's material at one point, with its textures applied. Colors are linear.
STRUCT(pbr)
{
    vec3 base_color, emissive;
    float metallic, roughness;
    float ior, specular;
    vec3 specular_color;
    float clearcoat, clearcoat_roughness;
    vec3 sheen_color;
    float sheen_roughness;
    float iridescence, iridescence_ior, iridescence_thickness_nm;
    float anisotropy;
    vec3 anisotropy_direction; // In world space.
    float diffuse_transmission;
    vec3 diffuse_transmission_color;
    // The variance of the normal over the pixel, which keeps small highlights from sparkling: the
    // squared lengths of its two screen-space derivatives, over 12.
    float normal_variance;
};

// glTF's defaults: white, metallic and fully rough, with every extension off.
pbr pbr_default()
{
    pbr p;
    p.base_color = p.specular_color = p.diffuse_transmission_color = WHITE;
    p.emissive = p.sheen_color = p.anisotropy_direction = BLACK;
    p.metallic = p.roughness = p.specular = 1.0f;
    p.clearcoat = p.clearcoat_roughness = p.sheen_roughness = p.iridescence = 0.0f;
    p.anisotropy = p.diffuse_transmission = p.normal_variance = 0.0f;
    p.ior = 1.5f;
    p.iridescence_ior = 1.3f;
    p.iridescence_thickness_nm = 400.0f;
    return p;
}

// The compiler drops the code of an extension that is left at its default.
int features_of(pbr p)
{
    return (p.clearcoat > 0.0f ? FEATURE_COAT : 0) |
           (max_component(p.sheen_color) > 0.0f ? FEATURE_SHEEN : 0) |
           (p.iridescence > 0.0f ? FEATURE_IRIDESCENCE : 0) |
           (p.anisotropy > 0.0f ? FEATURE_ANISOTROPY : 0) |
           (p.diffuse_transmission > 0.0f ? FEATURE_TRANSLUCENCY : 0);
}

material material_of(pbr p)
{
    material m;
    m.base_color = p.base_color;
    m.emissive = p.emissive;
    m.metallic = p.metallic;
    m.roughness = p.roughness;
    m.ior = p.ior;
    m.f0 = p.specular_color * f0_between(p.ior, 1.0f);
    m.specular = p.specular;
    m.coat = p.clearcoat;
    m.coat_roughness = p.clearcoat_roughness;
    m.sheen_color = p.sheen_color;
    m.sheen_roughness = p.sheen_roughness;
    m.film = p.iridescence;
    m.film_ior = p.iridescence_ior;
    m.film_thickness_nm = p.iridescence_thickness_nm;
    m.anisotropy = p.anisotropy;
    m.anisotropy_direction = vec2(1.0f, 0.0f);
    m.translucency = p.diffuse_transmission;
    m.translucency_color = p.diffuse_transmission_color;
    m.normal = m.coat_normal = vec3(0.0f, 0.0f, 1.0f);
    m.absorption = BLACK;
    m.opacity = m.occlusion = 1.0f;
    m.toksvig_deviation = m.coat_toksvig_deviation = m.anisotropy_turns = 0.0f;
    m.transmission = m.thickness = m.dispersion = 0.0f;
    return m;
}

// The work that all lights share. n is the normal, after any normal map, and v points to the
// viewer. The result's `emitted` is the material's own light.
surface prepare(pbr p, vec3 position, vec3 n, vec3 v)
{
    hit g;
    g.position = position;
    g.v = v;
    g.frame = basis_around(n, p.anisotropy_direction);
    g.normal_variance = p.normal_variance;
    g.mesh_scale = 1.0f;
    return surface_of(chosen_terms(), features_of(p), material_of(p), g);
}

// Each of the four kinds of light gives the radiance that leaves toward the viewer.
// `level_count` is the length of specular.roughness in ibl.json: 5 for the default bake. The
// environment is rotated about +Y, counterclockwise seen from above.
vec3 environment_light(surface s, int level_count, float rotation_rad)
{
    environment sky;
    sky.level_count = to_float(level_count);
    sky.rotation_cos = cos(rotation_rad);
    sky.rotation_sin = sin(rotation_rad);
    reflected_light light = split_sum(s, sky, dominant_directions(s), true);
    return light.diffuse + light.specular;
}

// `direction` is the way that the light travels.
vec3 directional_light(surface s, vec3 direction, vec3 lux)
{
    reflected_light value = evaluate_bsdf(s, -direction, true);
    return (value.diffuse + value.specular) * lux;
}

vec3 punctual_light(surface s, int type, vec3 position, vec3 direction, vec3 candela, float range,
                    vec2 cone)
{
    emitter source;
    source.type = type;
    source.color = candela;
    source.position = position;
    source.direction = direction;
    source.inverse_range2 = range > 0.0f ? 1.0f / square(range) : 0.0f;
    source.cone_scale = 1.0f / max(cone.x - cone.y, 0.001f); // As in KHR_lights_punctual.
    source.cone_offset = -cone.y * source.cone_scale;
    source.half_width = source.half_height = BLACK;
    source.radius = 0.0f;
    incident_light incident = incident_light_from(source, s.position);
    return directional_light(s, -incident.l, candela * incident.attenuation);
}

// The light fades to nothing at `range`; 0 means no end.
vec3 point_light(surface s, vec3 position, vec3 candela, float range)
{
    return punctual_light(s, LIGHT_POINT, position, BLACK, candela, range, vec2(0.0f, 0.0f));
}

// Full within the inner angle of its axis, and dark beyond the outer.
vec3 spot_light(surface s, vec3 position, vec3 direction, vec3 candela, float range,
                float inner_rad, float outer_rad)
{
    vec2 cone = vec2(cos(inner_rad), cos(outer_rad));
    return punctual_light(s, LIGHT_SPOT, position, direction, candela, range, cone);
}

// IEC 61966-2-1.
float encode_srgb(float x)
{
    return x <= 0.0031308f ? 12.92f * x : 1.055f * pow(x, 1.0f / 2.4f) - 0.055f;
}

// From radiance to a pixel. For a target that encodes sRGB by itself, call bn_tonemap() instead.
vec3 display(int method, vec3 light)
{
    vec3 c = tonemap(method, light);
    return vec3(encode_srgb(c.x), encode_srgb(c.y), encode_srgb(c.z));
}
