// The inside of a burnish_shadows: plain arrays, which shading/shadows/lookups.h describes.
#ifndef RENDER_LIGHTING_SHADOW_MAPS_H
#define RENDER_LIGHTING_SHADOW_MAPS_H

#include <stdatomic.h>

#include "burnish/render.h"
#include "render/lighting/records.glsl.h"
#include "scene/scene.h"

#define MAX_SUNS 4
#define BROAD_LIGHTS 48
#define MAX_SKY_LIGHTS (MAX_SUNS + BROAD_LIGHTS)

// The model's `shadow_light`, in rows of four words.
typedef struct shadow_light_record {
    float position[3], spread;
    float color[3];
    int32_t is_local;
    int32_t taps, first_map, end_map, unused;
} shadow_light_record;

// The model's `shadow_map`, in rows of four words.
typedef struct shadow_map_record {
    float origin[3], focal;
    float right[3], depth_scale;
    float down[3], depth_offset;
    float back[3], softness;
    float side, reach;
    int32_t is_perspective, is_partial;
    int32_t texels, silhouettes, unused[2];
} shadow_map_record;

// The shadow lights [first, end) of one analytic light. There are none if it casts no shadow.
typedef struct shadow_range {
    int32_t first, end;
} shadow_range;

struct burnish_shadows {
    const burnish_scene *scene; // These four are only to check a render against.
    uint64_t scene_revision;
    const burnish_ibl *ibl;
    float env_rotation_rad;

    double made_ms; // Tells these from earlier shadows at the same address.

    dvec3 center; // Shadow space is (world - center) / radius.
    double radius;
    ARRAY(shadow_light_record) lights;
    ARRAY(shadow_map_record) maps;
    shadow_range *ranges; // For each of the scene's lights, and then for the bake's sun.
    int sharp_count, sky_count;
    float sky_flux;
    uint32_t *words; // Of all the maps.
    size_t word_count;

    float ground_height, ground_irradiance;
    int ground_side;
    _Atomic(void *) ground; // Its floats, made on first use. Released with free().
};

// Shadows as one frame sees them.
typedef struct shadow_view {
    const burnish_shadows *all; // NULL if there are none.
    float eye[3], scale;
    const float *ground; // NULL if it is not drawn.
} shadow_view;

burnish_status shadow_view_create(burnish_context *context, const burnish_scene *scene,
                                  const burnish_render_desc *desc, dvec3 eye, shadow_view *out,
                                  burnish_error *error);

// Fills one row of the ground's grid.
DECLARE_KERNEL(void, shade_ground_row, (const shadow_view *view, int row, float *out));

#endif
