// What the command asks about a path that it was given.
#ifndef CLI_CORE_PATHS_H
#define CLI_CORE_PATHS_H

#include <stdbool.h>
#include <sys/stat.h>

static inline bool is_a_folder(const char *path)
{
    struct stat facts;
    return !stat(path, &facts) && S_ISDIR(facts.st_mode);
}

#endif
