// The engines, as rows of a table.
#ifndef EXPORT_TARGETS_H
#define EXPORT_TARGETS_H

#include "burnish/export.h"
#include "export/axes.h"
#include "image/container/texel_format.h"

// What a file holds. The maps come first, and the manifest is the last file to take its place.
typedef enum part {
    PART_SPECULAR,
    PART_SHEEN,
    PART_IRRADIANCE,
    PART_SKYBOX,
    PART_LUT,
    PART_CMGEN_HARMONICS,
    PART_SHADER_HARMONICS,
    PART_THREE_LOADER,
    PART_MANIFEST,
    PART_COUNT,
} part;

#define MAP_COUNT (PART_LUT + 1)

typedef struct engine {
    const char *name;
    axes lookup; // Of its cubes.
    axes world;  // Of its scenes, for the harmonics and the sun.
    burnish_roughness_curve curve;
    int smallest_face; // Of the last level. 0 leaves that to the curve, and 1 allows no fewer.
    bool needs_skybox; // Even if it is only level 0 again.
    bool uses_zstd;
    texel_format format;
    unsigned other_formats; // A bit for each texel_format that it also loads.
    // NULL where it has no such file. A leading * stands for the folder's name.
    const char *files[PART_COUNT];
    const char *advice;
} engine;

// NULL past the last.
const engine *engine_at(int target);

burnish_status engine_check_levels(const engine *target, int face_size, int level_count,
                                   burnish_error *error);

// These check the format that was asked for, and give the one to write.
burnish_status engine_choose_format(const burnish_export_desc *desc, texel_format *out,
                                    burnish_error *error);
burnish_status lut_choose_format(const burnish_lut_desc *desc, texel_format *out,
                                 burnish_error *error);

#endif
