// The rig of a loaded scene: its node hierarchy, their animation, and the meshes that they deform.
// Posing writes the scene's instances, lights, cameras and deformed meshes from these.
#ifndef SCENE_ANIMATION_RIG_H
#define SCENE_ANIMATION_RIG_H

#include "scene/mesh/vertices.h"
#include "scene/scene.h"

#define NO_NODE UINT32_MAX

typedef struct rig_node {
    uint32_t parent;
    bool has_matrix; // If so, `local` is constant and TRS is unused.
    double translation[3], rotation[4], scale[3];
    affine local, world;
    double *weights; // Of the morph targets.
    uint32_t weight_count;
} rig_node;

typedef enum interpolation {
    INTERPOLATE_LINEAR,
    INTERPOLATE_STEP,
    INTERPOLATE_CUBIC,
} interpolation;

typedef struct channel {
    double *target; // `width` values in a node.
    uint32_t width;
    bool is_rotation;
    interpolation interpolation;
    uint32_t key_count;
    const float *times;  // They never decrease.
    const float *values; // For each key; a cubic one has its in and out tangents on either side.
} channel;

// The instances of one primitive of one node. The arrays are those of EXT_mesh_gpu_instancing, and
// each may be NULL.
typedef struct instance_run {
    uint32_t node, mesh;
    uint32_t first_instance, count;
    const float *translations, *rotations, *scales;
} instance_run;

typedef struct skin {
    uint32_t *joints; // Nodes.
    uint32_t joint_count;
    const float *inverse_binds; // Sixteen for each joint, or NULL for the identity.
    joint_matrix *palette;      // From the bind pose to the present one, in the skin's space.
    affine to_world;            // From the skin's space. The skinned instances take this.
} skin;

typedef struct morph {
    uint32_t weight; // Index into the node's `weights`.
    attribute attribute;
    float *offsets;     // `count` of them, each as wide as the attribute.
    uint32_t *vertices; // Those that a sparse target moves, or NULL. One out of range is skipped.
    uint32_t count;
} morph;

// A mesh in its rest pose, with its morph targets and skin weights.
typedef struct rest_mesh {
    mesh mesh;
    ARRAY(morph) morphs;
    ARRAY(influence_set) influences; // Each vertex's weights sum to 1.
    uint32_t max_joint;              // The greatest that the influences name.
} rest_mesh;

// One node's use of a rest mesh.
typedef struct deformer {
    uint32_t node, rest_mesh;
    const skin *skin;        // May be NULL.
    uint32_t mesh, instance; // Of the scene. A skin overrides the instance's transform.
    double root_scale;       // Of the rig's root, when it was last skinned.
} deformer;

typedef struct rig {
    affine root; // The parent transform of the root nodes.
    ARRAY(rig_node) nodes;
    ARRAY(uint32_t) order; // Each node after its parent.
    ARRAY(channel) channels;
    ARRAY(instance_run) runs;
    ARRAY(uint32_t) light_nodes; // For the scene's first lights: those that came from the file.
    ARRAY(skin) skins;           // Those that nothing uses have no joints.
    ARRAY(rest_mesh) rest_meshes;
    ARRAY(deformer) deformers;
    ARRAY(void *) blocks; // The arrays that nodes, channels, runs and skins point to.
    size_t block_memory;  // The bytes in them.
    double duration_s;
} rig;

void rig_destroy(rig *animation);

// Writes the channel's value at a time to its target.
void channel_apply(const channel *keys, double time_s);

// As mesh_finish(), for a mesh that has normals and that only a skin deforms. Its tangents are
// then skinned as a file's would be, and not made anew in each pose.
burnish_status rest_mesh_finish(burnish_context *context, rest_mesh *shape, int tangent_uv_set,
                                burnish_error *error);

// Sets `palette` and `to_world` from the nodes.
void skin_update(skin *bones, const rig_node *nodes);

// Makes the scene's mesh anew from its rest mesh.
burnish_status deformer_apply(burnish_context *context, burnish_scene *scene, deformer *use,
                              burnish_error *error);

#endif
