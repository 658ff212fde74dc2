// Facts about a file, written either as JSON or as lines for people.
#ifndef SCENE_IMPORT_GLTF_REPORT_H
#define SCENE_IMPORT_GLTF_REPORT_H

#include "base/json/writer.h"
#include "base/stream/memory_file.h"

typedef struct report {
    bool is_json;
    json_writer json;
    memory_file text;
    const char *heading;   // Of a list that has no item yet. Lines leave empty lists out.
    const char *separator; // Before the next fact. NULL outside an item.
    const char *words_key; // Likewise for a run of words.
    bool has_words;
} report;

// *out must stay in place until report_finish(), which gives text to be released with free().
burnish_status report_start(bool is_json, report *out, burnish_error *error);
burnish_status report_finish(report *out, char **text, burnish_error *error);

// A list holds items, and an item holds facts. `name` may be NULL.
void report_open_list(report *out, const char *key);
void report_close_list(report *out);
void report_open_item(report *out, size_t index, const char *name);
void report_close_item(report *out);

// Facts stand in an item or outside any list. Lines leave out a NULL text and a false flag.
void report_text(report *out, const char *key, const char *text);
void report_flag(report *out, const char *key, bool is_set);
void report_number(report *out, const char *key, double value);
void report_vector(report *out, const char *key, const double values[3]);
void report_open_words(report *out, const char *key);
void report_word(report *out, const char *word);
void report_close_words(report *out);

#endif
