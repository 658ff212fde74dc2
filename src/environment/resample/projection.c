// Chooses the charts and the subdivision of a projection, and runs its kernels on all threads.
#include "environment/resample/projection.h"

#include <math.h>
#include <stdlib.h>

#include "base/macros.h"

// With this many quads along an image, great arcs follow its curves to about one part in 10^4.
#define MIN_QUADS_LONG_SIDE 256
#define MIN_QUADS_SHORT_SIDE 16 // So that no quad reaches from a face to its horizon.

// In OpenEXR's own axes (ImfEnvmap.h), which a rotation of 90 degrees takes to ours.
static const cube_face openexr_faces[6] = {
    {{1, 0, 0}, {0, 0, 1}, {0, -1, 0}},  {{-1, 0, 0}, {0, 0, -1}, {0, -1, 0}},
    {{0, 1, 0}, {1, 0, 0}, {0, 0, -1}},  {{0, -1, 0}, {1, 0, 0}, {0, 0, 1}},
    {{0, 0, 1}, {-1, 0, 0}, {0, -1, 0}}, {{0, 0, -1}, {1, 0, 0}, {0, -1, 0}},
};

// The center, right and down of the layouts that have one chart.
static const cube_face single_frames[] = {
    [BURNISH_LAYOUT_PANORAMA] = {{1, 0, 0}, {0, 0, 1}, {0, -1, 0}},
    [BURNISH_LAYOUT_ANGULAR] = {{0, 0, -1}, {1, 0, 0}, {0, -1, 0}},
    [BURNISH_LAYOUT_OCTAHEDRAL] = {{0, 1, 0}, {1, 0, 0}, {0, 0, 1}},
};

static projection_plan plan(const projection *image, const cube *faces, float scale)
{
    bool is_openexr = image->layout == BURNISH_LAYOUT_OPENEXR_CUBE;
    bool is_cube = is_openexr || image->layout == BURNISH_LAYOUT_CUBE;
    projection_plan all = {image, faces, scale,
                           .chart_height = is_cube ? image->width : image->height};
    for (int chart = 0; chart < (is_cube ? 6 : 1); chart++) {
        const cube_face *frame = is_openexr ? &openexr_faces[chart]
                                 : is_cube  ? &cube_faces[chart]
                                            : &single_frames[image->layout];
        all.frames[chart] = cube_face_rotated(frame, image->rotation_rad + is_openexr * M_PI_2);
    }
    int longer = MAX(image->width, all.chart_height), shorter = MIN(image->width, all.chart_height);
    all.subdivisions =
        MAX(DIVIDE_UP(MIN_QUADS_LONG_SIDE, longer), DIVIDE_UP(MIN_QUADS_SHORT_SIDE, shorter));
    // The folds of an octahedral map must fall between quads.
    if (image->layout == BURNISH_LAYOUT_OCTAHEDRAL && (image->width | image->height) & 1)
        all.subdivisions = ROUND_UP(all.subdivisions, 2);
    all.corner_floats = (size_t)ROUND_UP(image->width * all.subdivisions + 1, MAX_LANES);
    return all;
}

typedef struct projection_jobs {
    projection_plan all;
    void (*kernel)(const projection_plan *all, int index, float *scratch);
    size_t scratch_floats;
} projection_jobs;

static burnish_status projection_job(void *data, size_t index, int worker, burnish_error *error)
{
    (void)worker;
    const projection_jobs *jobs = data;
    float *scratch = ALLOC(float, jobs->scratch_floats);
    if (!scratch)
        return FAIL_MEMORY(error);
    jobs->kernel(&jobs->all, (int)index, scratch);
    free(scratch);
    return BURNISH_OK;
}

bool projection_to_cube(burnish_context *context, const projection *image, const cube *out)
{
    projection_jobs jobs = {plan(image, out, 1), PICK_KERNEL(context->isa, project_to_face), 0};
    jobs.scratch_floats = 6 * jobs.all.corner_floats + 4 * cube_texels(out->size) / 6;
    return jobs_try(context->jobs, 6, projection_job, &jobs, NULL) == BURNISH_OK;
}

bool projection_from_cube(burnish_context *context, const cube *faces, float scale,
                          const projection *out)
{
    projection_jobs jobs = {plan(out, faces, scale), PICK_KERNEL(context->isa, project_to_row), 0};
    jobs.scratch_floats = 10 * jobs.all.corner_floats;
    return jobs_try(context->jobs, (size_t)out->rows.count, projection_job, &jobs, NULL) ==
           BURNISH_OK;
}
