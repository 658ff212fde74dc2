// Moving the viewer's camera, and writing it as the options --orbit, --target and --fov.
#include "view/orbit.h"

#include <math.h>

#define DEGREES(radians) ((radians) / RADIANS(1.0))
#define DEGREES_PER_HEIGHT 240
#define NEARER_PER_NOTCH 0.88
#define MIN_RADIUS 1e-9
#define MAX_RADIUS 1e15

orbit orbit_from_camera(const burnish_camera *camera, const double center[3])
{
    double back[3], length = 0, depth = 0;
    for (int i = 0; i < 3; i++) {
        back[i] = camera->eye[i] - camera->target[i];
        length = hypot(length, back[i]);
    }
    for (int i = 0; center && i < 3; i++)
        depth += (camera->eye[i] - center[i]) * back[i] / length;
    double level = hypot(back[0], back[2]);
    // Over a pole, only the top of the image tells which way the camera has turned.
    bool is_over_pole = level < 1e-9 * length;
    orbit result = {
        .theta_deg =
            DEGREES(is_over_pole ? atan2(0 - back[1] * camera->up[0], 0 - back[1] * camera->up[2])
                                 : atan2(back[0], back[2])),
        .phi_deg = DEGREES(atan2(level, back[1])),
        .radius = depth > 0 ? depth : length,
        .fov_deg = camera->fov_y_rad > 0 ? DEGREES(camera->fov_y_rad) : BURNISH_DEFAULT_FOV_DEG,
    };
    for (int i = 0; i < 3; i++)
        result.target[i] = camera->eye[i] - back[i] * result.radius / length;
    if (camera->ortho_height > 0)
        result.radius = camera->ortho_height / (2 * tan(RADIANS(result.fov_deg) / 2));
    return result;
}

void orbit_turn(orbit *self, double right, double down)
{
    self->theta_deg = remainder(self->theta_deg - right * DEGREES_PER_HEIGHT, 360);
    self->phi_deg = fmin(fmax(self->phi_deg - down * DEGREES_PER_HEIGHT, 0), 180);
}

// What is as far away as the target stays under the pointer.
void orbit_pan(orbit *self, double right, double down)
{
    double theta = RADIANS(self->theta_deg), phi = RADIANS(self->phi_deg);
    double height = 2 * self->radius * tan(RADIANS(self->fov_deg) / 2);
    const double across[3] = {cos(theta), 0, -sin(theta)};
    const double up[3] = {-cos(phi) * sin(theta), sin(phi), -cos(phi) * cos(theta)};
    for (int i = 0; i < 3; i++)
        self->target[i] += height * (down * up[i] - right * across[i]);
}

void orbit_zoom(orbit *self, double notches)
{
    double radius = self->radius * pow(NEARER_PER_NOTCH, notches);
    self->radius = fmin(fmax(radius, MIN_RADIUS), MAX_RADIUS);
}

// Adding 0 turns -0 into 0.
static double rounded(double value, double unit)
{
    return round(value / unit) * unit + 0.0;
}

void orbit_write(const orbit *self, option_list *target)
{
    option_list_set(target, "camera", NULL);
    option_list_set(target, "eye", NULL);
    if (!self) {
        option_list_set(target, "orbit", NULL);
        option_list_set(target, "target", NULL);
        return;
    }
    const double degree = 0.01;
    double unit = pow(10, floor(log10(self->radius * RADIANS(fmin(self->fov_deg, 30)) / 2000)));
    option_list_format(target, "orbit", "%g,%g,%.5g", rounded(self->theta_deg, degree),
                       rounded(self->phi_deg, degree), self->radius);
    option_list_format(target, "target", "%.15g,%.15g,%.15g", rounded(self->target[0], unit),
                       rounded(self->target[1], unit), rounded(self->target[2], unit));
    if (!option_list_get(target, "fov") && fabs(self->fov_deg - BURNISH_DEFAULT_FOV_DEG) > degree)
        option_list_format(target, "fov", "%.5g", fmin(fmax(self->fov_deg, degree), 179));
}
