// The glTF loader, which has two stages. Planning walks the JSON on one thread, checks it, and
// counts what it asks for against the limits; it takes time and memory in proportion to the file.
// Decoding then fills in images and arrays on the job pool.
#ifndef SCENE_IMPORT_GLTF_LOADER_H
#define SCENE_IMPORT_GLTF_LOADER_H

#include <stdatomic.h>

#include "image/decode.h"
#include "scene/animation/rig.h"
#include "scene/import/gltf/file/accessor.h"
#include "scene/import/gltf/file/draco.h"

#define MAX_WEIGHTS 16000000 // Morph weights, over all nodes or over an animation's channels.

// How to decode one texture of the scene.
typedef struct image_plan {
    int image;        // Its index in the file.
    const char *name; // Of its file. May be NULL.
    bytes content;
    image_info info;
    burnish_texture_encoding encoding;
    const struct image_plan *red; // The occlusion image to pack into its red channel, if any.
} image_plan;

static inline size_t image_texels(const image_plan *plan)
{
    return (size_t)plan->info.width * plan->info.height;
}

typedef struct image_state {
    bool is_read;
    bytes content;   // No data if its file is missing.
    image_info info; // Set once it has a texture.
} image_state;

typedef struct material_state {
    uint32_t id;                  // In the scene; 0 until it is needed.
    int uv_sets[BURNISH_UV_SETS]; // Which TEXCOORD_n it reads in each of our sets, or -1.
} material_state;

// The semantic of a primitive's accessor: an `attribute`, or one of these.
enum {
    ROLE_JOINTS = ATTRIBUTE_COUNT,
    ROLE_WEIGHTS
};

// With no padding, since primitives are compared byte by byte.
typedef struct vertex_source {
    const accessor *accessor;
    int32_t draco_id; // Or -1.
    int32_t target;   // The morph target, or -1.
    int64_t role;
} vertex_source;

// A morph target that names only the vertices that it moves is kept that way.
static inline bool is_sparse_target(const vertex_source *source)
{
    return source->target >= 0 && source->accessor->dense.stride == 0;
}

typedef enum primitive_mode {
    MODE_POINTS,
    MODE_LINES,
    MODE_LINE_LOOP,
    MODE_LINE_STRIP,
    MODE_TRIANGLES,
    MODE_TRIANGLE_STRIP,
    MODE_TRIANGLE_FAN,
} primitive_mode;

static inline burnish_topology mode_topology(primitive_mode mode)
{
    return mode == MODE_POINTS     ? BURNISH_POINTS
           : mode < MODE_TRIANGLES ? BURNISH_LINES
                                   : BURNISH_TRIANGLES;
}

// In the other modes, consecutive primitives share indices.
static inline bool mode_is_list(primitive_mode mode)
{
    return mode == MODE_POINTS || mode == MODE_LINES || mode == MODE_TRIANGLES;
}

// Estimates.
typedef struct primitive_cost {
    size_t bytes;         // Of the decoded primitive.
    size_t posed_bytes;   // Besides, for each node that deforms it.
    size_t posing_values; // Morph offsets, joints and weights that such a node applies.
} primitive_cost;

typedef struct primitive_plan {
    json object;
    mesh_origin origin;
    primitive_mode mode;
    const accessor *indices; // May be NULL.
    bytes draco;             // No data unless it is compressed.
    // Positions first; each set of joints just before its weights; morph targets last.
    ARRAY(vertex_source) sources;
    uint32_t primitive_count; // As its accessors declare. Draco data may hold a few more or fewer.
    uint32_t material;
    int tangent_uv_set;
    bool has_joints, is_deformed;
    uint32_t slot; // Index of its rest mesh if it is deformed, or else of its mesh in the scene.
    bool is_duplicate; // It shares an equal one's arrays, and is not decoded.
    primitive_cost cost;
} primitive_plan;

// What one node adds to the scene by drawing some of a mesh's primitives.
typedef struct mesh_totals {
    size_t instances, primitives; // For each of the node's GPU instances.
    size_t posed_bytes, posing_values;
} mesh_totals;

