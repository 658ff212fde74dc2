// Placing cameras around a scene: one view, a turntable, or views over a sphere.
#ifndef BURNISH_VIEWS_H
#define BURNISH_VIEWS_H

#include "burnish/model.h"

#define BURNISH_MAX_VIEWS 1000000

typedef enum burnish_spread {
    BURNISH_SPREAD_TURNTABLE,  // About +Y, counterclockwise from above, starting at the first view.
    BURNISH_SPREAD_SPHERE,     // A Fibonacci lattice, from the top down.
    BURNISH_SPREAD_HEMISPHERE, // The same, over the upper half.
} burnish_spread;

// The name of each burnish_spread, then NULL.
BURNISH_API const char *burnish_spread_name(int index);

// The first view is set by one of `camera`, `eye` and the orbit. Without any, it frames the scene
// from the front and a little above.
typedef struct burnish_views_desc {
    const char *camera; // One of the model's own, by name or index.
    bool has_eye, has_orbit;
    bool has_target; // Without one, the cameras look at the middle of the scene.
    double eye[3], target[3];
    double theta_rad, phi_rad, radius; // The orbit, as in burnish_frame_desc.
    double fov_y_rad;                  // Under pi. 0 selects the model's camera's, or 30 degrees.
    int count;                         // Up to BURNISH_MAX_VIEWS. 0 selects one view.
    burnish_spread spread;
    BURNISH_RESERVED(32);
} burnish_views_desc;

// Fills in one camera of `out` for each view, for images whose width over their height is `aspect`
// (0 selects 1). Several views share one target and one distance: unless the eye or the radius is
// given, the smallest at which no view cuts the scene off.
//
// With a `range`, the cameras hold still and see the scene in all its frames; a model's own camera
// is taken at the first. The scene is left in the pose of one of them. NULL takes the present pose,
// and changes nothing. `desc` may be NULL too.
BURNISH_API burnish_status burnish_scene_place_cameras(
    burnish_context *context, burnish_scene *scene, const burnish_views_desc *desc, double aspect,
    const burnish_time_range *range, burnish_camera *out, burnish_error *error);

#endif
