// A camera fitted to an image.
//
// Renders work relative to the eye, so that a scene far from the origin keeps its precision. Screen
// positions are in pixels from the camera's axis, with y downwards.
#ifndef RENDER_VIEW_H
#define RENDER_VIEW_H

#include "base/geometry.h"
#include "burnish/camera.h"

typedef struct viewport {
    dvec3 eye, right, down, forward;
    bool is_ortho;
    double focal;        // Pixels to a meter, at a distance of one meter if there is perspective.
    float z_near, z_far; // Along `forward`. z_far may be infinite.
    int width, height;
    float center_x, center_y; // Where the axis meets the image: its middle, or some eighths off.
} viewport;

burnish_status view_create(const burnish_camera *camera, int width, int height, viewport *out,
                           burnish_error *error);

// The same picture at another width.
viewport view_resized(const viewport *full, int width);

// How one instance's vertices reach the screen. Each map is three rows of four.
typedef struct placement {
    float pivot[3];      // Subtracted from a vertex first: the eye, as nearly as a float can say.
    float to_clip[3][4]; // To screen x and y, both times the distance in perspective; and distance.
    float to_world[3][4], normal_to_world[3][4]; // For directions.
    bool is_mirrored;
    float size; // The mean scale.
} placement;

// One row of a placement's map, applied to floats or to lanes. Both must round alike, or a clipped
// triangle would part from its unclipped neighbor.
#define APPLY_ROW(row, x, y, z) ((row)[0] * (x) + (row)[1] * (y) + (row)[2] * (z) + (row)[3])

placement view_place(const viewport *camera, const affine *to_world);
// The same, without the maps for directions.
placement view_project(const viewport *camera, const affine *to_world);

#endif
