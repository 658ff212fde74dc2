// The built-in studio environment.
#ifndef ENVIRONMENT_BUILTIN_STUDIO_H
#define ENVIRONMENT_BUILTIN_STUDIO_H

#include "base/kernel.h"

#define STUDIO_WIDTH 1024
#define STUDIO_HEIGHT 512

// Fills `count` rows of the studio's panorama, which is gray, from row `first` on.
DECLARE_KERNEL(void, studio_rows, (int first, int count, float *panorama));

#endif
