// The frames of a range of times, and the bounds of a scene over them.
#include <limits.h>

#include "scene/scene.h"

#define KEY_TOLERANCE 1e-3 // Of a frame. Keys are floats, so the last may fall just short of one.

static double frame_rate(const burnish_time_range *range)
{
    return range->fps > 0 ? range->fps : BURNISH_DEFAULT_FPS;
}

static double frame_time(const burnish_time_range *range, int index)
{
    return range->start_s + ((double)range->first_frame + index) / frame_rate(range);
}

int burnish_scene_count_frames(const burnish_scene *scene, const burnish_time_range *range)
{
    if (!scene || !range || !isfinite(range->start_s) || !isfinite(range->fps) || range->fps < 0 ||
        range->first_frame < 0 || range->frame_count < 0)
        return 0;
    if (range->frame_count)
        return range->frame_count;
    double left = (burnish_scene_duration(scene) - frame_time(range, 0)) * frame_rate(range);
    return (int)CLAMP(floor(left + KEY_TOLERANCE) + 1, 1, INT_MAX);
}

burnish_status burnish_scene_animation_bounds(burnish_context *context, burnish_scene *scene,
                                              const burnish_time_range *range, double min[3],
                                              double max[3], burnish_error *error)
{
    REQUIRE(context, scene, min, max);
    for (int axis = 0; axis < 3; axis++)
        min[axis] = max[axis] = 0;
    int count = range ? burnish_scene_count_frames(scene, range) : 1;
    if (count == 0)
        return FAIL(error, BURNISH_ERROR_ARGUMENT,
                    "time range: start_s must be finite, and the other values 0 or more");
    if (!scene->rig) // Every frame is the same.
        count = 1;
    bool is_empty = true;
    for (int i = 0; i < count; i++) {
        if (range)
            TRY(burnish_scene_pose(context, scene, frame_time(range, i), error));
        double pose_min[3], pose_max[3];
        bool has_vertices;
        TRY(scene_bounds(context, scene, pose_min, pose_max, &has_vertices, error));
        for (int axis = 0; has_vertices && axis < 3; axis++) {
            min[axis] = is_empty ? pose_min[axis] : fmin(min[axis], pose_min[axis]);
            max[axis] = is_empty ? pose_max[axis] : fmax(max[axis], pose_max[axis]);
        }
        is_empty &= !has_vertices;
    }
    return BURNISH_OK;
}
