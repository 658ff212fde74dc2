// The names of a model's objects, and finding an object by its name or its index.
#include <stdio.h>
#include <stdlib.h>

#include "scene/scene.h"

#define MAX_LISTED 12
#define MAX_ENTRY_LENGTH 64

burnish_status find_by_name(const name_list *among, const char *kind, const char *which,
                            size_t *out, burnish_error *error)
{
    for (*out = 0; *out < among->count; ++*out) {
        const char *name = among->items[*out];
        if (name && strcmp(name, which) == 0)
            return BURNISH_OK;
    }
    *out = strtoul(which, NULL, 10);
    if (*which && !which[strspn(which, "0123456789")] && *out < among->count)
        return BURNISH_OK;

    char list[MAX_LISTED * MAX_ENTRY_LENGTH] = "none";
    for (size_t i = 0, length = 0; i < among->count && i < MAX_LISTED; i++) {
        const char *name = among->items[i], *comma = i ? ", " : "";
        length += name ? snprintf(list + length, MAX_ENTRY_LENGTH, "%s%zu '%.48s'", comma, i, name)
                       : snprintf(list + length, MAX_ENTRY_LENGTH, "%s%zu", comma, i);
    }
    return FAIL(error, BURNISH_ERROR_ARGUMENT, "there is no %s '%.100s'; %s %s%s", kind, which,
                among->count ? "choose from" : "the model has", list,
                among->count > MAX_LISTED ? " and more, which 'burnish info' lists" : "");
}

static const char *name_at(const burnish_scene *scene, name_kind kind, int index)
{
    if (!scene || index < 0 || (size_t)index >= scene->names[kind].count)
        return NULL;
    const char *name = scene->names[kind].items[index];
    return name ? name : "";
}

const char *burnish_scene_variant_name(const burnish_scene *scene, int index)
{
    return name_at(scene, NAMES_OF_VARIANTS, index);
}

const char *burnish_scene_animation_name(const burnish_scene *scene, int index)
{
    return name_at(scene, NAMES_OF_ANIMATIONS, index);
}

burnish_status burnish_scene_find_camera(const burnish_scene *scene, const char *which,
                                         burnish_camera *out, burnish_error *error)
{
    CLEAR_OUT(out);
    REQUIRE(scene, which);
    size_t index;
    // The name that a modeling program shows is usually the node's.
    if (find_by_name(&scene->names[NAMES_OF_CAMERAS], "camera", which, &index, error) != BURNISH_OK)
        TRY(find_by_name(&scene->names[NAMES_OF_CAMERA_NODES], "camera", which, &index, NULL));
    if (!scene->cameras.items[index].is_usable)
        return FAIL(error, BURNISH_ERROR_FORMAT,
                    "cameras[%zu]: has an impossible field of view, size or depth range", index);
    *out = scene->cameras.items[index].view;
    return BURNISH_OK;
}
