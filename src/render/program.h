// A material compiled for shading. Every member of the model's `material` is a constant or
// bias + scale * (one channel of one texture), so a back end needs no knowledge of what they mean.
#ifndef RENDER_PROGRAM_H
#define RENDER_PROGRAM_H

#include "render/shared/filtering.h"
#include "scene/scene.h"

#define PARAMETER_COUNT 46 // The reals of a `material`.
#define OPACITY_PARAMETER 3
#define MASK_PARAMETER PARAMETER_COUNT
#define MAX_BINDINGS 4

typedef struct binding {
    int parameter, channel;
    float scale, bias;
} binding;

typedef struct texture_read {
    const texture *image;
    const burnish_map *map;
    bool repeats_taps; // It reads the same places as the one before it.
    unsigned channels; // A bit for each that is bound.
    int binding_count;
    binding bindings[MAX_BINDINGS];
} texture_read;

static inline filtering filtering_of(const texture_read *read)
{
    const burnish_sampler *sampler = &read->map->sampler;
    return (filtering){(float)read->image->width,
                       (float)read->image->height,
                       (float)(read->image->level_count - 1),
                       sampler->mip_filter != BURNISH_FILTER_NONE,
                       sampler->mip_filter == BURNISH_FILTER_LINEAR,
                       sampler->min_filter == BURNISH_FILTER_LINEAR};
}

typedef struct layer {
    float constants[PARAMETER_COUNT + 1];
    uint32_t first_read, read_count;
} layer;

// The order in which a tile draws.
typedef enum draw_pass {
    PASS_OPAQUE,
    PASS_MASKED,
    PASS_BLENDED, // And glass.
    PASS_COUNT,
} draw_pass;

typedef struct program {
    int material; // Its id.
    draw_pass pass;
    int features;
    int parameter_count; // Those after these belong to features that it lacks.
    unsigned uv_sets;    // A bit for each that it reads.
    bool has_colors;     // Some mesh of its own has vertex colors.
    bool is_double_sided, is_blended;
    bool refracts;      // It shows the backdrop, since what lies straight behind it will not do.
    float alpha_cutoff; // Above 0 for a masked material.
    uint32_t first_layer, layer_count; // From the bottom.
} program;

typedef struct program_set {
    ARRAY(program) programs;
    ARRAY(layer) layers;
    ARRAY(texture_read) reads;
} program_set;

// Appends a program. False when memory runs out.
bool program_compile(program_set *set, const burnish_scene *scene, int material, bool is_unlit);
// A volume absorbs once, where the view enters it, so its far side stays out of the backdrop.
bool program_shows_both_sides(const program *shader, bool is_backdrop);
// Makes it cover a sample wholly or not at all: where it is at least half opaque, glass included.
void program_make_solid(program *shader);
void program_set_destroy(program_set *set);

#endif
