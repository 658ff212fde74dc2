// The adapter to stb_truetype. The build embeds the font, so the viewer reads no file for it.
#include "window/font.h"

#include <math.h>
#include <stdbool.h>

#define STBTT_STATIC
#define STB_TRUETYPE_IMPLEMENTATION
#include <stb/stb_truetype.h>

#include "base/macros.h"

#define X_HEIGHT 7 // Pixels, at a scale of 1.
#define SUBPIXEL_POSITIONS 8
#define CACHE_SLOTS 256
#define REPLACEMENT_CHARACTER 0xfffd

static const uint8_t font_file[] = {
#include "embedded/DejaVuSans.ttf.inc"
};

// In font units.
static float top_of(const stbtt_fontinfo *info, int code_point)
{
    int top = 1;
    stbtt_GetCodepointBox(info, code_point, NULL, NULL, NULL, &top);
    return (float)top;
}

// The sum of squares is highest when the ink lies in the fewest pixels.
static int sharpness(const glyph *shape)
{
    int sum = 0;
    for (int y = 0; y < shape->height; y++)
        for (int x = 0; x < shape->width; x++)
            sum += shape->coverage[y][x] * shape->coverage[y][x];
    return sum;
}

// stb_truetype does no hinting, so this fits the glyph to the pixel grid: its height is scaled
// to whole pixels, and it is shifted sideways to where its stems are sharpest.
static void rasterize(int code_point, float scale, glyph *out)
{
    stbtt_fontinfo info;
    stbtt_InitFont(&info, font_file, 0);
    float scale_x = roundf(X_HEIGHT * scale) / top_of(&info, 'x');
    bool is_capital = (code_point >= 'A' && code_point <= 'Z') || //
                      (code_point >= '0' && code_point <= '9');
    float top = top_of(&info, is_capital ? 'H' : 'x'), scale_y = roundf(top * scale_x) / top;
    int units;
    stbtt_GetCodepointHMetrics(&info, code_point, &units, NULL);
    float advance = (float)units * scale_x;
    for (int i = 0; i < SUBPIXEL_POSITIONS; i++) {
        glyph trial = {.advance = (int)roundf(advance)};
        float shift = ((float)i + 0.5f) / SUBPIXEL_POSITIONS - 0.5f;
        shift += ((float)trial.advance - advance) / 2;
        int right, bottom;
        stbtt_GetCodepointBitmapBoxSubpixel(&info, code_point, scale_x, scale_y, shift, 0, &trial.x,
                                            &trial.y, &right, &bottom);
        trial.width = right - trial.x, trial.height = bottom - trial.y;
        if (MAX(trial.width, trial.height) > GLYPH_MAX_SIDE) // A few symbols are left blank.
            trial.width = trial.height = 0;
        stbtt_MakeCodepointBitmapSubpixel(&info, *trial.coverage, trial.width, trial.height,
                                          GLYPH_MAX_SIDE, scale_x, scale_y, shift, 0, code_point);
        if (i == 0 || sharpness(&trial) > sharpness(out))
            *out = trial;
    }
}

// A file's name may be any bytes, so this accepts sequences that are cut short or too long.
static int decode_utf8(const char **text)
{
    unsigned lead = (uint8_t) * (*text)++;
    if (lead < 0x80)
        return (int)lead;
    int missing = lead >= 0xf0 ? 3 : lead >= 0xe0 ? 2 : lead >= 0xc0 ? 1 : -1;
    int code_point = (int)lead & (0x3f >> MAX(missing, 0));
    for (; missing > 0 && (**text & 0xc0) == 0x80; missing--)
        code_point = code_point << 6 | (*(*text)++ & 0x3f);
    return missing ? REPLACEMENT_CHARACTER : code_point;
}

const glyph *font_next_glyph(float scale, const char **text)
{
    static struct cached_glyph {
        int code_point;
        float scale;
        glyph shape;
    } cache[CACHE_SLOTS];
    int code_point = decode_utf8(text);
    struct cached_glyph *slot = &cache[code_point % CACHE_SLOTS];
    if (slot->code_point != code_point || slot->scale != scale) {
        slot->code_point = code_point, slot->scale = scale;
        rasterize(code_point, scale, &slot->shape);
    }
    return &slot->shape;
}
