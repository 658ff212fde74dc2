// A scene's meshes and textures, on the device.
#ifndef RENDER_GL_RESOURCES_SCENE_H
#define RENDER_GL_RESOURCES_SCENE_H

#include "render/gl/api/objects.h"
#include "scene/scene.h"

// Where a mesh is. Each attribute is a plane of four floats a vertex, in one buffer for all meshes.
typedef struct mesh_range {
    int planes[ATTRIBUTE_COUNT]; // NO_PLANE if it has none.
    int first_index;
    uint32_t vertex_count;
} mesh_range;

// Zero holds nothing.
typedef struct resident_scene {
    const burnish_scene *scene;
    mesh_range *meshes;
    gl_buffer vertices, indices;
    ARRAY(GLuint) textures;
} resident_scene;

// Clear *out whether or not this succeeds.
burnish_status resident_load(const gl_api *gl, const burnish_scene *scene, resident_scene *out,
                             burnish_error *error);
burnish_status resident_update_pose(const gl_api *gl, resident_scene *resident,
                                    burnish_error *error);
void resident_clear(const gl_api *gl, resident_scene *resident);

#endif
