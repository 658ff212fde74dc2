// The state of an export, which its steps share, and the names that loading also needs.
#ifndef EXPORT_FOLDER_H
#define EXPORT_FOLDER_H

#include "base/stream/fs.h"
#include "export/harmonics.h"
#include "export/pack/pack.h"
#include "ibl/ibl.h"

#define MANIFEST_NAME "ibl.json"

// Raised only for a change that earlier releases would misread; new keys are not one. Every version
// stays readable.
#define MANIFEST_VERSION 1

typedef struct bake_export {
    burnish_context *context;
    const burnish_ibl *ibl;
    burnish_export_desc desc;
    const target_info *target;
    texel_format format;
    harmonics radiance, irradiance;            // In the engine's world.
    char names[BAKE_FILE_COUNT][NAME_MAX + 1]; // Empty for a file that is not written.
    cube_levels chains[BAKE_LUT];
    container maps[MAP_COUNT];
    output files[BAKE_FILE_COUNT];
} bake_export;

// The key in ibl.json for each map.
extern const char *const manifest_keys[MAP_COUNT];

// Fills `names` and `chains`, for the folder at `path`.
burnish_status folder_plan(bake_export *work, const char *path, burnish_error *error);

// The text of ibl.json, once the maps are packed. The caller frees text->data.
burnish_status manifest_print(const bake_export *folder, bytes *text, burnish_error *error);

// Writes a .env file. `map` is a cube of RGBD texels with every level.
burnish_status babylon_write(burnish_context *context, const container *map,
                             const harmonics *irradiance, const output *file, burnish_error *error);

// burnish_path_is_bake(), in the context's file system.
bool folder_is_bake(const burnish_context *context, const char *path);

burnish_status folder_path(const char *folder, const char *name, char out[PATH_MAX],
                           burnish_error *error);

#endif
