#include "render/subject.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#define DEFAULT_FPS 30
#define KEY_TOLERANCE 1e-3 // Of a frame. Keys are floats, so the last may fall just short of one.

static double frame_rate(const render_settings *settings)
{
    return settings->fps > 0 ? settings->fps : DEFAULT_FPS;
}

double time_of(const render_settings *settings, int frame)
{
    return settings->picture.load.time_s + frame / frame_rate(settings);
}

shot_list list_shots(const studio *set, const char *name)
{
    frame_range range = set->settings->frames;
    int views = set->cameras.count ? (int)set->cameras.count : MAX(set->settings->views, 1);
    int frames = range.last == TO_THE_END ? 0 : range.last - range.first + 1;
    return (shot_list){name, views, range.first, frames};
}

static burnish_status count_frames(const studio *set, const char *path, subject *loaded,
                                   burnish_error *error)
{
    const render_settings *settings = set->settings;
    shot_list *shots = &loaded->shots;
    double end_s = burnish_scene_duration(loaded->staged.scene), frames = shots->frame_count;
    double left = (end_s - time_of(settings, shots->first_frame)) * frame_rate(settings);
    if (!shots->frame_count)
        frames = fmax(floor(left + KEY_TOLERANCE) + 1, 1);
    if (frames * shots->view_count > MAX_SHOTS)
        return status_of(refuse(error, "%s: would take %.7g images, but the limit is %d", path,
                                frames * shots->view_count, MAX_SHOTS));
    if (settings->frames.is_given && end_s == 0)
        say("warning: %s: has no animation, so every frame is the same", path);
    shots->frame_count = (int)frames;
    return BURNISH_OK;
}

burnish_status subject_pose(const studio *set, const subject *loaded, int frame,
                            burnish_error *error)
{
    if (!set->settings->frames.is_given)
        return BURNISH_OK;
    return burnish_scene_pose(set->context, loaded->staged.scene, time_of(set->settings, frame),
                              error);
}

static burnish_status measure(const studio *set, subject *loaded, burnish_error *error)
{
    bool is_first = true;
    for (int i = 0; i < loaded->shots.frame_count; i++) {
        TRY(subject_pose(set, loaded, loaded->shots.first_frame + i, error));
        double lower[3], upper[3];
        if (!burnish_scene_bounds(set->context, loaded->staged.scene, lower, upper))
            continue;
        for (int axis = 0; axis < 3; axis++) {
            loaded->lower[axis] = is_first ? lower[axis] : fmin(loaded->lower[axis], lower[axis]);
            loaded->upper[axis] = is_first ? upper[axis] : fmax(loaded->upper[axis], upper[axis]);
        }
        is_first = false;
    }
    return BURNISH_OK;
}

static burnish_status normalize(subject *loaded, burnish_error *error)
{
    double middle[3], longest = 0;
    for (int axis = 0; axis < 3; axis++) {
        middle[axis] = (loaded->lower[axis] + loaded->upper[axis]) / 2;
        longest = fmax(longest, loaded->upper[axis] - loaded->lower[axis]);
    }
    double factor = longest > 0 ? 1 / longest : 1;
    for (int axis = 0; axis < 3; axis++) {
        loaded->lower[axis] = (loaded->lower[axis] - middle[axis]) * factor;
        loaded->upper[axis] = (loaded->upper[axis] - middle[axis]) * factor;
    }
    return burnish_scene_rescale(loaded->staged.scene, middle, factor, error);
}

void blame_model(const listed_model *model, burnish_error *error)
{
    burnish_error cause = *error;
    if (model->path && strncmp(cause.message, model->path, strlen(model->path)) != 0)
        refuse(error, "%.400s: %.600s", model->path, cause.message);
}

burnish_status subject_load(const studio *set, const listed_model *model, subject *out,
                            burnish_error *error)
{
    const render_settings *settings = set->settings;
    *out = (subject){.shots = list_shots(set, model->name)};
    burnish_load_desc load = settings->picture.load;
    if (settings->frames.is_given) // Any time but 0 selects the first animation, if there is one.
        load.time_s = fmax(load.time_s, FLT_MIN);
    // The user's lights come later: they are baked once, and --normalize does not move them.
    const look_settings unlit = {.material = settings->picture.look.material};
    TRY(stage_scene(set->context, model->path, &load, &unlit, &out->staged, error));
    TRY(count_frames(set, model->path ? model->path : model->name, out, error));
    if (settings->normalize || count_shots(&out->shots) > 1)
        TRY(measure(set, out, error));
    if (settings->normalize)
        TRY(normalize(out, error));
    burnish_status status = place_cameras(set, out, !model->path && !unlit.material, error);
    if (status != BURNISH_OK)
        blame_model(model, error);
    return status;
}

burnish_status subject_add_lights(const studio *set, subject *loaded, burnish_error *error)
{
    return add_lights(loaded->staged.scene, &set->settings->picture.look, set->light_set, error);
}

void subject_destroy(subject *loaded)
{
    staged_scene_destroy(&loaded->staged);
    free(loaded->cameras);
    *loaded = (subject){0};
}
