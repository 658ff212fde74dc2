// From a command's settings to what burnish_render() takes.
#ifndef CLI_PICTURE_PICTURE_H
#define CLI_PICTURE_PICTURE_H

#include "picture/camera.h"
#include "picture/stage.h"

// The environment of --env, baked or loaded. *out is NULL for "none".
burnish_status prepare_light(burnish_context *context, const picture_settings *settings,
                             burnish_ibl **out, burnish_error *error);

// A scene and its light. Zero is safe to destroy.
typedef struct picture {
    staged_scene staged;
    burnish_ibl *ibl;
} picture;

void picture_destroy(picture *prepared);

// Opens the GPU of --device, on this thread, and gives it `ibl`. *out is NULL for the CPU. Destroy
// it even on failure.
burnish_status open_device(burnish_context *context, const picture_settings *settings,
                           const burnish_ibl *ibl, burnish_gpu **out, burnish_error *error);

// For all views of the scene's present pose. *out is NULL unless the options ask for shadows.
// A NULL `ground_height` selects the lowest vertex.
burnish_status prepare_shadows(burnish_context *context, const picture_settings *settings,
                               const burnish_scene *scene, const burnish_ibl *ibl,
                               const double *ground_height, burnish_shadows **out,
                               burnish_error *error);

// Everything but the camera and the shadows.
burnish_render_desc describe_render(const picture_settings *settings, const burnish_ibl *ibl);

#endif
