// Many programs save by renaming a new file over the old, so it is the folders that are watched.
#include "view/watcher.h"

#include <errno.h>
#include <libgen.h>
#include <limits.h>
#include <poll.h>
#include <stdalign.h>
#include <stdlib.h>
#include <string.h>
#include <sys/eventfd.h>
#include <sys/inotify.h>
#include <unistd.h>

#include "core/command.h"

typedef struct watched_file {
    struct watched_file *next;
    unsigned serial;
    int folder;
    char name[];
} watched_file;

static void sleep_until_change(void *user)
{
    const watcher *self = user;
    struct pollfd sources[] = {{self->changes, POLLIN, 0}, {self->quit, POLLIN, 0}};
    poll(sources, 2, -1);
}

bool watcher_create(watcher *out, burnish_error *error)
{
    *out = (watcher){.lock = PTHREAD_MUTEX_INITIALIZER};
    out->quit = eventfd(0, EFD_CLOEXEC);
    out->changes = out->quit < 0 ? -1 : inotify_init1(IN_CLOEXEC | IN_NONBLOCK);
    if (out->changes < 0) { // A desktop can use up its allowance of these.
        say("warning: cannot watch files (%s); press R to reload", strerror(errno));
        return true;
    }
    if (!worker_create(&out->sleeper, out, error))
        return false;
    worker_start(&out->sleeper, sleep_until_change);
    return true;
}

void watcher_destroy(watcher *self)
{
    if (!self->sleeper.exists)
        return;
    eventfd_write(self->quit, 1);
    worker_destroy(&self->sleeper, NULL);
    watcher_keep_from(self, UINT_MAX);
    close(self->changes);
    close(self->quit);
}

static void add_name(watcher *self, const char *path, unsigned serial)
{
    char copy[PATH_MAX];
    snprintf(copy, sizeof copy, "%s", path);
    const char *slash = strrchr(path, '/'), *name = slash ? slash + 1 : path;
    int folder = inotify_add_watch(self->changes, dirname(copy), IN_CLOSE_WRITE | IN_MOVED_TO);
    watched_file *file = folder < 0 ? NULL : malloc(sizeof *file + strlen(name) + 1);
    if (!file)
        return;
    memcpy(file->name, name, strlen(name) + 1);
    file->serial = serial;
    file->folder = folder;
    pthread_mutex_lock(&self->lock);
    file->next = self->files;
    self->files = file;
    pthread_mutex_unlock(&self->lock);
}

void watcher_add(watcher *self, const char *path, unsigned serial)
{
    char real[PATH_MAX];
    add_name(self, path, serial);
    if (realpath(path, real) && strcmp(real, path) != 0) // It may be a link.
        add_name(self, real, serial);
}

void watcher_keep_from(watcher *self, unsigned serial)
{
    pthread_mutex_lock(&self->lock);
    for (watched_file **link = &self->files; *link;) {
        watched_file *file = *link;
        if (file->serial < serial) {
            *link = file->next;
            free(file);
        } else {
            link = &file->next;
        }
    }
    pthread_mutex_unlock(&self->lock);
}

static bool is_watched(watcher *self, const struct inotify_event *event)
{
    bool found = event->mask & IN_Q_OVERFLOW;
    pthread_mutex_lock(&self->lock);
    for (const watched_file *file = self->files; file && event->len && !found; file = file->next)
        found = file->folder == event->wd && strcmp(file->name, event->name) == 0;
    pthread_mutex_unlock(&self->lock);
    return found;
}

bool watcher_has_news(watcher *self)
{
    if (!worker_collect(&self->sleeper))
        return false;
    bool has_news = false;
    alignas(struct inotify_event) char events[4096];
    for (ssize_t size; (size = read(self->changes, events, sizeof events)) > 0;) {
        for (const char *at = events; at < events + size;) {
            const struct inotify_event *event = (const void *)at;
            has_news |= is_watched(self, event);
            at += sizeof *event + event->len;
        }
    }
    worker_start(&self->sleeper, sleep_until_change);
    return has_news;
}
