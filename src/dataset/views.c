// Placing cameras. Those of a set all look at one point from one distance, so the model neither
// jumps nor changes size from one image to the next.
#include <limits.h>

#include "dataset/parts.h"
#include "scene/scene.h"

#define GOLDEN_ANGLE_RAD 2.39996322972865332
#define CHART_FOV_DEG 12 // A wider view stretches the chart's outer spheres.

const char *burnish_spread_name(int index)
{
    static const char *const names[] = {"turntable", "sphere", "hemisphere"};
    return IS_INDEX_OF(index, names) ? names[index] : NULL;
}

static bool is_same_point(const double a[3], const double b[3])
{
    return a[0] == b[0] && a[1] == b[1] && a[2] == b[2];
}

static const char *find_conflict(const burnish_views_desc *desc)
{
    if (desc->count > 1 && desc->camera)
        return "--views cannot be used with --camera";
    if (desc->spread != BURNISH_SPREAD_TURNTABLE && !desc->count)
        return "--spread needs --views";
    if (desc->camera && (desc->has_eye || desc->has_target || desc->has_orbit))
        return "--camera cannot be used with --eye, --target or --orbit";
    if (desc->has_eye && desc->has_orbit)
        return "--eye cannot be used with --orbit";
    if (desc->has_eye && desc->has_target && is_same_point(desc->eye, desc->target))
        return "--eye and --target must be different points";
    return NULL;
}

burnish_status views_check(const burnish_views_desc *desc, burnish_error *error)
{
    if (desc->count < 0 || desc->count > BURNISH_MAX_VIEWS ||
        !burnish_spread_name((int)desc->spread) ||
        !(desc->fov_y_rad >= 0 && desc->fov_y_rad < M_PI))
        return FAIL(error, BURNISH_ERROR_ARGUMENT,
                    "views: count must be from 0 to %d, spread known and fov_y_rad 0 up to pi",
                    BURNISH_MAX_VIEWS);
    const char *conflict = find_conflict(desc);
    return conflict ? FAIL(error, BURNISH_ERROR_ARGUMENT, "%s", conflict) : BURNISH_OK;
}

// The chart is a flat grid, so by default it is seen square on.
static burnish_frame_desc first_orbit(const burnish_views_desc *desc, double aspect, bool is_chart)
{
    burnish_frame_desc orbit = {.phi_rad = RADIANS(is_chart ? 90 : BURNISH_DEFAULT_PHI_DEG),
                                .has_target = desc->has_target,
                                .fov_y_rad = desc->fov_y_rad,
                                .aspect = aspect};
    if (desc->has_orbit) {
        orbit.theta_rad = desc->theta_rad;
        orbit.phi_rad = desc->phi_rad;
        orbit.radius = desc->radius;
    }
    if (is_chart && orbit.fov_y_rad == 0 && orbit.radius == 0 && !desc->has_eye)
        orbit.fov_y_rad = RADIANS(CHART_FOV_DEG);
    if (desc->has_target)
        memcpy(orbit.target, desc->target, sizeof orbit.target);
    return orbit;
}

// The given target, or else the middle of `bounds`, which are measured over `range` if NULL.
static burnish_status find_target(burnish_context *context, burnish_scene *scene,
                                  const burnish_views_desc *desc, const burnish_time_range *range,
                                  const scene_box *bounds, double out[3], burnish_error *error)
{
    scene_box box = bounds ? *bounds : (scene_box){0};
    if (!bounds && !desc->has_target)
        TRY(burnish_scene_animation_bounds(context, scene, range, box.min, box.max, error));
    for (int axis = 0; axis < 3; axis++)
        out[axis] = desc->has_target ? desc->target[axis] : (box.min[axis] + box.max[axis]) / 2;
    if (desc->has_eye && is_same_point(desc->eye, out))
        return FAIL(error, BURNISH_ERROR_ARGUMENT,
                    "--eye is the middle of the model; add a --target");
    return BURNISH_OK;
}

static burnish_status place_one(burnish_context *context, burnish_scene *scene,
                                const burnish_views_desc *desc, double aspect, burnish_camera *out,
                                burnish_error *error)
{
    if (desc->camera) {
        TRY(burnish_scene_find_camera(scene, desc->camera, out, error));
        out->fov_y_rad = desc->fov_y_rad > 0 ? desc->fov_y_rad : out->fov_y_rad;
        return BURNISH_OK;
    }
    if (!desc->has_eye) {
        burnish_frame_desc orbit = first_orbit(desc, aspect, scene->is_chart);
        return burnish_scene_frame(context, scene, &orbit, out, error);
    }
    *out = (burnish_camera){.fov_y_rad = desc->fov_y_rad};
    memcpy(out->eye, desc->eye, sizeof out->eye);
    return find_target(context, scene, desc, NULL, NULL, out->target, error);
}

