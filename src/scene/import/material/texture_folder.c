// Choosing the image for each map from the names of the files in a folder.
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/macros.h"
#include "scene/import/material/material_file.h"
#include "scene/import/material/texture_names.h"

#define SUBFOLDER "textures/"
#define MAX_IMAGES 1000

typedef struct listed_file {
    char path[sizeof SUBFOLDER + NAME_MAX]; // From the folder.
    texture_name name;
} listed_file;

typedef struct image_listing {
    const char *folder;
    const confinement *allowed;
    ARRAY(listed_file) files;
    char prefix[NAME_MAX + 1]; // What the names of the material's maps start with.
} image_listing;

static burnish_status list_images(image_listing *list, const char *subfolder, burnish_error *error)
{
    char path[PATH_MAX + sizeof SUBFOLDER];
    snprintf(path, sizeof path, "%s/%s", list->folder, subfolder);
    folder_listing names;
    if (!fs_list(list->allowed->context, path, &names) && (!*subfolder || errno == ENOMEM))
        return errno == ENOMEM ? FAIL_MEMORY(error)
                               : FAIL(error, BURNISH_ERROR_IO, "cannot open: %s", strerror(errno));
    bool has_room = true;
    for (size_t i = 0; has_room && i < names.count && list->files.count <= MAX_IMAGES; i++) {
        listed_file file;
        snprintf(file.path, sizeof file.path, "%s%s", subfolder, names.items[i]);
        if (texture_name_parse(names.items[i], &file.name))
            has_room = ARRAY_PUSH(list->files, file);
    }
    folder_listing_destroy(&names);
    if (list->files.count > MAX_IMAGES)
        return FAIL(error, BURNISH_ERROR_LIMIT,
                    "has more images than the limit of %d; give each material its own folder",
                    MAX_IMAGES);
    return has_room ? BURNISH_OK : FAIL_MEMORY(error);
}

// Words such as "metal" and "rough" also end the names of materials, and so of their previews.
// The prefix is therefore taken from the least ambiguous kind of map that is present.
static burnish_status find_prefix(image_listing *list, burnish_error *error)
{
    static const role_index least_ambiguous_first[] = {
        ROLE_BASE_COLOR, ROLE_NORMAL,  ROLE_ROUGHNESS, ROLE_OCCLUSION,
        ROLE_METALLIC,   ROLE_OPACITY, ROLE_EMISSIVE};
    const listed_file *first = NULL;
    for (size_t kind = 0; kind < COUNT_OF(least_ambiguous_first) && !first; kind++) {
        for (size_t i = 0; i < list->files.count; i++) {
            const listed_file *file = &list->files.items[i];
            int length = texture_name_prefix_length(&file->name, least_ambiguous_first[kind]);
            if (length < 0)
                continue;
            char prefix[sizeof list->prefix] = "";
            memcpy(prefix, file->name.words, length);
            if (first && strcmp(prefix, list->prefix) != 0)
                return FAIL(error, BURNISH_ERROR_FORMAT,
                            "holds more than one material (%s and %s); give each its own folder",
                            first->path, file->path);
            memcpy(list->prefix, prefix, sizeof prefix);
            first = file;
        }
    }
    return first ? BURNISH_OK
                 : FAIL(error, BURNISH_ERROR_FORMAT,
                        "has no image named as a map, such as rock_diff_2k.jpg or Rock_Color.png");
}

typedef struct candidate {
    const listed_file *file;
    const name_suffix *suffix; // NULL if the file is not a map for the role.
} candidate;

static candidate match_file(const image_listing *list, const listed_file *file, role_index role)
{
    const char *words = texture_name_after(&file->name, list->prefix);
    for (const name_suffix *suffix = name_suffixes; words && suffix->spellings; suffix++)
        if (suffix->role == role && suffix_matches(suffix, &file->name, words))
            return (candidate){file, suffix};
    return (candidate){0};
}

static bool is_better(candidate a, candidate b)
{
    if (a.file->name.resolution_k != b.file->name.resolution_k)
        return a.file->name.resolution_k > b.file->name.resolution_k;
    return a.suffix != b.suffix ? a.suffix < b.suffix
                                : a.file->name.format_rank < b.file->name.format_rank;
}

// The same map in another size or format is no conflict, but another image for the same role is.
static burnish_status choose_file(const image_listing *list, role_index role, candidate *best,
                                  burnish_error *error)
{
    *best = (candidate){0};
    for (size_t i = 0; i < list->files.count; i++) {
        candidate next = match_file(list, &list->files.items[i], role);
        if (next.suffix && (!best->suffix || is_better(next, *best)))
            *best = next;
    }
    for (size_t i = 0; best->suffix && i < list->files.count; i++) {
        candidate other = match_file(list, &list->files.items[i], role);
        if (other.suffix == best->suffix &&
            strcmp(other.file->name.words, best->file->name.words) != 0)
            return FAIL(error, BURNISH_ERROR_FORMAT,
                        "both %s and %s could be the %s map; remove one, or name it in a material "
                        "file",
                        best->file->path, other.file->path, map_roles[role].name);
    }
    return BURNISH_OK;
}

static void warn_of_unused(const image_listing *list)
{
    for (size_t i = 0; i < list->files.count; i++) {
        const listed_file *file = &list->files.items[i];
        bool is_known =
            texture_name_is_extra(&file->name, texture_name_after(&file->name, list->prefix));
        for (role_index role = 0; role < ROLE_COUNT && !is_known; role++)
            is_known = match_file(list, file, role).suffix != NULL;
        if (!is_known)
            context_warn(list->allowed->context,
                         "%s: %s is not named as a map of this material, and is left out",
                         list->folder, file->path);
    }
}

static burnish_status use_file(const image_listing *list, candidate chosen, map_source *source,
                               burnish_error *error)
{
    char path[PATH_MAX + sizeof chosen.file->path];
    snprintf(path, sizeof path, "%s/%s", list->folder, chosen.file->path);
    source->channel = chosen.suffix->channel;
    source->may_be_in_alpha = chosen.suffix->role == ROLE_OPACITY;
    source->is_inverted = chosen.suffix->is_inverted;
    if (chosen.suffix->warning)
        context_warn(list->allowed->context, "%s: %s; end its name in NormalGL or NormalDX", path,
                     chosen.suffix->warning);
    return confinement_resolve(list->allowed, path, &source->path, error);
}

static burnish_status assign(image_listing *list, map_source sources[ROLE_COUNT],
                             burnish_error *error)
{
    TRY(list_images(list, "", error));
    TRY(list_images(list, SUBFOLDER, error));
    TRY(find_prefix(list, error));
    candidate chosen[ROLE_COUNT] = {0};
    for (role_index role = 0; role < ROLE_COUNT; role++)
        if (!sources[role].path)
            TRY(choose_file(list, role, &chosen[role], error));
    for (role_index role = 0; role < ROLE_COUNT; role++)
        if (chosen[role].suffix)
            TRY(use_file(list, chosen[role], &sources[role], error));
    warn_of_unused(list);
    return BURNISH_OK;
}

burnish_status texture_folder_read(const char *folder, const confinement *allowed,
                                   map_source sources[ROLE_COUNT], burnish_error *error)
{
    image_listing list = {.folder = folder, .allowed = allowed};
    burnish_status status = assign(&list, sources, error);
    free(list.files.items);
    return status;
}
