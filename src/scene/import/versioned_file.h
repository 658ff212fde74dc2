// What material files and light files share.
#ifndef SCENE_IMPORT_VERSIONED_FILE_H
#define SCENE_IMPORT_VERSIONED_FILE_H

#include "base/json/json.h"
#include "scene/import/confine.h"

#define VERSIONED_FILE_MAX_BYTES ((size_t)64 << 20)

// Call this before any other key is looked at, since a later version may have keys that this one
// lacks.
burnish_status versioned_file_check(json_document *document, burnish_error *error);

// As json_check_keys(), and refuses null, which is what many programs write for NaN.
void check_keys_strictly(json object, const char *const *known);

// Linear [r, g, b] or one gray, each from 0 to `max`; or "#rrggbb" in sRGB. `out` stays as it is
// if the value is absent.
void read_color(json value, double max, float out[3]);

// The real path that a string names, to be released with free(). NULL if it is absent, or if that
// fails, which the document then records.
char *read_path(json value, const confinement *allowed);

// Given in degrees. Absent is 0.
float read_radians(json value);

#endif
