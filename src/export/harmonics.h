// Nine spherical harmonics in the forms that engines and shaders take.
#ifndef EXPORT_HARMONICS_H
#define EXPORT_HARMONICS_H

#include "base/stream/buffer.h"
#include "burnish/export.h"
#include "export/axes.h"

// Red, green and blue for each of 1, y, z, x, xy, yz, 3z^2 - 1, xz and x^2 - y^2.
typedef struct harmonics {
    float terms[9][3];
} harmonics;

// Orthonormal coefficients, from our axes to `frame`.
harmonics harmonics_to_axes(const float radiance[9][3], engine_axes frame);

typedef enum harmonics_style {
    HARMONICS_CMGEN_FILE = BURNISH_HARMONICS_WGSL + 1, // The first are burnish_harmonics_code's.
    HARMONICS_FILAMENT_KEY,
} harmonics_style;

// NULL for BURNISH_HARMONICS_JSON.
const char *harmonics_file_name(burnish_harmonics_code code);

// The text ends with an uncounted zero byte. The caller frees out->data.
burnish_status harmonics_print(const harmonics *irradiance, harmonics_style style, bytes *out,
                               burnish_error *error);

#endif
