// What a texture's file name says about it, by the conventions of Poly Haven
// (rock_01_nor_gl_4k.exr) and ambientCG (Rock001_2K-JPG_NormalGL.jpg).
#ifndef SCENE_IMPORT_MATERIAL_TEXTURE_NAMES_H
#define SCENE_IMPORT_MATERIAL_TEXTURE_NAMES_H

#include "base/platform/file.h"
#include "scene/import/material/material_maps.h"

// One meaning of the last words of a name.
typedef struct name_suffix {
    const char *spellings; // In lower case without separators, each between spaces.
    role_index role;
    int channel;
    bool is_inverted;
    const char *warning; // A warning, for a suffix that leaves something to guess.
} name_suffix;

// Of those for one role, the better comes first. Ends with a zeroed row.
extern const name_suffix name_suffixes[];

typedef struct texture_name {
    char words[NAME_MAX + 1];  // In lower case, joined by '_', without resolution and format.
    int resolution_k;          // 0 if the name has none.
    bool has_inner_resolution; // Other words follow it, as they do at ambientCG.
    int format_rank;           // The better is lower.
} texture_name;

// False for a hidden file, and for one that is not named as an image.
bool texture_name_parse(const char *file_name, texture_name *out);

// The length of what comes before the longest suffix for `role`, or -1 if it has none.
int texture_name_prefix_length(const texture_name *name, role_index role);

// The words that follow `prefix`, or NULL if the name does not start with it.
const char *texture_name_after(const texture_name *name, const char *prefix);

bool suffix_matches(const name_suffix *suffix, const texture_name *name, const char *words);

// Previews, heights and whatever else is known but not used by materials.
bool texture_name_is_extra(const texture_name *name, const char *words);

#endif
