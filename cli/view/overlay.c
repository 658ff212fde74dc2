// Draws the window: the rendered image, and over it the divider, the keys, the status and any
// message.
#include <math.h>

#include "view/viewer.h"

#define BACKGROUND 0xff44474d // Shows through a transparent image.
#define PANEL 0xd8141518
#define ERROR_PANEL 0xf08c1c1c
#define BRIGHT 0xfff4f4f4
#define DIM 0xffb4b8c0
#define ACCENT 0xffffc860

// Lengths are in the pixels of an ordinary display.
#define MARGIN 8
#define LINE 18
#define BASELINE 13 // From the top of a line.
#define KEYS_WIDTH 88
#define LABEL_WIDTH 100
#define VALUE_WIDTH 104

static int scaled(const viewer *self, int length)
{
    return (int)roundf((float)length * self->scale);
}

static void draw_text(const viewer *self, int x, int y, int width, const char *text, uint32_t color)
{
    bitmap_draw_text(&self->screen, self->scale, x, y + scaled(self, BASELINE), width, text, color);
}

// A line of text on a panel of its own. `align` is 0 to start at x and 1 to end there.
static void draw_label(const viewer *self, int x, int y, int align, const char *text)
{
    int pad = scaled(self, MARGIN), width = bitmap_text_width(self->scale, text);
    x -= align * (width + 2 * pad);
    bitmap_fill(&self->screen, (bitmap_rect){x, y, width + 2 * pad, scaled(self, LINE + 4)}, PANEL);
    draw_text(self, x + pad, y + scaled(self, 2), width, text, BRIGHT);
}

static int line_height(const viewer *self, const control_line *line)
{
    return scaled(self, *line->keys ? LINE : LINE / 2);
}

static void draw_keys(const viewer *self)
{
    int pad = scaled(self, MARGIN), height = 0, y = 2 * pad;
    int label_x = 2 * pad + scaled(self, KEYS_WIDTH), value_x = label_x + scaled(self, LABEL_WIDTH);
    int end_x = value_x + scaled(self, VALUE_WIDTH);
    control_line line;
    for (int i = 0; keys_describe(self, i, &line); i++)
        height += line_height(self, &line);
    bitmap_fill(&self->screen, (bitmap_rect){pad, pad, end_x, height + 2 * pad}, PANEL);
    for (int i = 0; keys_describe(self, i, &line); i++) {
        draw_text(self, 2 * pad, y, label_x - 2 * pad, line.keys, ACCENT);
        draw_text(self, label_x, y, end_x - label_x, line.label, DIM);
        draw_text(self, value_x, y, end_x - value_x, line.value, BRIGHT);
        y += line_height(self, &line);
    }
}

static void describe_pane(const viewer *self, const pane *part, char *text, size_t size)
{
    const char *name = burnish_integrator_name((int)part->integrator);
    int last = frames_final_samples(self, part->integrator);
    if (last == 0)
        snprintf(text, size, "%s", name);
    else if (part->samples == last)
        snprintf(text, size, "%s, %d samples", name, last);
    else
        snprintf(text, size, "%s, %d of %d samples", name, part->samples, last);
}

static void draw_divider(const viewer *self, int x, int label_y)
{
    int thin = scaled(self, 1), middle = self->screen.height / 2;
    bitmap_fill(&self->screen, (bitmap_rect){x - 2 * thin, 0, 4 * thin, self->screen.height},
                0x60000000);
    bitmap_fill(&self->screen, (bitmap_rect){x - thin, 0, 2 * thin, self->screen.height}, BRIGHT);
    bitmap_fill(&self->screen,
                (bitmap_rect){x - 5 * thin, middle - 20 * thin, 10 * thin, 40 * thin}, BRIGHT);
    bitmap_fill(&self->screen, (bitmap_rect){x - thin, middle - 12 * thin, 2 * thin, 24 * thin},
                BACKGROUND);
    for (int side = 0; side < PANES; side++) {
        char text[64];
        describe_pane(self, &self->shown.panes[side], text, sizeof text);
        draw_label(self, x + scaled(self, side ? MARGIN : -MARGIN), label_y, !side, text);
    }
}

static void draw_status(const viewer *self, int y)
{
    const pane *panes = self->shown.panes;
    char text[320] = "Loading", samples[64] = "";
    if (panes[0].is_drawn && panes[0].samples && !panes[1].is_drawn)
        describe_pane(self, panes, samples, sizeof samples);
    if (panes[0].is_drawn)
        snprintf(text, sizeof text, "%.1f ms at %dx%d on %s%s%s%s%s", self->shown.ms,
                 panes->image.width, panes->image.height,
                 *self->drawing.gpu_name ? self->drawing.gpu_name : "the CPU",
                 *samples ? "  |  " : "", samples, loading_is_busy(self) ? "  |  Loading" : "",
                 self->hides_keys ? "  |  H shows the keys" : "");
    draw_label(self, scaled(self, MARGIN), y, 0, text);
}

// Wraps the message into lines of `width`, draws them from y downwards, and returns how many there
// are. With a bitmap of no size it only counts them.
static int draw_wrapped(const viewer *self, const bitmap *target, int y, int width)
{
    int count = 0;
    for (const char *text = self->message.message; *text; count++) {
        const char *end = bitmap_draw_text(&(bitmap){0}, self->scale, 0, 0, width, text, 0);
        char line[sizeof self->message.message];
        snprintf(line, sizeof line, "%.*s", (int)(end - text) + (end == text), text);
        char *space = *end ? strrchr(line, ' ') : NULL;
        if (space)
            space[1] = '\0';
        bitmap_draw_text(target, self->scale, 2 * scaled(self, MARGIN),
                         y + scaled(self, count * LINE + BASELINE + 2), width, line, BRIGHT);
        text += strlen(line);
    }
    return count;
}

static void draw_message(const viewer *self, int bottom)
{
    int pad = scaled(self, MARGIN);
    int width = (int)fmin(self->screen.width - 4 * pad,
                          bitmap_text_width(self->scale, self->message.message));
    int height = scaled(self, draw_wrapped(self, &(bitmap){0}, 0, width) * LINE + 4);
    bitmap_fill(&self->screen, (bitmap_rect){pad, bottom - height, width + 2 * pad, height},
                self->message.status == BURNISH_OK ? PANEL : ERROR_PANEL);
    draw_wrapped(self, &self->screen, bottom - height, width);
}

void overlay_draw(const viewer *self)
{
    const bitmap *screen = &self->screen;
    const pane *panes = self->shown.panes;
    int column = frames_divider_column(self, screen->width), row = scaled(self, LINE + 4 + MARGIN);
    if (panes[0].is_drawn)
        bitmap_draw_image(screen, &panes[0].image, 0, column, BACKGROUND);
    else
        bitmap_fill(screen, (bitmap_rect){0, 0, screen->width, screen->height}, BACKGROUND);
    if (panes[1].is_drawn) {
        bitmap_draw_image(screen, &panes[1].image, column, screen->width, BACKGROUND);
        draw_divider(self, column, screen->height - 2 * row);
    }
    if (!self->hides_keys)
        draw_keys(self);
    draw_status(self, screen->height - row);
    if (self->message_ends_ms > 0)
        draw_message(self,
                     screen->height - (panes[1].is_drawn ? 2 : 1) * row - scaled(self, MARGIN));
}
