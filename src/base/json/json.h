// Reading JSON, with errors that name their place: `accessors[7].count: is -1, but must be ...`.
//
// A document keeps its first error, and after one every getter still gives a value within its
// stated range. So read a whole object, and ask json_status() once, before
// anything depends on the values. A document serves one thread at a time.
#ifndef BASE_JSON_JSON_H
#define BASE_JSON_JSON_H

#include "base/error.h"

#define JSON_MAX_DEPTH 1000
#define JSON_MAX_KEYS 1024       // In an object that is searched; "extras" may have any number.
#define JSON_BYTES_PER_VALUE 128 // About what a parsed one takes, with its key.

typedef struct json_document {
    struct cJSON *root;
    size_t value_count; // An empty array or object counts twice.
    burnish_error error;
} json_document;

// A value in a document, or the absence of one. A member that is null counts as absent.
typedef struct json {
    json_document *document;
    const struct cJSON *node; // NULL if absent.
} json;

// Takes UTF-8, with or without a byte-order mark, whose outermost value is an object or an array.
// A syntax error gives its line and column. *out must stay in place while its values are in use.
burnish_status json_parse(const void *text, size_t size, size_t max_values, json_document *out,
                          burnish_error *error);
// The same for a file, which may hold a value for every 32 of `max_bytes`. Messages name the path.
burnish_status json_load(burnish_context *context, const char *path, size_t max_bytes,
                         json_document *out, burnish_error *error);
void json_destroy(json_document *document);
json json_root(json_document *document);

// For json_parse(). Moves *at past the value, or to a syntax error, after which the root is NULL.
// False if memory runs out.
bool json_build_tree(const char **at, const char *end, json_document *out);

// BURNISH_OK, or the first failure, which is copied to `error`.
burnish_status json_status(const json_document *document, burnish_error *error);

// Records "PATH: message" as BURNISH_ERROR_FORMAT, unless something has failed already.
PRINTF_LIKE(2) void json_fail(json place, const char *format, ...);

// The same for the failure of another call, whose status is kept. `cause` is that call's error.
void json_try(json place, burnish_status status, const burnish_error *cause);

// Absent if `object` is absent or lacks the key; json_require() makes the latter a failure.
json json_get(json object, const char *key);
json json_require(json object, const char *key);

// Fails for a member whose key is not among `known`, which ends with NULL, or that is there twice.
void json_check_keys(json object, const char *const *known);

bool json_is_number(json value);
bool json_is_string(json value);
bool json_is_array(json value);
bool json_is_object(json value);

// Each gives `fallback` if the value is absent, and also fails if it is of the wrong type or out of
// range. Numbers are finite, whatever the range. Strings last as long as the document.
bool json_bool(json value, bool fallback);
double json_number(json value, double min, double max, double fallback);
float json_float(json value, double min, double max, float fallback);
int64_t json_integer(json value, int64_t min, int64_t max, int64_t fallback);
const char *json_string(json value, const char *fallback);
int json_choice(json value, const char *const *names, int fallback); // `names` ends with NULL.

// An array of exactly `count` numbers. `out` stays as it is if the value is absent.
void json_numbers(json value, int count, double min, double max, double *out);
void json_floats(json value, int count, double min, double max, float *out);

// Iteration, in linear time. An absent array or object is empty, and a failure ends every loop.
size_t json_count(json array);
json json_first(json array);
json json_first_member(json object);
json json_next(json item);
const char *json_key(json member);

// NOLINTBEGIN(bugprone-macro-parentheses): the first argument is a name being declared.
#define JSON_EACH(item, array) \
    for (json item = json_first(array); item.node; item = json_next(item))
#define JSON_EACH_MEMBER(member, object) \
    for (json member = json_first_member(object); member.node; member = json_next(member))
// NOLINTEND(bugprone-macro-parentheses)

#endif
