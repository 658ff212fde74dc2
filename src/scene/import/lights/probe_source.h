// The environment that a probe in a light file names, and its bake.
#ifndef SCENE_IMPORT_LIGHTS_PROBE_SOURCE_H
#define SCENE_IMPORT_LIGHTS_PROBE_SOURCE_H

#include "burnish/ibl.h"
#include "scene/import/confine.h"

typedef struct probe_source {
    char *path; // A real path, or the name of a built-in environment.
    bool is_baked;
    burnish_bake_desc bake;
    burnish_ibl *ibl;
} probe_source;

// Fails if they would read a file outside the allowed folders, or take more than the limits allow.
// Otherwise gives each its `ibl`, which the caller destroys even after a failure.
burnish_status probe_sources_load(burnish_context *context, const confinement *allowed,
                                  probe_source *sources, size_t count, burnish_error *error);

#endif
