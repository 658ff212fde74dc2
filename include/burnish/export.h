// Bakes as files that an engine loads, and back again. docs/baking.md describes the files.
#ifndef BURNISH_EXPORT_H
#define BURNISH_EXPORT_H

#include "burnish/ibl.h"
#include "burnish/shading.h"

typedef enum burnish_target {
    BURNISH_TARGET_GLTF,
    BURNISH_TARGET_FILAMENT,
    BURNISH_TARGET_THREE,
    BURNISH_TARGET_BABYLON,
    BURNISH_TARGET_BEVY,
    BURNISH_TARGET_DDS,
} burnish_target;

typedef enum burnish_texel_format {
    BURNISH_TEXELS_AUTO, // The target's own; RGBA16F for a LUT.
    BURNISH_TEXELS_RGBA16F,
    BURNISH_TEXELS_RGBA32F,
    BURNISH_TEXELS_RGB9E5,
    BURNISH_TEXELS_R11G11B10F,
    BURNISH_TEXELS_RG16F, // These two are for LUTs.
    BURNISH_TEXELS_RG16,
} burnish_texel_format;

typedef enum burnish_harmonics_code {
    BURNISH_HARMONICS_JSON, // Only in ibl.json, where they always are.
    BURNISH_HARMONICS_GLSL,
    BURNISH_HARMONICS_HLSL,
    BURNISH_HARMONICS_WGSL,
} burnish_harmonics_code;

// The name of each value of these three, then NULL.
BURNISH_API const char *burnish_target_name(int index);
BURNISH_API const char *burnish_texel_format_name(int index);
BURNISH_API const char *burnish_harmonics_code_name(int index);

// One line that says how the engine loads the files, or NULL for an unknown target.
BURNISH_API const char *burnish_target_advice(burnish_target target);

#define BURNISH_MAX_LUT_SIZE 1024

// The split-sum BRDF table, or DFG LUT: n.v along x and roughness along y, 0 in the top row, at
// texel centers. Red and green are the scale and the bias of F0; blue is the Charlie lobe's albedo
// or, if `shading` names a diffuse term, that term's.
typedef struct burnish_lut_desc {
    int size;                    // A multiple of 16 up to BURNISH_MAX_LUT_SIZE. 0 selects 128.
    burnish_texel_format format; // Not the packed ones, which are too coarse.
    burnish_shading shading;
    BURNISH_RESERVED(8);
} burnish_lut_desc;

typedef struct burnish_export_desc {
    burnish_target target;
    burnish_texel_format format; // Of the cubes. One that the engine cannot load is refused.
    burnish_harmonics_code harmonics;
    burnish_lut_desc lut; // For the targets that have one: gltf and dds.
    BURNISH_RESERVED(16);
} burnish_export_desc;

// Checks `desc`, and sets in *bake what its target calls for: the curve, and the levels if they are
// 0. Set the face size first.
BURNISH_API burnish_status burnish_export_prepare(const burnish_export_desc *desc,
                                                  burnish_bake_desc *bake, burnish_error *error);

// Writes the target's files, with ibl.json and whichever optional maps `ibl` has. They appear all
// together or not at all. `desc` may be NULL.
BURNISH_API burnish_status burnish_ibl_export(burnish_context *context, const burnish_ibl *ibl,
                                              const burnish_export_desc *desc, const char *folder,
                                              burnish_error *error);

// The same to memory. `name` stands for the folder: the files are called NAME/ibl.json and so on.
// Release *out with burnish_files_destroy().
BURNISH_API burnish_status burnish_ibl_export_memory(burnish_context *context,
                                                     const burnish_ibl *ibl,
                                                     const burnish_export_desc *desc,
                                                     const char *name, burnish_files *out,
                                                     burnish_error *error);

// Chooses a folder for the bake of each of `count` inputs, as `burnish bake` does. A single input
// gets `parent` itself. Several get folders inside it, named after them, with -2, -3 ... added
// where a name is taken. Fails if an input lies in the folder of an earlier one. Release *out, an
// array of `count` paths, with one call of burnish_free().
BURNISH_API burnish_status burnish_export_folders(const char *const *inputs, size_t count,
                                                  const char *parent, char ***out,
                                                  burnish_error *error);

// Whether this is a folder with an ibl.json. Any other folder may hold the six faces of a cube, and
// the name of a built-in environment is never a path.
BURNISH_API bool burnish_path_is_bake(const char *path);

// Reads a folder of any target but Babylon's back into Burnish's axes. The caller releases *out,
// which is NULL on failure, with burnish_ibl_destroy().
BURNISH_API burnish_status burnish_ibl_load(burnish_context *context, const char *folder,
                                            burnish_ibl **out, burnish_error *error);

// The same from memory. The files are in any order, and named as in the folder.
BURNISH_API burnish_status burnish_ibl_load_memory(burnish_context *context,
                                                   const burnish_file *files, size_t count,
                                                   burnish_ibl **out, burnish_error *error);

typedef struct burnish_ibl_open_desc {
    burnish_environment_desc environment;
    // If the environment will be the background: the image's height in pixels, and its vertical
    // field of view. See burnish_environment_background_size().
    int background_height;
    double background_fov_y_rad;
    BURNISH_RESERVED(16);
} burnish_ibl_open_desc;

// Gives the bake to render with, from what `render --env` takes: a baked folder, which is loaded; a
// built-in environment or a file, which is baked; or "none", which succeeds and leaves *out NULL.
// `desc` may be NULL. The caller releases *out with burnish_ibl_destroy().
BURNISH_API burnish_status burnish_ibl_open(burnish_context *context, const char *name,
                                            const burnish_ibl_open_desc *desc, burnish_ibl **out,
                                            burnish_error *error);

// Writes the table alone, to a .ktx2, .ktx or .dds file. `desc` may be NULL.
BURNISH_API burnish_status burnish_lut_export(burnish_context *context,
                                              const burnish_lut_desc *desc, const char *path,
                                              burnish_error *error);

// The same to memory. Release *out with burnish_files_destroy().
BURNISH_API burnish_status burnish_lut_export_memory(burnish_context *context,
                                                     const burnish_lut_desc *desc, const char *name,
                                                     burnish_files *out, burnish_error *error);

#endif
