// Environments: the light that arrives from every direction, as a source for a bake.
//
// An environment never changes once it is made, so threads may share it.
#ifndef BURNISH_ENVIRONMENT_H
#define BURNISH_ENVIRONMENT_H

#include "burnish/files.h"
#include "burnish/image.h"
#include "burnish/light.h"

typedef struct burnish_environment burnish_environment;

// How an image maps to the sphere; docs/environments.md describes each.
typedef enum burnish_layout {
    BURNISH_LAYOUT_AUTO,     // Detected from the file's tags or its shape.
    BURNISH_LAYOUT_PANORAMA, // Equirectangular. The top is +Y and the center +X.
    BURNISH_LAYOUT_HORIZONTAL_CROSS,
    BURNISH_LAYOUT_VERTICAL_CROSS,
    BURNISH_LAYOUT_HORIZONTAL_STRIP,
    BURNISH_LAYOUT_VERTICAL_STRIP,
    BURNISH_LAYOUT_CUBE, // Six face files, or a KTX or DDS cube.
    BURNISH_LAYOUT_OPENEXR_CUBE,
    BURNISH_LAYOUT_ANGULAR, // Debevec's light probes.
    BURNISH_LAYOUT_OCTAHEDRAL,
} burnish_layout;

// The name of each burnish_layout, then NULL.
BURNISH_API const char *burnish_layout_name(int index);

typedef struct burnish_environment_desc {
    burnish_layout layout;
    BURNISH_RESERVED(16);
} burnish_environment_desc;

// In the functions that make an environment, `desc` may be NULL. The caller releases *out, which is
// NULL on failure, with burnish_environment_destroy().

// Reads a file, whose type is detected from its content. A cube of six files is named by any of
// them, or by their folder. A large panorama is kept open and read a part at a time whenever it is
// used, so those calls can also fail on a damaged file.
BURNISH_API burnish_status burnish_environment_load(burnish_context *context, const char *path,
                                                    const burnish_environment_desc *desc,
                                                    burnish_environment **out,
                                                    burnish_error *error);

// The same from memory: one file, or the six faces of a cube under their names. A large panorama's
// file is copied, so the caller may release `files` as soon as this returns.
BURNISH_API burnish_status burnish_environment_load_memory(burnish_context *context,
                                                           const burnish_file *files, size_t count,
                                                           const burnish_environment_desc *desc,
                                                           burnish_environment **out,
                                                           burnish_error *error);

// Copies `image`. Alpha is ignored.
BURNISH_API burnish_status burnish_environment_create(burnish_context *context,
                                                      const burnish_image *image,
                                                      const burnish_environment_desc *desc,
                                                      burnish_environment **out,
                                                      burnish_error *error);

// "studio" is a photographer's set of soft boxes, and "white" is 1 everywhere.
BURNISH_API burnish_status burnish_environment_builtin(burnish_context *context, const char *name,
                                                       burnish_environment **out,
                                                       burnish_error *error);
BURNISH_API bool burnish_environment_is_builtin(const char *name);

// Takes what the command takes: the name of a built-in environment, or else a path.
BURNISH_API burnish_status burnish_environment_open(burnish_context *context, const char *name,
                                                    const burnish_environment_desc *desc,
                                                    burnish_environment **out,
                                                    burnish_error *error);

BURNISH_API void burnish_environment_destroy(burnish_environment *environment);

// The face size of a cube as sharp as the source: a power of two up to BURNISH_MAX_FACE_SIZE.
#define BURNISH_MAX_FACE_SIZE 4096
BURNISH_API int burnish_environment_face_size(const burnish_environment *environment);

typedef struct burnish_environment_info {
    burnish_layout layout; // Of the source image.
    int width, height;     // Of the image, or of one face in the cube layout.
    float least, most;     // The minimum and maximum radiance, in any channel.
    float mean[3];         // Over the sphere.
    burnish_light sun;     // What a bake would extract. Its intensity is 0 if there is none.
    float sun_share;       // The sun's fraction of the total flux, from 0 to 1.
    BURNISH_RESERVED(16);
} burnish_environment_info;

BURNISH_API burnish_status burnish_environment_inspect(burnish_context *context,
                                                       const burnish_environment *environment,
                                                       burnish_environment_info *out,
                                                       burnish_error *error);

// The same, as text for people or as JSON. The caller releases *out with burnish_free().
BURNISH_API burnish_status burnish_environment_describe(burnish_context *context,
                                                        const burnish_environment *environment,
                                                        bool is_json, char **out,
                                                        burnish_error *error);

#define BURNISH_MAX_CONVERTED_WIDTH 16384
#define BURNISH_MAX_EXPOSURE_EV 64 // Stops up or down, wherever there is an exposure.

typedef struct burnish_convert_desc {
    burnish_layout layout; // Auto selects a panorama, or the cube for a KTX or DDS file.
    // Pixels along a face, up to BURNISH_MAX_FACE_SIZE; in a layout with no faces, across the
    // image, up to BURNISH_MAX_CONVERTED_WIDTH. 0 keeps the environment's sharpness.
    int size;
    float rotation_rad, exposure_ev; // As in burnish_bake_desc.
    BURNISH_RESERVED(16);
} burnish_convert_desc;

// These two resample by area, which conserves flux. `desc` may be NULL.

// Gives RGBA32F, with a cube's faces one below another. Release *out with burnish_image_destroy().
BURNISH_API burnish_status burnish_environment_to_image(burnish_context *context,
                                                        const burnish_environment *environment,
                                                        const burnish_convert_desc *desc,
                                                        burnish_image *out, burnish_error *error);

// Writes the type that the extension names: an image, or 32-bit floats in .ktx2, .ktx or .dds. A
// cube as images is six files, NAME_px.EXT to NAME_nz.EXT. 8-bit types are sRGB, and clip with a
// warning.
BURNISH_API burnish_status burnish_environment_save(burnish_context *context,
                                                    const burnish_environment *environment,
                                                    const burnish_convert_desc *desc,
                                                    const char *path, burnish_error *error);

// The same to memory. Release *out with burnish_files_destroy().
BURNISH_API burnish_status burnish_environment_save_memory(burnish_context *context,
                                                           const burnish_environment *environment,
                                                           const burnish_convert_desc *desc,
                                                           const char *name, burnish_files *out,
                                                           burnish_error *error);

#endif
