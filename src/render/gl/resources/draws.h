// A prepared scene's draws as one view sees them: records for the shaders, and commands for the
// rasterizer.
#ifndef RENDER_GL_RESOURCES_DRAWS_H
#define RENDER_GL_RESOURCES_DRAWS_H

#include "render/gl/records.glsl.h"
#include "render/gl/resources/materials.h"
#include "render/view/viewport.h"

// As glMultiDrawElementsIndirect reads it.
typedef struct draw_command {
    GLuint index_count, instance_count, first_index;
    GLint first_vertex;
    GLuint first_draw;
} draw_command;

// Commands that need no change of state between them.
typedef struct command_run {
    const gl_material *resident;
    const compiled_material *compiled;
    burnish_topology topology;
    bool is_mirrored;
    size_t first, count;
} command_run;

// Zero is empty. Its memory is kept from view to view.
typedef struct draw_list {
    ARRAY(draw_record) records;
    ARRAY(draw_command) commands;
    ARRAY(command_run) runs;
    ARRAY(queue_record) queues; // As they are before anything is drawn; one for each material.
    float lower[3], upper[3];   // Around what shows: pixels from the top left, and distance.
    gl_buffer record_buffer, command_buffer;
    GLuint layout;
} draw_list;

// Makes the list, and binds it and the meshes.
burnish_status draws_bind(const gl_api *gl, resident_scene *resident, const material_table *table,
                          const prepared_scene *scene, const viewport *camera, draw_list *list,
                          burnish_error *error);
// The run's shader is in use.
void draws_issue(const gl_api *gl, const command_run *run, bool is_refraction_source);
void draws_destroy(const gl_api *gl, draw_list *list);

#endif
