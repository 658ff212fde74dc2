// Small things that C leaves out.
#ifndef BASE_MACROS_H
#define BASE_MACROS_H

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define IS_INDEX_OF(index, array) ((size_t)(index) < COUNT_OF(array))

// These evaluate their arguments twice.
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))
#define CLAMP(x, low, high) MIN(MAX(x, low), high)
#define DIVIDE_UP(a, b) (((a) + (b)-1) / (b))
#define ROUND_UP(a, b) (DIVIDE_UP(a, b) * (b))

#define RADIANS(degrees) ((degrees) * (3.14159265358979323846 / 180))

// Returns from the calling function if `call`, which gives a burnish_status, fails.
#define TRY(call)                             \
    do {                                      \
        burnish_status tried_status = (call); \
        if (tried_status != BURNISH_OK)       \
            return tried_status;              \
    } while (0)

#endif
