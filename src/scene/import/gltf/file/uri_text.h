// The syntax of URIs: schemes, percent escapes and base64.
#ifndef SCENE_IMPORT_GLTF_FILE_URI_TEXT_H
#define SCENE_IMPORT_GLTF_FILE_URI_TEXT_H

#include "base/stream/input.h"

// Of the letters before the colon; 0 for a relative reference.
size_t scheme_length(const char *text);
bool is_data_uri(const char *text);

// Adds a zero byte, and returns the length without it. A % that starts no escape stands for itself,
// as in "100%.png".
size_t decode_percents(const char *text, uint8_t *out);

// Sets out->size, and fills out->data, which has room for as many bytes as `text` has.
burnish_status decode_data_uri(burnish_context *context, const char *text, bytes *out,
                               burnish_error *error);

#endif
