// A model is named after its file. Those that share a name take the names of their folders too,
// one more in each round, and at last a hash of their paths: no number that depends on their order.
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/platform/text.h"
#include "dataset/job/model_list.h"

#define MAX_FOLDERS 3
#define MAX_NAME_BYTES 180 // Leaves room in a file name's 255 for the rest of a pattern.

// FNV-1a, and then SplitMix64's finalizer, since FNV's low bits are poor for taking a remainder.
uint64_t stable_hash(const char *text, uint64_t seed)
{
    uint64_t hash = 0xCBF29CE484222325 + seed;
    for (; *text; text++)
        hash = (hash ^ (unsigned char)*text) * 0x100000001B3;
    hash = (hash ^ hash >> 30) * 0xBF58476D1CE4E5B9;
    hash = (hash ^ hash >> 27) * 0x94D049BB133111EB;
    return hash ^ hash >> 31;
}

// Where the file name starts, with this many of the folders before it.
static const char *tail_of(const char *path, int folders)
{
    const char *at = path + strlen(path);
    for (; at > path; at--)
        if (at[-1] == '/' && *at != '/' && folders-- == 0)
            break;
    return at;
}

// Model "a.depth" must not write over the depth pass of model "a".
static void remove_pass_suffix(char *name)
{
    char *dot = strrchr(name, '.');
    for (int pass = 0; dot && pass < BURNISH_PASS_COUNT; pass++)
        if (text_equal_nocase(dot + 1, burnish_pass_name(pass)))
            *dot = '_';
}

static char *make_name(const char *path, int round)
{
    bool is_hashed = round > MAX_FOLDERS;
    const char *start = tail_of(path, is_hashed ? 0 : round), *dot = strrchr(tail_of(path, 0), '.');
    start += strspn(start, "./"); // So the name is never hidden, nor "..".
    size_t length = dot > start ? (size_t)(dot - start) : strlen(start);
    if (length > MAX_NAME_BYTES)
        for (length = MAX_NAME_BYTES;
             length && (start[length] & 0xC0) == 0x80;) // Whole characters.
            length--;
    char name[MAX_NAME_BYTES + 16] = "model";
    if (length)
        snprintf(name, sizeof name, "%.*s", (int)length, start);
    for (char *c = name; *c; c++)
        if (*c == '/' || *c == '\\' || (unsigned char)*c < ' ')
            *c = '_';
    remove_pass_suffix(name);
    if (is_hashed)
        sprintf(name + strlen(name), "-%08" PRIx32, (uint32_t)stable_hash(path, (uint64_t)round));
    return strdup(name);
}

// Past the slashes and the "./" that change nothing.
static const char *next_part(const char *path)
{
    while (*path == '/' || strncmp(path, "./", 2) == 0)
        path++;
    return path;
}

static int compare_paths(const char *a, const char *b)
{
    int order = (*a == '/') - (*b == '/');
    while (!order && (*a || *b)) {
        a = next_part(a), b = next_part(b);
        size_t length = strcspn(a, "/"), other = strcspn(b, "/");
        order = length == other ? strncmp(a, b, length) : length < other ? -1 : 1;
        a += length, b += other;
    }
    return order;
}

static int by_path(const void *a, const void *b)
{
    const listed_model *first = a, *second = b;
    int order = compare_paths(first->path, second->path);
    return order ? order : first->position < second->position ? -1 : 1;
}

static int ascii_lower(unsigned char c)
{
    return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c;
}

// Some file systems ignore case, and the outputs may be copied to one.
static int by_name(const void *a, const void *b)
{
    const char *first = ((const listed_model *)a)->name, *second = ((const listed_model *)b)->name;
    while (*first && ascii_lower(*first) == ascii_lower(*second))
        first++, second++;
    return ascii_lower(*first) - ascii_lower(*second);
}

static void drop_repeats(model_list *list)
{
    listed_model *models = list->all.items;
    qsort(models, list->all.count, sizeof *models, by_path);
    size_t kept = 1;
    for (size_t i = 1; i < list->all.count; i++) {
        if (compare_paths(models[i].path, models[kept - 1].path) == 0)
            free(models[i].path);
        else
            models[kept++] = models[i];
    }
    list->all.count = kept;
}

bool model_list_assign_names(model_list *list)
{
    drop_repeats(list);
    listed_model *models = list->all.items, *end = models + list->all.count;
    for (bool has_clash = true; has_clash;) {
        for (listed_model *each = models; each < end; each++)
            if (!each->name && !(each->name = make_name(each->path, each->round++)))
                return false;
        qsort(models, list->all.count, sizeof *models, by_name);
        // All the models in a run of equal names give them up.
        has_clash = false;
        bool matches_previous = false;
        for (listed_model *each = models; each < end; each++) {
            bool matches_next = each + 1 < end && by_name(each, each + 1) == 0;
            if (matches_previous || matches_next) {
                free(each->name);
                each->name = NULL;
                has_clash = true;
            }
            matches_previous = matches_next;
        }
    }
    return true;
}
