// Decides which frame to draw next. A view that has changed gets a quick one, smaller if need be.
// While it rests, it is drawn again at full size and then with more and more samples, each time as
// `burnish render` would draw it.
#include <math.h>

#include "view/viewer.h"

#define QUICK_MS 40 // For a first frame.
#define MOST_DIVISOR 6
#define REST_MS 80       // Without it, a slow drag would flicker between drafts and full frames.
#define LEAST_POSE_MS 16 // An animation is drawn no more often than a display shows it.
#define FIRST_SAMPLES 4
#define SAMPLE_GROWTH 4

int frames_final_samples(const viewer *self, burnish_integrator integrator)
{
    int usual = burnish_integrator_samples(integrator), chosen = self->view.settings.desc.samples;
    return usual && chosen ? chosen : usual;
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

// Where the triangles alone take too long, the pixels may take as long again.
static int quick_divisor(const frame_result *result, int divisor)
{
    double allowed_ms = fmax(QUICK_MS - result->geometry_ms, result->geometry_ms);
    return (int)fmin(fmax(ceil(divisor * sqrt(result->pixel_ms / allowed_ms)), 1), MOST_DIVISOR);
}

static void take_frame(viewer *self)
{
    progress *shown = &self->shown;
    frame_order *order = &self->artist.order;
    const frame_result *result = &self->artist.result;
    bool has_first_samples = !shown->is_refining || shown->divisor > 1;
    if (has_first_samples)
        shown->next_divisor = quick_divisor(result, order->divisor);
    for (int side = 0; side < PANES; side++) {
        pane old = shown->panes[side];
        if (order->panes[side].is_drawn || !shown->is_refining) {
            shown->panes[side] = order->panes[side];
            order->panes[side] = old;
        }
    }
    shown->divisor = order->divisor;
    shown->is_final =
        is_pane_final(self, &shown->panes[0]) && is_pane_final(self, &shown->panes[1]);
    shown->ms = result->ms;
    shown->refine_ms = shown->is_refining ? 0 : clock_ms() + REST_MS;
    if (!self->is_camera_held)
        self->camera = result->seen;
}

void frames_collect(viewer *self)
{
    const burnish_error *error = &self->artist.result.error;
    if (!worker_collect(&self->artist.thread) || error->status == BURNISH_ERROR_STOPPED)
        return;
    if (error->status != BURNISH_OK) {
        self->shown.is_final = true;
        show_problem(self, error);
    } else if (self->shown.ordered_version) {
        take_frame(self);
    } else { // The first job only opens the device.
        recipe_set(&self->view, "device", *self->artist.gpu_name ? "gpu" : NULL);
    }
    self->shown.has_failed = error->status != BURNISH_OK;
    self->shown.version = self->shown.ordered_version;
    self->needs_redraw = true;
}

static void order_panes(viewer *self)
{
    const progress *shown = &self->shown;
    for (int side = 0; side < PANES; side++) {
        pane *part = &self->artist.order.panes[side];
        const pane *before = &shown->panes[side];
        part->integrator = side ? self->other_integrator : self->view.settings.desc.integrator;
        part->is_drawn =
            shown->is_refining ? !is_pane_final(self, before) : side == 0 || self->is_comparing;
        bool grows = shown->is_refining && shown->divisor == 1;
        int next = grows ? before->samples * SAMPLE_GROWTH : FIRST_SAMPLES;
        int last = frames_final_samples(self, part->integrator);
        part->samples = next < last ? next : last;
    }
}

static void order_frame(viewer *self)
{
    progress *shown = &self->shown;
    frame_order *order = &self->artist.order;
    shown->is_refining = shown->version == self->view.version;
    shown->ordered_version = self->view.version;
    order->settings = self->view.settings;
    order->is_chart = !self->view.model && !order->settings.look.material;
    order->scene = self->loaded.staged.scene;
    order->ibl = self->loaded.ibl;
    order->is_new_scene |= self->is_new_scene;
    order->is_new_light |= self->is_new_light;
    self->is_new_scene = self->is_new_light = false;
    order->divisor = shown->is_refining || !shown->next_divisor ? 1 : shown->next_divisor;
    order_panes(self);
    painter_start(&self->artist);
}

void set_time(viewer *self, double time_s)
{
    // A camera that framed each pose would sway. A model's own camera may be meant to.
    if (!self->view.settings.camera && self->camera.radius > 0)
        hold_camera(self);
    const double latest = recipe_option("time")->most;
    recipe_format(&self->view, "time", "%.3f", fmod(time_s, fmin(self->duration_s, latest)));
}

// Play begins from a frame that is on the screen, whose camera it keeps.
static void advance_time(viewer *self)
{
    self->is_playing &= self->duration_s > 0 && !self->shown.has_failed;
    if (self->is_playing && (self->is_camera_held || self->shown.version == self->view.version))
        set_time(self, (clock_ms() - self->play_start_ms) / 1000);
}

double frames_advance(viewer *self)
{
    progress *shown = &self->shown;
    bool awaits_swap = self->loaders[LOAD_SCENE].has_result || self->loaders[LOAD_LIGHT].has_result;
    if (self->artist.thread.is_busy) {
        // A first frame is always finished, or a long drag would show nothing.
        if (shown->is_refining && (shown->version != self->view.version || awaits_swap))
            atomic_store(&self->artist.should_stop, true);
        return INFINITY;
    }
    if (!self->loaders[LOAD_SCENE].has_loaded || !self->loaders[LOAD_LIGHT].has_loaded)
        return INFINITY;
    if (self->is_playing && clock_ms() < shown->next_pose_ms)
        return shown->next_pose_ms;
    shown->next_pose_ms = clock_ms() + LEAST_POSE_MS;
    advance_time(self);
    if (shown->version == self->view.version) {
        if (self->is_playing)
            return shown->next_pose_ms;
        if (shown->is_final || clock_ms() < shown->refine_ms)
            return shown->is_final ? INFINITY : shown->refine_ms;
    }
    order_frame(self);
    return INFINITY;
}
