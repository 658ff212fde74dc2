#include "picture/camera.h"

#include <string.h>

#define CHART_FOV_DEG 12 // A wider lens makes eggs of the outer spheres.

burnish_frame_desc describe_orbit(const picture_settings *settings, bool is_chart)
{
    // The chart is a flat grid, best seen square on.
    numbers orbit = settings->orbit.count
                        ? settings->orbit
                        : (numbers){{0, is_chart ? 90 : BURNISH_DEFAULT_PHI_DEG}, 2};
    burnish_frame_desc frame = {.theta_rad = RADIANS(orbit.at[0]),
                                .phi_rad = RADIANS(orbit.at[1]),
                                .radius = orbit.count == 3 ? orbit.at[2] : 0,
                                .has_target = settings->target.count > 0,
                                .fov_y_rad = RADIANS(settings->fov_deg),
                                .aspect = (double)settings->size.width / settings->size.height};
    if (is_chart && frame.fov_y_rad == 0 && frame.radius == 0 && !settings->eye.count)
        frame.fov_y_rad = RADIANS(CHART_FOV_DEG);
    memcpy(frame.target, settings->target.at, sizeof frame.target);
    return frame;
}

burnish_status check_eye(const double eye[3], const double target[3], burnish_error *error)
{
    return status_of(eye[0] != target[0] || eye[1] != target[1] || eye[2] != target[2] ||
                     refuse(error, "--eye is the middle of the model; add a --target"));
}

burnish_status choose_camera(burnish_context *context, const picture_settings *settings,
                             const burnish_scene *scene, bool is_chart, burnish_camera *out,
                             burnish_error *error)
{
    double fov = RADIANS(settings->fov_deg);
    if (settings->camera) {
        burnish_status status = burnish_scene_find_camera(scene, settings->camera, out, error);
        out->fov_y_rad = fov > 0 ? fov : out->fov_y_rad;
        return status;
    }
    if (settings->eye.count) {
        double lower[3] = {0}, upper[3] = {0};
        if (!settings->target.count)
            burnish_scene_bounds(context, scene, lower, upper);
        *out = (burnish_camera){.fov_y_rad = fov};
        for (int i = 0; i < 3; i++) {
            out->eye[i] = settings->eye.at[i];
            out->target[i] =
                settings->target.count ? settings->target.at[i] : (lower[i] + upper[i]) / 2;
        }
        return check_eye(out->eye, out->target, error);
    }
    burnish_frame_desc frame = describe_orbit(settings, is_chart);
    return burnish_scene_frame(context, scene, &frame, out, error);
}
