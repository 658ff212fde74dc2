// burnish furnace: how much light the shading model loses and gains, as tables and an image.
#include "options/draw_options.h"

static struct furnace_settings {
    burnish_furnace_desc desc;
    float max_gain, max_loss; // Percent.
    const char *output;
} settings = {.max_gain = 1, .max_loss = -1, .output = "furnace.png"};

#define FIELD(member) offsetof(struct furnace_settings, member)

static const option furnace_options[] = {
    {"output", "FILE", "the image (furnace.png)", parse_text, FIELD(output), .letter = 'o'},
    {"ibl", NULL, "the integrator (split-sum)", parse_choice, FIELD(desc.integrator),
     .choice = burnish_integrator_name},
    {"samples", "N", "for each lobe, in the modes that sample", parse_int, FIELD(desc.samples),
     .min = 1, .max = BURNISH_MAX_SAMPLES},
    {"max-gain", "PERCENT", "fail above this gain (1)", parse_float, FIELD(max_gain), .max = 1e9},
    {"max-loss", "PERCENT", "fail above this loss (1 for the default preset, else 100)",
     parse_float, FIELD(max_loss), .max = 100},
    {0},
};

static const option_group groups[] = {
    {"Furnace", furnace_options, &settings},
    {"Shading", shading_options, &settings.desc.shading},
    {0},
};

static void print_tables(const burnish_furnace_result *result)
{
    for (int material = 0; material < BURNISH_FURNACE_MATERIALS; material++) {
        printf("White %s: percent gained (+) or lost (-), by degrees from the normal\nroughness",
               material == 0 ? "metal" : "dielectric");
        for (int angle = 0; angle < BURNISH_FURNACE_ANGLES; angle++)
            printf("%8d", result->angles_deg[angle]);
        for (int step = 0; step < BURNISH_FURNACE_ROUGHNESS_STEPS; step++) {
            printf("\n%9.1f", (double)step / (BURNISH_FURNACE_ROUGHNESS_STEPS - 1));
            for (int angle = 0; angle < BURNISH_FURNACE_ANGLES; angle++)
                printf("%+8.2f", 100 * (result->albedo[material][step][angle] - 1.0));
        }
        printf("\n\n");
    }
}

static bool check_thresholds(invocation *call, double gain, double loss)
{
    printf("at most %.2f %% gained and %.2f %% lost\n", gain, loss);
    double max_loss = settings.max_loss >= 0                                   ? settings.max_loss
                      : settings.desc.shading.preset == BURNISH_PRESET_DEFAULT ? 1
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
    burnish_error *error = &call->error;
    call->is_misused =
        burnish_image_format_for_path(settings.output, &settings.desc.pixel_format, error);
    burnish_furnace_result result;
    burnish_image image;
    if (call->is_misused ||
        burnish_furnace_run(call->context, &settings.desc, &result, &image, error))
        return false;
    burnish_status status = burnish_image_save(call->context, &image, settings.output, error);
    burnish_image_destroy(&image);
    if (status != BURNISH_OK)
        return false;
    print_tables(&result);
    return check_thresholds(call, 100 * result.max_gain, 100 * result.max_loss);
}

const command furnace_command = {
    .name = "furnace",
    .synopsis = "[OPTIONS]",
    .summary = "Measure the energy that the shading model loses and gains",
    .groups = groups,
    .run = run,
};
