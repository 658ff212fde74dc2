// The values of a document: the one file that includes cJSON.
#include "base/json/json.h"

#include <cjson/cJSON.h>
#include <errno.h>
#include <float.h>
#include <inttypes.h>
#include <math.h>

#include "base/platform/text.h"

#define TEXT_BYTES 800 // For a part of a message.

_Static_assert(JSON_MAX_DEPTH <= CJSON_NESTING_LIMIT, "cJSON takes any deeper for bad syntax");

bool json_build_tree(const char **at, const char *end, json_document *out)
{
    errno = 0; // Nothing else tells a failed malloc() from bad syntax.
    out->root = cJSON_ParseWithLengthOpts(*at, (size_t)(end - *at), at, false);
    return out->root || errno != ENOMEM;
}

void json_destroy(json_document *document)
{
    cJSON_Delete(document->root);
    document->root = NULL;
}

json json_root(json_document *document)
{
    return (json){document, document->root};
}

burnish_status json_status(const json_document *document, burnish_error *error)
{
    if (error && document->error.status != BURNISH_OK)
        *error = document->error;
    return document->error.status;
}

// Values do not know their parents. Searching once, on failure, keeps them two words long.
// The depth is bounded by cJSON's nesting limit.
static bool find_path(const cJSON *from, const cJSON *goal, char path[TEXT_BYTES])
{
    size_t length = strlen(path), index = 0;
    for (const cJSON *child = from->child; child; child = child->next, index++) {
        if (child != goal && !child->child)
            continue;
        if (cJSON_IsArray(from))
            text_append(path, TEXT_BYTES, "[%zu]", index);
        else
            text_append(path, TEXT_BYTES, "%s%.80s", length ? "." : "", child->string);
        if (child == goal || find_path(child, goal, path))
            return true;
        path[length] = 0;
    }
    return false;
}

