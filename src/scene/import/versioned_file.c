// The version check, colors, paths and angles of material and light files.
#include "scene/import/versioned_file.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/macros.h"
#include "image/image.h"

// Users keep these files, so what a version means never changes. A file without one is version 1.
#define FILE_VERSION 1

burnish_status versioned_file_check(json_document *document, burnish_error *error)
{
    int64_t version = json_integer(json_get(json_root(document), "version"), 1, INT32_MAX, 1);
    if (version > FILE_VERSION)
        return FAIL(error, BURNISH_ERROR_UNSUPPORTED,
                    "version: is %d, but this Burnish reads up to %d; use a newer one",
                    (int)version, FILE_VERSION);
    return json_status(document, error);
}

void check_keys_strictly(json object, const char *const *known)
{
    json_check_keys(object, known);
    JSON_EACH_MEMBER (member, object)
        if (json_status(object.document, NULL) == BURNISH_OK &&
            !json_get(object, json_key(member)).node)
            json_fail(member, "is null; give it a value, or leave it out");
}

static void read_hex_color(json value, float out[3])
{
    const char *text = json_string(value, "");
    if (text[0] != '#' || strlen(text) != 7 || strspn(text + 1, "0123456789abcdefABCDEF") != 6) {
        json_fail(value, "is \"%.60s\", but must be \"#rrggbb\" or [r, g, b]", text);
        return;
    }
    unsigned long rgb = strtoul(text + 1, NULL, 16);
    for (int channel = 0; channel < 3; channel++)
        out[channel] = srgb_to_linear((double)(rgb >> (16 - 8 * channel) & 0xff) / 255);
}

void read_color(json value, double max, float out[3])
{
    if (json_is_string(value))
        read_hex_color(value, out);
    else if (json_is_number(value))
        out[0] = out[1] = out[2] = json_float(value, 0, max, 0);
    else
        json_floats(value, 3, 0, max, out);
}

char *read_path(json value, const confinement *allowed)
{
    const char *name = json_string(value, NULL);
    char *path = NULL;
    burnish_error cause;
    if (name)
        json_try(value, confinement_resolve_written(allowed, name, &path, &cause), &cause);
    return path;
}

float read_radians(json value)
{
    return (float)RADIANS(fmod(json_number(value, -DBL_MAX, DBL_MAX, 0), 360));
}
