// The viewer's text: glyphs of DejaVu Sans, rasterized at the display's scale and cached.
#ifndef CLI_WINDOW_FONT_H
#define CLI_WINDOW_FONT_H

#include <stdint.h>

#define FONT_MAX_SCALE 4
#define GLYPH_MAX_SIDE (16 * FONT_MAX_SCALE)

typedef struct glyph {
    int advance;
    int x, y, width, height; // The box of `coverage`, from the pen's place on the baseline.
    uint8_t coverage[GLYPH_MAX_SIDE][GLYPH_MAX_SIDE];
} glyph;

// Steps over one character of UTF-8. The glyph lasts until the next call. For one thread only.
// `scale` is from 1, where capitals are 9 pixels high, to FONT_MAX_SCALE.
const glyph *font_next_glyph(float scale, const char **text);

#endif
