// Many programs save by renaming a new file over the old, so it is the folders that are watched.
#include "view/watcher.h"

#include <errno.h>
#include <stdlib.h>

#include "base/platform/file.h"
#include "base/platform/file_watch.h"
#include "core/messages.h"
#include "window/window.h"

typedef struct watched_file {
    struct watched_file *next;
    unsigned serial;
    int folder;
    char name[];
} watched_file;

static void on_change(void *user, int folder, const char *name)
{
    watcher *self = user;
    bool is_watched = !name;
    mutex_lock(&self->lock);
    for (const watched_file *file = self->files; file && !is_watched; file = file->next)
        is_watched = file->folder == folder && strcmp(file->name, name) == 0;
    mutex_unlock(&self->lock);
    if (is_watched) {
        self->has_changed = true;
        window_wake();
    }
}

static void listen_for_changes(void *user)
{
    watcher *self = user;
    file_watch_run(self->watch, on_change, self);
}

bool watcher_create(watcher *out, burnish_error *error)
{
    *out = (watcher){.watch = file_watch_create()};
    if (!out->watch) { // A desktop can use up its quota of watches.
        say("warning: cannot watch files (%s); press R to reload", strerror(errno));
        return true;
    }
    if (!worker_create(&out->listener, out, error))
        return false;
    worker_start(&out->listener, listen_for_changes);
    return true;
}

void watcher_destroy(watcher *self)
{
    if (!self->watch)
        return;
    file_watch_stop(self->watch);
    worker_destroy(&self->listener, NULL);
    watcher_keep_from(self, UINT_MAX);
    file_watch_destroy(self->watch);
}

static void add_path(watcher *self, const char *path, unsigned serial)
{
    const char *name = path_file_name(path);
    char folder_path[PATH_MAX];
    snprintf(folder_path, sizeof folder_path, "%.*s.", (int)(name - path), path);
    int folder = self->watch ? file_watch_add_folder(self->watch, folder_path) : -1;
    watched_file *file = folder < 0 ? NULL : malloc(sizeof *file + strlen(name) + 1);
    if (!file)
        return;
    mutex_lock(&self->lock);
    *file = (watched_file){self->files, serial, folder};
    memcpy(file->name, name, strlen(name) + 1);
    self->files = file;
    mutex_unlock(&self->lock);
}

void watcher_add(watcher *self, const char *path, unsigned serial)
{
    char real[PATH_MAX];
    add_path(self, path, serial);
    if (file_real_path(path, real) && strcmp(real, path) != 0) // It may be a symbolic link.
        add_path(self, real, serial);
}

void watcher_keep_from(watcher *self, unsigned serial)
{
    mutex_lock(&self->lock);
    for (watched_file **link = &self->files; *link;) {
        watched_file *file = *link;
        if (file->serial < serial) {
            *link = file->next;
            free(file);
        } else {
            link = &file->next;
        }
    }
    mutex_unlock(&self->lock);
}
