// Watches folders with Linux's inotify.
#include "base/platform/file_watch.h"

#include <poll.h>
#include <stdalign.h>
#include <stdlib.h>
#include <sys/eventfd.h>
#include <sys/inotify.h>
#include <unistd.h>

struct file_watch {
    int events, stop; // Descriptors.
};

file_watch *file_watch_create(void)
{
    file_watch *watch = malloc(sizeof *watch);
    if (!watch)
        return NULL;
    watch->stop = eventfd(0, EFD_CLOEXEC);
    watch->events = watch->stop < 0 ? -1 : inotify_init1(IN_CLOEXEC | IN_NONBLOCK);
    if (watch->events >= 0)
        return watch;
    if (watch->stop >= 0)
        close(watch->stop);
    free(watch);
    return NULL;
}

void file_watch_destroy(file_watch *watch)
{
    close(watch->events);
    close(watch->stop);
    free(watch);
}

int file_watch_add_folder(file_watch *watch, const char *path)
{
    return inotify_add_watch(watch->events, path, IN_CLOSE_WRITE | IN_MOVED_TO);
}

void file_watch_run(file_watch *watch, file_watch_handler handler, void *user)
{
    struct pollfd sources[] = {{watch->stop, POLLIN, 0}, {watch->events, POLLIN, 0}};
    while (poll(sources, 2, -1) < 0 || !sources[0].revents) {
        alignas(struct inotify_event) char events[4096];
        ssize_t size = read(watch->events, events, sizeof events);
        for (ssize_t at = 0; at < size;) {
            const struct inotify_event *event = (const void *)(events + at);
            if (event->len || event->mask & IN_Q_OVERFLOW)
                handler(user, event->wd, event->len ? event->name : NULL);
            at += (ssize_t)(sizeof *event + event->len);
        }
    }
}

void file_watch_stop(file_watch *watch)
{
    eventfd_write(watch->stop, 1);
}
