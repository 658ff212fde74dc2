// The parts of a light file: its lights, and the environments of its probes.
#ifndef SCENE_IMPORT_LIGHTS_LIGHT_FILE_H
#define SCENE_IMPORT_LIGHTS_LIGHT_FILE_H

#include "burnish/ibl.h"
#include "burnish/light.h"
#include "scene/import/versioned_file.h"

// light_json.c
// No position or size in a light file is larger, in meters, and no size smaller.
#define LIGHT_MAX_LENGTH 1e12
#define LIGHT_MIN_SIZE 1e-9

// Mistakes are recorded in the document.
burnish_light light_read(json object);

// probe_source.c
typedef struct probe_source {
    char *path; // A real path, or the name of a built-in environment.
    bool is_baked;
    burnish_bake_desc bake;
    burnish_ibl *ibl;
} probe_source;

// Fails if they would read a file outside the allowed folders, or take more than the limits allow.
// Otherwise gives each its `ibl`, which the caller destroys even after a failure.
burnish_status probe_sources_load(const confinement *allowed, probe_source *sources, size_t count,
                                  burnish_error *error);

#endif
