// Looking up an object by name or by index, and listing the alternatives if that fails.
#include "scene/choice.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define MAX_LISTED 12
#define MAX_ENTRY_LENGTH 64

burnish_status choose(const choices *among, const char *which, size_t *out, burnish_error *error)
{
    for (*out = 0; *out < among->count; ++*out) {
        const char *name = among->name(among->items, *out);
        if (name && strcmp(name, which) == 0)
            return BURNISH_OK;
    }
    *out = strtoul(which, NULL, 10);
    if (*which && !which[strspn(which, "0123456789")] && *out < among->count)
        return BURNISH_OK;

    char list[MAX_LISTED * MAX_ENTRY_LENGTH] = "none";
    for (size_t i = 0, length = 0; i < among->count && i < MAX_LISTED; i++) {
        const char *name = among->name(among->items, i), *comma = i ? ", " : "";
        length += name ? snprintf(list + length, MAX_ENTRY_LENGTH, "%s%zu '%.48s'", comma, i, name)
                       : snprintf(list + length, MAX_ENTRY_LENGTH, "%s%zu", comma, i);
    }
    return FAIL(error, BURNISH_ERROR_ARGUMENT, "there is no %s '%.100s'; %s %s%s", among->kind,
                which, among->count ? "choose from" : "the model has", list,
                among->count > MAX_LISTED ? " and more, which 'burnish info' lists" : "");
}
