// Looking into things, as the commands `info`, `bake --preview` and `furnace` do.
#ifndef BURNISH_DIAGNOSTICS_H
#define BURNISH_DIAGNOSTICS_H

#include "burnish/ibl.h"
#include "burnish/model.h"
#include "burnish/shading.h"

typedef struct burnish_describe_desc {
    bool as_json;
    burnish_load_desc load;
    burnish_environment_desc environment;
    BURNISH_RESERVED(16);
} burnish_describe_desc;

// Lists what a model or an environment holds, whichever `name` is. `desc` may be NULL. The caller
// releases *text, which is NULL on failure, with burnish_free().
BURNISH_API burnish_status burnish_file_describe(burnish_context *context, const char *name,
                                                 const burnish_describe_desc *desc, char **text,
                                                 burnish_error *error);

// Draws each specular level and then the irradiance as a cross, above the material chart lit by
// them. The caller releases *out, which is RGBA8, with burnish_image_destroy().
BURNISH_API burnish_status burnish_ibl_preview(burnish_context *context, const burnish_ibl *ibl,
                                               burnish_image *out, burnish_error *error);

// The white furnace test: a white material in a uniform white environment should return all the
// light that reaches it.

#define BURNISH_FURNACE_MATERIALS 2        // A metal, then a dielectric.
#define BURNISH_FURNACE_ROUGHNESS_STEPS 11 // Evenly spaced, from 0 to 1.
#define BURNISH_FURNACE_ANGLES 8

typedef struct burnish_furnace_desc {
    burnish_shading shading;
    burnish_integrator integrator;
    int samples;                       // As in burnish_render_desc.
    burnish_pixel_format pixel_format; // Of the image.
    BURNISH_RESERVED(16);
} burnish_furnace_desc;

typedef struct burnish_furnace_result {
    int angles_deg[BURNISH_FURNACE_ANGLES]; // From the normal to the viewer.
    float albedo[BURNISH_FURNACE_MATERIALS][BURNISH_FURNACE_ROUGHNESS_STEPS]
                [BURNISH_FURNACE_ANGLES];
    // Fractions of the light, 0 or more, over those angles and the image's. NaN is an infinite
    // gain.
    double max_gain, max_loss;
    BURNISH_RESERVED(16);
} burnish_furnace_result;

// Measures, and unless `image` is NULL draws a sphere for each material and roughness. Floats hold
// the albedo. Bytes show it on a gray that stands for 1, darker for a loss and red for a gain.
// `desc` may be NULL. The caller releases *image with burnish_image_destroy().
BURNISH_API burnish_status burnish_furnace_run(burnish_context *context,
                                               const burnish_furnace_desc *desc,
                                               burnish_furnace_result *out, burnish_image *image,
                                               burnish_error *error);

#endif
