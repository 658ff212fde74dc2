// Notices when a file that was loaded is written or replaced, and wakes the window's thread.
#ifndef CLI_VIEW_WATCHER_H
#define CLI_VIEW_WATCHER_H

#include <stdatomic.h>

#include "view/worker.h"

// Zero is safe to destroy.
typedef struct watcher {
    struct file_watch *watch; // NULL if the system has refused one.
    worker listener;
    mutex lock; // Over `files`.
    struct watched_file *files;
    atomic_bool has_changed; // For the owner to clear.
} watcher;

bool watcher_create(watcher *out, burnish_error *error);
void watcher_destroy(watcher *self);

// From any thread. `serial` numbers the load that reads the file.
void watcher_add(watcher *self, const char *path, unsigned serial);
// Forgets the files of the loads before this one.
void watcher_keep_from(watcher *self, unsigned serial);

#endif
