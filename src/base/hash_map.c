// A hash trie: each level takes two more bits of the hash, so nothing is ever moved or rehashed.
#include "base/hash_map.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

typedef struct hash_node {
    struct hash_node *children[4], *older;
    size_t value;
    uint8_t key[];
} hash_node;

// The link that holds the key's node, or else the empty one where it belongs.
static hash_node **find_link(hash_map *map, const uint8_t *key, size_t key_size)
{
    uint64_t hash = 0;
    for (size_t i = 0; i < key_size; i++)
        hash = ((hash ^ hash >> 32) + key[i] + 1) * 0x9E3779B97F4A7C15; // 2^64 / the golden ratio.
    hash_node **link = &map->root;
    for (; *link && memcmp((*link)->key, key, key_size) != 0; hash <<= 2)
        link = &(*link)->children[hash >> 62];
    return link;
}

size_t *hash_map_find(hash_map *map, const void *key, size_t key_size)
{
    hash_node *node = *find_link(map, key, key_size);
    return node ? &node->value : NULL;
}

size_t *hash_map_insert(hash_map *map, const void *key, size_t key_size)
{
    hash_node **link = find_link(map, key, key_size);
    if (!*link && (*link = memory_zeroed(1, sizeof(hash_node) + key_size))) {
        memcpy((*link)->key, key, key_size);
        (*link)->older = map->newest;
        map->newest = *link;
        map->count++;
    }
    return *link ? &(*link)->value : NULL;
}

void hash_map_destroy(hash_map *map)
{
    for (hash_node *node; (node = map->newest); free(node))
        map->newest = node->older;
    *map = (hash_map){0};
}
