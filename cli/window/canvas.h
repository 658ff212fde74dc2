// The window's pixels, and drawing on them. Everything is clipped.
#ifndef CLI_WINDOW_CANVAS_H
#define CLI_WINDOW_CANVAS_H

#include "burnish/image.h"
#include "window/font.h"

// Colors are 0xAARRGGBB.
typedef struct canvas {
    int width, height;
    uint32_t *pixels;
} canvas;

typedef struct box {
    int x, y, width, height;
} box;

// Stretches `image` over the whole canvas and draws columns `first` to `end`, over `behind`.
void canvas_draw_image(const canvas *target, const burnish_image *image, int first, int end,
                       uint32_t behind);
void canvas_fill(const canvas *target, box area, uint32_t color);

// Starts at the corner of `area`, and stops before the first character that would leave its width.
// Returns that character.
const char *canvas_write(const canvas *target, const font *face, box area, const char *text,
                         uint32_t color);

#endif
