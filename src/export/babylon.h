// Babylon.js's .env file: a signature, JSON, a zero byte, and a PNG for each face of each level.
#ifndef EXPORT_BABYLON_H
#define EXPORT_BABYLON_H

#include "export/harmonics.h"
#include "image/container/container.h"

// `map` is a cube of RGBD texels with every level.
burnish_status babylon_write(burnish_context *context, const container *map,
                             const harmonics *irradiance, const output *file, burnish_error *error);

#endif
