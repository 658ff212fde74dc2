// Layouts: which image shapes they take, and where a cube's faces lie in them.
#ifndef ENVIRONMENT_LAYOUT_H
#define ENVIRONMENT_LAYOUT_H

#include "environment/environment.h"

// An image of the layout is this many squares across and down, if it holds a cube's faces.
typedef struct layout_grid {
    int across, down;
} layout_grid;

// 0 by 0 for the layouts that take any shape.
layout_grid layout_grid_of(burnish_layout layout);

// Whether its pixels must be resampled to give a cube's texels, and cannot just be copied.
static inline bool layout_is_projected(burnish_layout layout)
{
    return layout == BURNISH_LAYOUT_OPENEXR_CUBE || !layout_grid_of(layout).across;
}

// Fails for an ambiguous shape. A cross must then also pass layout_check_cross().
burnish_status layout_from_shape(int width, int height, burnish_layout *out, burnish_error *error);

burnish_status layout_check_shape(burnish_layout layout, int width, int height,
                                  burnish_error *error);

// Tells a cross from a panorama of its shape by the squares that a cross leaves blank.
burnish_status layout_check_cross(const burnish_environment *source, burnish_error *error);

// These copy between a cube and rows of a layout that has a grid. Squares that hold no face come
// out black.
void layout_extract_faces(burnish_context *context, burnish_layout layout, const float_rows *image,
                          const cube *out);
void layout_arrange_faces(burnish_context *context, burnish_layout layout, const cube *faces,
                          const float_rows *out);

#endif
