// Whether the machine has EGL. This does not use the library's loader, so that a fault in that
// loader fails the GPU's tests and does not skip them.
#ifndef TESTS_EGL_H
#define TESTS_EGL_H

#include <dlfcn.h>
#include <stdio.h>

#define SKIPPED 77 // The status that CTest shows as a skip.

// NULL, after saying so, where there is none. It stays loaded, as drivers keep threads running.
static inline void *egl_library(void)
{
    void *library = dlopen("libEGL.so.1", RTLD_NOW);
    if (!library)
        printf("skipped: there is no libEGL.so.1\n");
    return library;
}

#endif
