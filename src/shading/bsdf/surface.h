// A material as one viewer sees it: its lobes, and the weight of each.
//
// From the top, the layers are clear coat, sheen, specular, and then diffuse or transmission. Each
// passes on what it does not reflect towards v, by its tabulated albedo. The weights do not depend
// on l, so they are the same for an analytic light as for an environment.
#ifndef SHADING_BSDF_SURFACE_H
#define SHADING_BSDF_SURFACE_H

#include "shading/bsdf/albedo.h"
#include "shading/bsdf/hit.h"
#include "shading/bsdf/material.h"
#include "shading/bsdf/microfacet.h"
#include "shading/bsdf/thin_film.h"
#include "shading/bsdf/transmission.h"
#include "shading/lookups.h"

// A GGX lobe. The layers above it are folded into `f` and `albedo`.
STRUCT(ggx_lobe)
{
    basis frame;
    vec3 v; // In `frame`.
    real roughness;
    vec2 alpha;
    reflectance f;
    vec3 albedo;
};

STRUCT(surface)
{
    terms model;
    int features;
    vec3 position, v;
    ggx_lobe base, coat;
    vec3 diffuse;     // Times diffuse_factor / pi.
    vec3 bounced;     // Oren-Nayar's second lobe: times oren_nayar_bounce_shape / pi.
    vec3 scattered;   // Multiple scattering between microfacets: times 1 / pi.
    vec3 sheen;       // Times evaluate_sheen.
    vec3 sheen_total; // The albedo of that.
    real sheen_roughness;
    vec3 translucent; // Times 1 / pi, for light from behind.
    vec3 transmitted; // The transmittance straight through.
    real transmitted_roughness;
    vec3 emitted;
};

SHADING bool has(int features, int feature)
{
    return (features & feature) != 0;
}

// An interpolated or mapped normal can face away from the viewer. Leaning it just far enough keeps
// every term finite, where adding to n.v would darken all edges.
SHADING vec3 facing_viewer(vec3 n, vec3 v)
{
    real shortfall = MIN_N_DOT_V - dot(n, v);
    if (!any(shortfall > 0.0f))
        return n;
    vec3 leaning = normalized(add_scaled(n, v, shortfall));
    return select3(shortfall > 0.0f, select3(dot(leaning, v) < 0.5f, leaning, v), n);
}

// Normal mapping: takes the map's normal from tangent space to the world, by the TBN frame.
SHADING vec3 mapped_normal(basis frame, vec3 normal)
{
    vec3 n = to_world(frame, normal);
    return select3(dot(n, n) > TINY, normalized(n), frame.n);
}

SHADING ggx_lobe ggx_lobe_around(vec3 n, vec3 tangent, vec3 v, real roughness)
{
    ggx_lobe lobe;
    lobe.frame = basis_around(facing_viewer(n, v), tangent);
    lobe.v = to_local(lobe.frame, v);
    lobe.v.z = clamp(lobe.v.z, MIN_N_DOT_V, 1.0f);
    lobe.roughness = roughness;
    lobe.alpha = vec2(alpha_of(roughness), alpha_of(roughness));
    lobe.f = reflectance_of(BLACK, BLACK);
    lobe.albedo = BLACK;
    return lobe;
}

SHADING vec3 single_scattering(reflectance f, vec2 table)
{
    return add_scaled(scale(f.f0, table.x), f.f90, table.y);
}

// The light that leaves after more than one bounce, as a geometric series in which each bounce
// keeps the mean reflectance and lets the same fraction escape (Fdez-Aguera 2019, section 3).
SHADING vec3 multiple_scattering(reflectance f, vec2 table)
{
    vec3 kept = scale(fresnel_mean(f), saturate(1.0f - table.x - table.y));
    return mul(single_scattering(f, table),
               vec3(kept.x / (1.0f - kept.x), kept.y / (1.0f - kept.y), kept.z / (1.0f - kept.z)));
}

SHADING ggx_lobe coat_lobe(terms model, int features, material m, hit g)
{
    vec3 n = g.frame.n;
    if (has(features, FEATURE_COAT_NORMAL_MAP))
        n = mapped_normal(g.frame, m.coat_normal);
    real roughness = specular_antialiasing(m.coat_roughness,
                                           square(m.coat_toksvig_deviation) + g.normal_variance);
    ggx_lobe lobe = ggx_lobe_around(n, BLACK, g.v, roughness);
    lobe.f = reflectance_of(gray(0.04f * m.coat), gray(m.coat));
    lobe.albedo = single_scattering(lobe.f, specular_albedo(model, lobe.v.z, roughness));
    return lobe;
}

// The direction of the greater roughness, in world space.
SHADING vec3 anisotropy_tangent(material m, basis frame)
{
    real c = cos_turns(m.anisotropy_turns), s = sin_turns(m.anisotropy_turns);
    vec2 d = m.anisotropy_direction;
    return normalized(to_world(frame, vec3(c * d.x - s * d.y, s * d.x + c * d.y, 0.0f)));
}

