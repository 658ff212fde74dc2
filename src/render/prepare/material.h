// A material compiled for shading. Each parameter, which is one `real` of the shading model's
// `material`, is a constant or bias + scale * (one channel of one texture). So a back end can
// evaluate a material without knowing what its parameters mean.
#ifndef RENDER_PREPARE_MATERIAL_H
#define RENDER_PREPARE_MATERIAL_H

#include "render/prepare/filtering.glsl.h"
#include "scene/scene.h"

#define PARAMETER_COUNT 46 // material.c checks this and the next against the struct.
#define OPACITY_PARAMETER 3
#define MASK_PARAMETER PARAMETER_COUNT // One more: how much of a layer shows.
#define MAX_BINDINGS 4

// parameter = bias + scale * channel
typedef struct binding {
    int parameter, channel;
    float scale, bias;
} binding;

// One filtered texture lookup, and the parameters that it sets.
typedef struct texture_read {
    const texture *image;
    const burnish_map *map;
    bool repeats_taps; // It has the same texel addresses and weights as the read before it.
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

typedef struct material_layer {
    float constants[PARAMETER_COUNT + 1];
    uint32_t first_read, read_count;
} material_layer;

// In the order in which they are drawn.
typedef enum draw_phase {
    PHASE_OPAQUE,
    PHASE_MASKED,      // Alpha-tested.
    PHASE_TRANSPARENT, // Alpha-blended or transmissive.
    PHASE_COUNT,
} draw_phase;

typedef struct compiled_material {
    int id; // In the scene.
    draw_phase phase;
    int features;        // FEATURE_ bits of shading/choices.h.
    int parameter_count; // The later parameters belong to features that it lacks.
    unsigned uv_sets;    // A bit for each that it reads.
    bool has_colors;     // Some mesh that uses it has vertex colors.
    bool is_double_sided, is_blended;
    bool refracts;      // It is rough or solid glass, which needs screen-space refraction.
    float alpha_cutoff; // Above 0 if it is alpha-tested.
    uint32_t first_layer, layer_count; // From the bottom.
} compiled_material;

typedef struct material_set {
    ARRAY(compiled_material) compiled;
    ARRAY(material_layer) layers;
    ARRAY(texture_read) reads;
} material_set;

// Appends the scene's material of this id. False when memory runs out.
bool material_compile(material_set *set, const burnish_scene *scene, int id, bool is_unlit);
// Whether back faces are drawn. A volume absorbs once, where the view enters it, so its far side is
// left out of the refraction source.
bool material_is_two_sided(const compiled_material *compiled, bool is_refraction_source);
// For data passes: glass becomes opaque, and alpha blending becomes an alpha test at one half.
void material_make_opaque(compiled_material *compiled);
void material_set_destroy(material_set *set);

#endif
