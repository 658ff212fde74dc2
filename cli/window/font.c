#include "window/font.h"

#include <math.h>
#include <stdbool.h>
#include <string.h>

#define CURVE_STEPS 6
#define GAP 3         // From a glyph's last column to the next one's first.
#define SPACE_WIDTH 1 // Before that gap.

// From the space to the tilde, and then the box. A point is two hexadecimal digits, x and y:
// capitals start at y = 0, small letters at 3, and both stand on 9. A space lifts the pen. A point
// after '~' is the control point of a curve, and between two of those the pen passes halfway.
// clang-format off
static const char *const strokes[FONT_GLYPHS] = {
    /*   ! " # */ "", "0006 09", "0002 2022", "2019 5049 0363 0666",
    /* $ %     */ "52~4131~01~0535~55~5828~1807 303a", "02~00~30~34~0402 7019 57~55~85~89~5957",
    /* & ' ( ) */ "691312~10~40~42~05~09~5965", "0002", "20~020506~092b", "00~222526~290b",
    /* * + , - */ "2024 0143 4103", "0565 3238", "18190b", "0535",
    /* . / 0 1 */ "0809", "400a", "04~00~50~59~0904", "123039 1959",
    /* 2 3 4   */ "01~1030~5052~54350959", "01~1020~50~5424~54~5929~1908", "49400757",
    /* 5 6 7   */ "50100424~54~5929~1908", "4030~000506~09~59~54~0406", "005029",
    /* 8 9     */ "24~04~00~50~5434 24~04~09~59~543424", "1929~595453~50~00~05~5553",
    /* : ; < = */ "0304 0809", "1314 18190b", "520558", "0454 0757",
    /* > ? @   */ "025508", "01~1020~40~43~2426 29", "5343~23~2747~5753 57~7775~71~01~0a3a5a",
    /* A B C   */ "093069 1656", "090030~50~5434 0434~64~693909", "61~5030~00~0939~5968",
    /* D E F   */ "000929~69~602000", "50000959 0444", "500009 0444",
    /* G H I   */ "61~5030~00~0939~59686535", "0009 6069 0464", "0020 1019 0929",
    /* J K L M */ "4047~492909", "0009 5005 1459", "000959", "0900478089",
    /* N O P   */ "09006960", "04~00~70~79~0904", "090030~60~653505",
    /* Q R     */ "04~00~70~79~0904 477a", "090030~60~653505 3569",
    /* S T U   */ "51~4030~00~0434~64~6939~1908", "0060 3039", "0006~09~696660",
    /* V W X Y */ "003960", "00295289a0", "0069 6009", "003560 3539",
    /* Z [ \ ] */ "00600969", "20000b2b", "004a", "00202b0b",
    /* ^ _ ` a */ "032043", "0b5b", "0012", "1333~535559 5626~06~0929~4958",
    /* b c     */ "0009 04~1333~53~5939~1908", "4333~03~093949",
    /* d e f   */ "5059 54~4323~03~0929~4958", "0656~53~03~093949", "30~101219 0333",
    /* g h i   */ "535a~5c3c1c 54~4323~03~0929~4958", "0009 05~1333~535559", "0309 00",
    /* j k l   */ "232a~2c0c 20", "0009 4306 1649", "0008~0919",
    /* m n     */ "0309 05~0323~434549 45~4363~838589", "0309 05~1333~535559",
    /* o p     */ "06~03~53~59~0906", "030c 04~1333~53~5939~1908",
    /* q r s   */ "535c 54~4323~03~0929~4958", "0309 06~0333", "4323~03~0626~46~492909",
    /* t u v   */ "1117~1939 0333", "0307~0929~4957 5359", "033963",
    /* w x y z */ "0329446983", "0359 5309", "0339 632b~2c0c", "03530959",
    /* { | }   */ "30~1012~1505~1519~1b3b", "000b", "00~2022~2535~2529~2b0b",
    /* ~ box   */ "06~1435~5664", "0252590902",
};
// clang-format on

