// Completing the output pattern with the fields that it lacks, and expanding it.
#include "dataset/job/output_names.h"

#include <ctype.h>
#include <stdlib.h>

#include "base/error.h"
#include "base/platform/text.h"

#define MAX_PADDING 20

typedef enum pattern_field {
    MODEL,
    VIEW,
    FRAME,
    FIELD_COUNT,
    LITERAL = FIELD_COUNT, // A character that stands for itself.
    MALFORMED,
} pattern_field;

static const struct {
    const char *name, *default_form;
} fields[FIELD_COUNT] = {{"model", "{model}"}, {"view", "{view:03}"}, {"frame", "{frame:04}"}};

typedef struct pattern_token {
    pattern_field field;
    int padding;
    size_t length; // In the pattern.
} pattern_token;

static pattern_token read_token(const char *at)
{
    if (*at != '{')
        return (pattern_token){LITERAL, .length = 1 + (at[0] == '}' && at[1] == '}')};
    if (at[1] == '{')
        return (pattern_token){LITERAL, .length = 2};
    for (pattern_field which = 0; which < FIELD_COUNT; which++) {
        size_t length = strlen(fields[which].name);
        if (strncmp(at + 1, fields[which].name, length) != 0)
            continue;
        char *end = (char *)at + 1 + length;
        long padding = 0;
        if (which != MODEL && *end == ':' && isdigit((unsigned char)end[1])) {
            padding = strtol(end + 1, &end, 10);
            end += *end == 'd';
        }
        if (*end == '}' && padding <= MAX_PADDING)
            return (pattern_token){which, (int)padding, (size_t)(end + 1 - at)};
    }
    return (pattern_token){MALFORMED, .length = 1};
}

// The offset of a field's first use, or else the pattern's length.
static size_t find_field(const char *pattern, pattern_field which)
{
    const char *at = pattern;
    while (*at && read_token(at).field != which)
        at += read_token(at).length;
    return (size_t)(at - pattern);
}

static bool has_field(const char *pattern, pattern_field which)
{
    return pattern[find_field(pattern, which)];
}

// "{view}{frame}" would give view 1 of frame 11 the name of view 11 of frame 1.
static bool keeps_fields_apart(const char *pattern)
{
    bool follows_field = false;
    for (const char *at = pattern; *at; at += read_token(at).length) {
        bool is_field = read_token(at).field < FIELD_COUNT;
        if (is_field && follows_field)
            return false;
        follows_field = is_field || (follows_field && isdigit((unsigned char)*at));
    }
    return true;
}

// A path that has overflowed stays full.
static burnish_status check_fits(const char path[PATH_MAX], burnish_error *error)
{
    if (strlen(path) >= PATH_MAX - 1)
        return FAIL(error, BURNISH_ERROR_ARGUMENT, "%.200s...: the path is too long", path);
    return BURNISH_OK;
}

static void add_fields(char pattern[PATH_MAX], const bool *is_needed)
{
    for (pattern_field which = 0; which < FIELD_COUNT; which++) {
        if (!is_needed[which] || has_field(pattern, which))
            continue;
        bool starts_name = !*pattern || pattern[strlen(pattern) - 1] == '/';
        text_append(pattern, PATH_MAX, "%s%s", starts_name ? "" : "_", fields[which].default_form);
    }
}

// In a batch, the images of one model get a folder to themselves.
static void complete_folder(const char *folder, const bool *is_needed, char pattern[PATH_MAX])
{
    text_append(pattern, PATH_MAX, "%s%s", folder, folder[strlen(folder) - 1] == '/' ? "" : "/");
    bool has_many_images = is_needed[VIEW] || is_needed[FRAME];
    if (!has_many_images || !has_field(pattern, MODEL))
        text_append(pattern, PATH_MAX, "{model}%s", has_many_images && is_needed[MODEL] ? "/" : "");
    size_t length = strlen(pattern);
    add_fields(pattern, is_needed);
    text_append(pattern, PATH_MAX, "%s.png",
                !pattern[length] && pattern[length - 1] == '/' ? "{model}" : "");
}

