// Placing a camera so that the scene fills its image.
#include <string.h>

#include "base/macros.h"
#include "scene/mesh/vertices.h"
#include "scene/scene.h"

#define FRAME_FILL 0.92 // How much of the image's width or height the scene spans.
// Of the scene's depth: keeps the eye off the end of a rod that points straight at it.
#define MIN_CLEARANCE 0.05
#define CENTERING_ROUNDS 4
#define MIN_NARROWING 0.01          // In one round: a flat scene seen edge on has no field at all.
#define MIN_RELATIVE_RADIUS 0x1p-44 // Of the distance from the origin: a double's precision.

// In view space, with t the tangent of half the field of view, a point is inside the frustum's
// right plane if x + t z <= eye.x + t eye.z. So the scene's support along (1, 0, t), and along the
// normals of the other three planes, bounds where the eye can be. The last two results are along +Z
// and -Z.
static burnish_status measure_planes(burnish_context *context, const burnish_scene *scene,
                                     const affine *view, const double t[2], double *support,
                                     burnish_error *error)
{
    const dvec3 planes[] = {{1, 0, t[0]},  {-1, 0, t[0]}, {0, 1, t[1]},
                            {0, -1, t[1]}, {0, 0, 1},     {0, 0, -1}};
    dvec3 directions[SUPPORT_DIRECTIONS];
    for (int i = 0; i < SUPPORT_DIRECTIONS; i++)
        directions[i] = affine_vector(view, planes[i]);
    TRY(scene_support(context, scene, directions, support, error));
    if (support[0] == -INFINITY) // An empty scene is framed as a point at the origin.
        memset(support, 0, SUPPORT_DIRECTIONS * sizeof *support);
    return BURNISH_OK;
}

// The distance from `target`, in view space, at which the scene just fills one axis of the image.
static double fill_distance(const double *support, const double t[2], const double target[3],
                            int axis)
{
    return fmax(support[2 * axis] - target[axis], support[2 * axis + 1] + target[axis]) / t[axis] -
           target[2];
}

// Along the axis with room to spare, the scene fills a narrower field than the image's. Aiming
// between the planes of that field makes the margins on both sides look equal.
static burnish_status center_unfilled_axis(burnish_context *context, const burnish_scene *scene,
                                           const affine *view, const double t[2],
                                           const double *support, double radius, double target[3],
                                           burnish_error *error)
{
    double narrow[2] = {t[0], t[1]}, narrow_support[SUPPORT_DIRECTIONS];
    memcpy(narrow_support, support, sizeof narrow_support);
    for (int round = 0; round < CENTERING_ROUNDS; round++) {
        for (int axis = 0; axis < 2; axis++)
            narrow[axis] *= CLAMP(fill_distance(narrow_support, narrow, target, axis) / radius,
                                  MIN_NARROWING, 1);
        TRY(measure_planes(context, scene, view, narrow, narrow_support, error));
        for (int axis = 0; axis < 2; axis++) {
            double center = (narrow_support[2 * axis] - narrow_support[2 * axis + 1]) / 2;
            double half_view = t[axis] * (radius + target[2]);
            target[axis] =
                CLAMP(center, support[2 * axis] - half_view, half_view - support[2 * axis + 1]);
        }
    }
    return BURNISH_OK;
}

// Finds the orbit's radius. Without a target, also sets view->origin to one.
static burnish_status fit(burnish_context *context, const burnish_scene *scene, bool has_target,
                          const double t[2], affine *view, double *out, burnish_error *error)
{
    const dvec3 axes[] = {view->x, view->y, view->z};
    double support[SUPPORT_DIRECTIONS], target[3];
    TRY(measure_planes(context, scene, view, t, support, error));
    for (int axis = 0; axis < 3; axis++)
        target[axis] = has_target ? dvec3_dot(axes[axis], view->origin)
                                  : (support[2 * axis] - support[2 * axis + 1]) / 2;
    double radius =
        fmax(fill_distance(support, t, target, 0), fill_distance(support, t, target, 1));
    radius = fmax(radius, support[4] - target[2] + MIN_CLEARANCE * (support[4] + support[5]));
    double min_radius = dvec3_length(DVEC3(target)) * MIN_RELATIVE_RADIUS;
    // A lone point has no size, and the eye must still differ from the target.
    *out = radius > min_radius ? radius : fmax(1, min_radius);
    if (!has_target) {
        TRY(center_unfilled_axis(context, scene, view, t, support, *out, target, error));
        view->origin = affine_vector(view, DVEC3(target));
    }
    return BURNISH_OK;
}

static burnish_status check_frame(const burnish_frame_desc *desc, burnish_error *error)
{
    if (!isfinite(desc->theta_rad) || !isfinite(desc->phi_rad) ||
        (desc->has_target && !is_in_coordinate_range(DVEC3(desc->target))))
        return FAIL(error, BURNISH_ERROR_ARGUMENT, "the orbit's angles and target must be finite");
    if (!(desc->radius >= 0 && desc->radius <= MAX_COORDINATE))
        return FAIL(error, BURNISH_ERROR_ARGUMENT, "the orbit's radius is %g, but must be 0 to %g",
                    desc->radius, MAX_COORDINATE);
    if (!(desc->fov_y_rad >= 0 && desc->fov_y_rad < M_PI && desc->aspect >= 0 &&
          isfinite(desc->aspect)))
        return FAIL(error, BURNISH_ERROR_ARGUMENT,
                    "fov_y_rad must be 0 up to pi, and aspect finite and 0 or more");
    return BURNISH_OK;
}

burnish_status burnish_scene_frame(burnish_context *context, const burnish_scene *scene,
                                   const burnish_frame_desc *desc, burnish_camera *out,
                                   burnish_error *error)
{
    CLEAR_OUT(out);
    REQUIRE(context, scene, desc);
    TRY(check_frame(desc, error));
    *out = (burnish_camera){.fov_y_rad = desc->fov_y_rad > 0 ? desc->fov_y_rad
                                                             : RADIANS(BURNISH_DEFAULT_FOV_DEG)};
    double theta = desc->theta_rad, phi = desc->phi_rad, radius = desc->radius;
    affine view = {.x = {cos(theta), 0, -sin(theta)},
                   .z = {sin(phi) * sin(theta), cos(phi), sin(phi) * cos(theta)},
                   .origin = DVEC3(desc->target)};
    view.y = dvec3_cross(view.z, view.x);
    if (radius == 0) {
        double tan_y = tan(out->fov_y_rad / 2) * FRAME_FILL;
        double tan_x = tan_y * (desc->aspect > 0 ? desc->aspect : 1);
        TRY(fit(context, scene, desc->has_target, (const double[]){tan_x, tan_y}, &view, &radius,
                error));
    } else if (!desc->has_target) {
        double min[3], max[3];
        bool has_vertices;
        TRY(scene_bounds(context, scene, min, max, &has_vertices, error));
        view.origin = dvec3_scale(dvec3_add(DVEC3(min), DVEC3(max)), 0.5);
    }
    dvec3_store(view.origin, out->target);
    dvec3_store(affine_point(&view, (dvec3){0, 0, radius}), out->eye);
    dvec3_store(view.y, out->up);
    return BURNISH_OK;
}
