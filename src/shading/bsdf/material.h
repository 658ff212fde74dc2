// The inputs of the model at one point.
#ifndef SHADING_BSDF_MATERIAL_H
#define SHADING_BSDF_MATERIAL_H

// A burnish_material with its textures applied and its layers blended. Every member is made of
// `real`s, in a form in which blending them one by one makes sense.
//
// This is the only statement of the layout. render/prepare/material.c takes offsets from it, and
// render/gl/resources/materials.c reads its text: keep to one declaration on a line.
STRUCT(material)
{
    vec3 base_color;
    real opacity;
    real metallic, roughness;
    vec3 f0;                // Of the dielectric, before `specular` and unclamped.
    real specular;          // Scales the dielectric's whole reflection.
    vec3 normal;            // In tangent space, of any length.
    real toksvig_deviation; // The standard deviation of the normals that a mip averaged away.
    real occlusion;
    vec3 emissive;

    real coat, coat_roughness;
    vec3 coat_normal;
    real coat_toksvig_deviation;

    vec3 sheen_color;
    real sheen_roughness;

    real transmission, thickness, ior, dispersion;
    vec3 absorption; // Per meter, in base 2: the transmittance is 2^(-absorption * distance).

    real film, film_ior, film_thickness_nm;

    real anisotropy, anisotropy_turns;
    vec2 anisotropy_direction;

    real translucency;
    vec3 translucency_color;
};

#endif