static burnish_status complete_pattern(const char *given, const bool *is_needed, output_names *out,
                                       burnish_error *error)
{
    const char *name = path_file_name(given), *extension = strrchr(name, '.');
    bool is_image = burnish_image_format_for_path(name, &out->format, NULL) == BURNISH_OK;
    bool has_many_images = is_needed[MODEL] || is_needed[VIEW] || is_needed[FRAME];
    if (!is_image && (!*name || (has_many_images && !extension) || is_folder_on_disk(given))) {
        complete_folder(given, is_needed, out->image);
    } else if (is_image) {
        text_append(out->image, PATH_MAX, "%.*s", (int)(extension - given), given);
        add_fields(out->image, is_needed);
        text_append(out->image, PATH_MAX, "%s", extension);
    } else {
        text_append(out->image, PATH_MAX, "%s", given);
    }
    TRY(check_fits(out->image, error));
    return burnish_image_format_for_path(out->image, &out->format, error);
}

burnish_status output_names_create(const burnish_render_job_desc *desc, bool is_batch,
                                   output_names *out, burnish_error *error)
{
    const char *given = desc->output ? desc->output : is_batch ? "render/" : "render.png";
    if (!*given)
        return FAIL(error, BURNISH_ERROR_ARGUMENT, "the output's name is empty");
    if (has_field(given, MALFORMED))
        return FAIL(error, BURNISH_ERROR_ARGUMENT,
                    "-o '%s': the fields are {model}, {view} and {frame}, with padding as in "
                    "{view:03}; write {{ for a brace",
                    given);
    if (!keeps_fields_apart(given))
        return FAIL(error, BURNISH_ERROR_ARGUMENT,
                    "-o '%s': put a character such as _ between the fields", given);
    const bool is_needed[FIELD_COUNT] = {is_batch, desc->views.count > 1 || desc->cameras_file,
                                         desc->has_frames};
    out->image[0] = '\0';
    TRY(complete_pattern(given, is_needed, out, error));
    size_t length = MIN(find_field(out->image, VIEW), find_field(out->image, FRAME));
    while (length && out->image[length - 1] != '/')
        length--;
    out->folder_length = length;
    bool is_shared = is_batch && find_field(out->image, MODEL) >= length;
    out->transforms = is_shared ? "{model}.transforms.json" : "transforms.json";
    return BURNISH_OK;
}

static void expand(const char *pattern, size_t length, image_key key, char path[PATH_MAX])
{
    for (const char *at = pattern; at < pattern + length; at += read_token(at).length) {
        pattern_token next = read_token(at);
        if (next.field == LITERAL)
            text_append(path, PATH_MAX, "%c", *at);
        else if (next.field == MODEL)
            text_append(path, PATH_MAX, "%s", key.model);
        else
            text_append(path, PATH_MAX, "%0*d", next.padding,
                        next.field == VIEW ? key.view : key.frame);
    }
}

burnish_status output_image_path(const output_names *names, image_key key, int pass,
                                 char path[PATH_MAX], burnish_error *error)
{
    const char *extension = strrchr(names->image, '.');
    path[0] = '\0';
    expand(names->image, (size_t)(extension - names->image), key, path);
    if (pass == BURNISH_NO_PASS)
        text_append(path, PATH_MAX, "%s", extension);
    else
        text_append(path, PATH_MAX, ".%s.exr", burnish_pass_name(pass));
    return check_fits(path, error);
}

burnish_status output_model_path(const output_names *names, const char *model, const char *file,
                                 char path[PATH_MAX], burnish_error *error)
{
    path[0] = '\0';
    expand(names->image, names->folder_length, (image_key){.model = model}, path);
    expand(file, strlen(file), (image_key){.model = model}, path);
    return check_fits(path, error);
}
