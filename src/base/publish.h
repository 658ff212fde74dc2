// Lazy initialization without a lock: threads that race each make the value, and the first wins.
#ifndef BASE_PUBLISH_H
#define BASE_PUBLISH_H

#include <stdatomic.h>
#include <stdlib.h>

// Puts a block in an empty slot, or frees it if another thread was first. Returns the slot's block.
static inline const void *publish(const _Atomic(void *) *slot, void *block)
{
    void *first = NULL;
    if (atomic_compare_exchange_strong((_Atomic(void *) *)slot, &first, block))
        return block;
    free(block);
    return first;
}

#endif
