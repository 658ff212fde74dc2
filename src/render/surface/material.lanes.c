// Evaluates a compiled material: its texture reads, its layers and its vertex colors.
#include "base/macros.h"
#include "render/surface/texture.h"

#include "render/surface/material.h"

// The work of one vector on a group of reads.
typedef struct fetch {
    taps list;
    int count;
    const texture_read *reads[BURNISH_MAP_COUNT]; // Without those that would find only black.
} fetch;

// Large textures fit no cache, so the next vector's texels are asked for while this one's are
// filtered. Asking twice for a line costs less than finding out which are the same.
// This must be inlined: GCC takes a function that only prefetches to do nothing, and drops its
// calls.
LANES_INLINE void prefetch(const fetch *next)
{
    for (const tap *each = next->list.at; each < next->list.at + next->list.count; each++) {
        for (int part = 0; part < 2 * LANES; part += 8) {
            const uint32_t *at = (const uint32_t *)each->index + part;
            size_t held[8] = {at[0], at[1], at[2], at[3], at[4], at[5], at[6], at[7]};
            for (int read = 0; read < next->count; read++)
#pragma GCC unroll 8
                for (int i = 0; i < 8; i++)
                    __builtin_prefetch(next->reads[read]->image->texels + held[i]);
        }
    }
}

LANES_INLINE void bind(const texture_read *read, const real value[4], real *parameters)
{
    for (const binding *b = read->bindings; b < read->bindings + read->binding_count; b++)
        parameters[b->parameter] = b->bias + b->scale * value[b->channel];
}

static void apply(const texture_read *read, const taps *list, real toksvig_scale, real *parameters)
{
    const unsigned channels = read->channels;
    const uint32_t *texels = read->image->texels;
    bool is_srgb = read->image->encoding == BURNISH_TEXTURE_SRGB && channels & 7;
    real value[4];
    // The usual choices of channels each get a loop of their own.
    if (is_srgb && channels < 8)
        read_taps(list, texels, 7, true, value);
    else if (is_srgb)
        read_taps(list, texels, 15, true, value);
    else if (channels == 1)
        read_taps(list, texels, 1, false, value);
    else if (channels < 8)
        read_taps(list, texels, 7, false, value);
    else
        read_taps(list, texels, 15, false, value);
    if (read->image->encoding == BURNISH_TEXTURE_NORMAL)
        value[3] = scale_toksvig(value[3], toksvig_scale);
    bind(read, value, parameters);
}

// Reads that would find only black are bound at once.
LANES_INLINE void start_fetch(const texture_read *first, const texture_read *end,
                              const placed_footprint *placed, real *parameters, fetch *out)
{
    static const real black[4];
    out->count = 0;
    for (const texture_read *read = first; read < end; read++) {
        if (read->image->is_mostly_black && read->channels < 8 &&
            KERNEL(sees_only_black)(read, placed))
            bind(read, black, parameters);
        else
            out->reads[out->count++] = read;
    }
    if (!out->count)
        return;
    KERNEL(find_taps)(first, placed, &out->list);
    if (first->image->width * first->image->height > CACHED_TEXELS)
        prefetch(out);
}

// For reads that share their taps.
static void apply_group(const texture_read *first, const texture_read *end, const surface_batch *in,
                        material_lanes *out)
{
    // A footprint is one long chain, and a loop of their own lets the CPU overlap several.
    placed_footprint placed[BATCH / LANES];
    int vectors = DIVIDE_UP(in->count, LANES);
    const float(*from)[3][BATCH_ROOM] = in->uv[first->map->uv_set];
    for (int i = 0; i < vectors; i++) {
        dual uv[2] = {load_dual(from[0], i * LANES), load_dual(from[1], i * LANES)};
        KERNEL(find_footprint)(first, uv, &placed[i]);
    }
    fetch fetches[2];
    for (int i = -1; i < vectors; i++) {
        if (i + 1 < vectors)
            start_fetch(first, end, &placed[i + 1], out[i + 1].parameters, &fetches[(i + 1) % 2]);
        const fetch *now = &fetches[i & 1];
        for (int read = 0; i >= 0 && read < now->count; read++)
            apply(now->reads[read], &now->list, placed[i].shape.toksvig_scale, out[i].parameters);
    }
}

static void evaluate_layer(const material_set *set, const material_layer *source,
                           int parameter_count, const surface_batch *in, material_lanes *out)
{
    int vectors = DIVIDE_UP(in->count, LANES);
    for (int i = 0; i < vectors; i++) {
        for (int p = 0; p < parameter_count; p++)
            out[i].parameters[p] = REAL(source->constants[p]);
        out[i].parameters[MASK_PARAMETER] = REAL(source->constants[MASK_PARAMETER]);
    }
    const texture_read *reads = set->reads.items + source->first_read;
    for (uint32_t first = 0, end; first < source->read_count; first = end) {
        for (end = first + 1; end < source->read_count && reads[end].repeats_taps;)
            end++;
        apply_group(reads + first, reads + end, in, out);
    }
}

static void add_layer(const material_set *set, const material_layer *source, int parameter_count,
                      const surface_batch *in, material_lanes *out)
{
    material_lanes over[BATCH / LANES];
    evaluate_layer(set, source, parameter_count, in, over);
    for (int i = 0; i * LANES < in->count; i++) {
        over[i].m.opacity = out[i].m.opacity;
        for (int p = 0; p < parameter_count; p++)
            out[i].parameters[p] = mix(out[i].parameters[p], over[i].parameters[p],
                                       over[i].parameters[MASK_PARAMETER]);
    }
}

void KERNEL(evaluate_materials)(const material_set *set, const compiled_material *compiled,
                                const surface_batch *in, material_lanes out[BATCH / LANES])
{
    const material_layer *layers = set->layers.items + compiled->first_layer;
    evaluate_layer(set, layers, compiled->parameter_count, in, out);
    for (uint32_t i = 1; i < compiled->layer_count; i++)
        add_layer(set, layers + i, compiled->parameter_count, in, out);
    for (int at = 0; at < in->count && compiled->has_colors; at += LANES)
        for (int c = 0; c < 4; c++) // The base color and the opacity come first.
            out[at / LANES].parameters[c] *= lanes_load(in->color[c] + at);
}
