// The `view` command, and the viewer's loop.
#include <math.h>
#include <stdarg.h>
#include <stdlib.h>

#include "view/viewer.h"

#define NOTICE_MS 4000
#define NO_INTEGRATOR (-1)

static const image_size default_size = {1200, 800};

static draw_settings settings;
static struct viewer_settings {
    int compare;
    const char *screenshots;
} own = {.compare = NO_INTEGRATOR};

#define FIELD(name) .offset = offsetof(struct viewer_settings, name)

static const option viewer_options[] = {
    {"compare", NULL, "start with this integrator beyond a divider", parse_choice, FIELD(compare),
     .choice = burnish_integrator_name},
    {"screenshots", "DIR", "where screenshots go (the present folder)", parse_text,
     FIELD(screenshots)},
    {0},
};

static const option_group groups[] = {
    {"Viewer", viewer_options, &own},
    DRAW_GROUPS(settings),
    {0},
};

void show_notice(viewer *self, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(self->message.message, sizeof self->message.message, format, arguments);
    va_end(arguments);
    self->message.status = BURNISH_OK;
    self->message_ends_ms = clock_ms() + NOTICE_MS;
    self->needs_redraw = true;
}

void show_error(viewer *self, const burnish_error *problem)
{
    if (!self->shown.panes[0].is_drawn) {
        self->failure = *problem;
        self->is_quitting = true;
        return;
    }
    say("%s", problem->message);
    self->message = *problem;
    self->message_ends_ms = INFINITY;
    self->needs_redraw = true;
}

static void handle_event(void *user, const window_event *event)
{
    viewer *self = user;
    if (event->kind == EVENT_KEY)
        keys_handle(self, event->key);
    else if (event->kind == EVENT_EXPOSE)
        self->needs_redraw = true;
    else
        mouse_handle(self, event);
}

// The image is always the size of the window.
static bool follow_window(viewer *self)
{
    float scale = fminf(fmaxf(window_density(), 1), FONT_MAX_SCALE);
    if (scale != self->scale) {
        self->scale = scale;
        self->needs_redraw = true;
    }
    image_size size = window_size();
    size.width = (int)fmin(fmax(size.width, 1), BURNISH_MAX_RENDER_SIDE);
    size.height = (int)fmin(fmax(size.height, 1), BURNISH_MAX_RENDER_SIDE);
    if (size.width == self->screen.width && size.height == self->screen.height)
        return true;
    free(self->screen.pixels);
    self->screen = (bitmap){size.width, size.height,
                            calloc((size_t)size.width * (size_t)size.height, sizeof(uint32_t))};
    option_list_format(&self->view, "size", "%dx%d", size.width, size.height);
    self->needs_redraw = true;
    return self->screen.pixels || refuse(&self->failure, "out of memory");
}

static void name_window(const char *model)
{
    char title[512];
    snprintf(title, sizeof title, "%s%sBurnish", path_file_name(model ? model : ""),
             model ? " - " : "");
    window_set_title(title);
}

// Does the work that is due, and returns the time at which more will be.
static double advance(viewer *self)
{
    frames_collect(self);
    loading_advance(self);
    screenshots_advance(self);
    double due_ms = self->is_quitting ? 0 : frames_advance(self);
    for (const asset_loader *each = self->loaders; each < self->loaders + LOAD_PARTS; each++)
        if (!each->thread.is_busy && !each->has_result)
            due_ms = fmin(due_ms, each->due_ms);
    if (self->message_ends_ms > clock_ms())
        return fmin(due_ms, self->message_ends_ms);
    self->needs_redraw |= self->message_ends_ms > 0;
    self->message_ends_ms = 0;
    return due_ms;
}

static void run_loop(viewer *self)
{
    const char *named = NULL;
    while (!self->is_quitting && follow_window(self)) {
        double due_ms = advance(self);
        if (named != self->view.model)
            name_window(named = self->view.model);
        if (self->needs_redraw) { // The next frame is already being drawn.
            self->needs_redraw = false;
            overlay_draw(self);
            window_show(&self->screen);
        }
        self->is_quitting |= !window_wait(due_ms - clock_ms());
    }
}

static bool open_viewer(viewer *self, const invocation *call)
{
    burnish_error *error = &self->failure;
    self->context = call->context;
    self->screenshot_folder = own.screenshots;
    self->is_comparing = own.compare != NO_INTEGRATOR;
    self->other_integrator = self->is_comparing ? own.compare : BURNISH_INTEGRATOR_REFERENCE;
    self->divider = 0.5;
    if (!option_list_create(&self->view, call->operand_count ? call->operands[0] : NULL,
                            call->given, error))
        return false;
    self->is_playing = settings.job.setup.load.animation && !option_list_get(&self->view, "time");
    self->play_start_ms = clock_ms();
    bool has_size = option_list_get(&self->view, "size");
    image_size size =
        has_size ? (image_size){settings.job.width, settings.job.height} : default_size;
    burnish_device device =
        option_list_get(&self->view, "device") ? settings.job.renderer.device : BURNISH_DEVICE_AUTO;
    return window_open(size, !has_size, handle_event, self, error) && loading_create(self, error) &&
           render_thread_create(&self->drawing, device, burnish_context_threads(call->context),
                                error);
}

static bool run(invocation *call)
{
    if (!check_job(call, &settings.job))
        return false;
    static viewer self;
    if (open_viewer(&self, call))
        run_loop(&self);
    window_hide(); // At once, since the workers may take a while to end.
    render_thread_destroy(&self.drawing);
    loading_destroy(&self);
    window_close();
    for (int side = 0; side < PANES; side++)
        burnish_image_destroy(&self.shown.panes[side].image);
    free(self.screen.pixels);
    option_list_destroy(&self.view);
    call->error = self.failure;
    return self.failure.status == BURNISH_OK;
}

const command view_command = {
    .name = "view",
    .synopsis = "[MODEL] [OPTIONS]",
    .summary = "Look at a model, or else the material chart, in a window",
    .max_operands = 1,
    .groups = groups,
    .run = run,
};
