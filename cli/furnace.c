// The white furnace: a white material in an even white surround should return all of the light.
#include <math.h>

#include "picture/settings.h"

#define ROUGHNESS_STEPS 11
#define RINGS 48 // Angles from the center of a drawn sphere to its rim; also its radius in pixels.
#define CELL (2 * RINGS + 8)

static const int table_degrees[] = {0, 15, 30, 45, 60, 70, 80, 85};
#define COLUMNS ((int)COUNT_OF(table_degrees))
#define ANGLES (COLUMNS + RINGS)

static const char *const material_names[] = {"White metal", "White dielectric"};
#define MATERIALS 2

static struct furnace_settings {
    burnish_shading shading;
    burnish_integrator integrator;
    int samples;
    float max_gain, max_loss;
    const char *output;
} settings = {.max_gain = 1, .max_loss = -1, .output = "furnace.png"};

#define AT(member) offsetof(struct furnace_settings, member)

static const option furnace_options[] = {
    {"output", "FILE", "the picture (furnace.png)", parse_text, AT(output), .letter = 'o'},
    {"ibl", NULL, "the integrator (split-sum)", parse_choice, AT(integrator),
     .choice = burnish_integrator_name},
    {"samples", "N", "for each lobe, in the modes that sample", parse_int, AT(samples), .least = 1,
     .most = BURNISH_MAX_SAMPLES},
    {"max-gain", "PERCENT", "fail above this gain (1)", parse_float, AT(max_gain), .most = 1e9},
    {"max-loss", "PERCENT", "fail above this loss (1 for the default preset, else 100)",
     parse_float, AT(max_loss), .most = 100},
    {0},
};

static const option_group groups[] = {
    {"Furnace", furnace_options, &settings},
    {"Shading", shading_options, &settings.shading},
    {0},
};

// For each material and roughness: the table's angles, then the picture's.
typedef float albedos[MATERIALS][ROUGHNESS_STEPS][ANGLES][3];

static double roughness_at(int step)
{
    return (double)step / (ROUGHNESS_STEPS - 1);
}

static bool measure(invocation *call, albedos found)
{
    float v[ANGLES][3];
    for (int i = 0; i < ANGLES; i++) {
        double angle = i < COLUMNS ? RADIANS(table_degrees[i]) : asin((i - COLUMNS + 0.5) / RINGS);
        v[i][0] = (float)sin(angle), v[i][1] = 0, v[i][2] = (float)cos(angle);
    }
    burnish_material material = burnish_material_default();
    burnish_brdf_desc desc = {.shading = settings.shading, .material = &material};
    for (int i = 0; i < MATERIALS * ROUGHNESS_STEPS; i++) {
        material.metallic = i < ROUGHNESS_STEPS;
        material.roughness = (float)roughness_at(i % ROUGHNESS_STEPS);
        if (burnish_brdf_albedo(call->context, &desc, settings.integrator, settings.samples, ANGLES,
                                *v, *found[i / ROUGHNESS_STEPS][i % ROUGHNESS_STEPS], &call->error))
            return false;
    }
    return true;
}

// Spheres on a gray that stands for 1: darker where light is lost, and red where it is gained.
static void paint(albedos found, int x, int y, bool is_linear, float rgb[3])
{
    int ring = (int)hypot(x % CELL + 0.5 - CELL / 2.0, y % CELL + 0.5 - CELL / 2.0);
    float albedo = ring < RINGS ? found[y / CELL][x / CELL][COLUMNS + ring][0] : 1;
    float surround = is_linear ? 1 : 0.7f, excess = fminf(fmaxf(albedo - 1, 0) * 10, 1);
    rgb[0] = is_linear ? albedo : fminf(surround * albedo + excess, 1);
    rgb[1] = rgb[2] = is_linear ? albedo : surround * fminf(albedo, 1) * (1 - excess);
}

static bool draw(invocation *call, albedos found, burnish_pixel_format format)
{
    burnish_image image;
    if (burnish_image_create(ROUGHNESS_STEPS * CELL, MATERIALS * CELL, format, &image,
                             &call->error))
        return false;
    for (int i = 0; i < image.width * image.height; i++) {
        float rgba[4] = {[3] = 1};
        paint(found, i % image.width, i / image.width, format == BURNISH_PIXELS_RGBA32F, rgba);
        for (int c = 0; c < 4; c++) {
            if (format == BURNISH_PIXELS_RGBA32F)
                ((float *)image.pixels)[4 * i + c] = rgba[c];
            else
                ((uint8_t *)image.pixels)[4 * i + c] = (uint8_t)lrintf(255 * rgba[c]);
        }
    }
    bool saved = !burnish_image_save(call->context, &image, settings.output, &call->error);
    burnish_image_destroy(&image);
    return saved;
}

static void print_tables(albedos found)
{
    for (int m = 0; m < MATERIALS; m++) {
        printf("%s: percent gained (+) or lost (-), by degrees from the normal\nroughness",
               material_names[m]);
        for (int column = 0; column < COLUMNS; column++)
            printf("%8d", table_degrees[column]);
        for (int step = 0; step < ROUGHNESS_STEPS; step++) {
            printf("\n%9.1f", roughness_at(step));
            for (int column = 0; column < COLUMNS; column++)
                printf("%+8.2f", 100 * (found[m][step][column][0] - 1.0));
        }
        printf("\n\n");
    }
}

static bool judge(invocation *call, albedos found)
{
    double gain = 0, loss = 0;
    for (int i = 0; i < MATERIALS * ROUGHNESS_STEPS * ANGLES; i++) {
        double change =
            100 *
            (found[i / ANGLES / ROUGHNESS_STEPS][i / ANGLES % ROUGHNESS_STEPS][i % ANGLES][0] -
             1.0);
        gain = isnan(change) ? INFINITY : fmax(gain, change);
        loss = fmax(loss, -change);
    }
    printf("at most %.2f %% gained and %.2f %% lost\n", gain, loss);
    double max_loss = settings.max_loss >= 0                              ? settings.max_loss
                      : settings.shading.preset == BURNISH_PRESET_DEFAULT ? 1
                                                                          : 100;
    if (gain > settings.max_gain)
        return refuse(&call->error, "%.2f %% of the light is gained, but --max-gain is %g", gain,
                      settings.max_gain);
    return loss <= max_loss ||
           refuse(&call->error, "%.2f %% of the light is lost, but --max-loss is %g", loss,
                  max_loss);
}

static bool run(invocation *call)
{
    burnish_pixel_format format;
    call->is_misused = burnish_image_format_for_path(settings.output, &format, &call->error);
    albedos found;
    if (call->is_misused || !measure(call, found) || !draw(call, found, format))
        return false;
    print_tables(found);
    return judge(call, found);
}

const command furnace_command = {
    .name = "furnace",
    .synopsis = "[OPTIONS]",
    .summary = "Measure the energy that the shading model loses and gains",
    .groups = groups,
    .run = run,
};
