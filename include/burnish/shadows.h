// Shadows from the environment and the analytic lights, prepared once for all views of a scene.
//
// They never change once they are made, so threads may share them.
#ifndef BURNISH_SHADOWS_H
#define BURNISH_SHADOWS_H

#include "burnish/ibl.h"
#include "burnish/scene.h"

// Of the scene's analytic lights, this many cast shadows: those that give it the most light.
#define BURNISH_MAX_SHADOW_LIGHTS 16

typedef struct burnish_shadows burnish_shadows;

typedef struct burnish_shadows_desc {
    // The longer side, in pixels, of the images that will be drawn: it sets how fine the shadows
    // are. 0 selects 1024.
    int image_size;
    // Where the floor of burnish_render_desc's `ground` lies. Without one, it is at the lowest
    // vertex; give one to hold it still through an animation.
    bool has_ground_height;
    double ground_height;
    BURNISH_RESERVED(8);
} burnish_shadows_desc;

// Render with the same scene, `ibl` and rotation. Once the scene has been posed or changed, that
// gives BURNISH_ERROR_ARGUMENT. `ibl` and `desc` may be NULL. The caller owns *out, which is NULL
// on failure.
BURNISH_API burnish_status burnish_shadows_create(burnish_context *context,
                                                  const burnish_scene *scene,
                                                  const burnish_ibl *ibl, float env_rotation_rad,
                                                  const burnish_shadows_desc *desc,
                                                  burnish_shadows **out, burnish_error *error);
BURNISH_API void burnish_shadows_destroy(burnish_shadows *shadows);

#endif