typedef struct mesh_state {
    bool is_skinned; // By some node that is drawn.
    uint32_t target_count;
    bool *target_is_used;
    bool is_planned;
    size_t first_primitive, primitive_count;
    mesh_totals totals[2]; // Of the primitives without joints, and of those with.
} mesh_state;

typedef struct node_state {
    int mesh, camera; // Each may be -1, as `mesh` becomes for a node that is not drawn.
    bool is_in_scene, is_hidden, has_animated_weights;
} node_state;

// An accessor, if the rig needs all of it as floats.
typedef struct array_state {
    float *values; // NULL if it does not.
    bool holds_times;
} array_state;

// A node that draws a mesh.
typedef struct mesh_use {
    const mesh_state *mesh;
    const skin *skin; // May be NULL.
    instance_run offsets;
} mesh_use;

typedef struct loader {
    gltf file;
    const burnish_load_desc *desc;
    burnish_scene *scene;
    rig *rig;
    int scene_index, variant, animation; // Each may be -1.

    // One of each for each item in the file.
    image_state *images;
    material_state *materials;
    mesh_state *meshes;
    node_state *nodes;
    array_state *arrays; // For accessors.

    ARRAY(image_plan) image_plans;
    hash_map image_plan_ids; // From an image's bytes and encoding to an index plus 1.
    ARRAY(primitive_plan) primitives;
    ARRAY(mesh_use) mesh_uses;
    size_t instance_count, primitive_count, posing_values;
    size_t clamped_count;         // Materials with a factor out of range.
    atomic_size_t repaired_count; // Vertex values that were not finite.
} loader;

// load.c. Leaves the scene in *out, which must stay in place, and be destroyed whatever the result.
burnish_status loader_run(burnish_context *context, const char *path, const burnish_load_desc *desc,
                          loader *out, burnish_error *error);
void loader_destroy(loader *load);

// arrays.c. Charges for and allocates a block that the rig owns. NULL on failure.
void *rig_alloc(loader *load, json place, size_t count, size_t size);
// Where decode_array() will put an accessor's floats. NULL for no accessor, and on failure.
const float *plan_array(loader *load, const accessor *source, bool holds_times);
burnish_status decode_array(loader *load, size_t index, burnish_error *error);

// textures.c. Fills in `map` from a textureInfo object, all but its UV set, which is returned.
int plan_map(loader *load, json info, burnish_texture_encoding encoding, burnish_map *map);
burnish_status decode_image(loader *load, size_t index, burnish_error *error);

// occlusion.c. It renumbers the textures, so every material must have been planned.
void pack_occlusion(loader *load);

// materials.c. An index of -1 gives the default material.
material_state plan_material(loader *load, int index);

// primitives.c. Plans a mesh's primitives, once its state says how it is deformed.
void plan_mesh(loader *load, int mesh_index);
// Adds an empty mesh to the scene, for this primitive. False if memory runs out.
bool add_scene_mesh(burnish_scene *scene, const primitive_plan *plan);
bool has_role(const primitive_plan *plan, int role);
primitive_mode read_mode(json primitive);
uint32_t count_primitives(primitive_mode mode, uint32_t index_count);

// costs.c
primitive_cost estimate_cost(const primitive_plan *plan);
// Lets primitives that differ only in their material share arrays, and charges for the others.
void charge_geometry(loader *load);
// Counts a node's instances against the scene's limits and the memory limit.
void charge_mesh_use(loader *load, json place, const mesh_use *use);

// geometry.c
burnish_status decode_primitive(loader *load, size_t index, burnish_error *error);

// hierarchy.c. Reads every node's transform, parent, morph weights, mesh and camera.
void plan_hierarchy(loader *load);

// animations.c
void plan_animation(loader *load);

// contents.c. Adds the meshes and lights of the scene; with none, of every node.
void plan_contents(loader *load);
// Lists the meshes' instances and deformers, once they are known to be within the limits.
void add_instance_runs(loader *load);

// attachments.c
void plan_light(loader *load, uint32_t node);
void plan_cameras(loader *load);

// describe_text.c. Replaces the JSON of a description by lines for people.
burnish_status description_to_lines(bytes *text, burnish_error *error);

#endif
