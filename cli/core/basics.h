// What every file of the command may use: the public API, and small helpers.
#ifndef CLI_CORE_BASICS_H
#define CLI_CORE_BASICS_H

#include "base/macros.h"
#include "base/platform/clock.h"
#include "base/platform/text.h"
#include "burnish/burnish.h"

typedef struct image_size {
    int width, height;
} image_size;

#endif