typedef struct point {
    float x, y;
} point;

typedef struct pen {
    glyph *target;
    float scale, radius;
    point at;
} pen;

static point between(point a, point b, float t)
{
    return (point){a.x + (b.x - a.x) * t, a.y + (b.y - a.y) * t};
}

static int digit(char letter)
{
    return letter <= '9' ? letter - '0' : letter - 'a' + 10;
}

// The pen's edges land on those of pixels.
static point point_at(const pen *nib, const char *digits)
{
    return (point){roundf((float)digit(digits[0]) * nib->scale) + nib->radius,
                   roundf((float)digit(digits[1]) * nib->scale) + nib->radius};
}

static void line_to(pen *nib, point to)
{
    point from = nib->at, step = {to.x - from.x, to.y - from.y};
    float length2 = fmaxf(step.x * step.x + step.y * step.y, 1e-6f), reach = nib->radius;
    int left = (int)(fminf(from.x, to.x) - reach), right = (int)(fmaxf(from.x, to.x) + reach);
    int top = (int)(fminf(from.y, to.y) - reach), bottom = (int)(fmaxf(from.y, to.y) + reach);
    for (int y = top; y <= bottom; y++) {
        for (int x = left; x <= right; x++) {
            point offset = {(float)x + 0.5f - from.x, (float)y + 0.5f - from.y};
            float t = fminf(fmaxf((offset.x * step.x + offset.y * step.y) / length2, 0), 1);
            float inside = reach + 0.5f - hypotf(offset.x - t * step.x, offset.y - t * step.y);
            // Pixels are blended as sRGB, which would thin light strokes without this power.
            float covered = 255 * powf(fminf(fmaxf(inside, 0), 1), 0.75f);
            uint8_t *pixel = &nib->target->coverage[y][x];
            *pixel = (uint8_t)fmaxf(*pixel, roundf(covered));
        }
    }
    nib->at = to;
}

static void curve_to(pen *nib, point control, point to)
{
    point from = nib->at;
    for (int step = 1; step <= CURVE_STEPS; step++) {
        float t = (float)step / CURVE_STEPS;
        line_to(nib, between(between(from, control, t), between(control, to, t), t));
    }
}

static void draw_glyph(pen *nib, const char *path)
{
    int last_column = *path ? 0 : SPACE_WIDTH;
    for (bool is_down = false; *path;) {
        bool is_control = *path == '~';
        path += is_control;
        point here = point_at(nib, path);
        last_column = digit(*path) > last_column ? digit(*path) : last_column;
        path += 2;
        if (is_control) {
            point next = point_at(nib, path + (*path == '~'));
            curve_to(nib, here, *path == '~' ? between(here, next, 0.5f) : next);
        } else {
            nib->at = is_down ? nib->at : here;
            line_to(nib, here);
        }
        is_down = *path != ' ';
        path += !is_down;
    }
    nib->target->advance =
        (int)roundf((float)(last_column + GAP) * nib->scale - 0.5f * (nib->scale - 1));
}

void font_draw_glyphs(font *out, float scale)
{
    memset(out, 0, sizeof *out);
    out->scale = scale;
    out->height = (int)(14 * scale);
    for (int i = 0; i < FONT_GLYPHS; i++)
        draw_glyph(&(pen){&out->glyphs[i], scale, .radius = roundf(scale) / 2}, strokes[i]);
}

const glyph *font_next(const font *face, const char **text)
{
    unsigned index = (unsigned char)*(*text)++ - (unsigned)' ';
    while ((**text & 0xc0) == 0x80)
        ++*text;
    return &face->glyphs[index < FONT_GLYPHS ? index : FONT_GLYPHS - 1];
}

int font_width(const font *face, const char *text)
{
    int width = 0;
    while (*text)
        width += font_next(face, &text)->advance;
    return width;
}
