// What is known about the fields of a material, for everything that fills one in.
#ifndef SCENE_MATERIAL_H
#define SCENE_MATERIAL_H

#include "burnish/scene.h"

// A float, or an array of them, in burnish_material, and its valid range.
typedef struct material_field {
    const char *name;
    size_t offset;
    int count;
    float min, max;
} material_field;

// Ends with a zeroed row.
extern const material_field material_fields[];

burnish_status material_validate(const burnish_scene *scene, const burnish_material *material,
                                 burnish_error *error);

// Whether a slot's texture is sRGB, linear or a normal map.
burnish_texture_encoding map_slot_encoding(burnish_map_slot slot);

// As in KHR_texture_transform: scale, rotate, then translate. The rotation is counterclockwise with
// v pointing down.
void map_set_transform(burnish_map *map, const float scale[2], double angle_rad,
                       const float offset[2]);

// Whether they have the same UV set, transform and sampler, whatever their textures.
bool maps_sample_alike(const burnish_map *a, const burnish_map *b);

// For the meshes from `first` on. The warning begins with `subject`.
void warn_of_missing_uvs(burnish_context *context, const burnish_scene *scene, size_t first,
                         const char *subject);

// The UV set that the tangents of a material and its layers follow, or -1 if they need none.
int material_tangent_uv_set(const burnish_scene *scene, uint32_t id);

#endif
