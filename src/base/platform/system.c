#include "base/platform/system.h"

#include <dlfcn.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <time.h>

#include "base/platform/clock.h"

double clock_ms(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec * 1e-6;
}

void *system_alloc(size_t alignment, size_t size)
{
    void *block;
    if (posix_memalign(&block, alignment, size))
        return NULL;
#ifdef MADV_HUGEPAGE
    if (alignment == HUGE_PAGE)
        madvise(block, size, MADV_HUGEPAGE); // Only advice: failure costs time and nothing else.
#endif
    return block;
}

size_t address_space_limit(void)
{
    struct rlimit limit;
    return getrlimit(RLIMIT_AS, &limit) || limit.rlim_cur > SIZE_MAX ? SIZE_MAX : limit.rlim_cur;
}

void *library_open(const char *name)
{
    return dlopen(name, RTLD_LAZY | RTLD_LOCAL);
}

void *library_symbol(void *library, const char *name)
{
    return dlsym(library, name);
}

const char *library_error(void)
{
    return dlerror();
}
