// Allocation with checked sizes.
#ifndef BASE_MEMORY_H
#define BASE_MEMORY_H

#include <stdbool.h>
#include <stddef.h>

#include "base/platform/system.h"

// Blocks are aligned to this, and this many bytes past their end may be read, so that a kernel can
// load a whole vector at the last element.
#define MEMORY_SLACK 64

// NULL if count * size overflows or does not fit. Release with free().
void *memory_alloc(size_t count, size_t size);
void *memory_zeroed(size_t count, size_t size);
void *memory_copy(const void *source, size_t count, size_t size);

#define ALLOC(type, count) ((type *)memory_alloc(count, sizeof(type)))
#define ALLOC_ZEROED(type, count) ((type *)memory_zeroed(count, sizeof(type)))

// Makes room for `needed` elements in the array whose pointer is at `array`, keeping its contents.
// On failure the array is as it was.
bool memory_reserve(void *array, size_t *capacity, size_t needed, size_t size);

// A growing array; zero is empty. ARRAY(float) weights = {0}; ... free(weights.items);
#define ARRAY(type)             \
    struct {                    \
        type *items;            \
        size_t count, capacity; \
    }

// Each is false when memory runs out. ARRAY_RESERVE makes room for `more` beyond the count.
#define ARRAY_RESERVE(array, more)                                             \
    ((array).count + (more) <= (array).capacity ||                             \
     memory_reserve(&(array).items, &(array).capacity, (array).count + (more), \
                    sizeof *(array).items))
#define ARRAY_PUSH(array, ...) \
    (ARRAY_RESERVE(array, 1) && ((array).items[(array).count++] = (__VA_ARGS__), true))

#endif
