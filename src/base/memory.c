#include "base/memory.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "base/macros.h"

void *memory_alloc(size_t count, size_t size)
{
    size_t bytes;
    if (__builtin_mul_overflow(count, size, &bytes) || bytes > PTRDIFF_MAX / 2)
        return NULL;
    bytes += MEMORY_SLACK;
    return bytes >= HUGE_PAGE / 2 ? system_alloc(HUGE_PAGE, ROUND_UP(bytes, HUGE_PAGE))
                                  : system_alloc(MEMORY_SLACK, bytes);
}

void *memory_zeroed(size_t count, size_t size)
{
    void *block = memory_alloc(count, size);
    return block ? memset(block, 0, count * size) : NULL;
}

void *memory_copy(const void *source, size_t count, size_t size)
{
    void *block = memory_alloc(count, size);
    return block && count ? memcpy(block, source, count * size) : block;
}

bool memory_reserve(void *array, size_t *capacity, size_t needed, size_t size)
{
    if (needed <= *capacity)
        return true;
    size_t grown = MAX(needed, *capacity * 2 + 8);
    void *old, *block = memory_alloc(grown, size);
    if (!block)
        return false;
    memcpy(&old, array, sizeof old);
    if (old)
        memcpy(block, old, *capacity * size);
    free(old);
    memcpy(array, &block, sizeof block);
    *capacity = grown;
    return true;
}
