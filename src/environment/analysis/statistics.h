// The range of an environment's light, in one pass.
#ifndef ENVIRONMENT_ANALYSIS_STATISTICS_H
#define ENVIRONMENT_ANALYSIS_STATISTICS_H

#include "environment/environment.h"

typedef struct survey {
    float least, most; // Of any channel.
    double flux[3], area;
    // The pixel that sends the most light, and how much in all colors.
    int peak_x, peak_y;
    float peak_flux;
} survey;

burnish_status environment_survey(burnish_context *context, const burnish_environment *environment,
                                  survey *out, burnish_error *error);

DECLARE_KERNEL(survey, survey_row,
               (const burnish_environment *environment, const float_rows *band, int y));

#endif
