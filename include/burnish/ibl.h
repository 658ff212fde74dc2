// Image-based lighting: an environment baked into the maps that shading reads.
//
// A bake never changes once it is made, so threads may share it.
#ifndef BURNISH_IBL_H
#define BURNISH_IBL_H

#include "burnish/environment.h"
#include "burnish/light.h"

typedef struct burnish_ibl burnish_ibl;

#define BURNISH_MAX_LEVELS 13
#define BURNISH_DEFAULT_FACE_SIZE 256

// As a skybox_size: as sharp as the source, up to 2048. A blurred skybox gets the face_size.
#define BURNISH_SKYBOX_AUTO (-1)

// Which level holds roughness r, of L levels under a face of N texels. Level 0 is unfiltered.
typedef enum burnish_roughness_curve {
    BURNISH_CURVE_LINEAR,   // (L - 1) r
    BURNISH_CURVE_FILAMENT, // (L - 1) r (2 - r)
    BURNISH_CURVE_UE4,      // L - 4 + 1.15 log2 r
    BURNISH_CURVE_BABYLON,  // 0.8 log2(N (r^2 + 0.0005))
} burnish_roughness_curve;

// The name of each burnish_roughness_curve, then NULL.
BURNISH_API const char *burnish_roughness_curve_name(int index);

// Sizes are the texels along a face: powers of two up to BURNISH_MAX_FACE_SIZE.
typedef struct burnish_bake_desc {
    int face_size; // 0 selects 256.
    // Each is half the size of the one before. 0 goes down to 16 texels (to 1 for the UE4 and
    // Babylon curves), with at least two levels.
    int level_count;
    burnish_roughness_curve curve;
    int irradiance_size;    // 0 selects 32.
    int skybox_size;        // 0 makes no skybox. May be BURNISH_SKYBOX_AUTO.
    float skybox_roughness; // 0, which is sharp, to 1.
    // Rotates the environment about +Y, counterclockwise seen from above: pi / 2 takes what was
    // at +Z to +X.
    float rotation_rad;
    float exposure_ev; // Stops applied before filtering, from -64 to 64.
    bool sheen;        // Also filter with the Charlie lobe.
    bool extract_sun;  // Move the sun, if there is one, from the maps to a directional light.
    BURNISH_RESERVED(16);
} burnish_bake_desc;

// `desc` may be NULL. The caller releases *out, which is NULL on failure, with
// burnish_ibl_destroy(). It does not refer to `environment`.
BURNISH_API burnish_status burnish_ibl_bake(burnish_context *context,
                                            const burnish_environment *environment,
                                            const burnish_bake_desc *desc, burnish_ibl **out,
                                            burnish_error *error);
BURNISH_API void burnish_ibl_destroy(burnish_ibl *ibl);

// The skybox_size for drawing `environment` behind an image of this height and vertical field of
// view (0 selects the camera's default): as sharp as the source, or as the image can show. It is 0
// where level 0 of the default bake is sharp enough, and for a height of 0.
BURNISH_API int burnish_environment_background_size(const burnish_environment *environment,
                                                    int image_height, double fov_y_rad);

// A view of a cube map. Faces are +X -X +Y -Y +Z -Z, top row first.
typedef struct burnish_cube {
    int size;               // 0 for a map that was not baked.
    float roughness;        // What it was filtered with.
    const float *planes[3]; // Red, green and blue, each [face][y][x].
} burnish_cube;

typedef struct burnish_ibl_maps {
    int level_count;
    burnish_cube specular[BURNISH_MAX_LEVELS];
    burnish_cube sheen[BURNISH_MAX_LEVELS]; // Of the same sizes and roughness.
    burnish_cube irradiance;                // E / pi, so a white environment gives 1.
    burnish_cube skybox;
    float sh_radiance[9][3]; // Orthonormal: 1, y, z, x, xy, yz, 3z^2 - 1, xz, x^2 - y^2.
    burnish_light sun;       // Its intensity is 0 unless one was extracted.
    BURNISH_RESERVED(32);
} burnish_ibl_maps;

// The views last as long as `ibl`. A NULL `ibl` gives no levels, and maps of size 0.
BURNISH_API void burnish_ibl_get_maps(const burnish_ibl *ibl, burnish_ibl_maps *out);

#endif
