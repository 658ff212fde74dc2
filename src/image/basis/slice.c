// Decodes a BasisLZ slice of a still image (KTX 2.0, "ETC1S Slice Decoding").
#include "image/basis/slice.h"

// Where a block takes its endpoint from.
enum prediction {
    FROM_LEFT,
    FROM_ABOVE,
    FROM_ABOVE_LEFT,
    FROM_STREAM,
};

#define REPEAT_PREDICTIONS 256 // The symbol after those that hold four predictions.
#define LONG_SELECTOR_RUN 63
#define MIN_RUN 3

typedef struct slice_reader {
    bit_reader bits;
    const slice_model *model;
    uint32_t predictions, prediction_repeats;
    uint32_t endpoint;
    uint32_t selector_repeats;
    uint16_t *history; // Recent selectors; one that is used again moves halfway to the front.
    uint32_t history_cursor;
} slice_reader;

// Chunks, lowest first, each with one more bit that says whether another follows.
static inline uint32_t read_run_length(bit_reader *bits, int chunk_bits)
{
    uint32_t length = 0, more = 1;
    for (int shift = 0; more && shift < 32; shift += chunk_bits) {
        length |= bits_read(bits, chunk_bits) << shift;
        more = bits_read(bits, 1);
    }
    return length;
}

// Two bits for each of 2x2 blocks, in raster order. Above 255 if the stream is damaged.
static inline uint32_t next_predictions(slice_reader *reader)
{
    if (reader->prediction_repeats) {
        reader->prediction_repeats--;
        return reader->predictions;
    }
    uint32_t symbol = huffman_decode(&reader->bits, &reader->model->tables[SLICE_PREDICTIONS]);
    if (symbol == REPEAT_PREDICTIONS)
        reader->prediction_repeats = read_run_length(&reader->bits, 4) + MIN_RUN - 1;
    else
        reader->predictions = symbol;
    return reader->predictions;
}

// This and the next give an index beyond the codebook if the stream is damaged.
static inline uint32_t next_endpoint(slice_reader *reader, enum prediction source,
                                     const etc1s_block *above, int x)
{
    if (source == FROM_STREAM) {
        const slice_model *model = reader->model;
        reader->endpoint += huffman_decode(&reader->bits, &model->tables[SLICE_ENDPOINT_DELTAS]);
        reader->endpoint -= reader->endpoint >= model->endpoint_count ? model->endpoint_count : 0;
        return reader->endpoint;
    }
    if (source == FROM_LEFT)
        return x > 0 ? reader->endpoint : NO_SYMBOL;
    x -= source == FROM_ABOVE_LEFT;
    reader->endpoint = above && x >= 0 ? above[x].endpoint : NO_SYMBOL;
    return reader->endpoint;
}

// The symbols are the codebook's indices, then the slots of the history, then one that starts a
// run of the history's first.
static inline uint32_t next_selector(slice_reader *reader)
{
    const slice_model *model = reader->model;
    uint16_t *history = reader->history;
    if (reader->selector_repeats) {
        reader->selector_repeats--;
        return history[0];
    }
    uint32_t symbol = huffman_decode(&reader->bits, &model->tables[SLICE_SELECTORS]);
    if (symbol < model->selector_count) {
        history[reader->history_cursor++] = (uint16_t)symbol;
        if (reader->history_cursor >= model->history_size)
            reader->history_cursor = model->history_size / 2;
        return symbol;
    }
    uint32_t slot = symbol - model->selector_count;
    if (slot < model->history_size) {
        uint16_t selector = history[slot];
        history[slot] = history[slot / 2];
        history[slot / 2] = selector;
        return selector;
    }
    uint32_t run = huffman_decode(&reader->bits, &model->tables[SLICE_SELECTOR_RUNS]);
    if (slot > model->history_size || !model->history_size || run > LONG_SELECTOR_RUN)
        return NO_SYMBOL;
    run = run == LONG_SELECTOR_RUN ? read_run_length(&reader->bits, 7) : run;
    reader->selector_repeats = run + MIN_RUN - 1;
    return history[0];
}

bool slice_decode(const slice_model *model, bytes slice, int columns, int rows, etc1s_block *blocks)
{
    uint16_t history[1 << HISTORY_SIZE_BITS] = {0};
    uint8_t predictions[IMAGE_MAX_SIDE / BLOCK_SIDE / 2]; // For this pair of rows.
    slice_reader reader = {.bits = {slice, 0},
                           .model = model,
                           .history = history,
                           .history_cursor = model->history_size / 2};
    for (int y = 0; y < rows; y++, blocks += columns) {
        const etc1s_block *above = y ? blocks - columns : NULL;
        for (int x = 0; x < columns; x++) {
            if ((x | y) % 2 == 0) {
                uint32_t four = next_predictions(&reader);
                if (four > UINT8_MAX)
                    return false;
                predictions[x / 2] = (uint8_t)four;
            }
            enum prediction source = predictions[x / 2] >> (y % 2 * 4 + x % 2 * 2) & 3;
            uint32_t endpoint = next_endpoint(&reader, source, above, x);
            uint32_t selector = next_selector(&reader);
            if (endpoint >= model->endpoint_count || selector >= model->selector_count)
                return false;
            blocks[x] = (etc1s_block){(uint16_t)endpoint, (uint16_t)selector};
        }
        if (bits_overran(&reader.bits))
            return false;
    }
    return true;
}
