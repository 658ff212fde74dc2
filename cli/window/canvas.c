#include "window/canvas.h"

#define OPAQUE 0xff000000u

// Red and blue are blended in one multiplication.
static uint32_t blend(uint32_t under, uint32_t over, uint32_t alpha)
{
    uint32_t share = alpha + (alpha >> 7), rest = 256 - share;
    uint32_t red_blue = ((over & 0xff00ff) * share + (under & 0xff00ff) * rest) >> 8;
    uint32_t green = ((over & 0xff00) * share + (under & 0xff00) * rest) >> 8;
    return OPAQUE | (red_blue & 0xff00ff) | (green & 0xff00);
}

void canvas_draw_image(const canvas *target, const burnish_image *image, int first, int end,
                       uint32_t behind)
{
    uint32_t step = ((uint32_t)image->width << 16) / (uint32_t)target->width;
    for (int y = 0; y < target->height; y++) {
        size_t source_row = (size_t)(y * image->height / target->height);
        const uint32_t *from = (const uint32_t *)image->pixels + source_row * (size_t)image->width;
        uint32_t *to = target->pixels + (size_t)y * (size_t)target->width;
        for (int x = first; x < end; x++) {
            uint32_t rgba = from[(uint32_t)x * step >> 16], alpha = rgba >> 24;
            uint32_t color = __builtin_bswap32(rgba) >> 8 | OPAQUE;
            to[x] = alpha == 255 ? color : alpha == 0 ? behind : blend(behind, color, alpha);
        }
    }
}

static void paint(const canvas *target, int x, int y, uint32_t color, uint32_t alpha)
{
    if ((unsigned)x >= (unsigned)target->width || (unsigned)y >= (unsigned)target->height)
        return;
    uint32_t *pixel = target->pixels + (size_t)y * (size_t)target->width + x;
    *pixel = blend(*pixel, color, alpha);
}

void canvas_fill(const canvas *target, box area, uint32_t color)
{
    for (int y = area.y; y < area.y + area.height; y++)
        for (int x = area.x; x < area.x + area.width; x++)
            paint(target, x, y, color, color >> 24);
}

const char *canvas_write(const canvas *target, const font *face, box area, const char *text,
                         uint32_t color)
{
    for (int left = area.x; *text;) {
        const char *next = text;
        const glyph *shape = font_next(face, &next);
        if (left + shape->advance > area.x + area.width)
            break;
        for (int y = 0; y < face->height; y++)
            for (int x = 0; x < shape->advance; x++)
                if (shape->coverage[y][x])
                    paint(target, left + x, area.y + y, color, shape->coverage[y][x]);
        left += shape->advance;
        text = next;
    }
    return text;
}
