// Materials and lights from the files and text that docs/materials.md describes.
//
// A file may name other files under its own folder, and under `asset_root` if that is not NULL.
// From memory, the first of `files` is the JSON file, and it may name any of the others.
#ifndef BURNISH_LOOK_H
#define BURNISH_LOOK_H

#include "burnish/files.h"
#include "burnish/scene.h"

// Adds the material of a JSON file or of a folder of textures, with its textures and lower layers.
// On failure the scene is as it was.
BURNISH_API burnish_status burnish_scene_load_material(burnish_context *context,
                                                       burnish_scene *scene, const char *path,
                                                       const char *asset_root, int *id,
                                                       burnish_error *error);

BURNISH_API burnish_status burnish_scene_load_material_memory(burnish_context *context,
                                                              burnish_scene *scene,
                                                              const burnish_file *files,
                                                              size_t count, int *id,
                                                              burnish_error *error);

// Reads one light from text such as "point:position=0,2,1:intensity=20".
BURNISH_API burnish_status burnish_light_parse(const char *text, burnish_light *out,
                                               burnish_error *error);

// The lights and probes of a JSON file. It never changes once it is made, so threads may share it.
typedef struct burnish_light_set burnish_light_set;

// Bakes the probes' environments. The caller owns *out, which is NULL on failure.
BURNISH_API burnish_status burnish_light_set_load(burnish_context *context, const char *path,
                                                  const char *asset_root, burnish_light_set **out,
                                                  burnish_error *error);
BURNISH_API burnish_status burnish_light_set_load_memory(burnish_context *context,
                                                         const burnish_file *files, size_t count,
                                                         burnish_light_set **out,
                                                         burnish_error *error);
BURNISH_API void burnish_light_set_destroy(burnish_light_set *set);

// The scene borrows the probes' bakes, so `set` must outlast its renders.
BURNISH_API burnish_status burnish_scene_add_light_set(burnish_scene *scene,
                                                       const burnish_light_set *set,
                                                       burnish_error *error);

#endif
