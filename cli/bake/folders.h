// Where `burnish bake` puts each of several inputs.
#ifndef CLI_BAKE_FOLDERS_H
#define CLI_BAKE_FOLDERS_H

#include <limits.h>

#include "core/command.h"

typedef struct bake_folder {
    char path[PATH_MAX];
} bake_folder;

// Fills in one for each operand. A single input goes into `parent` itself. Several go into folders
// of their own names there, with -2, -3 ... added where a name is taken.
bool choose_bake_folders(invocation *call, const char *parent, bake_folder *out);

#endif
