// Drawing a scene on the CPU.
#ifndef BURNISH_RENDER_H
#define BURNISH_RENDER_H

#include "burnish/ibl.h"
#include "burnish/scene.h"
#include "burnish/shader.h"
#include "burnish/shading.h"
#include "burnish/shadows.h"

#define BURNISH_MAX_RENDER_SIDE 16384

typedef enum burnish_background {
    BURNISH_BACKGROUND_TRANSPARENT,
    BURNISH_BACKGROUND_ENVIRONMENT,
    BURNISH_BACKGROUND_COLOR,
} burnish_background;

typedef enum burnish_tonemap {
    BURNISH_TONEMAP_NEUTRAL, // Khronos PBR Neutral.
    BURNISH_TONEMAP_ACES,    // Hill's fit, after dividing by 0.6.
    BURNISH_TONEMAP_AGX,
    BURNISH_TONEMAP_REINHARD,
    BURNISH_TONEMAP_NONE, // Clips at 1.
} burnish_tonemap;

typedef enum burnish_irradiance {
    BURNISH_IRRADIANCE_CUBE,
    BURNISH_IRRADIANCE_HARMONICS, // Smoothed just enough to stay positive opposite a sun.
} burnish_irradiance;

// Only DIFFUSE and SPECULAR are exposed and tone-mapped. From ROUGHNESS to UV, 8-bit pixels hold
// plain values and not sRGB.
typedef enum burnish_debug_view {
    BURNISH_DEBUG_NONE,
    BURNISH_DEBUG_D, // D, G and F are for the first analytic light, or else one at the camera.
    BURNISH_DEBUG_G,
    BURNISH_DEBUG_F,
    BURNISH_DEBUG_DIFFUSE,
    BURNISH_DEBUG_SPECULAR,
    BURNISH_DEBUG_BASE_COLOR,
    BURNISH_DEBUG_ROUGHNESS,
    BURNISH_DEBUG_METALLIC,
    BURNISH_DEBUG_OCCLUSION,
    BURNISH_DEBUG_NORMALS, // World space, as n / 2 + 1 / 2.
    BURNISH_DEBUG_TANGENTS,
    BURNISH_DEBUG_UV,
    BURNISH_DEBUG_ENERGY, // What is returned of a white surround: gray, or red if over 101 %.
} burnish_debug_view;

// The name of each value of an enumeration, then NULL.
BURNISH_API const char *burnish_tonemap_name(int index);
BURNISH_API const char *burnish_irradiance_name(int index);
BURNISH_API const char *burnish_debug_view_name(int index);

// Milliseconds. The stages of tiles run interleaved, so each is given its share of their time.
typedef struct burnish_render_times {
    double plan;     // Materials, lights and the list of draws.
    double geometry; // Transforming, clipping and binning.
    double raster;
    double shade;
    double resolve; // Background, tone mapping and encoding.
    BURNISH_RESERVED(8);
} burnish_render_times;

typedef struct burnish_render_desc {
    burnish_camera camera;  // All zero frames the scene from the front and a little above.
    const burnish_ibl *ibl; // NULL leaves the analytic lights and the probes.
    float env_rotation_rad; // About +Y, counterclockwise seen from above.
    burnish_background background;
    float background_color[3]; // sRGB, from 0 to 1. It is neither exposed nor tone-mapped.
    float exposure_ev;         // From -64 to 64.
    burnish_tonemap tonemap;   // Float pixels are never tone-mapped.

    const burnish_shadows *shadows; // Optional: made from this scene, ibl and env_rotation_rad.
    // With shadows: an invisible floor under the scene, which darkens the background. On a
    // transparent one its shadow is black, with its depth in alpha.
    bool ground;

    burnish_shading shading;
    burnish_integrator integrator;
    int samples; // For each lobe, up to BURNISH_MAX_SAMPLES. 0 selects the integrator's default.
    burnish_irradiance irradiance;
    burnish_debug_view debug;

    burnish_shader shader; // Optional: takes the place of the shading model.
    void *shader_user;
    burnish_render_times *times; // Optional: filled in.
    bool is_draft;               // A renderer may then use shadows that it made for another size.
    BURNISH_RESERVED(32);
} burnish_render_desc;

// Fills `target`, whose pixels are the caller's, with four samples in each. `desc` may be NULL.
// Passing the memory limit or the time limit gives BURNISH_ERROR_LIMIT; see docs/rendering.md.
BURNISH_API burnish_status burnish_render(burnish_context *context, const burnish_scene *scene,
                                          const burnish_render_desc *desc,
                                          const burnish_image *target, burnish_error *error);

// Data about the nearest surface at each pixel's center, never blended across an edge. A single
// value is in red, green and blue. Alpha is 1 on a surface; where there is none, all four are 0.
// Glass is a surface, and so is a blended material where it is at least half opaque.
typedef enum burnish_pass {
    BURNISH_PASS_DEPTH,  // Meters along the camera's axis.
    BURNISH_PASS_NORMAL, // World space, from -1 to 1, after the normal map.
    BURNISH_PASS_ALBEDO, // The base color, linear.
    BURNISH_PASS_ROUGHNESS,
    BURNISH_PASS_METALLIC,
    BURNISH_PASS_ID, // The instance, from 1. In a glTF model, each primitive of each node is one.
    BURNISH_PASS_COUNT,
} burnish_pass;

// The name of each burnish_pass, then NULL.
BURNISH_API const char *burnish_pass_name(int index);

// Fills the targets that have pixels, which are RGBA32F and all of one size. A camera that is NULL
// or all zero frames the scene, as in burnish_render_desc.
BURNISH_API burnish_status burnish_render_passes(burnish_context *context,
                                                 const burnish_scene *scene,
                                                 const burnish_camera *camera,
                                                 const burnish_image targets[BURNISH_PASS_COUNT],
                                                 burnish_error *error);

#endif
