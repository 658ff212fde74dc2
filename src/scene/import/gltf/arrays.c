// The accessors that the rig keeps whole: keys, inverse bind matrices and instances' offsets.
#include <stdlib.h>

#include "scene/import/gltf/loader.h"

void *rig_block(loader *load, size_t count, size_t size)
{
    load->rig->block_memory += count * size;
    void *block = gltf_ok(&load->file) ? memory_alloc(count, size) : NULL;
    if (gltf_fits(&load->file, block && ARRAY_PUSH(load->rig->blocks, block)))
        return block;
    free(block);
    return NULL;
}

void plan_array(loader *load, const accessor *source, bool holds_times, const float **pointer)
{
    gltf *file = &load->file;
    if (!source)
        return;
    size_t index = (size_t)(source - file->accessors), *id = &load->array_ids[index];
    if (!*id) {
        if (!gltf_charge(file, file->items[ACCESSORS][index], source->count,
                         source->width * sizeof(float)) ||
            !gltf_fits(file, ARRAY_PUSH(load->arrays, (array_plan){.source = source})))
            return;
        *id = load->arrays.count;
    }
    load->arrays.items[*id - 1].holds_times |= holds_times;
    gltf_fits(file, ARRAY_PUSH(load->array_uses, (array_use){*id - 1, pointer}));
}

void allocate_arrays(loader *load)
{
    array_plan *plans = load->arrays.items;
    for (size_t i = 0; i < load->arrays.count; i++)
        plans[i].values =
            rig_block(load, plans[i].source->count, plans[i].source->width * sizeof(float));
    for (size_t i = 0; i < load->array_uses.count; i++)
        *load->array_uses.items[i].pointer = plans[load->array_uses.items[i].array].values;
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
