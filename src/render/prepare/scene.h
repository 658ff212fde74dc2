// A scene made ready to draw: its materials compiled, and its instances sorted into draws. It has
// no camera, so every view, pass and shadow map starts from one.
#ifndef RENDER_PREPARE_SCENE_H
#define RENDER_PREPARE_SCENE_H

#include "render/prepare/material.h"

// One instance of a mesh.
typedef struct draw {
    const mesh *geometry;
    const affine *to_world;
    const compiled_material *material;
    uint32_t id; // For BURNISH_PASS_ID.
} draw;

typedef enum prepare_for {
    PREPARE_FOR_COLOR,
    PREPARE_FOR_PASSES,  // Nothing is transparent; see material_make_opaque().
    PREPARE_FOR_SHADOWS, // Triangles block light with both sides, and points and lines block none.
} prepare_for;

typedef struct prepared_scene {
    const burnish_scene *source;
    material_set materials;
    draw *draws; // Sorted by phase, and within a phase by material.
    uint32_t draw_count;
    bool has_refraction;
    size_t memory_left; // Of the scene's memory limit, for drawing.
} prepared_scene;

// Destroy *out whether or not this succeeds.
burnish_status prepared_scene_create(const burnish_scene *scene, prepare_for use,
                                     prepared_scene *out, burnish_error *error);
void prepared_scene_destroy(prepared_scene *prepared);

// Takes `bytes` from what is `left` of the scene's memory limit, or fails. `what` is a plural.
burnish_status take_memory(const burnish_scene *scene, size_t *left, size_t bytes, const char *what,
                           burnish_error *error);

#endif
