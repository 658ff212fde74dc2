#include "render/output_names.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include "core/paths.h"

#define WIDEST_PADDING 20

typedef enum field {
    MODEL,
    VIEW,
    FRAME,
    FIELD_COUNT,
    LETTER = FIELD_COUNT, // A character that stands for itself.
    BROKEN,
} field;

static const struct {
    const char *name, *usual;
} fields[FIELD_COUNT] = {{"model", "{model}"}, {"view", "{view:03}"}, {"frame", "{frame:04}"}};

typedef struct token {
    field field;
    int padding;
    size_t length; // In the pattern.
} token;

static token read_token(const char *at)
{
    if (*at != '{')
        return (token){LETTER, .length = 1 + (at[0] == '}' && at[1] == '}')};
    if (at[1] == '{')
        return (token){LETTER, .length = 2};
    for (field which = 0; which < FIELD_COUNT; which++) {
        size_t length = strlen(fields[which].name);
        if (strncmp(at + 1, fields[which].name, length) != 0)
            continue;
        char *end = (char *)at + 1 + length;
        long padding = 0;
        if (which != MODEL && *end == ':' && isdigit((unsigned char)end[1])) {
            padding = strtol(end + 1, &end, 10);
            end += *end == 'd';
        }
        if (*end == '}' && padding <= WIDEST_PADDING)
            return (token){which, (int)padding, (size_t)(end + 1 - at)};
    }
    return (token){BROKEN, .length = 1};
}

// The offset of a field's first use, or else the pattern's length.
static size_t find_field(const char *pattern, field which)
{
    const char *at = pattern;
    while (*at && read_token(at).field != which)
        at += read_token(at).length;
    return (size_t)(at - pattern);
}

static bool has_field(const char *pattern, field which)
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
__attribute__((format(printf, 2, 3))) static void append(char path[PATH_MAX], const char *format,
                                                         ...)
{
    size_t length = strlen(path);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(path + length, PATH_MAX - length, format, arguments);
    va_end(arguments);
}

static bool check_fits(const char path[PATH_MAX], burnish_error *error)
{
    return strlen(path) < PATH_MAX - 1 || refuse(error, "%.200s...: the path is too long", path);
}

static void add_fields(char pattern[PATH_MAX], const bool *is_needed)
{
    for (field which = 0; which < FIELD_COUNT; which++) {
        if (!is_needed[which] || has_field(pattern, which))
            continue;
        bool starts_name = !*pattern || pattern[strlen(pattern) - 1] == '/';
        append(pattern, "%s%s", starts_name ? "" : "_", fields[which].usual);
    }
}

// In a batch, the images of one model get a folder to themselves.
static void fill_folder(const char *folder, const bool *is_needed, char pattern[PATH_MAX])
{
    append(pattern, "%s%s", folder, folder[strlen(folder) - 1] == '/' ? "" : "/");
    bool has_many_images = is_needed[VIEW] || is_needed[FRAME];
    if (!has_many_images || !has_field(pattern, MODEL))
        append(pattern, "{model}%s", has_many_images && is_needed[MODEL] ? "/" : "");
    size_t length = strlen(pattern);
    add_fields(pattern, is_needed);
    append(pattern, "%s.png", !pattern[length] && pattern[length - 1] == '/' ? "{model}" : "");
}

static bool complete_pattern(const char *given, const bool *is_needed, output_names *out,
                             burnish_error *error)
{
    const char *slash = strrchr(given, '/'), *name = slash ? slash + 1 : given;
    const char *extension = strrchr(name, '.');
    bool is_image = burnish_image_format_for_path(name, &out->format, NULL) == BURNISH_OK;
    bool has_many_images = is_needed[MODEL] || is_needed[VIEW] || is_needed[FRAME];
    if (!is_image && (!*name || (has_many_images && !extension) || is_a_folder(given))) {
        fill_folder(given, is_needed, out->image);
    } else if (is_image) {
        append(out->image, "%.*s", (int)(extension - given), given);
        add_fields(out->image, is_needed);
        append(out->image, "%s", extension);
    } else {
        append(out->image, "%s", given);
    }
    return check_fits(out->image, error) &&
           burnish_image_format_for_path(out->image, &out->format, error) == BURNISH_OK;
}

bool output_names_create(const render_settings *settings, bool is_batch, output_names *out,
                         burnish_error *error)
{
    const char *given = settings->output ? settings->output : is_batch ? "render/" : "render.png";
    if (has_field(given, BROKEN))
        return refuse(error,
                      "-o '%s': the fields are {model}, {view} and {frame}, with padding as in "
                      "{view:03}; write {{ for a brace",
                      given);
    if (!keeps_fields_apart(given))
        return refuse(error, "-o '%s': put a character such as _ between the fields", given);
    const bool is_needed[FIELD_COUNT] = {is_batch, settings->views > 1 || settings->cameras,
                                         settings->frames.is_given};
    out->image[0] = '\0';
    if (!complete_pattern(given, is_needed, out, error))
        return false;
    size_t view_at = find_field(out->image, VIEW), frame_at = find_field(out->image, FRAME);
    const char *slash = memrchr(out->image, '/', view_at < frame_at ? view_at : frame_at);
    out->folder_length = slash ? (size_t)(slash + 1 - out->image) : 0;
    bool is_shared = is_batch && find_field(out->image, MODEL) >= out->folder_length;
    out->transforms = is_shared ? "{model}.transforms.json" : "transforms.json";
    return true;
}

static void expand(const char *pattern, size_t length, image_key key, char path[PATH_MAX])
{
    for (const char *at = pattern; at < pattern + length; at += read_token(at).length) {
        token next = read_token(at);
        if (next.field == LETTER)
            append(path, "%c", *at);
        else if (next.field == MODEL)
            append(path, "%s", key.model);
        else
            append(path, "%0*d", next.padding, next.field == VIEW ? key.view : key.frame);
    }
}

bool name_image(const output_names *names, image_key key, int pass, char path[PATH_MAX],
                burnish_error *error)
{
    const char *extension = strrchr(names->image, '.');
    path[0] = '\0';
    expand(names->image, (size_t)(extension - names->image), key, path);
    if (pass == NO_PASS)
        append(path, "%s", extension);
    else
        append(path, ".%s.exr", burnish_pass_name(pass));
    return check_fits(path, error);
}

bool name_folder(const output_names *names, const char *model, char path[PATH_MAX],
                 burnish_error *error)
{
    path[0] = '\0';
    expand(names->image, names->folder_length, (image_key){.model = model}, path);
    return check_fits(path, error);
}

bool name_transforms(const output_names *names, const char *model, char path[PATH_MAX],
                     burnish_error *error)
{
    name_folder(names, model, path, error);
    expand(names->transforms, strlen(names->transforms), (image_key){.model = model}, path);
    return check_fits(path, error);
}
