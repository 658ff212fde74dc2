// The minimum, maximum, total flux and brightest pixel of an environment, in one pass.
#ifndef ENVIRONMENT_ANALYSIS_STATISTICS_H
#define ENVIRONMENT_ANALYSIS_STATISTICS_H

#include "environment/environment.h"

typedef struct radiance_stats {
    float min, max; // Of any channel.
    double flux[3], area;
    // The pixel with the greatest flux, and that flux summed over the channels.
    int peak_x, peak_y;
    float peak_flux;
} radiance_stats;

burnish_status environment_statistics(burnish_context *context,
                                      const burnish_environment *environment, radiance_stats *out,
                                      burnish_error *error);

DECLARE_KERNEL(radiance_stats, row_statistics,
               (const burnish_environment *environment, const float_rows *band, int y));

#endif
