// The window's pixels, and drawing images, rectangles and text on them. Everything is clipped.
#ifndef CLI_WINDOW_BITMAP_H
#define CLI_WINDOW_BITMAP_H

#include "burnish/image.h"
#include "window/font.h"

// Colors are 0xAARRGGBB.
typedef struct bitmap {
    int width, height;
    uint32_t *pixels;
} bitmap;

typedef struct bitmap_rect {
    int x, y, width, height;
} bitmap_rect;

// Stretches `image` over the whole bitmap, and draws the columns from `first` up to `end` over
// `background`.
void bitmap_draw_image(const bitmap *target, const burnish_image *image, int first, int end,
                       uint32_t background);
void bitmap_fill(const bitmap *target, bitmap_rect area, uint32_t color);

// Stops before the first character that would pass `max_width`, and returns that character.
const char *bitmap_draw_text(const bitmap *target, float scale, int x, int baseline, int max_width,
                             const char *text, uint32_t color);
int bitmap_text_width(float scale, const char *text);

#endif
