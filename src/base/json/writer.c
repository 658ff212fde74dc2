#include "base/json/writer.h"

#include <assert.h>
#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void put_bytes(json_writer *out, const char *text, size_t size)
{
    out->has_failed |= !ARRAY_RESERVE(out->text, size + 1);
    if (out->has_failed)
        return;
    memcpy(out->text.items + out->text.count, text, size);
    out->text.items[out->text.count += size] = 0;
}

static void put(json_writer *out, const char *text)
{
    put_bytes(out, text, strlen(text));
}

// The length of the well-formed sequence at `c` (Unicode, table 3-7), or 0.
static size_t utf8_length(const unsigned char *c)
{
    size_t length = *c < 0x80   ? 1
                    : *c < 0xC2 ? 0
                    : *c < 0xE0 ? 2
                    : *c < 0xF0 ? 3
                    : *c < 0xF5 ? 4
                                : 0;
    int least = *c == 0xE0 ? 0xA0 : *c == 0xF0 ? 0x90 : 0x80;
    int most = *c == 0xED ? 0x9F : *c == 0xF4 ? 0x8F : 0xBF;
    for (size_t i = 1; i < length; i++, least = 0x80, most = 0xBF)
        if (c[i] < least || c[i] > most)
            return 0;
    return length;
}

static void put_quoted(json_writer *out, const char *text)
{
    put(out, "\"");
    while (*text) {
        unsigned char c = (unsigned char)*text;
        size_t length = utf8_length((const unsigned char *)text);
        char escape[8] = "";
        if (c == '"' || c == '\\')
            snprintf(escape, sizeof escape, "\\%c", c);
        else if (c < ' ' || c == 0x7f || !length)
            snprintf(escape, sizeof escape, "\\u%04x", length ? c : 0xFFFD);
        put_bytes(out, *escape ? escape : text, *escape ? strlen(escape) : length);
        text += length ? length : 1;
    }
    put(out, "\"");
}

static void break_line(json_writer *out)
{
    put(out, "\n");
    for (int i = 0; i < out->depth; i++)
        put(out, "  ");
}

// Plain values in an array share a line; members and containers each take their own.
static void begin_item(json_writer *out, const char *key, bool is_container)
{
    if (out->has_items)
        put(out, ",");
    out->has_broken |= out->depth > 0 && (key || is_container) && !out->is_one_line;
    if (out->has_broken)
        break_line(out);
    else if (out->has_items)
        put(out, " ");
    out->has_items = true;
    if (key) {
        put_quoted(out, key);
        put(out, ": ");
    }
}

static void open_container(json_writer *out, const char *key, const char brackets[2])
{
    assert(out->depth < JSON_WRITER_DEPTH);
    begin_item(out, key, true);
    put_bytes(out, brackets, 1);
    out->closers[out->depth++] = brackets[1];
    out->has_items = out->has_broken = false;
}

void json_open_object(json_writer *out, const char *key)
{
    open_container(out, key, "{}");
}

void json_open_array(json_writer *out, const char *key)
{
    open_container(out, key, "[]");
}

void json_close(json_writer *out)
{
    assert(out->depth > 0);
    out->depth--;
    if (out->has_broken)
        break_line(out);
    put_bytes(out, &out->closers[out->depth], 1);
    out->has_items = true;
    out->has_broken = !out->is_one_line;
}

void json_put_string(json_writer *out, const char *key, const char *text)
{
    begin_item(out, key, false);
    if (text)
        put_quoted(out, text);
    else
        put(out, "null");
}

void json_put_bool(json_writer *out, const char *key, bool value)
{
    begin_item(out, key, false);
    put(out, value ? "true" : "false");
}

static void put_number(json_writer *out, const char *key, double value, bool is_float)
{
    char text[40] = "null";
    for (int digits = is_float ? FLT_DIG : DBL_DIG; isfinite(value); digits++) {
        snprintf(text, sizeof text, "%.*g", digits, value);
        if (digits == DBL_DECIMAL_DIG ||
            (is_float ? strtof(text, NULL) : strtod(text, NULL)) == value)
            break;
    }
    char *comma = strchr(text, ','); // The program that we are part of may have set a locale.
    if (comma)
        *comma = '.';
    begin_item(out, key, false);
    put(out, text);
}

void json_put_number(json_writer *out, const char *key, double value)
{
    put_number(out, key, value, false);
}

void json_put_float(json_writer *out, const char *key, float value)
{
    put_number(out, key, value, true);
}

void json_put_floats(json_writer *out, const char *key, const float *values, size_t count)
{
    json_open_array(out, key);
    for (size_t i = 0; i < count; i++)
        json_put_float(out, NULL, values[i]);
    json_close(out);
}

burnish_status json_finish(json_writer *out, bytes *text, burnish_error *error)
{
    assert(out->depth == 0);
    put(out, "\n");
    *text = (bytes){(uint8_t *)out->text.items, out->text.count};
    if (!out->has_failed)
        return BURNISH_OK;
    free(text->data);
    *text = (bytes){0};
    return FAIL_MEMORY(error);
}
