// Scenes: meshes, materials, textures and lights, built in memory or loaded from glTF.
//
// Every `add` function validates and copies what it is given, and leaves the scene as it was on
// failure. What is added to a loaded scene counts against its `memory_limit`. Ids count from 1. A
// scene that nobody changes may be rendered by many threads at once.
#ifndef BURNISH_SCENE_H
#define BURNISH_SCENE_H

#include "burnish/camera.h"
#include "burnish/image.h"
#include "burnish/light.h"
#include "burnish/material.h"

#define BURNISH_MAX_VERTICES 250000000    // In one mesh.
#define BURNISH_MAX_INSTANCES 16000000    // In a scene.
#define BURNISH_MAX_LIGHTS 65536          // In a scene.
#define BURNISH_MAX_PRIMITIVES 1000000000 // Triangles, lines and points, after instancing.

typedef struct burnish_scene burnish_scene;

// The caller owns *out, which is NULL on failure.
BURNISH_API burnish_status burnish_scene_create(burnish_scene **out, burnish_error *error);
BURNISH_API void burnish_scene_destroy(burnish_scene *scene);

// `image` is RGBA8, at most 16384 on a side. Its mipmaps are made here.
BURNISH_API burnish_status burnish_scene_add_texture(burnish_context *context, burnish_scene *scene,
                                                     const burnish_image *image,
                                                     burnish_texture_encoding encoding, int *id,
                                                     burnish_error *error);

BURNISH_API burnish_status burnish_scene_add_material(burnish_scene *scene,
                                                      const burnish_material *material, int *id,
                                                      burnish_error *error);

typedef enum burnish_topology {
    BURNISH_TRIANGLES, // Counterclockwise from the front.
    BURNISH_LINES,
    BURNISH_POINTS,
} burnish_topology;

// Packed arrays with one entry for each vertex. All but `positions` may be NULL.
typedef struct burnish_mesh_desc {
    burnish_topology topology;
    size_t vertex_count;
    const float *positions;            // x, y, z
    const float *normals;              // x, y, z. Without them, triangles are flat.
    const float *tangents;             // x, y, z, sign. MikkTSpace's are made if they are needed.
    const float *uvs[BURNISH_UV_SETS]; // u, v; v = 0 is a texture's top row.
    const float *colors;               // r, g, b, a; linear.
    const uint32_t *indices;           // NULL takes the vertices in order.
    size_t index_count;
    int material; // 0 selects burnish_material_default().
    BURNISH_RESERVED(16);
} burnish_mesh_desc;

// A mesh is drawn once for each of its instances.
BURNISH_API burnish_status burnish_scene_add_mesh(burnish_context *context, burnish_scene *scene,
                                                  const burnish_mesh_desc *desc, int *id,
                                                  burnish_error *error);

// `to_world` is an affine 4x4 matrix, column by column as in glTF. NULL is the identity. The new
// instance's id is burnish_scene_instance_count().
BURNISH_API burnish_status burnish_scene_add_instance(burnish_scene *scene, int mesh_id,
                                                      const double to_world[16],
                                                      burnish_error *error);

// Instance ids run from 1 to this, and are the values of BURNISH_PASS_ID.
BURNISH_API int burnish_scene_instance_count(const burnish_scene *scene);

typedef struct burnish_instance_info {
    double to_world[16];      // In the present pose, column by column.
    int mesh_id, material_id; // The scene's. A `material_id` of 0 is the default material.

    // Where it is in the file that was loaded, as indices from 0. Each is -1 for an instance that
    // was added later, and `material` also for a primitive without one.
    int node, mesh, material;
    int primitive; // Among those of the mesh.
    int copy;      // Among those of EXT_mesh_gpu_instancing. 0 for a node without that.
    const char *node_name, *mesh_name, *material_name; // NULL for none. The scene owns them.
    BURNISH_RESERVED(16);
} burnish_instance_info;

BURNISH_API burnish_status burnish_scene_get_instance(const burnish_scene *scene, int id,
                                                      burnish_instance_info *out,
                                                      burnish_error *error);

// Gives an instance another transform, as in burnish_scene_add_instance(). It keeps that in later
// poses: animation no longer moves it, though morph targets and skinning still deform its mesh.
// A skinned mesh has its origin at the skin's first joint, and the world's axes and scale.
BURNISH_API burnish_status burnish_scene_move_instance(burnish_scene *scene, int id,
                                                       const double to_world[16],
                                                       burnish_error *error);

BURNISH_API burnish_status burnish_scene_add_light(burnish_scene *scene, const burnish_light *light,
                                                   burnish_error *error);

// Gives every mesh the material of this id, and makes the tangents that it needs.
BURNISH_API burnish_status burnish_scene_replace_materials(burnish_context *context,
                                                           burnish_scene *scene, int material,
                                                           burnish_error *error);

// Spheres with roughness 0.05 to 1 from left to right, in three rows: plastic, a glossier paint
// and gold. It faces +Z. The caller owns *out, which is NULL on failure.
BURNISH_API burnish_status burnish_scene_chart(burnish_context *context, burnish_scene **out,
                                               burnish_error *error);

// Adds a smooth ball of radius 1 at the origin. A texture goes twice around it and once from pole
// to pole, so that texels are square at the equator.
BURNISH_API burnish_status burnish_scene_add_ball(burnish_context *context, burnish_scene *scene,
                                                  int material, burnish_error *error);

// The box around the vertices that are drawn, in world space. False, and zeros, if there are none,
// or if the context's time limit or `should_stop` ends the search.
BURNISH_API bool burnish_scene_bounds(burnish_context *context, const burnish_scene *scene,
                                      double min[3], double max[3]);

// Takes each point p to (p - origin) * factor, in this pose and later ones. Cameras, lights and
// attenuation distances follow, so that the scene looks as it did. Add probes afterwards.
BURNISH_API burnish_status burnish_scene_rescale(burnish_scene *scene, const double origin[3],
                                                 double factor, burnish_error *error);

// Rescales the scene so that a box, usually its bounds or those of its animation, is centered on
// the origin and has a longest side of 1. `min` and `max` receive the box's new corners.
BURNISH_API burnish_status burnish_scene_normalize(burnish_scene *scene, double min[3],
                                                   double max[3], burnish_error *error);

// A view from a point on a sphere around the target.
typedef struct burnish_frame_desc {
    double theta_rad; // About +Y, from +Z towards +X.
    double phi_rad;   // Down from the top: 0 looks straight down and pi / 2 is level.
    double radius;    // From the target to the eye. 0 selects the minimum at which everything fits.
    bool has_target;  // Without one, the camera aims so that the scene is centered in the image.
    double target[3];
    double fov_y_rad; // Under pi. 0 selects 30 degrees.
    double aspect;    // The image's width over its height. 0 selects 1.
    BURNISH_RESERVED(16);
} burnish_frame_desc;

// Fits the vertices themselves, with a small margin. Given a radius and no target, the camera
// looks at the center of the bounds.
BURNISH_API burnish_status burnish_scene_frame(burnish_context *context, const burnish_scene *scene,
                                               const burnish_frame_desc *desc, burnish_camera *out,
                                               burnish_error *error);

#endif