// Places every view at the orbit's radius or, if that is 0, at its own smallest one that fits.
// Spheres are covered by the Fibonacci lattice (Gonzalez 2010): one point in each band of equal
// area, a golden angle further around than the last.
static burnish_status spread_views(burnish_context *context, const burnish_scene *scene,
                                   const burnish_views_desc *desc, burnish_frame_desc first,
                                   burnish_camera *out, burnish_error *error)
{
    int count = MAX(desc->count, 1);
    for (int view = 0; view < count; view++) {
        burnish_frame_desc orbit = first;
        if (desc->spread == BURNISH_SPREAD_TURNTABLE) {
            orbit.theta_rad += 2 * M_PI * view / count;
        } else {
            int height = desc->spread == BURNISH_SPREAD_SPHERE ? 2 : 1;
            orbit.theta_rad += GOLDEN_ANGLE_RAD * view;
            orbit.phi_rad = acos(1 - height * (view + 0.5) / count);
        }
        TRY(context_poll(context, error));
        TRY(burnish_scene_frame(context, scene, &orbit, &out[view], error));
    }
    return BURNISH_OK;
}

static double distance_between(const double a[3], const double b[3])
{
    return hypot(hypot(a[0] - b[0], a[1] - b[1]), a[2] - b[2]);
}

static burnish_status pose_at(burnish_context *context, burnish_scene *scene,
                              const burnish_time_range *range, int index, burnish_error *error)
{
    if (!range)
        return BURNISH_OK;
    return burnish_scene_pose(context, scene, time_of_frame(range, range->first_frame + index),
                              error);
}

burnish_status views_place(burnish_context *context, burnish_scene *scene,
                           const burnish_views_desc *desc, double aspect,
                           const burnish_time_range *range, const scene_box *bounds,
                           burnish_camera *out, burnish_error *error)
{
    int frame_count = range ? burnish_scene_count_frames(scene, range) : 1;
    if (desc->camera || (desc->count <= 1 && frame_count == 1)) {
        TRY(pose_at(context, scene, range, 0, error));
        return place_one(context, scene, desc, aspect, out, error);
    }
    burnish_frame_desc orbit = first_orbit(desc, aspect, scene->is_chart);
    orbit.has_target = true;
    TRY(find_target(context, scene, desc, range, bounds, orbit.target, error));
    if (desc->has_eye) {
        dvec3 to_eye = dvec3_sub(DVEC3(desc->eye), DVEC3(orbit.target));
        orbit.theta_rad = atan2(to_eye.x, to_eye.z);
        orbit.phi_rad = atan2(hypot(to_eye.x, to_eye.z), to_eye.y);
        orbit.radius = hypot(hypot(to_eye.x, to_eye.z), to_eye.y);
    }
    burnish_frame_desc fitted = orbit;
    for (int i = 0; i < frame_count && orbit.radius == 0; i++) {
        TRY(pose_at(context, scene, range, i, error));
        scene_box box;
        bool has_vertices;
        TRY(scene_bounds(context, scene, box.min, box.max, &has_vertices, error));
        if (!has_vertices)
            continue;
        TRY(spread_views(context, scene, desc, orbit, out, error));
        for (int view = 0; view < MAX(desc->count, 1); view++)
            fitted.radius = fmax(fitted.radius, distance_between(out[view].eye, out[view].target));
    }
    return spread_views(context, scene, desc, fitted, out, error);
}

burnish_status burnish_scene_place_cameras(burnish_context *context, burnish_scene *scene,
                                           const burnish_views_desc *desc, double aspect,
                                           const burnish_time_range *range, burnish_camera *out,
                                           burnish_error *error)
{
    CLEAR_OUT(out);
    REQUIRE(context, scene);
    desc = desc ? desc : &(const burnish_views_desc){0};
    TRY(views_check(desc, error));
    int frame_count = range ? burnish_scene_count_frames(scene, range) : 1;
    if (range && (frame_count == 0 || frame_count > INT_MAX - range->first_frame))
        return FAIL(error, BURNISH_ERROR_ARGUMENT, "the time range is not valid, or is too long");
    return views_place(context, scene, desc, aspect, range, NULL, out, error);
}
