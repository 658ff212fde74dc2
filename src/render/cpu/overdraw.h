// How many times over a picture is drawn, and the limits on that. A small file can ask for hours.
#ifndef RENDER_CPU_OVERDRAW_H
#define RENDER_CPU_OVERDRAW_H

#include "render/plan.h"

typedef struct overdraw {
    double pixels[PASS_COUNT]; // That the triangles of each pass cover, hidden or not.
    double blended_triangles;
    double blended_listings; // Each of those once for every tile that it touches.
} overdraw;

struct screen_triangle;

// Counts triangles of one pass. Returns about how many bytes they take, once sorted into tiles.
size_t overdraw_count(overdraw *sum, const viewport *camera, draw_pass pass,
                      const struct screen_triangle *triangles, size_t count);
void overdraw_add(overdraw *sum, const overdraw *more, double weight);

// The mean number of lights whose reach lies in front of a pixel or behind it.
double overdraw_lights(const lighting *lit, const viewport *camera);

burnish_status overdraw_check(const overdraw *sum, double lights, const viewport *camera,
                              burnish_error *error);

#endif
