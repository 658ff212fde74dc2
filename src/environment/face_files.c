// Finds the six files of a cube by their names, and reads them.
#include "environment/face_files.h"

#include <ctype.h>
#include <errno.h>
#include <stdio.h>
#include <string.h>

#include "base/platform/text.h"
#include "environment/source_image.h"

static const char *const namings[][6] = {
    {"px", "nx", "py", "ny", "pz", "nz"},
    {"posx", "negx", "posy", "negy", "posz", "negz"},
    {"pos_x", "neg_x", "pos_y", "neg_y", "pos_z", "neg_z"},
    {"pos-x", "neg-x", "pos-y", "neg-y", "pos-z", "neg-z"},
    {"xpos", "xneg", "ypos", "yneg", "zpos", "zneg"},
    {"+x", "-x", "+y", "-y", "+z", "-z"},
    {"right", "left", "top", "bottom", "front", "back"},
    {"right", "left", "up", "down", "front", "back"},
};

const char *const *const face_words = namings[0];

typedef struct face_folder {
    char folder[PATH_MAX]; // Empty, or ends with a slash.
    folder_listing names;
} face_folder;

// The last occurrence of `word`, in either case, that is not part of a longer word. Or NULL.
static const char *find_word(const char *name, const char *word)
{
    const char *found = NULL;
    const size_t length = strlen(word);
    for (const char *at = name; *at; at++) {
        bool is_joined = at > name && isalpha((unsigned char)at[-1]) && isalpha(*word);
        if (!is_joined && text_equal_nocase_n(at, word, length) &&
            !isalpha((unsigned char)at[length]))
            found = at;
    }
    return found;
}

// Looks for the six names that result from replacing the `length` letters at `word`, inside `name`,
// with each word of `naming`.
static void match_set(const face_folder *list, const char *name, const char *word, size_t length,
                      const char *const *naming, face_files *out)
{
    out->count = 0;
    for (int face = 0; face < 6; face++) {
        char wanted[NAME_MAX + 16];
        snprintf(wanted, sizeof wanted, "%.*s%s%s", (int)(word - name), name, naming[face],
                 word + length);
        const char *found = NULL;
        for (size_t i = 0; i < list->names.count; i++) {
            const char *entry = list->names.items[i];
            if (text_equal_nocase(entry, wanted) && (!found || !strncmp(entry, name, word - name)))
                found = entry;
        }
        out->count += snprintf(out->paths[face], PATH_MAX, "%s%s", list->folder,
                               found ? found : wanted) < PATH_MAX &&
                      found;
    }
}

// Finds the most complete set in which `name` is one of the first `faces` faces.
static void match_name(const face_folder *list, const char *name, int faces, face_files *best)
{
    best->count = 0;
    for (size_t i = 0; i < COUNT_OF(namings) * faces; i++) {
        const char *const *naming = namings[i / faces], *word = find_word(name, naming[i % faces]);
        face_files set;
        if (!word)
            continue;
        match_set(list, name, word, strlen(naming[i % faces]), naming, &set);
        if (set.count > best->count)
            *best = set;
    }
}

static burnish_status match_folder(const face_folder *list, face_files *out, burnish_error *error)
{
    for (size_t i = 0; i < list->names.count; i++) {
        face_files set;
        match_name(list, list->names.items[i], 1, &set);
        if (set.count == 6 && out->count == 6)
            return FAIL(error, BURNISH_ERROR_FORMAT,
                        "holds several sets of faces; name one face, such as %s", out->paths[0]);
        if (set.count > out->count)
            *out = set;
    }
    if (!out->count)
        return FAIL(
            error, BURNISH_ERROR_IO,
            "is a folder with no cube faces named px, nx ... or right, left ...; name a file");
    return BURNISH_OK;
}

burnish_status face_files_find(burnish_context *context, const char *path, face_files *out,
                               burnish_error *error)
{
    bool is_folder = fs_is_folder(context, path);
    const char *name = path_file_name(path);
    face_folder list = {0};
    snprintf(list.folder, sizeof list.folder, "%.*s%s",
             is_folder ? PATH_MAX - 2 : (int)(name - path), path, is_folder && *name ? "/" : "");
    out->count = 0;
    if (!fs_list(context, *list.folder ? list.folder : ".", &list.names))
        return errno == ENOMEM ? FAIL_MEMORY(error)
                               : FAIL(error, BURNISH_ERROR_IO, "%s: cannot look for cube faces: %s",
                                      path, strerror(errno));
    burnish_status status = BURNISH_OK;
    if (is_folder)
        status = AT(error, match_folder(&list, out, error), "%s", path);
    else
        match_name(&list, name, 6, out);
    folder_listing_destroy(&list.names);
    return status;
}

static burnish_status add_face(burnish_context *context, const char *path, int face,
                               burnish_environment *source, burnish_environment **faces,
                               burnish_error *error)
{
    int size = *faces ? (*faces)->width : source->width;
    if (source->width != size || source->height != size)
        return FAIL(error, BURNISH_ERROR_FORMAT, "%s: is %dx%d, but this cube's faces are %dx%d",
                    path, source->saved_width, source->saved_height, size, size);
    if (!*faces)
        TRY(AT(error, environment_allocate(size, size, 6, faces, error), "%s", path));
    TRY(source_image_read(context, source, error));
    size_t texels = (size_t)size * size;
    for (int i = 0; i < 3; i++)
        memcpy((*faces)->pixels.planes[i] + face * texels, source->pixels.planes[i],
               texels * sizeof(float));
    return BURNISH_OK;
}

burnish_status face_files_read(burnish_context *context, const face_files *files,
                               burnish_environment **out, burnish_error *error)
{
    *out = NULL;
    burnish_status status = BURNISH_OK;
    for (int face = 0; face < 6 && status == BURNISH_OK; face++) {
        burnish_environment *source;
        status = source_image_open(context, files->paths[face], &source, error);
        if (status == BURNISH_OK)
            status = add_face(context, files->paths[face], face, source, out, error);
        burnish_environment_destroy(source);
    }
    return status;
}
