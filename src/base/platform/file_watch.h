// Notification of files that are written or replaced, without polling.
#ifndef BASE_PLATFORM_FILE_WATCH_H
#define BASE_PLATFORM_FILE_WATCH_H

#include <stdbool.h>

typedef struct file_watch file_watch;

// On failure it returns NULL and sets errno.
file_watch *file_watch_create(void);
void file_watch_destroy(file_watch *watch);

// From any thread. Returns the folder's number, which is the same for every path to it, or -1.
int file_watch_add_folder(file_watch *watch, const char *path);

// `name` is NULL if the system has dropped events, so that any file may have changed.
typedef void (*file_watch_handler)(void *user, int folder, const char *name);

// Calls `handler` for each file that is written in or moved into a watched folder, and sleeps in
// between, until another thread calls file_watch_stop().
void file_watch_run(file_watch *watch, file_watch_handler handler, void *user);
void file_watch_stop(file_watch *watch);

#endif
