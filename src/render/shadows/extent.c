#include "render/shadows/extent.h"

#define LARGE_FRACTION 0.25 // A triangle this large, beside the scene, is in a floor or a wall.
#define DETAIL_FRACTION 0.4 // Detail that is larger than this gains too little from its own maps.
#define FLOOR_FRACTION 1e-4 // A triangle no further than this from the bottom is part of a floor.
#define MAX_SEARCHED_TRIANGLES 4000000 // No floor and walls are worth a longer search.

#define EMPTY_BOX ((box){{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}})

static void grow(box *b, dvec3 p)
{
    b->lower = (dvec3){fmin(b->lower.x, p.x), fmin(b->lower.y, p.y), fmin(b->lower.z, p.z)};
    b->upper = (dvec3){fmax(b->upper.x, p.x), fmax(b->upper.y, p.y), fmax(b->upper.z, p.z)};
}

static bool is_large(const box *part, const box *whole)
{
    return box_radius(part) > LARGE_FRACTION * box_radius(whole);
}

// False once the detail has grown too large to be worth it.
static bool add_part(scene_extent *extent, const box *part)
{
    double radius = box_radius(&extent->whole);
    if (is_large(part, &extent->whole) ||
        part->upper.y - extent->whole.lower.y <= FLOOR_FRACTION * radius)
        return true;
    grow(&extent->detail, part->lower);
    grow(&extent->detail, part->upper);
    return box_radius(&extent->detail) <= DETAIL_FRACTION * radius;
}

static bool add_instance(scene_extent *extent, const mesh *geometry, const affine *to_world,
                         size_t *searched)
{
    box own = {DVEC3(geometry->lower), DVEC3(geometry->upper)}, placed = EMPTY_BOX;
    for (int corner = 0; corner < 8; corner++)
        grow(&placed, affine_point(to_world, box_corner(&own, corner)));
    if (!is_large(&placed, &extent->whole))
        return add_part(extent, &placed);
    for (size_t first = 0; first < mesh_index_count(geometry); first += 3) {
        box triangle = EMPTY_BOX;
        for (size_t i = first; i < first + 3; i++)
            grow(&triangle, affine_point(to_world, DVEC3(geometry->positions +
                                                         3 * (size_t)geometry->indices[i])));
        if (!add_part(extent, &triangle) || ++*searched > MAX_SEARCHED_TRIANGLES)
            return false;
    }
    return true;
}

scene_extent measure_extent(const burnish_scene *scene, box whole)
{
    scene_extent extent = {whole, EMPTY_BOX, true};
    size_t searched = 0;
    for (size_t i = 0; i < scene->instances.count && extent.has_surround; i++) {
        const instance *each = &scene->instances.items[i];
        const mesh *geometry = &scene->meshes.items[each->mesh];
        if (geometry->topology == BURNISH_TRIANGLES)
            extent.has_surround = add_instance(&extent, geometry, &each->to_world, &searched);
    }
    extent.has_surround &= isnormal(box_radius(&extent.detail));
    if (!extent.has_surround)
        extent.detail = extent.whole;
    return extent;
}
