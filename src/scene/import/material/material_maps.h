// A material's maps, each in an image file of its own, and their packing into glTF's textures.
#ifndef SCENE_IMPORT_MATERIAL_MATERIAL_MAPS_H
#define SCENE_IMPORT_MATERIAL_MATERIAL_MAPS_H

#include "base/context.h"
#include "burnish/scene.h"

// The first rows of map_roles, which are those that a folder can supply.
typedef enum role_index {
    ROLE_BASE_COLOR,
    ROLE_OPACITY,
    ROLE_METALLIC,
    ROLE_ROUGHNESS,
    ROLE_OCCLUSION,
    ROLE_NORMAL,
    ROLE_EMISSIVE,
    ROLE_COUNT = 23,
} role_index;

// What a map is for, and so where it goes.
typedef struct map_role {
    const char *name; // Its key in a file, and that of the factor that it multiplies, if any.
    burnish_map_slot slot;
    int channel; // The first that it fills.
    bool is_rgb; // It fills three channels, not one.
} map_role;

extern const map_role map_roles[ROLE_COUNT];

typedef struct map_source {
    char *path;           // Owned. NULL if there is no such map.
    int channel;          // Of the file, for a role that fills one.
    bool may_be_in_alpha; // Read alpha if `channel` is constant and alpha is not.
    // Gloss for roughness, say. For RGB only green is inverted, for DirectX normal maps.
    bool is_inverted;
    burnish_map sampling; // All but its `texture`.
} map_source;

// Adds the texels that these maps will take to a running total, and fails if that is past the
// limit.
burnish_status material_maps_count(burnish_context *context, const map_source sources[ROLE_COUNT],
                                   size_t *texel_count, burnish_error *error);

// Adds the textures to the scene and fills in `material->maps`. Sources that share a slot are
// sampled alike.
burnish_status material_maps_add(burnish_context *context, burnish_scene *scene,
                                 const map_source sources[ROLE_COUNT], burnish_material *material,
                                 burnish_error *error);

// A row of premultiplied floats to straight bytes.
DECLARE_KERNEL(void, map_quantize, (const float *from, int width, bool is_srgb, uint32_t *to));

// Moves channels from one image's row into another's, stretched to its width.
typedef struct channel_move {
    int from_shift, to_shift;
    uint32_t mask, flip; // After the first shift.
} channel_move;
DECLARE_KERNEL(void, map_move_channels,
               (channel_move move, const uint32_t *from, int from_width, uint32_t *to, int width));

// Multiplies the vector in each texel's red and green by a matrix, which is given by rows.
DECLARE_KERNEL(void, map_rotate_vectors, (const float rotation[2][2], uint32_t *row, int width));

#endif
