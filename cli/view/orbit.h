// The camera as the mouse moves it: on a sphere around a target.
#ifndef CLI_VIEW_ORBIT_H
#define CLI_VIEW_ORBIT_H

#include "view/option_list.h"

typedef struct orbit {
    double theta_deg, phi_deg, radius, target[3], fov_deg;
} orbit;

// The nearest orbit to a camera. If `center` is not NULL, the target moves along the camera's axis
// to be level with it.
orbit orbit_from_camera(const burnish_camera *camera, const double center[3]);

// `right` and `down` are how far the pointer went, in heights of the window.
void orbit_turn(orbit *self, double right, double down);
void orbit_pan(orbit *self, double right, double down);
void orbit_zoom(orbit *self, double notches);

// Makes this the option list's camera, with no more digits than can be seen. NULL frames the model.
void orbit_write(const orbit *self, option_list *target);

#endif
