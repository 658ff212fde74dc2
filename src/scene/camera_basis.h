// A camera's axes and focal length. Renderers and transforms.json both start from these, so they
// cannot disagree.
#ifndef SCENE_CAMERA_BASIS_H
#define SCENE_CAMERA_BASIS_H

#include "base/geometry.h"
#include "burnish/camera.h"

typedef struct camera_basis {
    dvec3 eye, right, down, forward; // World space. The axes are orthonormal.
    bool is_ortho;
    double focal; // Pixels per meter; for a perspective camera, at a distance of one meter.
} camera_basis;

// Validates `camera`, and fits it to an image `height` pixels high.
burnish_status camera_basis_create(const burnish_camera *camera, int height, camera_basis *out,
                                   burnish_error *error);

#endif
