// Software drawing for the viewer's overlay. Colors are blended as they are stored, in sRGB.
#include "window/bitmap.h"

#define OPAQUE 0xff000000u

// Red and blue are blended in one multiplication.
static uint32_t blend(uint32_t under, uint32_t over, uint32_t alpha)
{
    uint32_t weight = alpha + (alpha >> 7), rest = 256 - weight;
    uint32_t red_blue = ((over & 0xff00ff) * weight + (under & 0xff00ff) * rest) >> 8;
    uint32_t green = ((over & 0xff00) * weight + (under & 0xff00) * rest) >> 8;
    return OPAQUE | (red_blue & 0xff00ff) | (green & 0xff00);
}

void bitmap_draw_image(const bitmap *target, const burnish_image *image, int first, int end,
                       uint32_t background)
{
    uint32_t step = ((uint32_t)image->width << 16) / (uint32_t)target->width;
    for (int y = 0; y < target->height; y++) {
        size_t source_row = (size_t)(y * image->height / target->height);
        const uint32_t *from = (const uint32_t *)image->pixels + source_row * (size_t)image->width;
        uint32_t *to = target->pixels + (size_t)y * (size_t)target->width;
        for (int x = first; x < end; x++) {
            uint32_t rgba = from[(uint32_t)x * step >> 16], alpha = rgba >> 24;
            uint32_t color = __builtin_bswap32(rgba) >> 8 | OPAQUE;
            to[x] = alpha == 255 ? color
                    : alpha == 0 ? background
                                 : blend(background, color, alpha);
        }
    }
}

static void blend_pixel(const bitmap *target, int x, int y, uint32_t color, uint32_t alpha)
{
    if ((unsigned)x >= (unsigned)target->width || (unsigned)y >= (unsigned)target->height)
        return;
    uint32_t *pixel = target->pixels + (size_t)y * (size_t)target->width + x;
    *pixel = blend(*pixel, color, alpha);
}

void bitmap_fill(const bitmap *target, bitmap_rect area, uint32_t color)
{
    for (int y = area.y; y < area.y + area.height; y++)
        for (int x = area.x; x < area.x + area.width; x++)
            blend_pixel(target, x, y, color, color >> 24);
}

const char *bitmap_draw_text(const bitmap *target, float scale, int x, int baseline, int max_width,
                             const char *text, uint32_t color)
{
    for (int pen = x; *text;) {
        const char *next = text;
        const glyph *shape = font_next_glyph(scale, &next);
        if (pen + shape->advance > x + max_width)
            break;
        for (int row = 0; row < shape->height; row++)
            for (int column = 0; column < shape->width; column++)
                blend_pixel(target, pen + shape->x + column, baseline + shape->y + row, color,
                            shape->coverage[row][column]);
        pen += shape->advance;
        text = next;
    }
    return text;
}

int bitmap_text_width(float scale, const char *text)
{
    int width = 0;
    while (*text)
        width += font_next_glyph(scale, &text)->advance;
    return width;
}
