// The inside of a scene: plain arrays that have been validated, so that renderers check nothing.
#ifndef SCENE_SCENE_H
#define SCENE_SCENE_H

#include "base/geometry.h"
#include "burnish/model.h"
#include "burnish/probe.h"
#include "image/texture/texture.h"
#include "scene/mesh/mesh.h"

typedef struct instance {
    affine to_world;
    uint32_t mesh;          // Index into `meshes`.
    uint32_t node_id : 31;  // The index of the file's node plus 1, or 0 if it came from no file.
    uint32_t is_pinned : 1; // The caller has moved it, so poses leave it alone.
} instance;

// Whether they are copies of one primitive of one node. Such copies are consecutive.
static inline bool is_same_primitive(const instance *a, const instance *b)
{
    return a->node_id == b->node_id && a->mesh == b->mesh;
}

typedef struct scene_camera {
    bool is_usable;   // A file's broken camera matters only to someone who asks for it.
    uint32_t node_id; // The index of its node plus 1, or 0 if it has none.
    burnish_camera view;
} scene_camera;

// The glTF primitive that a mesh was made from, as indices in the file.
typedef struct mesh_origin {
    int mesh, primitive;
    int material; // Or -1.
} mesh_origin;

typedef enum name_kind {
    NAMES_OF_NODES,
    NAMES_OF_MESHES,
    NAMES_OF_MATERIALS,
    NAMES_OF_SCENES,
    NAMES_OF_VARIANTS,
    NAMES_OF_ANIMATIONS,
    NAMES_OF_CAMERAS,      // A camera without a name has its node's.
    NAMES_OF_CAMERA_NODES, // For each camera.
    NAME_KIND_COUNT,
} name_kind;

typedef struct name_list {
    const char **items; // NULL for an object without a name. Freeing this frees the text too.
    size_t count;
} name_list;

struct burnish_scene {
    ARRAY(texture) textures;           // A burnish_map's `texture` is an index plus 1.
    ARRAY(burnish_material) materials; // An id is an index. The first is the default.
    ARRAY(mesh) meshes;
    ARRAY(instance) instances;
    ARRAY(burnish_light) lights; // Directions have unit length, and defaults are filled in.
    ARRAY(burnish_probe) probes; // Likewise, and a sphere has its radius in `half_size`.
    ARRAY(scene_camera) cameras;
    ARRAY(mesh_origin) mesh_origins;  // For the first meshes: those that came from a file.
    name_list names[NAME_KIND_COUNT]; // Of the objects in that file.
    bool has_pinned_instances;
    bool is_chart; // Made by burnish_scene_chart(), and so best seen square on.
    struct burnish_light_set *own_light_set; // Optional: destroyed with the scene.
    size_t primitive_count;                  // Over all instances; at most BURNISH_MAX_PRIMITIVES.
    struct rig *rig; // The node hierarchy and its animation. NULL for a static scene.

    // Counts of changes, by which a renderer knows that its copies and shadows are out of date.
    uint64_t revision;          // Any change to what is drawn.
    uint64_t resource_revision; // Any but a pose, a moved instance or an added light.

    size_t memory_limit; // On loading and drawing together.
    size_t memory_used;  // By all that the scene holds. Drawing may take the rest.
};

static inline void scene_resources_changed(burnish_scene *scene)
{
    scene->revision++;
    scene->resource_revision++;
}

// No transform or light has a larger entry, so the product of two still fits a float.
#define MAX_COORDINATE 1e18

static inline bool is_in_coordinate_range(dvec3 v)
{
    return fabs(v.x) <= MAX_COORDINATE && fabs(v.y) <= MAX_COORDINATE &&
           fabs(v.z) <= MAX_COORDINATE;
}

static inline bool affine_is_in_coordinate_range(const affine *m)
{
    return is_in_coordinate_range(m->x) && is_in_coordinate_range(m->y) &&
           is_in_coordinate_range(m->z) && is_in_coordinate_range(m->origin);
}

// From sixteen floats or doubles, column by column.
#define AFFINE(array) \
    ((affine){DVEC3(array), DVEC3((array) + 4), DVEC3((array) + 8), DVEC3((array) + 12)})

// `which` is a name, or else an index. The error lists the objects, of a `kind` such as "camera".
burnish_status find_by_name(const name_list *among, const char *kind, const char *which,
                            size_t *out, burnish_error *error);

// memory.c: the memory limit. Each refusal names --memory-limit.
static inline size_t scene_memory_left(const burnish_scene *scene)
{
    return scene->memory_limit - MIN(scene->memory_used, scene->memory_limit);
}

// The bytes of a texture with this many texels in its first level, and its mipmaps.
static inline size_t texture_memory(size_t texels)
{
    return (texels + texels / 3) * sizeof(uint32_t);
}

burnish_status fail_memory_limit(size_t limit, burnish_error *error);
// Fails if `size` more bytes would pass the limit. It changes nothing.
burnish_status scene_check_memory(const burnish_scene *scene, size_t size, burnish_error *error);
// Counts an object of `size` bytes that has been added, in `memory_used` and in both revisions.
void scene_count_addition(burnish_scene *scene, size_t size);
// Sets `memory_used` from all that the scene holds, and fails if that is past the limit.
burnish_status scene_count_memory(burnish_scene *scene, burnish_error *error);

// Points each mesh that has an `owner_id` at the arrays of its owner.
void scene_share_meshes(burnish_scene *scene);

// Fails if a scene with these totals would exceed the limits.
burnish_status scene_check_counts(size_t instance_count, size_t primitive_count,
                                  burnish_error *error);

// The scene's support function: the greatest dot(vertex, direction) over all that is drawn, for
// each of six directions. Every result is -INFINITY if nothing is.
burnish_status scene_support(burnish_context *context, const burnish_scene *scene,
                             const dvec3 *directions, double *support, burnish_error *error);

// As burnish_scene_bounds(), but a stop request or the time limit is a failure.
burnish_status scene_bounds(burnish_context *context, const burnish_scene *scene, double min[3],
                            double max[3], bool *has_vertices, burnish_error *error);

// Sets a unit direction; zero gives -Z.
void set_light_direction(burnish_light *light, dvec3 direction);
burnish_status check_light_count(size_t count, burnish_error *error);

#endif
