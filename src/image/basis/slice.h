// A BasisLZ slice: the codebook indices of one image's blocks, entropy-coded.
#ifndef IMAGE_BASIS_SLICE_H
#define IMAGE_BASIS_SLICE_H

#include "image/basis/basis.h"
#include "image/basis/huffman.h"

#define HISTORY_SIZE_BITS 13

enum slice_table {
    SLICE_PREDICTIONS,
    SLICE_ENDPOINT_DELTAS,
    SLICE_SELECTORS,
    SLICE_SELECTOR_RUNS,
    SLICE_TABLE_COUNT,
};

// What the slices of a file share.
typedef struct slice_model {
    uint32_t endpoint_count, selector_count; // Each 1 to 65535.
    uint32_t history_size;                   // Under 2^HISTORY_SIZE_BITS.
    huffman_table tables[SLICE_TABLE_COUNT];
} slice_model;

// Fills columns * rows blocks, each with indices inside the codebooks. False if `slice` is damaged.
bool slice_decode(const slice_model *model, bytes slice, int columns, int rows,
                  etc1s_block *blocks);

#endif