SHADING ggx_lobe base_lobe(int features, material m, hit g)
{
    vec3 n = g.frame.n, tangent = BLACK;
    if (has(features, FEATURE_NORMAL_MAP))
        n = mapped_normal(g.frame, m.normal);
    if (has(features, FEATURE_ANISOTROPY))
        tangent = anisotropy_tangent(m, g.frame);
    real roughness =
        specular_antialiasing(m.roughness, square(m.toksvig_deviation) + g.normal_variance);
    ggx_lobe lobe = ggx_lobe_around(n, tangent, g.v, roughness);
    if (has(features, FEATURE_ANISOTROPY))
        lobe.alpha.x = mix(lobe.alpha.y, 1.0f, square(m.anisotropy));
    return lobe;
}

SHADING vec2 base_table(terms model, int features, ggx_lobe lobe)
{
    if (has(features, FEATURE_ANISOTROPY))
        return anisotropic_albedo(model, lobe.v, lobe.alpha);
    return specular_albedo(model, lobe.v.z, lobe.roughness);
}

// Adds the specular lobe and what lies under it. `reaching` is what the layers above let through.
SHADING surface with_base(surface s, material m, real size, real reaching)
{
    reflectance dielectric =
        reflectance_of(scale(clamp3(m.f0, 0.0f, 1.0f), m.specular), gray(m.specular));
    reflectance metal = reflectance_of(m.base_color, WHITE);
    if (has(s.features, FEATURE_IRIDESCENCE)) {
        thin_film film = thin_film_at(s.base.v.z, m.film_ior, m.film_thickness_nm);
        real strength = select(m.film_thickness_nm > 0.0f, m.film, 0.0f);
        dielectric = under_film(dielectric, film, strength);
        metal = under_film(metal, film, strength);
    }
    reflectance f = mix_reflectance(dielectric, metal, m.metallic);
    vec2 table = base_table(s.model, s.features, s.base);

    vec3 entering = gray(reaching * (1.0f - m.metallic));
    if (s.model.balance == BALANCE_CONSERVING) {
        vec3 scattered = multiple_scattering(dielectric, table);
        vec3 reflected = add(single_scattering(dielectric, table), scattered);
        entering = scale(entering, saturate(1.0f - max_component(reflected)));
        s.scattered =
            scale(mix3(scattered, multiple_scattering(metal, table), m.metallic), reaching);
    } else if (s.model.balance == BALANCE_FRESNEL) {
        entering = mul(entering, sub(WHITE, f.f0));
    } else {
        f.f90 = scale(f.f90, f90_ue4(f.f0));
    }
    s.base.f = reflectance_of(scale(f.f0, reaching), scale(f.f90, reaching));
    s.base.albedo = single_scattering(s.base.f, table);

    vec3 surviving =
        has(s.features, FEATURE_VOLUME) ? transmittance(m.absorption, m.thickness * size) : WHITE;
    if (has(s.features, FEATURE_TRANSMISSION)) {
        s.transmitted = scale(mul(mul(entering, surviving), m.base_color), m.transmission);
        // Microfacets bend nothing at an index of 1.
        s.transmitted_roughness = s.base.roughness * sqrt(saturate(2.0f * m.ior - 2.0f));
        entering = scale(entering, 1.0f - m.transmission);
    }
    if (has(s.features, FEATURE_TRANSLUCENCY)) {
        s.translucent = scale(mul(mul(entering, surviving), m.translucency_color), m.translucency);
        entering = scale(entering, 1.0f - m.translucency);
    }
    s.diffuse = mul(entering, m.base_color);
    if (s.model.diffuse == DIFFUSE_OREN_NAYAR)
        s.bounced = mul(s.diffuse, oren_nayar_bounces(m.base_color, s.base.v.z, s.base.roughness));
    return s;
}

// `base` is from base_lobe().
SHADING surface surface_around(ggx_lobe base, terms model, int features, material m, hit g)
{
    surface s;
    s.model = model;
    s.features = features;
    s.position = g.position;
    s.v = g.v;
    s.base = base;
    s.coat = s.base;
    s.sheen_roughness = m.sheen_roughness;
    s.transmitted_roughness = s.base.roughness;
    s.diffuse = s.bounced = s.scattered = s.sheen = s.sheen_total = BLACK;
    s.translucent = s.transmitted = BLACK;

    real reaching = REAL(1.0f);
    if (has(features, FEATURE_COAT)) {
        s.coat = coat_lobe(model, features, m, g);
        reaching = saturate(1.0f - s.coat.albedo.x);
    }
    s.emitted = scale(m.emissive, reaching);
    if (has(features, FEATURE_SHEEN)) {
        // The fit in Charlie's masking lets its albedo pass 1 at grazing angles.
        real albedo = sheen_albedo(s.base.v.z, m.sheen_roughness);
        s.sheen = scale(m.sheen_color, reaching / max(albedo, 1.0f));
        s.sheen_total = scale(s.sheen, albedo);
        reaching -= max_component(s.sheen_total);
    }
    return with_base(s, m, g.mesh_scale, reaching);
}

SHADING surface surface_of(terms model, int features, material m, hit g)
{
    return surface_around(base_lobe(features, m, g), model, features, m, g);
}

#endif
