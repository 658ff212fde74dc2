// How many CPUs the process may use.
#include "base/platform/system.h"

#include <limits.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/macros.h"
#include "burnish/context.h"

// Where each version of cgroups keeps the two numbers: a file, and which word of it. A quota of
// "max" or -1 is none.
typedef struct quota_files {
    const char *mount, *quota, *period;
    int period_word;
} quota_files;

static const quota_files version_1 = {"/cpu", "cpu.cfs_quota_us", "cpu.cfs_period_us", 0};
static const quota_files version_2 = {"", "cpu.max", "cpu.max", 1};

// 0 if there is none.
static long read_number(const char *folder, const char *name, int word)
{
    char path[PATH_MAX + 32], line[64], *rest = line;
    snprintf(path, sizeof path, "%s/%s", folder, name);
    FILE *file = fopen(path, "re");
    if (!file)
        return 0;
    long number = 0;
    if (fgets(line, sizeof line, file))
        for (int i = 0; i <= word; i++)
            number = strtol(rest, &rest, 10);
    fclose(file);
    return number;
}

// A container may have its own group mounted as the root, and the folders of its path are then
// missing. The walk ends at the root, so that quota is still found.
static long tightest_quota(const char *root, const quota_files *files, char *group)
{
    long cpus = LONG_MAX;
    for (char *end = group + strlen(group); end; end = strrchr(group, '/')) {
        *end = '\0';
        char folder[PATH_MAX];
        snprintf(folder, sizeof folder, "%s%s%s", root, files->mount, group);
        long quota = read_number(folder, files->quota, 0);
        long period = quota > 0 ? read_number(folder, files->period, files->period_word) : 0;
        if (period > 0)
            cpus = MIN(cpus, DIVIDE_UP(quota, period));
    }
    return cpus;
}

// NULL for a hierarchy that does not control the CPU. That of version 2 lists no controllers.
static const quota_files *files_for(char *controllers)
{
    if (!*controllers)
        return &version_2;
    while (controllers)
        if (strcmp(strsep(&controllers, ","), "cpu") == 0)
            return &version_1;
    return NULL;
}

long cpus_by_quota(const char *groups, const char *root)
{
    long cpus = LONG_MAX;
    FILE *list = fopen(groups, "re");
    if (!list)
        return cpus;
    for (char line[PATH_MAX]; fgets(line, sizeof line, list);) { // ID:CONTROLLERS:GROUP
        char *rest = line;
        strsep(&rest, ":");
        char *controllers = strsep(&rest, ":"), *group = strsep(&rest, "\n");
        const quota_files *files = group ? files_for(controllers) : NULL;
        long allowed = files ? tightest_quota(root, files, group) : LONG_MAX;
        cpus = MIN(cpus, allowed);
    }
    fclose(list);
    return cpus;
}

int cpus_available(void)
{
#ifdef CPU_COUNT
    cpu_set_t allowed;
    long by_affinity = sched_getaffinity(0, sizeof allowed, &allowed) ? 1 : CPU_COUNT(&allowed);
#else
    long by_affinity = sysconf(_SC_NPROCESSORS_ONLN);
#endif
    long by_quota = cpus_by_quota("/proc/self/cgroup", "/sys/fs/cgroup");
    return (int)CLAMP(MIN(by_affinity, by_quota), 1, BURNISH_MAX_THREADS);
}
