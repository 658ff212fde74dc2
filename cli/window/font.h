// A small font of pen strokes. Its stems fall on whole pixels at any size, so that it stays crisp.
#ifndef CLI_WINDOW_FONT_H
#define CLI_WINDOW_FONT_H

#include <stdint.h>

#define FONT_MOST_SCALE 4
#define FONT_CELL (14 * FONT_MOST_SCALE)
#define FONT_GLYPHS 96

typedef struct glyph {
    int advance;
    uint8_t coverage[FONT_CELL][FONT_CELL];
} glyph;

typedef struct font {
    float scale;
    int height; // The rows that a glyph may cover.
    glyph glyphs[FONT_GLYPHS];
} font;

// At a scale of 1, capitals are 10 pixels high. It may be up to FONT_MOST_SCALE.
void font_draw_glyphs(font *out, float scale);

// Steps over one character of UTF-8. Beyond ASCII they are all a box.
const glyph *font_next(const font *face, const char **text);
int font_width(const font *face, const char *text);

#endif
