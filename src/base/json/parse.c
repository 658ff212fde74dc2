// From text or a file to a document, or to a message that says what is wrong with the text.
#include <stdlib.h>

#include "base/json/json.h"
#include "base/stream/input.h"

#define BYTE_ORDER_MARK "\xEF\xBB\xBF"
#define FILE_BYTES_PER_VALUE 32

static const char *skip_whitespace(const char *at, const char *end)
{
    while (at < end && (unsigned char)*at <= ' ')
        at++;
    return at;
}

#define HALF_A_PAIR ": a string has half of a surrogate pair, as from an emoji that was cut in two"

// The mistakes that people and scripts make, by the text at which the parser stopped.
static const struct {
    const char *text, *cause;
} mistakes[] = {
    {"/", ", which has no comments"},
    {"#", ", which has no comments"},
    {"'", ": put strings in double quotes"},
    {"\\ud8", HALF_A_PAIR},
    {"\\uD8", HALF_A_PAIR},
    {"\\", ": write a backslash as \\\\, or use / in a path"},
    {"```", ": remove the lines of backquotes"},
    {"NaN", ", which has no NaN"},
    {"Infinity", ", which has no infinity"},
    {"-Infinity", ", which has no infinity"},
    {"True", ": write true"},
    {"False", ": write false"},
};

// cJSON stops at the culprit, or one byte after it.
static const char *guess_cause(const char *start, const char *at, const char *end)
{
    for (const char *culprit = at - (at > start); culprit <= at && culprit < end; culprit++) {
        const char *before = culprit;
        while (before > start && (unsigned char)before[-1] <= ' ')
            before--;
        if ((*culprit == '}' || *culprit == ']') && before > start && before[-1] == ',')
            return ": remove the comma before the closing bracket";
        for (size_t i = 0; i < COUNT_OF(mistakes); i++) {
            size_t length = strlen(mistakes[i].text);
            if (length <= (size_t)(end - culprit) && !memcmp(culprit, mistakes[i].text, length))
                return mistakes[i].cause;
        }
    }
    return end - skip_whitespace(at, end) <= 1 ? ", or is truncated" : "";
}

static burnish_status fail_syntax(const char *start, const char *at, const char *end,
                                  burnish_error *error)
{
    size_t row = 1, column = 1;
    for (const char *c = start; c < at; c++) {
        row += *c == '\n';
        column = *c == '\n' ? 1 : column + 1;
    }
    return FAIL(error, BURNISH_ERROR_FORMAT, "line %zu, column %zu: is not valid JSON%s", row,
                column, guess_cause(start, at, end));
}

// Takes the opening quote and gives the closing one, or the last byte if there is none.
static const char *skip_string(const char *at, const char *end)
{
    while ((at = memchr(at + 1, '"', (size_t)(end - at - 1)))) {
        size_t backslashes = 0;
        while (*(at - 1 - backslashes) == '\\')
            backslashes++;
        if (backslashes % 2 == 0)
            return at;
    }
    return end - 1;
}

// cJSON allocates a node for each value, forty times the size of the text "0,". Counting the values
// first costs little beside parsing. Each follows a comma or an opening bracket.
static burnish_status count_values(const char *at, const char *end, size_t max, size_t *out,
                                   burnish_error *error)
{
    size_t count = 1;
    for (ptrdiff_t depth = 0; at < end && count <= max; at++) {
        bool opens = *at == '[' || *at == '{';
        count += opens || *at == ',';
        depth += opens - (*at == ']' || *at == '}');
        if (depth > JSON_MAX_DEPTH)
            return FAIL(error, BURNISH_ERROR_LIMIT, "is nested deeper than the limit of %d",
                        JSON_MAX_DEPTH);
        if (*at == '"')
            at = skip_string(at, end);
    }
    *out = count;
    return count <= max ? BURNISH_OK
                        : FAIL(error, BURNISH_ERROR_LIMIT,
                               "has more JSON values than the limit of %zu", max);
}

burnish_status json_parse(const void *text, size_t size, size_t max_values, json_document *out,
                          burnish_error *error)
{
    *out = (json_document){0};
    const char *start = text, *end = start + size;
    if (size >= 2 && (!memcmp(start, "\xFF\xFE", 2) || !memcmp(start, "\xFE\xFF", 2)))
        return FAIL(error, BURNISH_ERROR_FORMAT, "is UTF-16 text; save it as UTF-8");
    if (size >= 3 && !memcmp(start, BYTE_ORDER_MARK, 3))
        start += 3;
    const char *at = skip_whitespace(start, end);
    if (at == end)
        return FAIL(error, BURNISH_ERROR_FORMAT, "is empty");
    if (*at != '{' && *at != '[')
        return fail_syntax(start, at, end, error);
    TRY(count_values(at, end, max_values, &out->value_count, error));
    if (!json_build_tree(&at, end, out))
        return FAIL_MEMORY(error);
    if (out->root && (at = skip_whitespace(at, end)) == end)
        return BURNISH_OK;
    json_destroy(out);
    return fail_syntax(start, at, end, error);
}

burnish_status json_load(burnish_context *context, const char *path, size_t max_bytes,
                         json_document *out, burnish_error *error)
{
    *out = (json_document){0};
    file_info info;
    if (fs_stat(context, path, &info) && info.kind == FILE_REGULAR && info.size > max_bytes)
        return FAIL(error, BURNISH_ERROR_LIMIT, "%s: is larger than the limit of %zu MiB", path,
                    max_bytes >> 20);
    bytes text;
    TRY(input_read_all(context, path, &text, error));
    burnish_status status =
        json_parse(text.data, text.size, max_bytes / FILE_BYTES_PER_VALUE, out, error);
    free(text.data);
    return AT(error, status, "%s", path);
}
