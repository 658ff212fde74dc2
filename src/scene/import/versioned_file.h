// What material files and light files share.
#ifndef SCENE_IMPORT_VERSIONED_FILE_H
#define SCENE_IMPORT_VERSIONED_FILE_H

#include "base/json/json.h"
#include "base/stream/input.h"
#include "scene/import/confine.h"

// Messages name the path. On success, release *out with json_destroy().
burnish_status look_file_open(burnish_context *context, const char *path, json_document *out,
                              burnish_error *error);

// As json_check_keys(), and refuses null, which is what many programs write for NaN.
void look_check_keys(json object, const char *const *known);

// Linear [r, g, b] or one gray, each from 0 to `most`; or "#rrggbb" in sRGB. `out` stays as it is
// if the value is absent.
void look_read_color(json value, double most, float out[3]);

// The real path that a string names, to be released with free(). NULL if it is absent, or if that
// fails, which the document then records.
char *look_read_path(json value, const confinement *allowed);

// Given in degrees. Absent is 0.
float look_read_radians(json value);

#endif
