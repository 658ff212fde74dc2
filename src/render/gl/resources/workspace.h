// The memory in which a band of the image is drawn. It grows, and is kept from frame to frame.
#ifndef RENDER_GL_RESOURCES_WORKSPACE_H
#define RENDER_GL_RESOURCES_WORKSPACE_H

#include "render/gl/api/objects.h"
#include "render/gl/records.glsl.h"

// What the rasterizer draws into.
typedef struct sample_set {
    GLuint framebuffer, ids, depths;
} sample_set;

// Zero is empty.
typedef struct workspace {
    int width, rows, layers;
    sample_set samples;
    sample_set peeled; // The nearest glass, for a refraction source. Made on first use.
    GLuint colors, heads;
    float4 sample_x, sample_y;
    gl_buffer frame, queues, fragments, batches, tiles, nodes, scratch;
    gl_buffer pixels, totals; // For the host to read.
} workspace;

// Makes room for a band's samples, and binds their colors. `colors` has a layer for each sample,
// or pass.
burnish_status workspace_bind_samples(const gl_api *gl, workspace *space, int width, int rows,
                                      int layers, burnish_error *error);
// Binds a set to draw into, making it if need be.
void workspace_draw_to(const gl_api *gl, const workspace *space, sample_set *set);
// Ends drawing, and binds a set for shaders to read.
void workspace_read_from(const gl_api *gl, const sample_set *set);
// Waits for the device.
totals_record workspace_totals(const gl_api *gl, workspace *space);
void workspace_destroy(const gl_api *gl, workspace *space);

#endif
