// The accessors that the rig keeps as floats: keyframes, inverse bind matrices and instances' TRS.
#include <stdlib.h>

#include "scene/import/gltf/loader.h"

void *rig_alloc(loader *load, json place, size_t count, size_t size)
{
    load->rig->block_memory += count * size;
    void *block = gltf_charge(&load->file, place, count, size) ? memory_alloc(count, size) : NULL;
    if (gltf_allocated(&load->file, block && ARRAY_PUSH(load->rig->blocks, block)))
        return block;
    free(block);
    return NULL;
}

const float *plan_array(loader *load, const accessor *source, bool holds_times)
{
    gltf *file = &load->file;
    if (!source)
        return NULL;
    size_t index = (size_t)(source - file->accessors), *id = &load->array_ids[index];
    if (!*id) {
        float *values = rig_alloc(load, file->items[ACCESSORS][index], source->count,
                                  source->width * sizeof(float));
        if (!values ||
            !gltf_allocated(file, ARRAY_PUSH(load->arrays, (array_plan){source, values, false})))
            return NULL;
        *id = load->arrays.count;
    }
    load->arrays.items[*id - 1].holds_times |= holds_times;
    return load->arrays.items[*id - 1].values;
}

burnish_status decode_array(loader *load, size_t index, burnish_error *error)
{
    const array_plan *plan = &load->arrays.items[index];
    const accessor *source = plan->source;
    ptrdiff_t number = source - load->file.accessors;
    if (accessor_read(load->file.context, source, &(selection){.count = source->count},
                      source->width, 0, plan->values))
        return FAIL(error, BURNISH_ERROR_FORMAT, "accessors[%td]: has values that are not finite",
                    number);
    for (uint32_t i = 1; plan->holds_times && i < source->count; i++)
        if (plan->values[i] < plan->values[i - 1])
            return FAIL(error, BURNISH_ERROR_FORMAT,
                        "accessors[%td]: key %u is earlier than the one before", number, i);
    return BURNISH_OK;
}
