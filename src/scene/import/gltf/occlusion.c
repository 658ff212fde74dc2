// ORM packing: a separate occlusion image moves into the unused red channel of the
// metallic-roughness texture. That is one texture fewer to hold and to read.
#include "scene/import/gltf/loader.h"

typedef struct texture_use {
    bool is_read;
    // The texture that every material pairs it with, or 0 if they differ. For a metallic-roughness
    // texture that is the id of the occlusion, and for occlusion minus the id of the other.
    int partner;
    int new_id;
} texture_use;

static void note_partners(const burnish_map maps[BURNISH_MAP_COUNT], texture_use *by_id)
{
    const int partners[BURNISH_MAP_COUNT] = {
        [BURNISH_MAP_METALLIC_ROUGHNESS] = maps[BURNISH_MAP_OCCLUSION].texture,
        [BURNISH_MAP_OCCLUSION] = -maps[BURNISH_MAP_METALLIC_ROUGHNESS].texture};
    for (int slot = 0; slot < BURNISH_MAP_COUNT; slot++) {
        texture_use *use = &by_id[maps[slot].texture];
        use->partner = !use->is_read || use->partner == partners[slot] ? partners[slot] : 0;
        use->is_read = true;
    }
}

// The id of the metallic-roughness texture that this occlusion can be packed into, or 0.
static int host_of(const image_plan *plans, const texture_use *by_id, int id)
{
    int host = -by_id[id].partner;
    if (host <= 0 || by_id[host].partner != id)
        return 0;
    const image_info *own = &plans[id - 1].info, *other = &plans[host - 1].info;
    return own->width == other->width && own->height == other->height ? host : 0;
}

void pack_occlusion(loader *load)
{
    burnish_scene *scene = load->scene;
    const int count = (int)load->image_plans.count;
    image_plan *kept = load->image_plans.items;
    const image_plan *plans = gltf_own(&load->file, memory_copy(kept, count, sizeof *kept));
    texture_use *by_id = gltf_own(&load->file, ALLOC_ZEROED(texture_use, count + 1));
    if (!plans || !by_id)
        return;
    for (size_t i = 0; i < scene->materials.count; i++)
        note_partners(scene->materials.items[i].maps, by_id);

    int kept_count = 0;
    for (int id = 1; id <= count; id++) {
        if (!host_of(plans, by_id, id)) {
            kept[kept_count++] = plans[id - 1];
            by_id[id].new_id = kept_count;
        }
    }
    for (int id = 1; id <= count; id++) {
        int host = host_of(plans, by_id, id);
        if (host) {
            by_id[id].new_id = by_id[host].new_id;
            kept[by_id[id].new_id - 1].red = &plans[id - 1];
        }
    }
    scene->textures.count = load->image_plans.count = kept_count;
    for (size_t i = 0; i < scene->materials.count; i++)
        for (burnish_map *map = scene->materials.items[i].maps, *end = map + BURNISH_MAP_COUNT;
             map < end; map++)
            map->texture = by_id[map->texture].new_id;
}
