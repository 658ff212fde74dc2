// KTX 2.0, "ETC1S Slice Decoding", for still images. What it calls an endpoint is a palette here.
#include "image/basis/slice.h"

// Where a block takes its palette from.
enum prediction {
    FROM_LEFT,
    FROM_ABOVE,
    FROM_ABOVE_LEFT,
    FROM_STREAM,
};

#define REPEAT_PREDICTIONS 256 // The symbol after those that hold four predictions.
#define LONG_SELECTOR_RUN 63
#define SHORTEST_RUN 3

typedef struct slice_reader {
    bit_reader bits;
    const slice_model *model;
    uint32_t predictions, prediction_repeats;
    uint32_t palette;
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
        reader->prediction_repeats = read_run_length(&reader->bits, 4) + SHORTEST_RUN - 1;
    else
        reader->predictions = symbol;
    return reader->predictions;
}

// This and the next give an index beyond the codebook if the stream is damaged.
static inline uint32_t next_palette(slice_reader *reader, enum prediction source,
                                    const etc1s_block *above, int x)
{
    if (source == FROM_STREAM) {
        const slice_model *model = reader->model;
        reader->palette += huffman_decode(&reader->bits, &model->tables[SLICE_PALETTE_STEPS]);
        reader->palette -= reader->palette >= model->palette_count ? model->palette_count : 0;
        return reader->palette;
    }
    if (source == FROM_LEFT)
        return x > 0 ? reader->palette : NO_SYMBOL;
    x -= source == FROM_ABOVE_LEFT;
    reader->palette = above && x >= 0 ? above[x].palette : NO_SYMBOL;
    return reader->palette;
}

// The symbols are the codebook's indices, then the places in the history, then one that starts a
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
    uint32_t place = symbol - model->selector_count;
    if (place < model->history_size) {
        uint16_t selector = history[place];
        history[place] = history[place / 2];
        history[place / 2] = selector;
        return selector;
    }
    uint32_t run = huffman_decode(&reader->bits, &model->tables[SLICE_SELECTOR_RUNS]);
    if (place > model->history_size || !model->history_size || run > LONG_SELECTOR_RUN)
        return NO_SYMBOL;
    run = run == LONG_SELECTOR_RUN ? read_run_length(&reader->bits, 7) : run;
    reader->selector_repeats = run + SHORTEST_RUN - 1;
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
            uint32_t palette = next_palette(&reader, source, above, x);
            uint32_t selector = next_selector(&reader);
            if (palette >= model->palette_count || selector >= model->selector_count)
                return false;
            blocks[x] = (etc1s_block){(uint16_t)palette, (uint16_t)selector};
        }
        if (bits_overran(&reader.bits))
            return false;
    }
    return true;
}
