// Parsing the file names of textures, and the table of their suffixes.
#include "scene/import/material/texture_names.h"

#include <stdio.h>
#include <stdlib.h>

#include "base/platform/text.h"

#define DIGITS "0123456789"
#define SEPARATORS "_-. "
#define PACKED " arm orm occlusionroughnessmetallic "
#define UNSTATED "does not say which way its green points, and is taken as "

const name_suffix name_suffixes[] = {
    {" diff diffuse albedo color colour basecolor basecolour col coll ", .role = ROLE_BASE_COLOR},
    {" opacity alpha ", .role = ROLE_OPACITY},
    {" metal metallic metalness ", .role = ROLE_METALLIC},
    {PACKED, ROLE_METALLIC, .channel = 2},
    {" rough roughness ", .role = ROLE_ROUGHNESS},
    {PACKED, ROLE_ROUGHNESS, .channel = 1},
    {" gloss glossiness ", ROLE_ROUGHNESS, .is_inverted = true},
    {" ao ambientocclusion occlusion ", .role = ROLE_OCCLUSION},
    {PACKED, ROLE_OCCLUSION, .channel = 0},
    {" norgl normalgl normalopengl ", .role = ROLE_NORMAL},
    {" nordx normaldx normaldirectx ", ROLE_NORMAL, .is_inverted = true},
    {" nor ", .role = ROLE_NORMAL},
    // ambientCG's older sets, and everybody else's: see suffix_matches().
    {" normal nrm ", ROLE_NORMAL, .is_inverted = true, .warning = UNSTATED "DirectX"},
    {" normal nrm ", ROLE_NORMAL, .warning = UNSTATED "OpenGL"},
    {" emissive emission emit ", .role = ROLE_EMISSIVE},
    {0},
};

static const char extras[] = " disp displacement height bump roughao spec specular specior "
                             "anisotropystrength anisotropyrotation translucent idmask ";

// Lossless first. The last four cannot be decoded, and are listed so that they give an error.
static const char formats[] = " png exr webp jpg jpeg ktx2 hdr tif tiff tga bmp ";

// Where `words`, without its separators, stands in `list`; or NULL.
static const char *find_spelling(const char *list, const char *words, size_t length)
{
    char wanted[NAME_MAX + 3] = " ", *end = wanted + 1;
    for (size_t i = 0; i < length; i++)
        if (words[i] != '_')
            *end++ = words[i];
    *end = ' ';
    return strstr(list, wanted);
}

static void add_word(texture_name *name, const char *word)
{
    size_t digits = strspn(word, DIGITS), used = strlen(name->words);
    if (digits > 0 && digits <= 2 && strcmp(word + digits, "k") == 0) {
        name->resolution_k = (int)strtol(word, NULL, 10);
    } else if (!find_spelling(formats, word, strlen(word))) {
        snprintf(name->words + used, sizeof name->words - used, "%s%s", used ? "_" : "", word);
        name->has_inner_resolution = name->resolution_k > 0;
    }
}

bool texture_name_parse(const char *file_name, texture_name *out)
{
    char lower[NAME_MAX + 1];
    snprintf(lower, sizeof lower, "%s", file_name);
    for (char *c = lower; *c; c++) // Not tolower(), which depends on the locale.
        *c = (char)(*c >= 'A' && *c <= 'Z' ? *c - 'A' + 'a' : *c);
    const char *dot = strrchr(lower, '.');
    const char *format = dot ? find_spelling(formats, dot + 1, strlen(dot + 1)) : NULL;
    if (!format || lower[0] == '.')
        return false;
    *out = (texture_name){.format_rank = (int)(format - formats)};
    for (char *rest = lower; rest;) {
        const char *word = text_split(&rest, SEPARATORS);
        if (*word)
            add_word(out, word);
    }
    return true;
}

bool suffix_matches(const name_suffix *suffix, const texture_name *name, const char *words)
{
    if (suffix->warning && suffix->is_inverted != name->has_inner_resolution)
        return false;
    size_t length = strlen(words);
    // A set may come in several colors: col_1, col_2.
    while (suffix->role == ROLE_BASE_COLOR && length && strchr(DIGITS, words[length - 1]))
        length--;
    return find_spelling(suffix->spellings, words, length) != NULL;
}

int texture_name_prefix_length(const texture_name *name, role_index role)
{
    for (int start = 0; name->words[start]; start++) {
        if (start > 0 && name->words[start - 1] != '_')
            continue;
        for (const name_suffix *suffix = name_suffixes; suffix->spellings; suffix++)
            if (suffix->role == role && suffix_matches(suffix, name, name->words + start))
                return start > 0 ? start - 1 : 0;
    }
    return -1;
}

const char *texture_name_after(const texture_name *name, const char *prefix)
{
    size_t length = strlen(prefix);
    const char *rest = name->words + length;
    if (strncmp(name->words, prefix, length) != 0 || (length && *rest && *rest != '_'))
        return NULL;
    return rest + (*rest == '_');
}

bool texture_name_is_extra(const texture_name *name, const char *words)
{
    const char *own = words ? words : name->words;
    return strstr(own, "preview") || strstr(own, "thumb") ||
           (words && (!*words || find_spelling(extras, words, strlen(words))));
}
