// Loads the scene and the bake in the background, and swaps each in only once it is whole.
#include <math.h>

#include "view/viewer.h"

#define SETTLE_MS 150 // An exporter may write several files, one after another.

static void note_read(void *user, const char *path)
{
    asset_loader *self = user;
    watcher_add(&self->files, path, self->serial);
}

static void load(void *user)
{
    asset_loader *self = user;
    burnish_render_job_desc *job = &self->settings.job;
    job->setup.lights = self->settings.lights; // The loader's own copy.
    self->error.status = self->part == LOAD_SCENE
                             ? burnish_scene_setup(self->context, self->from.model, &job->setup,
                                                   &self->result.scene, &self->error)
                             : open_job_ibl(self->context, job, &self->result.ibl, &self->error);
}

static void assets_destroy(viewer_assets *assets)
{
    burnish_scene_destroy(assets->scene);
    burnish_ibl_destroy(assets->ibl);
    *assets = (viewer_assets){0};
}

static asset_names names_shown(const viewer *self)
{
    const draw_settings *settings = &self->view.settings;
    return (asset_names){self->view.model, settings->job.setup.load.variant,
                         settings->job.setup.load.animation, option_list_get(&self->view, "env")};
}

bool loading_create(viewer *self, burnish_error *error)
{
    self->wanted = names_shown(self);
    for (load_part part = 0; part < LOAD_PARTS; part++) {
        asset_loader *each = &self->loaders[part];
        each->part = part;
        burnish_context_desc desc = {.threads = burnish_context_threads(self->context),
                                     .on_warning = show_warning,
                                     .on_read = note_read,
                                     .user = each};
        if (burnish_context_create(&desc, &each->context, error) != BURNISH_OK ||
            !watcher_create(&each->files, error) || !worker_create(&each->thread, each, error))
            return false;
    }
    return true;
}

void loading_destroy(viewer *self)
{
    for (asset_loader *each = self->loaders; each < self->loaders + LOAD_PARTS; each++) {
        worker_destroy(&each->thread, NULL);
        watcher_destroy(&each->files);
        assets_destroy(&each->result);
        burnish_context_destroy(each->context);
    }
    assets_destroy(&self->loaded);
}

void loading_request(viewer *self, load_part part)
{
    self->loaders[part].due_ms = 0;
}

bool loading_is_busy(const viewer *self)
{
    for (const asset_loader *each = self->loaders; each < self->loaders + LOAD_PARTS; each++)
        if (each->thread.is_busy || each->has_result || isfinite(each->due_ms))
            return true;
    return false;
}

static void start(viewer *self, asset_loader *each)
{
    each->from = self->wanted;
    each->settings = self->view.settings;
    each->settings.job.env = self->wanted.env;
    if (self->wanted.env != names_shown(self).env) // --layout was for the old file.
        each->settings.job.environment = (burnish_environment_desc){0};
    burnish_load_desc *desc = &each->settings.job.setup.load;
    bool is_same_model = self->wanted.model == self->view.model;
    desc->scene = is_same_model ? desc->scene : NULL;
    desc->time_s = is_same_model && self->wanted.animation == desc->animation ? desc->time_s : 0;
    desc->variant = self->wanted.variant;
    desc->animation = self->wanted.animation;
    each->serial++;
    each->due_ms = INFINITY;
    self->needs_redraw = true;
    worker_start(&each->thread, load);
}

static void adopt_scene(viewer *self, asset_loader *done)
{
    burnish_scene *old = self->loaded.scene;
    self->loaded.scene = done->result.scene;
    done->result.scene = old;
    self->drawing.request.is_new_scene = true;
    self->duration_s = burnish_scene_duration(self->loaded.scene);
    option_list *view = &self->view;
    bool is_new_model = done->from.model != view->model;
    if (is_new_model) {
        view->model = done->from.model;
        option_list_set(view, "scene", NULL);
        orbit_write(NULL, view);
        self->is_camera_held = false;
    }
    if (is_new_model || done->from.animation != view->settings.job.setup.load.animation) {
        option_list_set(view, "time", NULL);
        self->is_playing = done->from.animation;
        self->play_start_ms = clock_ms();
    }
    option_list_set(view, "variant", done->from.variant);
    // --time alone selects the first animation. Name it, so that it stays whatever the time.
    bool needs_name = !done->from.animation && self->duration_s > 0;
    option_list_set(view, "animation", needs_name ? "0" : done->from.animation);
}

static void adopt_ibl(viewer *self, asset_loader *done)
{
    burnish_ibl *old = self->loaded.ibl;
    self->loaded.ibl = done->result.ibl;
    done->result.ibl = old;
    self->drawing.request.is_new_ibl = true;
    if (!done->settings.job.environment.layout)
        option_list_set(&self->view, "layout", NULL);
    option_list_set(&self->view, "env", done->from.env);
}

static void finish(viewer *self, asset_loader *done)
{
    if (done->error.status == BURNISH_OK) {
        (done->part == LOAD_SCENE ? adopt_scene : adopt_ibl)(self, done);
        watcher_keep_from(&done->files, done->serial);
        done->has_loaded = true;
        self->view.version++;
        if (done->had_failed && self->message.status != BURNISH_OK)
            self->message_ends_ms = 0;
    } else {
        show_error(self, &done->error);
    }
    done->had_failed = done->error.status != BURNISH_OK;
    assets_destroy(&done->result);
    done->has_result = false;
    self->needs_redraw = true;
    if (done->due_ms == 0) // Something else has been asked for since.
        return;
    asset_names now = names_shown(self);
    if (done->part == LOAD_IBL)
        self->wanted.env = now.env;
    else
        self->wanted = (asset_names){now.model, now.variant, now.animation, self->wanted.env};
}

// A background is baked only as sharp as the image can show it.
static bool is_same_background(const burnish_render_job_desc *a, const burnish_render_job_desc *b)
{
    bool shows_env = a->render.background == BURNISH_BACKGROUND_ENVIRONMENT;
    return shows_env == (b->render.background == BURNISH_BACKGROUND_ENVIRONMENT) &&
           (!shows_env || (a->height == b->height && a->views.fov_y_rad == b->views.fov_y_rad));
}

void loading_advance(viewer *self)
{
    for (asset_loader *each = self->loaders; each < self->loaders + LOAD_PARTS; each++) {
        if (atomic_exchange(&each->files.has_changed, false) && each->due_ms > 0)
            each->due_ms = clock_ms() + SETTLE_MS;
        each->has_result |= worker_collect(&each->thread);
        // The render thread must let go of the old one first.
        if (each->has_result && !self->drawing.thread.is_busy)
            finish(self, each);
        if (each->thread.is_busy || each->has_result)
            continue;
        bool is_outgrown = each->part == LOAD_IBL &&
                           !is_same_background(&each->settings.job, &self->view.settings.job);
        if (each->due_ms <= clock_ms() || is_outgrown)
            start(self, each);
    }
}
