// The white furnace test, as a table of albedos and as an image of spheres.
#include <math.h>

#include "base/error.h"
#include "burnish/brdf.h"
#include "burnish/diagnostics.h"

#define MATERIALS BURNISH_FURNACE_MATERIALS
#define STEPS BURNISH_FURNACE_ROUGHNESS_STEPS
#define COLUMNS BURNISH_FURNACE_ANGLES
#define RINGS 48 // Angles from the center of a drawn sphere to its rim; also its radius in pixels.
#define CELL (2 * RINGS + 8)
#define ANGLES (COLUMNS + RINGS) // The table's, then the image's.

static const int table_degrees[COLUMNS] = {0, 15, 30, 45, 60, 70, 80, 85};

typedef float albedo_table[MATERIALS][STEPS][ANGLES];

static burnish_status measure(burnish_context *context, const burnish_furnace_desc *desc,
                              albedo_table albedos, burnish_furnace_result *out,
                              burnish_error *error)
{
    float v[ANGLES][3], rgb[ANGLES][3];
    for (int i = 0; i < ANGLES; i++) {
        double angle = i < COLUMNS ? RADIANS(table_degrees[i]) : asin((i - COLUMNS + 0.5) / RINGS);
        v[i][0] = (float)sin(angle), v[i][1] = 0, v[i][2] = (float)cos(angle);
    }
    memcpy(out->angles_deg, table_degrees, sizeof table_degrees);
    burnish_material material = burnish_material_default();
    const burnish_brdf_desc brdf = {.shading = desc->shading, .material = &material};
    for (int i = 0; i < MATERIALS * STEPS; i++) {
        material.metallic = i < STEPS;
        material.roughness = (float)((double)(i % STEPS) / (STEPS - 1));
        TRY(burnish_brdf_albedo(context, &brdf, desc->integrator, desc->samples, ANGLES, *v, *rgb,
                                error));
        float *row = albedos[i / STEPS][i % STEPS];
        for (int angle = 0; angle < ANGLES; angle++) {
            row[angle] = rgb[angle][0];
            out->max_gain = isnan(row[angle]) ? INFINITY : fmax(out->max_gain, row[angle] - 1.0);
            out->max_loss = fmax(out->max_loss, 1.0 - row[angle]);
        }
        memcpy(out->albedo[i / STEPS][i % STEPS], row, COLUMNS * sizeof *row);
    }
    return BURNISH_OK;
}

static void draw_spheres(albedo_table albedos, const burnish_image *image)
{
    const float gray = 0.7f; // Stands for an albedo of 1.
    for (int i = 0; i < image->width * image->height; i++) {
        int x = i % image->width, y = i / image->width;
        int ring = (int)hypot(x % CELL + 0.5 - CELL / 2.0, y % CELL + 0.5 - CELL / 2.0);
        float albedo = ring < RINGS ? albedos[y / CELL][x / CELL][COLUMNS + ring] : 1;
        float excess = fminf(fmaxf(albedo - 1, 0) * 10, 1);
        float red = fminf(gray * albedo + excess, 1), rest = gray * fminf(albedo, 1) * (1 - excess);
        for (int c = 0; c < 4; c++) {
            if (image->format == BURNISH_PIXELS_RGBA32F)
                ((float *)image->pixels)[4 * i + c] = c < 3 ? albedo : 1;
            else
                ((uint8_t *)image->pixels)[4 * i + c] =
                    c < 3 ? (uint8_t)lrintf(255 * (c == 0 ? red : rest)) : 255;
        }
    }
}

burnish_status burnish_furnace_run(burnish_context *context, const burnish_furnace_desc *desc,
                                   burnish_furnace_result *out, burnish_image *image,
                                   burnish_error *error)
{
    if (image)
        *image = (burnish_image){0};
    CLEAR_OUT(out);
    REQUIRE(context);
    desc = desc ? desc : &(const burnish_furnace_desc){0};
    albedo_table albedos;
    TRY(measure(context, desc, albedos, out, error));
    if (image) {
        TRY(burnish_image_create(STEPS * CELL, MATERIALS * CELL, desc->pixel_format, image, error));
        draw_spheres(albedos, image);
    }
    return BURNISH_OK;
}
