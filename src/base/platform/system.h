// What the system gives a process: memory, CPUs and shared libraries.
#ifndef BASE_PLATFORM_SYSTEM_H
#define BASE_PLATFORM_SYSTEM_H

#include <stddef.h>

// Faulting in a large block 4 KiB at a time costs more than most of what we do with it.
#define HUGE_PAGE ((size_t)2 << 20)

// NULL if it does not fit. A block aligned to HUGE_PAGE gets huge pages if the system has them.
// Release with free().
void *system_alloc(size_t alignment, size_t size);

// In bytes, as `ulimit -v` sets it. SIZE_MAX if there is none.
size_t address_space_limit(void);

// By the process's affinity and its container's quota: from 1 to BURNISH_MAX_THREADS.
int cpus_available(void);
// The tightest quota on a process's control groups and their parents, rounded up to whole CPUs, or
// LONG_MAX. `groups` is its /proc/PID/cgroup, and the hierarchies are mounted at `root`.
long cpus_by_quota(const char *groups, const char *root);

// A library stays loaded until the process ends. Each gives NULL on failure, and library_error()
// then says why.
void *library_open(const char *name);
void *library_symbol(void *library, const char *name);
const char *library_error(void);

#endif
