// The BRDF table, or DFG LUT: the second sum of the split-sum approximation (Karis 2013). n.v runs
// along x, and roughness along y with 0 in the top row.
#ifndef IBL_LUT_H
#define IBL_LUT_H

#include "base/context.h"
#include "shading/choices.h"

typedef struct lut_texel {
    float scale, bias; // The specular lobe reflects F0 * scale + F90 * bias.
    float sheen;       // The Charlie lobe reflects its color times this.
    float diffuse;     // The diffuse lobe reflects its albedo times this.
} lut_texel;

enum {
    LUT_SPECULAR = 1,
    LUT_SHEEN = 2,
    LUT_DIFFUSE = 4,
    LUT_ALL = 7,
};

// Fills at least the chosen lobes of size * size texels, taken at their centers. `size` is a
// multiple of MAX_LANES. The default terms at LUT_FILE_SIZE cost only a copy.
void lut_bake(burnish_context *context, terms model, int lobes, int size, lut_texel *out);

#define LUT_FILE_SIZE 128
#define LUT_GRID_SIZE 64

// What the build has computed. A grid is what our own renders read: its first and last nodes lie on
// 0 and 1, and its x is the square root of n.v, since the lobes change fastest at grazing angles.
typedef struct lut_tables {
    float specular[VISIBILITY_COUNT][FRESNEL_COUNT][LUT_GRID_SIZE * LUT_GRID_SIZE][2];
    // The second index is 0, or for BALANCE_FRESNEL 1 plus the Fresnel term.
    float diffuse[DIFFUSE_COUNT][1 + FRESNEL_COUNT][LUT_GRID_SIZE * LUT_GRID_SIZE];
    float sheen[LUT_GRID_SIZE * LUT_GRID_SIZE];
    lut_texel file[LUT_FILE_SIZE * LUT_FILE_SIZE];
} lut_tables;

typedef union lut_words {
    float words[sizeof(lut_tables) / sizeof(float)];
    lut_tables tables;
} lut_words;

extern const lut_words lut_precomputed;

static inline const float *lut_diffuse_grid(terms model)
{
    int weight = model.balance == BALANCE_FRESNEL ? 1 + model.fresnel : 0;
    return lut_precomputed.tables.diffuse[model.diffuse][weight];
}

// One row of a file's table or of a grid. Only the chosen lobes are integrated.
DECLARE_KERNEL(void, lut_row,
               (terms model, int lobes, bool is_grid, int size, int y, lut_texel *row));

#endif