void json_fail(json place, const char *format, ...)
{
    burnish_error *error = &place.document->error;
    if (error->status != BURNISH_OK)
        return;
    error->status = BURNISH_ERROR_FORMAT;
    va_list arguments;
    va_start(arguments, format);
    format_line(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
    char path[TEXT_BYTES] = "";
    if (place.node && find_path(place.document->root, place.node, path))
        error_prefix(error, error->status, "%s", path);
}

void json_try(json place, burnish_status status, const burnish_error *cause)
{
    if (status == BURNISH_OK || place.document->error.status != BURNISH_OK)
        return;
    json_fail(place, "%s", cause->message);
    place.document->error.status = status;
}

// `wanted` completes "but must be ...".
PRINTF_LIKE(2) static void fail_value(json value, const char *wanted, ...)
{
    if (value.document->error.status != BURNISH_OK)
        return;
    const cJSON *node = value.node;
    char found[80] = "", text[TEXT_BYTES];
    if (cJSON_IsNumber(node))
        text_append(found, sizeof found, "%.12g", node->valuedouble);
    else if (cJSON_IsString(node))
        text_append(found, sizeof found, "\"%.60s\"", node->valuestring);
    else if (cJSON_IsArray(node))
        text_append(found, sizeof found, "an array of %d", cJSON_GetArraySize(node));
    else if (cJSON_IsBool(node))
        text_append(found, sizeof found, cJSON_IsTrue(node) ? "true" : "false");
    else
        text_append(found, sizeof found, cJSON_IsNull(node) ? "null" : "an object");
    va_list arguments;
    va_start(arguments, wanted);
    text_vprint(text, sizeof text, wanted, arguments);
    va_end(arguments);
    json_fail(value, "is %s, but must be %s", found, text);
}

// Whether the value is present and of the type. Being present and of another is a failure.
static bool expect(json value, int types, const char *wanted)
{
    if (value.node && !(value.node->type & types))
        fail_value(value, "%s", wanted);
    return value.node && value.node->type & types;
}

// The search is linear, and a file can make us repeat it, so it has a limit.
json json_get(json object, const char *key)
{
    const cJSON *member = json_first_member(object).node;
    for (int seen = 0; member && seen < JSON_MAX_KEYS; member = member->next, seen++)
        if (member->string[0] == key[0] && strcmp(member->string, key) == 0 &&
            member->type != cJSON_NULL)
            return (json){object.document, member};
    if (member) {
        burnish_error cause;
        json_try(
            object,
            FAIL(&cause, BURNISH_ERROR_LIMIT, "has more keys than the limit of %d", JSON_MAX_KEYS),
            &cause);
    }
    return (json){object.document, NULL};
}

json json_require(json object, const char *key)
{
    json member = json_get(object, key);
    if (object.node && !member.node)
        json_fail(object, "has no \"%s\"", key);
    return member;
}

static int find_name(const char *const *names, const char *name)
{
    for (int i = 0; names[i]; i++)
        if (strcmp(names[i], name) == 0)
            return i;
    return -1;
}

static const char *list_names(const char *const *names, char list[TEXT_BYTES])
{
    for (int i = 0; names[i]; i++)
        text_append(list, TEXT_BYTES, "%s%s", i == 0 ? "" : names[i + 1] ? ", " : " or ", names[i]);
    return list;
}

// A failure ends the loop.
void json_check_keys(json object, const char *const *known)
{
    JSON_EACH_MEMBER (member, object) {
        const char *key = json_key(member);
        if (find_name(known, key) < 0)
            json_fail(member, "is not a known key; use %s",
                      list_names(known, (char[TEXT_BYTES]){0}));
        else if (cJSON_GetObjectItemCaseSensitive(object.node, key) != member.node)
            json_fail(member, "is given twice");
    }
}

bool json_is_number(json value)
{
    return cJSON_IsNumber(value.node);
}

bool json_is_string(json value)
{
    return cJSON_IsString(value.node);
}

bool json_is_array(json value)
{
    return cJSON_IsArray(value.node);
}

bool json_is_object(json value)
{
    return cJSON_IsObject(value.node);
}

bool json_bool(json value, bool fallback)
{
    return expect(value, cJSON_True | cJSON_False, "true or false") ? cJSON_IsTrue(value.node)
                                                                    : fallback;
}

double json_number(json value, double min, double max, double fallback)
{
    if (!expect(value, cJSON_Number, "a number"))
        return fallback;
    double number = value.node->valuedouble;
    if (isfinite(number) && number >= min && number <= max)
        return number;
    if (min > -FLT_MAX && max < FLT_MAX)
        fail_value(value, "%g to %g", min, max);
    else if (number < min && min > -FLT_MAX)
        fail_value(value, "%g or more", min);
    else if (number > max && max < FLT_MAX)
        fail_value(value, "%g or less", max);
    else
        fail_value(value, "finite");
    return fallback;
}

float json_float(json value, double min, double max, float fallback)
{
    return (float)json_number(value, MAX(min, -FLT_MAX), MIN(max, FLT_MAX), fallback);
}

int64_t json_integer(json value, int64_t min, int64_t max, int64_t fallback)
{
    if (!expect(value, cJSON_Number, "a whole number"))
        return fallback;
    double number = value.node->valuedouble;
    if (fabs(number) <= 0x1p53 && number == (double)(int64_t)number && (int64_t)number >= min &&
        (int64_t)number <= max)
        return (int64_t)number;
    fail_value(value, "a whole number from %" PRId64 " to %" PRId64, min, max);
    return fallback;
}

const char *json_string(json value, const char *fallback)
{
    return expect(value, cJSON_String, "a string") ? value.node->valuestring : fallback;
}

int json_choice(json value, const char *const *names, int fallback)
{
    if (!value.node)
        return fallback;
    int index = json_is_string(value) ? find_name(names, value.node->valuestring) : -1;
    if (index < 0)
        fail_value(value, "%s", list_names(names, (char[TEXT_BYTES]){0}));
    return index < 0 ? fallback : index;
}

// The first of exactly `count` items, or else absent.
static json first_of(json value, int count)
{
    if (!value.node || value.document->error.status != BURNISH_OK)
        return (json){value.document, NULL};
    if (json_is_array(value) && cJSON_GetArraySize(value.node) == count)
        return json_first(value);
    fail_value(value, "an array of %d numbers", count);
    return (json){value.document, NULL};
}

void json_numbers(json value, int count, double min, double max, double *out)
{
    for (json item = first_of(value, count); item.node; item = json_next(item), out++)
        *out = json_number(item, min, max, CLAMP(0, min, max));
}

void json_floats(json value, int count, double min, double max, float *out)
{
    for (json item = first_of(value, count); item.node; item = json_next(item), out++)
        *out = json_float(item, min, max, (float)CLAMP(0, min, max));
}

size_t json_count(json array)
{
    return expect(array, cJSON_Array, "an array") ? (size_t)cJSON_GetArraySize(array.node) : 0;
}

json json_first(json array)
{
    return (json){array.document,
                  expect(array, cJSON_Array, "an array") ? array.node->child : NULL};
}

json json_first_member(json object)
{
    return (json){object.document,
                  expect(object, cJSON_Object, "an object") ? object.node->child : NULL};
}

json json_next(json item)
{
    bool goes_on = item.node && item.document->error.status == BURNISH_OK;
    return (json){item.document, goes_on ? item.node->next : NULL};
}

const char *json_key(json member)
{
    return member.node->string;
}
