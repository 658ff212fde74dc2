// Setting a scene up in one call: a model, with another material and extra lights if wanted.
#ifndef BURNISH_SETUP_H
#define BURNISH_SETUP_H

#include "burnish/files.h"
#include "burnish/model.h"

typedef struct burnish_scene_setup_desc {
    burnish_load_desc load; // Its `asset_root` also holds for the material and the light file.
    // Optional: a model in memory, as burnish_scene_load_memory() takes it, in place of a path.
    const burnish_file *model_files;
    size_t model_file_count;
    const char *material; // Optional: a JSON file or a folder of textures, given to every mesh.
    const burnish_light *lights;
    size_t light_count;
    const char *light_file; // Optional: a JSON file of lights and probes.
    BURNISH_RESERVED(32);
} burnish_scene_setup_desc;

// Loads the model at `path`, while the light file's probes bake. Without a model, the
// scene is a ball of the material or, without one, the material chart. `desc` may be NULL. The
// caller releases *out, which is NULL on failure, with burnish_scene_destroy().
BURNISH_API burnish_status burnish_scene_setup(burnish_context *context, const char *path,
                                               const burnish_scene_setup_desc *desc,
                                               burnish_scene **out, burnish_error *error);

#endif
