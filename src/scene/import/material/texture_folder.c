#include "scene/import/material/texture_folder.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/macros.h"
#include "scene/import/material/texture_names.h"

#define SUBFOLDER "textures/"
#define MOST_IMAGES 1000

typedef struct listed_file {
    char path[sizeof SUBFOLDER + NAME_MAX]; // From the folder.
    texture_name name;
} listed_file;

typedef struct listing {
    const char *folder;
    const confinement *allowed;
    ARRAY(listed_file) files;
    char subject[NAME_MAX + 1]; // What the names of the material's maps start with.
} listing;

static burnish_status list_images(listing *list, const char *subfolder, burnish_error *error)
{
    char path[PATH_MAX + sizeof SUBFOLDER];
    snprintf(path, sizeof path, "%s/%s", list->folder, subfolder);
    folder_listing names;
    if (!fs_list(list->allowed->context, path, &names) && (!*subfolder || errno == ENOMEM))
        return errno == ENOMEM ? FAIL_MEMORY(error)
                               : FAIL(error, BURNISH_ERROR_IO, "cannot open: %s", strerror(errno));
    bool has_room = true;
    for (size_t i = 0; has_room && i < names.count && list->files.count <= MOST_IMAGES; i++) {
        listed_file file;
        snprintf(file.path, sizeof file.path, "%s%s", subfolder, names.items[i]);
        if (texture_name_parse(names.items[i], &file.name))
            has_room = ARRAY_PUSH(list->files, file);
    }
    folder_listing_destroy(&names);
    if (list->files.count > MOST_IMAGES)
        return FAIL(error, BURNISH_ERROR_LIMIT,
                    "has more images than the limit of %d; give each material its own folder",
                    MOST_IMAGES);
    return has_room ? BURNISH_OK : FAIL_MEMORY(error);
}

// Words such as "metal" and "rough" also end the names of materials, and so of their previews.
// The subject is therefore taken from the least doubtful kind of map that there is.
static burnish_status find_subject(listing *list, burnish_error *error)
{
    static const role_index surest_first[] = {ROLE_BASE_COLOR, ROLE_NORMAL,   ROLE_ROUGHNESS,
                                              ROLE_OCCLUSION,  ROLE_METALLIC, ROLE_OPACITY,
                                              ROLE_EMISSIVE};
    const listed_file *first = NULL;
    for (size_t kind = 0; kind < COUNT_OF(surest_first) && !first; kind++) {
        for (size_t i = 0; i < list->files.count; i++) {
            const listed_file *file = &list->files.items[i];
            int length = texture_name_subject(&file->name, surest_first[kind]);
            if (length < 0)
                continue;
            char subject[sizeof list->subject] = "";
            memcpy(subject, file->name.words, length);
            if (first && strcmp(subject, list->subject) != 0)
                return FAIL(error, BURNISH_ERROR_FORMAT,
                            "holds more than one material (%s and %s); give each its own folder",
                            first->path, file->path);
            memcpy(list->subject, subject, sizeof subject);
            first = file;
        }
    }
    return first ? BURNISH_OK
                 : FAIL(error, BURNISH_ERROR_FORMAT,
                        "has no image named as a map, such as rock_diff_2k.jpg or Rock_Color.png");
}

typedef struct candidate {
    const listed_file *file;
    const name_ending *ending; // NULL if the file is not a map for the role.
} candidate;

static candidate consider(const listing *list, const listed_file *file, role_index role)
{
    const char *words = texture_name_after(&file->name, list->subject);
    for (const name_ending *ending = name_endings; words && ending->spellings; ending++)
        if (ending->role == role && ending_matches(ending, &file->name, words))
            return (candidate){file, ending};
    return (candidate){0};
}

static bool is_better(candidate a, candidate b)
{
    if (a.file->name.resolution_k != b.file->name.resolution_k)
        return a.file->name.resolution_k > b.file->name.resolution_k;
    return a.ending != b.ending ? a.ending < b.ending
                                : a.file->name.format_rank < b.file->name.format_rank;
}

// The same map in another size or format is no rival; another picture for the same purpose is.
static burnish_status choose(const listing *list, role_index role, candidate *best,
                             burnish_error *error)
{
    *best = (candidate){0};
    for (size_t i = 0; i < list->files.count; i++) {
        candidate next = consider(list, &list->files.items[i], role);
        if (next.ending && (!best->ending || is_better(next, *best)))
            *best = next;
    }
    for (size_t i = 0; best->ending && i < list->files.count; i++) {
        candidate rival = consider(list, &list->files.items[i], role);
        if (rival.ending == best->ending &&
            strcmp(rival.file->name.words, best->file->name.words) != 0)
            return FAIL(error, BURNISH_ERROR_FORMAT,
                        "both %s and %s could be the %s map; remove one, or name it in a material "
                        "file",
                        best->file->path, rival.file->path, map_roles[role].name);
    }
    return BURNISH_OK;
}

static void warn_of_strays(burnish_context *context, const listing *list)
{
    for (size_t i = 0; i < list->files.count; i++) {
        const listed_file *file = &list->files.items[i];
        bool is_known =
            texture_name_is_extra(&file->name, texture_name_after(&file->name, list->subject));
        for (role_index role = 0; role < ROLE_COUNT && !is_known; role++)
            is_known = consider(list, file, role).ending != NULL;
        if (!is_known)
            context_warn(context, "%s: %s is not named as a map of this material, and is left out",
                         list->folder, file->path);
    }
}

static burnish_status adopt(burnish_context *context, const listing *list, candidate chosen,
                            map_source *source, burnish_error *error)
{
    char path[PATH_MAX + sizeof chosen.file->path];
    snprintf(path, sizeof path, "%s/%s", list->folder, chosen.file->path);
    source->channel = chosen.ending->channel;
    source->may_be_in_alpha = chosen.ending->role == ROLE_OPACITY;
    source->is_inverted = chosen.ending->is_inverted;
    if (chosen.ending->doubt)
        context_warn(context, "%s: %s; end its name in NormalGL or NormalDX", path,
                     chosen.ending->doubt);
    return confinement_resolve(list->allowed, path, &source->path, error);
}

static burnish_status assign(burnish_context *context, listing *list,
                             map_source sources[ROLE_COUNT], burnish_error *error)
{
    TRY(list_images(list, "", error));
    TRY(list_images(list, SUBFOLDER, error));
    TRY(find_subject(list, error));
    candidate chosen[ROLE_COUNT] = {0};
    for (role_index role = 0; role < ROLE_COUNT; role++)
        if (!sources[role].path)
            TRY(choose(list, role, &chosen[role], error));
    for (role_index role = 0; role < ROLE_COUNT; role++)
        if (chosen[role].ending)
            TRY(adopt(context, list, chosen[role], &sources[role], error));
    warn_of_strays(context, list);
    return BURNISH_OK;
}

burnish_status texture_folder_read(burnish_context *context, const char *folder,
                                   const confinement *allowed, map_source sources[ROLE_COUNT],
                                   burnish_error *error)
{
    listing list = {.folder = folder, .allowed = allowed};
    burnish_status status = assign(context, &list, sources, error);
    free(list.files.items);
    return status;
}
