// Loads the scene and the light in the background, and swaps each in only once it is whole.
#include <math.h>

#include "view/viewer.h"

#define SETTLE_MS 150 // An exporter may write several files, one after another.

static void note_read(void *user, const char *path)
{
    loader *self = user;
    watcher_add(&self->files, path, self->serial);
}

static void load(void *user)
{
    loader *self = user;
    const picture_settings *settings = &self->settings;
    self->error.status =
        self->part == LOAD_SCENE
            ? stage_scene(self->context, self->from.model, &settings->load, &settings->look,
                          &self->result.staged, &self->error)
            : prepare_light(self->context, settings, &self->result.ibl, &self->error);
}

static sources sources_shown(const viewer *self)
{
    const picture_settings *settings = &self->view.settings;
    return (sources){self->view.model, settings->load.variant, settings->load.animation,
                     recipe_get(&self->view, "env")};
}

bool loading_create(viewer *self, burnish_error *error)
{
    self->wanted = sources_shown(self);
    for (load_part part = 0; part < LOAD_PARTS; part++) {
        loader *each = &self->loaders[part];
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
    for (loader *each = self->loaders; each < self->loaders + LOAD_PARTS; each++) {
        worker_destroy(&each->thread, NULL);
        watcher_destroy(&each->files);
        picture_destroy(&each->result);
        burnish_context_destroy(each->context);
    }
    picture_destroy(&self->loaded);
}

void loading_request(viewer *self, load_part part)
{
    self->loaders[part].due_ms = 0;
}

bool loading_is_busy(const viewer *self)
{
    for (const loader *each = self->loaders; each < self->loaders + LOAD_PARTS; each++)
        if (each->thread.is_busy || each->has_result || isfinite(each->due_ms))
            return true;
    return false;
}

static void start(viewer *self, loader *each)
{
    each->from = self->wanted;
    each->settings = self->view.settings;
    each->settings.env = self->wanted.env ? self->wanted.env : DEFAULT_ENV;
    if (self->wanted.env != sources_shown(self).env) // These describe one file.
        each->settings.environment = (burnish_environment_desc){0};
    burnish_load_desc *desc = &each->settings.load;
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

static void adopt_scene(viewer *self, loader *done)
{
    staged_scene old = self->loaded.staged;
    self->loaded.staged = done->result.staged;
    done->result.staged = old;
    self->is_new_scene = true;
    self->duration_s = burnish_scene_duration(self->loaded.staged.scene);
    recipe *view = &self->view;
    bool is_new_model = done->from.model != view->model;
    if (is_new_model) {
        view->model = done->from.model;
        recipe_set(view, "scene", NULL);
        orbit_write(NULL, view);
        self->is_camera_held = false;
    }
    if (is_new_model || done->from.animation != view->settings.load.animation) {
        recipe_set(view, "time", NULL);
        self->is_playing = done->from.animation;
        self->play_start_ms = clock_ms();
    }
    recipe_set(view, "variant", done->from.variant);
    // A time alone selects the first animation, but not once it has come round to 0.
    bool needs_name = !done->from.animation && self->duration_s > 0;
    recipe_set(view, "animation", needs_name ? "0" : done->from.animation);
}

static void adopt_light(viewer *self, loader *done)
{
    burnish_ibl *old = self->loaded.ibl;
    self->loaded.ibl = done->result.ibl;
    done->result.ibl = old;
    self->is_new_light = true;
    if (!done->settings.environment.layout)
        recipe_set(&self->view, "layout", NULL);
    recipe_set(&self->view, "env", done->from.env);
}

static void finish(viewer *self, loader *done)
{
    if (done->error.status == BURNISH_OK) {
        (done->part == LOAD_SCENE ? adopt_scene : adopt_light)(self, done);
        watcher_keep_from(&done->files, done->serial);
        done->has_loaded = true;
        self->view.version++;
        if (done->had_failed && self->message.status != BURNISH_OK)
            self->message_ends_ms = 0;
    } else {
        show_problem(self, &done->error);
    }
    done->had_failed = done->error.status != BURNISH_OK;
    picture_destroy(&done->result);
    done->result = (picture){0};
    done->has_result = false;
    self->needs_redraw = true;
    if (done->due_ms == 0) // Something else has been asked for since.
        return;
    sources now = sources_shown(self);
    if (done->part == LOAD_LIGHT)
        self->wanted.env = now.env;
    else
        self->wanted = (sources){now.model, now.variant, now.animation, self->wanted.env};
}

// A background is baked only as sharp as the picture can show it.
static bool is_same_backdrop(const picture_settings *a, const picture_settings *b)
{
    bool shows_light = a->background.kind == BURNISH_BACKGROUND_ENVIRONMENT;
    return shows_light == (b->background.kind == BURNISH_BACKGROUND_ENVIRONMENT) &&
           (!shows_light || (a->size.height == b->size.height && a->fov_deg == b->fov_deg));
}

void loading_advance(viewer *self)
{
    for (loader *each = self->loaders; each < self->loaders + LOAD_PARTS; each++) {
        if (watcher_has_news(&each->files) && each->due_ms > 0)
            each->due_ms = clock_ms() + SETTLE_MS;
        each->has_result |= worker_collect(&each->thread);
        // The painter must let go of the old one first.
        if (each->has_result && !self->artist.thread.is_busy)
            finish(self, each);
        if (each->thread.is_busy || each->has_result)
            continue;
        bool is_outgrown =
            each->part == LOAD_LIGHT && !is_same_backdrop(&each->settings, &self->view.settings);
        if (each->due_ms <= clock_ms() || is_outgrown)
            start(self, each);
    }
}
