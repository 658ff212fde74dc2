#include "base/json/writer.h"

#include <assert.h>
#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void put(json_writer *out, const char *text)
{
    buffer_puts(&out->text, text);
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
    int min = *c == 0xE0 ? 0xA0 : *c == 0xF0 ? 0x90 : 0x80;
    int max = *c == 0xED ? 0x9F : *c == 0xF4 ? 0x8F : 0xBF;
    for (size_t i = 1; i < length; i++, min = 0x80, max = 0xBF)
        if (c[i] < min || c[i] > max)
            return 0;
    return length;
}

static void put_quoted(json_writer *out, const char *text)
{
    put(out, "\"");
    while (*text) {
        unsigned char c = (unsigned char)*text;
        size_t length = utf8_length((const unsigned char *)text);
        if (c == '"' || c == '\\')
            buffer_printf(&out->text, "\\%c", c);
        else if (c < ' ' || c == 0x7f || !length)
            buffer_printf(&out->text, "\\u%04x", length ? c : 0xFFFD);
        else
            buffer_append(&out->text, text, length);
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
    out->is_multiline |= out->depth > 0 && (key || is_container) && !out->is_one_line;
    if (out->is_multiline)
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
    buffer_append(&out->text, brackets, 1);
    out->closers[out->depth++] = brackets[1];
    out->has_items = out->is_multiline = false;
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
    if (out->is_multiline)
        break_line(out);
    buffer_append(&out->text, &out->closers[out->depth], 1);
    out->has_items = true;
    out->is_multiline = !out->is_one_line;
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
    return buffer_finish(&out->text, text, error);
}
