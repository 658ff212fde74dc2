// From the camera options to a camera.
#ifndef CLI_PICTURE_CAMERA_H
#define CLI_PICTURE_CAMERA_H

#include "picture/settings.h"

// The angles of --orbit, or else the default ones, with the other options that bear on framing.
burnish_frame_desc describe_orbit(const picture_settings *settings, bool is_chart);

// Without --target, --eye looks at the middle of the model, and so cannot stand there.
burnish_status check_eye(const double eye[3], const double target[3], burnish_error *error);

// The camera that the options ask for, in the scene's present pose.
burnish_status choose_camera(burnish_context *context, const picture_settings *settings,
                             const burnish_scene *scene, bool is_chart, burnish_camera *out,
                             burnish_error *error);

#endif
