// Materials: glTF's, with its extensions. Colors are linear, and factors lie in 0 to 1 unless
// their comment says otherwise. A texture multiplies the factor of the same name.
#ifndef BURNISH_MATERIAL_H
#define BURNISH_MATERIAL_H

#include "burnish/context.h"

typedef enum burnish_texture_encoding {
    BURNISH_TEXTURE_SRGB,   // Colors. Alpha is linear all the same.
    BURNISH_TEXTURE_LINEAR, // Roughness and other data.
    // Linear, and its alpha is dropped: in its place the mipmaps keep the variance of the normals
    // that they average (Toksvig), for specular anti-aliasing.
    BURNISH_TEXTURE_NORMAL,
} burnish_texture_encoding;

typedef enum burnish_wrap {
    BURNISH_WRAP_REPEAT,
    BURNISH_WRAP_CLAMP,
    BURNISH_WRAP_MIRROR,
} burnish_wrap;

typedef enum burnish_filter {
    BURNISH_FILTER_LINEAR,
    BURNISH_FILTER_NEAREST,
    BURNISH_FILTER_NONE, // For `mip_filter` only: always read the full-size level.
} burnish_filter;

typedef struct burnish_sampler {
    burnish_wrap wrap_u, wrap_v;
    burnish_filter mag_filter, min_filter, mip_filter;
} burnish_sampler;

#define BURNISH_UV_SETS 4
#define BURNISH_MAX_LAYERS 16

// How a material reads a texture. All zero is no texture.
typedef struct burnish_map {
    int texture; // From burnish_scene_add_texture().
    int uv_set;  // Under BURNISH_UV_SETS.
    burnish_sampler sampler;
    bool has_transform;
    float transform[2][3]; // Rows: u' = [0] . (u, v, 1) and v' = [1] . (u, v, 1).
} burnish_map;

// Each comment names the channels that are read.
typedef enum burnish_map_slot {
    BURNISH_MAP_BASE_COLOR,                 // RGB, and A for opacity
    BURNISH_MAP_METALLIC_ROUGHNESS,         // B and G
    BURNISH_MAP_NORMAL,                     // RGB, in tangent space with green up
    BURNISH_MAP_OCCLUSION,                  // R
    BURNISH_MAP_EMISSIVE,                   // RGB
    BURNISH_MAP_F0_GLOSSINESS,              // RGB, and A for 1 - roughness unless that has a map
    BURNISH_MAP_SPECULAR,                   // A
    BURNISH_MAP_SPECULAR_COLOR,             // RGB
    BURNISH_MAP_CLEARCOAT,                  // R
    BURNISH_MAP_CLEARCOAT_ROUGHNESS,        // G
    BURNISH_MAP_CLEARCOAT_NORMAL,           // RGB
    BURNISH_MAP_SHEEN_COLOR,                // RGB
    BURNISH_MAP_SHEEN_ROUGHNESS,            // A
    BURNISH_MAP_TRANSMISSION,               // R
    BURNISH_MAP_THICKNESS,                  // G
    BURNISH_MAP_IRIDESCENCE,                // R
    BURNISH_MAP_IRIDESCENCE_THICKNESS,      // G, from the minimum thickness to the maximum
    BURNISH_MAP_ANISOTROPY,                 // RG for the direction and B for the strength
    BURNISH_MAP_DIFFUSE_TRANSMISSION,       // A
    BURNISH_MAP_DIFFUSE_TRANSMISSION_COLOR, // RGB
    BURNISH_MAP_MASK,                       // The channel that `mask_channel` names
    BURNISH_MAP_COUNT,
} burnish_map_slot;

typedef enum burnish_alpha_mode {
    BURNISH_ALPHA_OPAQUE,
    BURNISH_ALPHA_MASK,
    BURNISH_ALPHA_BLEND,
} burnish_alpha_mode;

typedef enum burnish_workflow {
    BURNISH_WORKFLOW_METALLIC,  // `metallic`, `ior` and `specular` give the reflectance.
    BURNISH_WORKFLOW_ALBEDO_F0, // `base_color` is the diffuse albedo and `f0` the reflectance.
    BURNISH_WORKFLOW_UNLIT,     // `base_color` is the light that leaves.
} burnish_workflow;

// Zero is a meaningful value for most of these, so start from burnish_material_default().
typedef struct burnish_material {
    burnish_workflow workflow;
    burnish_alpha_mode alpha_mode;
    bool double_sided;
    float base_color[4];
    float alpha_cutoff; // 0 or more.
    float metallic;
    float roughness; // Perceptual.
    float f0[3];
    float normal_scale; // Any value.
    float occlusion_strength;
    float emissive[3]; // 0 or more: the color times its strength.

    float ior; // 1 or more, or 0 for a reflectance of 1 at every angle.
    float specular;
    float specular_color[3]; // 0 or more.

    float clearcoat;
    float clearcoat_roughness;
    float clearcoat_normal_scale; // Any value.

    float sheen_color[3];
    float sheen_roughness;

    float transmission;
    float thickness;            // In the mesh's own units. 0 is a thin wall.
    float attenuation_distance; // In meters. 0 is infinite.
    float attenuation_color[3]; // What white becomes over that distance.
    float dispersion;           // 0 or more: 20 over the Abbe number.

    float iridescence;
    float iridescence_ior;             // 1 or more.
    float iridescence_thickness_nm[2]; // Minimum and maximum; without a map, the maximum.

    float anisotropy;
    float anisotropy_rotation_rad; // Counterclockwise from the tangent.

    float diffuse_transmission;
    float diffuse_transmission_color[3];

    // A material may be a layer over one that the scene already has. Their parameters are blended,
    // and the result is shaded once. The lowest layer decides opacity, sides and whether it is lit.
    int under;        // That material's id, or 0. A stack has at most BURNISH_MAX_LAYERS.
    float mask;       // How much of this layer shows.
    int mask_channel; // 0 to 3, for R, G, B and A.

    burnish_map maps[BURNISH_MAP_COUNT];
    BURNISH_RESERVED(32);
} burnish_material;

// glTF's defaults: opaque, white, metallic and fully rough, with every extension off.
BURNISH_API burnish_material burnish_material_default(void);

#endif
