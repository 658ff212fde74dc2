// Cameras. The axes are glTF's: right-handed, +Y up, meters.
#ifndef BURNISH_CAMERA_H
#define BURNISH_CAMERA_H

#include "burnish/context.h"

#define BURNISH_DEFAULT_FOV_DEG 30
#define BURNISH_DEFAULT_PHI_DEG 75 // Down from the top, for a camera that frames a scene by itself.

// The image's shape sets the horizontal extent, so pixels are always square.
typedef struct burnish_camera {
    double eye[3];
    double target[3]; // Any other point on the camera's axis.
    double up[3];     // Zero selects +Y.
    double fov_y_rad; // Vertical, under pi. 0 selects 30 degrees.
    // Above 0, the camera is orthographic and its view is this many meters tall.
    double ortho_height;
    double z_near; // 0 selects a plane too close to clip anything that matters.
    double z_far;  // 0 is infinite.
    BURNISH_RESERVED(16);
} burnish_camera;

#endif
