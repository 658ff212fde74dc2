// Sets up the tables for resampling a panorama to a cube, and runs its rings on all threads.
#include "environment/resample/panorama_cube.h"

#include <math.h>

#include "base/pages.h"

#define MIN_STRIPS_PER_TEXEL 0.97 // Not quite 1, so that 1000 columns are enough for faces of 256.
#define MIN_STRIPS 960
#define RINGS_PER_JOB 16 // A cache line of the texels in a column.

static void fill_tables(panorama_cube *plan, int padded)
{
    const int side_strips = plan->side_strips;
    for (int strip = 0; strip < padded; strip++) {
        double sides = (strip + 0.5 - plan->first_corner) / side_strips;
        plan->strip_cosines[strip] = (float)cos((sides - floor(sides) - 0.5) * M_PI_2);
    }
    for (int strip = 0; strip < 4 * padded; strip++)
        plan->strip_columns[strip] = MIN(strip / plan->strips_per_column, plan->width - 1);
    for (int row = 0; row <= plan->height; row++)
        plan->row_depths[row] = (float)(1 - cos(M_PI * row / plan->height));
}

bool panorama_cube_begin(const burnish_environment *panorama, double rotation_rad, float scale,
                         const cube *out, panorama_cube *plan)
{
    const int width = panorama->width, height = panorama->height;
    int split = (int)ceil(MAX(4 * out->size * MIN_STRIPS_PER_TEXEL, MIN_STRIPS) / width);
    while (split * width % 4)
        split++;
    const int side_strips = split * width / 4, padded = ROUND_UP(side_strips, MAX_LANES);
    const double corner = 1.5 + rotation_rad / M_PI_2; // Where +X starts, in quarter turns.
    float *tables = ALLOC(float, 5 * (size_t)padded + height + 2);
    if (!tables)
        return false;
    *plan = (panorama_cube){width,
                            height,
                            out,
                            scale,
                            split,
                            side_strips,
                            .first_corner = (corner - floor(corner)) * side_strips,
                            .first_side = -(int)fmod(floor(corner), 4) & 3,
                            .strip_cosines = tables,
                            .strip_columns = (int32_t *)(tables + padded),
                            .row_depths = tables + 5 * padded};
    fill_tables(plan, padded);
    return true;
}

typedef struct ring_jobs {
    const panorama_cube *plan;
    const float_rows *band;
} ring_jobs;

static void resample_ring(const void *data, row_job job)
{
    const ring_jobs *all = data;
    const int size = all->plan->out->size;
    const bool is_south = job.row >= size;
    PICK_KERNEL(job.set, panorama_ring)
    (all->plan, all->band, is_south, job.row % size, job.scratch);
}

bool panorama_cube_add(burnish_context *context, const panorama_cube *plan, const float_rows *band)
{
    const size_t size = 3 * sizeof(float) * cube_texels(plan->out->size);
    if (band->count == plan->height)
        pages_fault_in(context, plan->out->planes[0], size);
    else if (band->first == 0) // Bands are added up.
        pages_clear(context, plan->out->planes[0], size);
    return for_each_row(context, 2 * plan->out->size, RINGS_PER_JOB, panorama_ring_scratch(plan),
                        resample_ring, &(ring_jobs){plan, band});
}
