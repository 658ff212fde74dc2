// One light, as a light file gives it. Mistakes are recorded in the document.
#ifndef SCENE_IMPORT_LIGHTS_LIGHT_JSON_H
#define SCENE_IMPORT_LIGHTS_LIGHT_JSON_H

#include "burnish/light.h"
#include "scene/import/versioned_file.h"

// No position or size in a light file is larger, in meters, and no size smaller.
#define LIGHT_MAX_LENGTH 1e12
#define LIGHT_MIN_SIZE 1e-9

burnish_light light_read(json object);

#endif
