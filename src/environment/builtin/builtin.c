// The environments that need no file.
#include <string.h>

#include "base/macros.h"
#include "environment/builtin/studio.h"
#include "environment/environment.h"

#define ROWS_PER_JOB 32

static void draw_studio_band(const void *data, row_job job)
{
    const float_rows *pixels = data;
    PICK_KERNEL(job.set, studio_rows)(job.row * ROWS_PER_JOB, ROWS_PER_JOB, pixels->planes[0]);
}

bool burnish_environment_is_builtin(const char *name)
{
    return name && (strcmp(name, "studio") == 0 || strcmp(name, "white") == 0);
}

burnish_status burnish_environment_builtin(burnish_context *context, const char *name,
                                           burnish_environment **out, burnish_error *error)
{
    CLEAR_OUT(out);
    REQUIRE(context, name);
    if (!burnish_environment_is_builtin(name))
        return FAIL(error, BURNISH_ERROR_ARGUMENT,
                    "there is no built-in environment '%s'; use studio or white", name);
    const bool is_white = strcmp(name, "white") == 0;
    TRY(environment_allocate(is_white ? 1 : STUDIO_WIDTH, is_white ? 1 : STUDIO_HEIGHT, 1, out,
                             error));
    (*out)->layout = BURNISH_LAYOUT_PANORAMA;
    float **planes = (*out)->pixels.planes;
    planes[1] = planes[2] = planes[0]; // Both are gray.
    if (is_white)
        *planes[0] = 1;
    else
        for_each_row(context, STUDIO_HEIGHT / ROWS_PER_JOB, 1, 0, draw_studio_band,
                     &(*out)->pixels);
    return BURNISH_OK;
}
