// Writing JSON, indented for people to read. Running out of memory is reported once, at the end.
//
//   json_writer out = {0};
//   json_open_object(&out, NULL);
//   json_put_number(&out, "version", 1);
//   json_close(&out);
//   TRY(json_finish(&out, &text, error));
#ifndef BASE_JSON_WRITER_H
#define BASE_JSON_WRITER_H

#include "base/stream/input.h"

#define JSON_WRITER_DEPTH 16

typedef struct json_writer {
    byte_buffer text;
    char closers[JSON_WRITER_DEPTH];
    int depth;
    bool has_items;    // In the innermost container.
    bool is_multiline; // Whether those items are on lines of their own.
    bool is_one_line;  // Set by the caller, for JSON Lines.
} json_writer;

// `key` names a member of an object; it is NULL in an array and for the outermost value.
void json_open_object(json_writer *out, const char *key);
void json_open_array(json_writer *out, const char *key);
void json_close(json_writer *out);

// Bytes that are not UTF-8 become U+FFFD. A NULL string, or a number that is not finite, is null.
void json_put_string(json_writer *out, const char *key, const char *text);
void json_put_bool(json_writer *out, const char *key, bool value);

// Each with the fewest digits that read back as the same value.
void json_put_number(json_writer *out, const char *key, double value);
void json_put_float(json_writer *out, const char *key, float value);
void json_put_floats(json_writer *out, const char *key, const float *values, size_t count);

// Hands over the text, which ends with a newline and an uncounted zero byte. Release it with
// free().
burnish_status json_finish(json_writer *out, bytes *text, burnish_error *error);

#endif
