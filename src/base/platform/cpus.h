// How many CPUs the process may use.
#ifndef BASE_PLATFORM_CPUS_H
#define BASE_PLATFORM_CPUS_H

// By its affinity and its container's quota: from 1 to BURNISH_MAX_THREADS.
int cpus_available(void);

// The tightest quota on a process's control groups and their parents, rounded up to whole CPUs, or
// LONG_MAX. `groups` is its /proc/PID/cgroup, and the hierarchies are mounted at `root`.
long cpus_by_quota(const char *groups, const char *root);

#endif
