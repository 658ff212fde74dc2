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
    size_t index = (size_t)(source - file->accessors);
    array_state *state = &load->arrays[index];
    if (!state->values)
        state->values = rig_alloc(load, file->items[ACCESSORS][index], source->count,
                                  source->width * sizeof(float));
    state->holds_times |= holds_times;
    return state->values;
}

burnish_status decode_array(loader *load, size_t index, burnish_error *error)
{
    const array_state *state = &load->arrays[index];
    const accessor *source = &load->file.accessors[index];
    if (accessor_read(load->file.context, source, &(selection){.count = source->count},
                      source->width, 0, state->values))
        return FAIL(error, BURNISH_ERROR_FORMAT, "accessors[%zu]: has values that are not finite",
                    index);
    for (uint32_t i = 1; state->holds_times && i < source->count; i++)
        if (state->values[i] < state->values[i - 1])
            return FAIL(error, BURNISH_ERROR_FORMAT,
                        "accessors[%zu]: key %u is earlier than the one before", index, i);
    return BURNISH_OK;
}
