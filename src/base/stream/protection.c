// The files that a context has read, which its outputs may not replace.
#include <stdlib.h>

#include "base/context.h"

#define FIRST_CAPACITY 64

static bool is_empty(file_identity slot)
{
    return !slot.device && !slot.inode;
}

// The slot that holds `file`, or else the empty one where it belongs.
static file_identity *find_slot(const file_set *set, file_identity file)
{
    const uint64_t golden = 0x9E3779B97F4A7C15; // Fibonacci hashing spreads neighboring inodes.
    for (size_t at = (file.inode + file.device * golden) * golden >> 32;; at++) {
        file_identity *slot = &set->slots[at & (set->capacity - 1)];
        if (is_empty(*slot) || (slot->device == file.device && slot->inode == file.inode))
            return slot;
    }
}

static bool make_room(file_set *set)
{
    if (4 * set->count < 3 * set->capacity)
        return true;
    file_set grown = {NULL, set->count, set->capacity ? 2 * set->capacity : FIRST_CAPACITY};
    grown.slots = ALLOC_ZEROED(file_identity, grown.capacity);
    if (!grown.slots)
        return false;
    for (size_t i = 0; i < set->capacity; i++)
        if (!is_empty(set->slots[i]))
            *find_slot(&grown, set->slots[i]) = set->slots[i];
    free(set->slots);
    *set = grown;
    return true;
}

bool context_note_input(burnish_context *context, const struct stat *file)
{
    if (!context->desc.protect_inputs)
        return true;
    file_identity identity = {file->st_dev, file->st_ino};
    pthread_mutex_lock(&context->shared->file_lock);
    bool fits = make_room(&context->shared->inputs);
    if (fits) {
        file_identity *slot = find_slot(&context->shared->inputs, identity);
        context->shared->inputs.count += is_empty(*slot);
        *slot = identity;
    }
    pthread_mutex_unlock(&context->shared->file_lock);
    return fits;
}

bool context_is_input(burnish_context *context, const struct stat *file)
{
    file_identity identity = {file->st_dev, file->st_ino};
    pthread_mutex_lock(&context->shared->file_lock);
    bool found =
        context->shared->inputs.count && !is_empty(*find_slot(&context->shared->inputs, identity));
    pthread_mutex_unlock(&context->shared->file_lock);
    return found;
}

burnish_status burnish_context_protect(burnish_context *context, const char *path,
                                       burnish_error *error)
{
    struct stat file;
    return stat(path, &file) || context_note_input(context, &file) ? BURNISH_OK
                                                                   : FAIL_MEMORY(error);
}

bool burnish_context_is_protected(burnish_context *context, const char *path)
{
    struct stat file;
    return !stat(path, &file) && context_is_input(context, &file);
}
