// A map from keys of one fixed size, compared byte by byte, to numbers. Zero is an empty map.
#ifndef BASE_HASH_MAP_H
#define BASE_HASH_MAP_H

#include <stddef.h>

typedef struct hash_map {
    struct hash_node *root, *newest;
    size_t count;
} hash_map;

// The key's value, or NULL. The pointer is good until the map is destroyed.
size_t *hash_map_find(hash_map *map, const void *key, size_t key_size);
// The same, but adds a missing key with the value 0. NULL if memory runs out.
size_t *hash_map_insert(hash_map *map, const void *key, size_t key_size);
void hash_map_destroy(hash_map *map);

#endif
