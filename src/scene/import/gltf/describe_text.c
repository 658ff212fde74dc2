// The lines that `burnish info` prints for people, made from the JSON of describe.c.
#include <stdlib.h>

#include "scene/import/gltf/loader.h"

// A name from a file must not move the cursor or start a line.
PRINTF_LIKE(2) static void print(byte_buffer *out, const char *format, ...)
{
    char line[512];
    va_list arguments;
    va_start(arguments, format);
    format_line(line, sizeof line, format, arguments);
    va_end(arguments);
    buffer_puts(out, line);
}

static double number_of(json value)
{
    return json_number(value, -INFINITY, INFINITY, 0);
}

// Null, false, an empty list, and a count of 0 for what most models lack, are left out.
static bool is_shown(json object, json member)
{
    static const char *const optional[] = {"triangles", "lines", "points", "morph_targets"};
    if (!json_get(object, json_key(member)).node || strcmp(json_key(member), "name") == 0)
        return false;
    for (size_t i = 0; i < COUNT_OF(optional); i++)
        if (strcmp(json_key(member), optional[i]) == 0)
            return number_of(member) != 0;
    if (json_is_array(member))
        return json_first(member).node;
    return json_is_number(member) || json_is_string(member) || json_bool(member, false);
}

// The key, and after `gap` its value. True is the key alone.
static void print_member(byte_buffer *out, json member, const char *gap)
{
    print(out, "%s", json_key(member));
    if (json_is_string(member)) {
        print(out, "%s%s", gap, json_string(member, ""));
    } else if (json_is_number(member)) {
        double value = number_of(member);
        print(out, "%s%.*g", gap, value == floor(value) ? 15 : 6, value);
    } else if (json_is_array(member)) {
        JSON_EACH (item, member) {
            if (json_is_number(item))
                print(out, "%s%.6g", gap, number_of(item));
            else
                print(out, "%s%s", gap, json_string(item, ""));
            gap = json_is_number(item) ? ", " : " ";
        }
    }
}

static void print_section(byte_buffer *out, json array)
{
    buffer_printf(out, "\n%s\n", json_key(array));
    size_t index = 0;
    JSON_EACH (item, array) {
        const char *name = gltf_name(item), *separator = name ? ": " : " ";
        print(out, name ? "%4zu %.200s" : "%4zu", index++, name);
        JSON_EACH_MEMBER (member, item) {
            if (!is_shown(item, member))
                continue;
            buffer_puts(out, separator);
            print_member(out, member, " ");
            separator = ", ";
        }
        buffer_puts(out, "\n");
    }
}

burnish_status description_to_lines(bytes *text, burnish_error *error)
{
    json_document document;
    TRY(json_parse(text->data, text->size, SIZE_MAX, &document, error));
    json root = json_root(&document);
    byte_buffer out = {0};
    JSON_EACH_MEMBER (member, root) {
        if (!is_shown(root, member))
            continue;
        if (json_is_array(member) && json_is_object(json_first(member))) {
            print_section(&out, member);
        } else {
            print_member(&out, member, ": ");
            buffer_puts(&out, "\n");
        }
    }
    json_destroy(&document);
    free(text->data);
    return buffer_finish(&out, text, error);
}
