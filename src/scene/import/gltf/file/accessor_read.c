// Turning an accessor's elements into packed floats or indices.
#include <string.h>

#include "base/macros.h"
#include "scene/import/gltf/file/accessor.h"
#include "scene/mesh/vertices.h"

#define ELEMENTS_PER_JOB 262144

// Inlined with a constant type, each loop below is compiled once for each type with no branch.
#define SPECIALIZED static inline __attribute__((always_inline))

#define LOAD(type, at)                       \
    __extension__({                          \
        type loaded;                         \
        memcpy(&loaded, at, sizeof(loaded)); \
        loaded;                              \
    })

SPECIALIZED uint32_t load_index(const uint8_t *at, component_type type)
{
    return type == COMPONENT_UINT8    ? *at
           : type == COMPONENT_UINT16 ? LOAD(uint16_t, at)
                                      : LOAD(uint32_t, at);
}

// glTF 2.0, section 3.11: the most negative whole number normalizes to -1, like the one after it.
SPECIALIZED float load_component(const uint8_t *at, component_type type, bool is_normalized)
{
    if (type == COMPONENT_FLOAT)
        return LOAD(float, at);
    bool is_signed = type == COMPONENT_INT8 || type == COMPONENT_INT16;
    float value = type == COMPONENT_INT8    ? (float)LOAD(int8_t, at)
                  : type == COMPONENT_INT16 ? (float)LOAD(int16_t, at)
                                            : (float)load_index(at, type);
    float max = (float)(UINT32_MAX >> (32 - 8 * component_size(type) + is_signed));
    return is_normalized ? MAX(value, -max) / max : value;
}

uint32_t element_index(const elements *source, size_t i)
{
    return load_index(source->data + i * source->stride, source->type);
}

typedef struct accessor_work {
    const accessor *source;
    const selection *chosen;
    int width;
    float fill;
    float *out;
} accessor_work;

SPECIALIZED void convert_as(component_type type, const accessor_work *work, const elements *from,
                            const selection *chosen, float *out)
{
    int source_width = work->source->width, width = work->width;
    bool is_normalized = work->source->is_normalized;
    for (size_t i = 0; i < chosen->count; i++, out += width) {
        const uint8_t *at = from->data + (size_t)selection_at(chosen, i) * from->stride;
        for (int c = 0; c < source_width; c++)
            out[c] = load_component(at + c * component_size(type), type, is_normalized);
        if (width > source_width)
            out[source_width] = work->fill;
    }
}

static void convert(const accessor_work *work, const elements *from, const selection *chosen,
                    float *out)
{
    size_t size = work->width * sizeof(float);
    if (from->type == COMPONENT_FLOAT && from->stride == size && !chosen->list &&
        work->source->width == work->width) {
        memcpy(out, from->data + chosen->first * size, chosen->count * size);
        return;
    }
#define CASE(type)                                 \
    case type:                                     \
        convert_as(type, work, from, chosen, out); \
        break
    switch (from->type) {
        CASE(COMPONENT_INT8);
        CASE(COMPONENT_UINT8);
        CASE(COMPONENT_INT16);
        CASE(COMPONENT_UINT16);
        CASE(COMPONENT_UINT32);
        CASE(COMPONENT_FLOAT);
    }
#undef CASE
}

static void read_job(void *data, size_t index, int worker)
{
    (void)worker;
    const accessor_work *work = data;
    uint32_t first = (uint32_t)index * ELEMENTS_PER_JOB;
    selection part = {work->chosen->first + first,
                      MIN(ELEMENTS_PER_JOB, work->chosen->count - first),
                      work->chosen->list ? work->chosen->list + first : NULL};
    convert(work, &work->source->dense, &part, work->out + (size_t)first * work->width);
}

size_t accessor_read(burnish_context *context, const accessor *source, const selection *chosen,
                     int width, float fill, float *out)
{
    accessor_work work = {source, chosen, width, fill, out};
    jobs_run(context->jobs, DIVIDE_UP((size_t)chosen->count, ELEMENTS_PER_JOB), read_job, &work);
    for (uint32_t i = 0; i < source->sparse_count; i++) {
        size_t place = selection_find(chosen, element_index(&source->sparse_indices, i));
        if (place < chosen->count)
            convert(&work, &source->sparse_values, &(selection){.first = i, .count = 1},
                    out + place * width);
    }
    if (source->dense.type != COMPONENT_FLOAT)
        return 0;
    return PICK_KERNEL(context->isa, repair_floats)(out, (size_t)chosen->count * width);
}

void accessor_read_indices(const accessor *source, uint32_t *out)
{
    elements dense = source->dense;
    if (dense.type == COMPONENT_UINT32 && dense.stride == sizeof *out)
        memcpy(out, dense.data, source->count * sizeof *out);
    else
        for (size_t i = 0, count = source->count; i < count; i++)
            out[i] = load_index(dense.data + i * dense.stride, dense.type);
    for (size_t i = 0; i < source->sparse_count; i++)
        out[element_index(&source->sparse_indices, i)] = element_index(&source->sparse_values, i);
}
