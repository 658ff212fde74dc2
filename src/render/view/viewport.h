// A camera fitted to an image.
//
// Rendering is camera-relative, so that a scene far from the origin keeps its precision. Screen
// positions are in pixels from the camera's axis, with y downwards.
#ifndef RENDER_VIEW_VIEWPORT_H
#define RENDER_VIEW_VIEWPORT_H

#include "scene/scene.h"

typedef struct viewport {
    dvec3 eye, right, down, forward;
    bool is_ortho;
    double focal;        // Pixels per meter; in perspective, at a distance of one meter.
    float z_near, z_far; // Along `forward`. z_far may be infinite.
    int width, height;
    float center_x, center_y; // The principal point, in whole eighths of a pixel.
} viewport;

// A camera that is all zero frames the scene.
burnish_status viewport_create(burnish_context *context, const burnish_scene *scene,
                               const burnish_camera *camera, int width, int height, viewport *out,
                               burnish_error *error);

// The same view at another width.
viewport viewport_resized(const viewport *full, int width);

// An instance's model-view-projection transform.
typedef struct clip_transform {
    float pivot[3];      // Subtracted from a vertex first: the eye in model space, as a float.
    float to_clip[3][4]; // Rows for screen x and y, times the view depth in perspective; and depth.
    bool is_mirrored;
} clip_transform;

clip_transform clip_transform_of(const viewport *camera, const affine *to_world);

// One row of `to_clip`, applied to floats or to lanes. Both must round alike, or a crack would open
// between a clipped triangle and its unclipped neighbor.
#define APPLY_ROW(row, x, y, z) ((row)[0] * (x) + (row)[1] * (y) + (row)[2] * (z) + (row)[3])

#endif
