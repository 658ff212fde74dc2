// The targets of an export: what each engine loads, as rows of a table.
#ifndef EXPORT_TARGETS_H
#define EXPORT_TARGETS_H

#include "burnish/export.h"
#include "export/axes.h"
#include "image/container/texel_format.h"

// The files of a bake. The maps come first, and the manifest is the last to appear in the folder.
typedef enum bake_file {
    BAKE_SPECULAR,
    BAKE_SHEEN,
    BAKE_IRRADIANCE,
    BAKE_SKYBOX,
    BAKE_LUT,
    BAKE_CMGEN_HARMONICS,
    BAKE_SHADER_HARMONICS,
    BAKE_THREE_LOADER,
    BAKE_MANIFEST,
    BAKE_FILE_COUNT,
} bake_file;

#define MAP_COUNT (BAKE_LUT + 1)

typedef struct target_info {
    const char *name;
    engine_axes lookup; // Of its cubes.
    engine_axes world;  // Of its scenes, for the harmonics and the sun.
    burnish_roughness_curve curve;
    int smallest_face; // Of the last level. 0 leaves that to the curve; 1 requires every level.
    bool needs_skybox; // Even if it is only level 0 again.
    bool uses_zstd;
    texel_format format;
    unsigned other_formats; // A bit for each texel_format that it also loads.
    // NULL where it has no such file. A leading * stands for the folder's name.
    const char *files[BAKE_FILE_COUNT];
    const char *advice;
} target_info;

// NULL past the last.
const target_info *target_at(int target);

burnish_status target_check_levels(const target_info *target, int face_size, int level_count,
                                   burnish_error *error);

// These check the format that was asked for, and give the one to write.
burnish_status target_choose_format(const burnish_export_desc *desc, texel_format *out,
                                    burnish_error *error);
burnish_status lut_choose_format(const burnish_lut_desc *desc, texel_format *out,
                                 burnish_error *error);

#endif
