// Decides which frame to draw next. A view that has changed gets a draft, smaller if need be.
// While it rests, it is drawn again at full size and then with more and more samples, each time as
// `burnish render` would draw it.
#include <math.h>

#include "view/viewer.h"

#define DRAFT_MS 40 // What a draft may take.
#define MAX_DIVISOR 6
#define REST_MS 80     // Before refining. Otherwise a slow drag would flicker between two sizes.
#define MIN_POSE_MS 16 // An animation is drawn no more often than a display shows it.
#define FIRST_SAMPLES 4
#define SAMPLE_GROWTH 4

int frames_final_samples(const viewer *self, burnish_integrator integrator)
{
    int standard = burnish_integrator_samples(integrator),
        chosen = self->view.settings.job.render.samples;
    return standard && chosen ? chosen : standard;
}

int frames_divider_column(const viewer *self, int width)
{
    return self->shown.panes[1].is_drawn ? (int)lround(self->divider * width) : width;
}

static bool is_pane_final(const viewer *self, const pane *part)
{
    return !part->is_drawn || (self->shown.divisor == 1 &&
                               part->samples == frames_final_samples(self, part->integrator));
}

// How much smaller the next draft must be. If the geometry alone takes over half of the budget,
// shading is allowed as long as the geometry, since a smaller image would gain little.
static int draft_divisor(const frame_result *result, int divisor)
{
    double allowed_ms = fmax(DRAFT_MS - result->geometry_ms, result->geometry_ms);
    return (int)fmin(fmax(ceil(divisor * sqrt(result->pixel_ms / allowed_ms)), 1), MAX_DIVISOR);
}

static void take_frame(viewer *self)
{
    displayed_frame *shown = &self->shown;
    frame_request *request = &self->drawing.request;
    const frame_result *result = &self->drawing.result;
    bool has_first_samples = !shown->is_refining || shown->divisor > 1;
    if (has_first_samples)
        shown->next_divisor = draft_divisor(result, request->divisor);
    for (int side = 0; side < PANES; side++) {
        pane old = shown->panes[side];
        if (request->panes[side].is_drawn || !shown->is_refining) {
            shown->panes[side] = request->panes[side];
            request->panes[side] = old;
        }
    }
    shown->divisor = request->divisor;
    shown->is_final =
        is_pane_final(self, &shown->panes[0]) && is_pane_final(self, &shown->panes[1]);
    shown->ms = result->ms;
    shown->refine_ms = shown->is_refining ? 0 : clock_ms() + REST_MS;
    if (!self->is_camera_held)
        self->camera = result->camera;
}

void frames_collect(viewer *self)
{
    const burnish_error *error = &self->drawing.result.error;
    if (!worker_collect(&self->drawing.thread) || error->status == BURNISH_ERROR_STOPPED)
        return;
    if (error->status != BURNISH_OK) {
        self->shown.is_final = true;
        show_error(self, error);
    } else if (self->shown.requested_version) {
        take_frame(self);
    } else { // The first job only opens the device.
        option_list_set(&self->view, "device", *self->drawing.gpu_name ? "gpu" : NULL);
    }
    self->shown.has_failed = error->status != BURNISH_OK;
    self->shown.version = self->shown.requested_version;
    self->needs_redraw = true;
}

static void request_panes(viewer *self)
{
    const displayed_frame *shown = &self->shown;
    for (int side = 0; side < PANES; side++) {
        pane *part = &self->drawing.request.panes[side];
        const pane *before = &shown->panes[side];
        part->integrator =
            side ? self->other_integrator : self->view.settings.job.render.integrator;
        part->is_drawn =
            shown->is_refining ? !is_pane_final(self, before) : side == 0 || self->is_comparing;
        bool grows = shown->is_refining && shown->divisor == 1;
        int next = grows ? before->samples * SAMPLE_GROWTH : FIRST_SAMPLES;
        int last = frames_final_samples(self, part->integrator);
        part->samples = next < last ? next : last;
    }
}

static void request_frame(viewer *self)
{
    displayed_frame *shown = &self->shown;
    frame_request *request = &self->drawing.request;
    shown->is_refining = shown->version == self->view.version;
    shown->requested_version = self->view.version;
    request->job = self->view.settings.job;
    request->scene = self->loaded.scene;
    request->ibl = self->loaded.ibl;
    request->divisor = shown->is_refining || !shown->next_divisor ? 1 : shown->next_divisor;
    request_panes(self);
    render_thread_start(&self->drawing);
}

void set_time(viewer *self, double time_s)
{
    // Framing each pose anew would make the camera sway. A model's own camera keeps its motion.
    if (!self->view.settings.job.views.camera && self->camera.radius > 0)
        hold_camera(self);
    const double max_s = find_draw_option("time")->max;
    option_list_format(&self->view, "time", "%.3f", fmod(time_s, fmin(self->duration_s, max_s)));
}

// Playback waits until the present view is on the screen, so that it can keep that camera.
static void advance_time(viewer *self)
{
    self->is_playing &= self->duration_s > 0 && !self->shown.has_failed;
    if (self->is_playing && (self->is_camera_held || self->shown.version == self->view.version))
        set_time(self, (clock_ms() - self->play_start_ms) / 1000);
}

double frames_advance(viewer *self)
{
    displayed_frame *shown = &self->shown;
    bool awaits_swap = self->loaders[LOAD_SCENE].has_result || self->loaders[LOAD_IBL].has_result;
    if (self->drawing.thread.is_busy) {
        // A draft is always finished, or a long drag would show nothing.
        if (shown->is_refining && (shown->version != self->view.version || awaits_swap))
            atomic_store(&self->drawing.should_stop, true);
        return INFINITY;
    }
    if (!self->loaders[LOAD_SCENE].has_loaded || !self->loaders[LOAD_IBL].has_loaded)
        return INFINITY;
    if (self->is_playing && clock_ms() < shown->next_pose_ms)
        return shown->next_pose_ms;
    shown->next_pose_ms = clock_ms() + MIN_POSE_MS;
    advance_time(self);
    if (shown->version == self->view.version) {
        if (self->is_playing)
            return shown->next_pose_ms;
        if (shown->is_final || clock_ms() < shown->refine_ms)
            return shown->is_final ? INFINITY : shown->refine_ms;
    }
    request_frame(self);
    return INFINITY;
}
