// Notices when a file that was loaded is written or replaced, and wakes the window's thread.
#ifndef CLI_VIEW_WATCHER_H
#define CLI_VIEW_WATCHER_H

#include "view/worker.h"

// Zero is safe to destroy.
typedef struct watcher {
    struct file_watch *watch; // NULL if the system has refused one.
    worker listener;
    mutex lock; // Over the rest.
    struct watched_file *files;
    bool has_changed;
} watcher;

bool watcher_create(watcher *out, burnish_error *error);
void watcher_destroy(watcher *self);

// From any thread. `serial` numbers the load that reads the file.
void watcher_add(watcher *self, const char *path, unsigned serial);
// Forgets the files of the loads before this one.
void watcher_keep_from(watcher *self, unsigned serial);

// Whether a file has changed since the last call. It never waits.
bool watcher_poll(watcher *self);

#endif
