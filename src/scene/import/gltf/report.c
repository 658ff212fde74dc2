#include "scene/import/gltf/report.h"

#include <math.h>

burnish_status report_start(bool is_json, report *out, burnish_error *error)
{
    *out = (report){.is_json = is_json};
    if (!is_json)
        return memory_file_open(&out->text, error);
    json_open_object(&out->json, NULL);
    return BURNISH_OK;
}

burnish_status report_finish(report *out, char **text, burnish_error *error)
{
    *text = NULL;
    if (out->is_json)
        json_close(&out->json);
    bytes written;
    TRY(out->is_json ? json_finish(&out->json, &written, error)
                     : memory_file_close(&out->text, &written, error));
    *text = (char *)written.data;
    return BURNISH_OK;
}

// A name from a file must not move the cursor or start a line.
PRINTF_LIKE(2) static void print(report *out, const char *format, ...)
{
    char line[512];
    va_list arguments;
    va_start(arguments, format);
    format_line(line, sizeof line, format, arguments);
    va_end(arguments);
    fputs(line, out->text.stream);
}

static void begin_fact(report *out, const char *key, bool has_value)
{
    bool is_in_item = out->separator;
    print(out, "%s%s%s", is_in_item ? out->separator : "", key,
          !has_value   ? ""
          : is_in_item ? " "
                       : ": ");
    if (is_in_item)
        out->separator = ", ";
}

static void end_fact(report *out)
{
    if (!out->separator)
        fputc('\n', out->text.stream);
}

void report_open_list(report *out, const char *key)
{
    out->heading = key;
    if (out->is_json)
        json_open_array(&out->json, key);
}

void report_close_list(report *out)
{
    if (out->is_json)
        json_close(&out->json);
}

void report_open_item(report *out, size_t index, const char *name)
{
    if (out->is_json) {
        json_open_object(&out->json, NULL);
        json_put_string(&out->json, "name", name);
        return;
    }
    if (out->heading)
        fprintf(out->text.stream, "\n%s\n", out->heading);
    print(out, name ? "%4zu %.200s" : "%4zu", index, name);
    out->heading = NULL;
    out->separator = name ? ": " : " ";
}

void report_close_item(report *out)
{
    out->separator = NULL;
    if (out->is_json)
        json_close(&out->json);
    else
        end_fact(out);
}

void report_text(report *out, const char *key, const char *text)
{
    if (out->is_json) {
        json_put_string(&out->json, key, text);
    } else if (text) {
        begin_fact(out, key, true);
        print(out, "%s", text);
        end_fact(out);
    }
}

void report_flag(report *out, const char *key, bool is_set)
{
    if (out->is_json) {
        json_put_bool(&out->json, key, is_set);
    } else if (is_set) {
        begin_fact(out, key, false);
        end_fact(out);
    }
}

void report_number(report *out, const char *key, double value)
{
    if (out->is_json) {
        json_put_number(&out->json, key, value);
        return;
    }
    begin_fact(out, key, true);
    print(out, "%.*g", value == floor(value) ? 15 : 6, value);
    end_fact(out);
}

void report_vector(report *out, const char *key, const double values[3])
{
    if (out->is_json) {
        json_open_array(&out->json, key);
        for (int i = 0; i < 3; i++)
            json_put_number(&out->json, NULL, values[i]);
        json_close(&out->json);
        return;
    }
    begin_fact(out, key, true);
    print(out, "%.6g, %.6g, %.6g", values[0], values[1], values[2]);
    end_fact(out);
}

void report_open_words(report *out, const char *key)
{
    out->words_key = key;
    out->has_words = false;
    if (out->is_json)
        json_open_array(&out->json, key);
}

void report_word(report *out, const char *word)
{
    if (out->is_json) {
        json_put_string(&out->json, NULL, word);
        return;
    }
    if (!out->has_words)
        begin_fact(out, out->words_key, true);
    print(out, "%s%s", out->has_words ? " " : "", word);
    out->has_words = true;
}

void report_close_words(report *out)
{
    if (out->is_json)
        json_close(&out->json);
    else if (out->has_words)
        end_fact(out);
}
