// Suns are taken out first, so that no sky around them softens their shadows. The rest is clustered
// by flux (Lloyd 1982), which makes a light small where the sky is bright and still leaves some
// for the dim parts, which are all that a point in shadow sees.
#include "render/shadows/sky.h"

#include <stdlib.h>

#include "base/macros.h"

#define SUN_FRACTION 0.02  // A cell with this much of the flux holds a sun...
#define SUN_COSINE 0.9945  // ...which takes the cells within 6 degrees...
#define SUN_CONTRAST 32    // ...unless they are this many times dimmer.
#define MIN_SPREAD 0.0047f // The radius of our own sun.
#define LLOYD_ROUNDS 6
#define UPPER_IMPORTANCE 2.0f // Light from above falls on floors, where every unevenness shows.

// Bakes differ in their last digits between instruction sets. Rounding to this many steps keeps
// that from moving a triangle's edge across a sample of a map.
#define DIRECTION_STEPS 1024

typedef struct patch {
    dvec3 color;  // Flux.
    dvec3 moment; // Gray flux times direction.
} patch;

typedef struct clustering {
    isa isa;
    const cube *radiance;
    float rotation_rad;
    int across;
    patch cells[MAX_CELLS];
    float importance[MAX_CELLS]; // How closely lights should stand there.
    cell_clusters clusters;
} clustering;

static double flux_of(const patch *part)
{
    return (part->color.x + part->color.y + part->color.z) / 3;
}

static void add_patch(patch *sum, const patch *part)
{
    *sum = (patch){dvec3_add(sum->color, part->color), dvec3_add(sum->moment, part->moment)};
}

static void set_cell(clustering *work, int index, const cube_face *axes,
                     const double sum[FLUX_SUMS])
{
    // An even sky would leave rounding to choose between equal cells.
    double tie_break = 1 + (uint32_t)(index * 2654435769u) * 0x1p-40;
    affine onto = {DVEC3(axes->right), DVEC3(axes->down), DVEC3(axes->normal), {0, 0, 0}};
    patch *cell = &work->cells[index];
    *cell = (patch){dvec3_scale(DVEC3(sum), tie_break),
                    dvec3_scale(affine_vector(&onto, DVEC3(sum + 3)), tie_break)};
    float direction[3];
    dvec3_store_floats(dvec3_normalize(cell->moment), direction);
    for (int axis = 0; axis < 3; axis++)
        work->clusters.direction[axis][index] = direction[axis];
    double cosine = sum[5] / MAX(dvec3_length(DVEC3(sum + 3)), 1e-300);
    work->importance[index] = (float)sqrt(flux_of(cell) / MAX(cosine * cosine * cosine, 0.1)) *
                              (direction[1] > 0 ? UPPER_IMPORTANCE : 1);
}

static burnish_status face_job(void *data, size_t face, int worker, burnish_error *error)
{
    (void)worker;
    clustering *work = data;
    int size = work->radiance->size, step = size / work->across;
    float *sums[FLUX_SUMS] = {ALLOC(float, FLUX_SUMS *(size_t)(size + MAX_LANES))};
    if (!sums[0])
        return FAIL_MEMORY(error);
    for (int i = 1; i < FLUX_SUMS; i++)
        sums[i] = sums[i - 1] + size + MAX_LANES;
    cube_face axes = cube_face_rotated(&cube_faces[face], work->rotation_rad);
    for (int row = 0; row < work->across; row++) {
        PICK_KERNEL(work->isa, sum_flux_columns)
        (work->radiance, (int)face, row * step, (row + 1) * step, sums);
        for (int column = 0; column < work->across; column++) {
            double sum[FLUX_SUMS] = {0};
            for (int i = 0; i < FLUX_SUMS; i++)
                for (int x = column * step; x < (column + 1) * step; x++)
                    sum[i] += sums[i][x];
            set_cell(work, ((int)face * work->across + row) * work->across + column, &axes, sum);
        }
    }
    free(sums[0]);
    return BURNISH_OK;
}

static void add_light(sky_lights *sky, const patch *part, int face_size)
{
    double flux = flux_of(part);
    if (!(flux > 0))
        return;
    dvec3 d = dvec3_scale(dvec3_normalize(part->moment), DIRECTION_STEPS);
    shadow_light_record *out = &sky->lights[sky->count++];
    *out = (shadow_light_record){0};
    dvec3_store_floats(dvec3_normalize((dvec3){round(d.x), round(d.y), round(d.z)}), out->position);
    dvec3_store_floats(dvec3_scale(part->color, 1 / (double)sky->flux), out->color);
    // Over a disc the mean cosine is 1 - radius^2 / 4. The texels of a coarse bake are wide too.
    double radius2 = 4 * (1 - dvec3_length(part->moment) / flux) + 0.5 / face_size / face_size;
    out->spread = fmaxf((float)sqrt(MAX(radius2, 0)), MIN_SPREAD);
}

// False if no sun is left.
static bool take_sun(clustering *work, sky_lights *sky)
{
    const patch *peak = work->cells;
    for (const patch *cell = work->cells; cell < work->cells + work->clusters.count; cell++)
        peak = flux_of(cell) > flux_of(peak) ? cell : peak;
    // In a coarse bake, even an average cell has a large fraction.
    if (flux_of(peak) < sky->flux * MAX(SUN_FRACTION, (double)SUN_CONTRAST / work->clusters.count))
        return false;
    patch sun = {0};
    dvec3 center = dvec3_normalize(peak->moment);
    double threshold = flux_of(peak) / SUN_CONTRAST;
    for (int i = 0; i < work->clusters.count; i++) {
        patch *cell = &work->cells[i];
        if (flux_of(cell) > threshold &&
            dvec3_dot(dvec3_normalize(cell->moment), center) > SUN_COSINE) {
            add_patch(&sun, cell);
            *cell = (patch){0};
            work->importance[i] = 0;
        }
    }
    add_light(sky, &sun, work->radiance->size);
    return true;
}

static void clear_clusters(cell_clusters *clusters)
{
    for (int i = 0; i < clusters->count; i++)
        clusters->cosine[i] = -1, clusters->owner[i] = 0;
}

static void assign(clustering *work, const patch *part, int light)
{
    float direction[3];
    dvec3_store_floats(dvec3_normalize(part->moment), direction);
    if (flux_of(part) > 0)
        PICK_KERNEL(work->isa, assign_cells)(&work->clusters, direction, light);
}

// Each cluster is seeded at the cell that the earlier ones serve worst, weighted by importance.
static void seed(clustering *work)
{
    clear_clusters(&work->clusters);
    for (int light = 0; light < BROAD_LIGHTS; light++) {
        int worst = 0;
        float greatest = 0;
        for (int i = 0; i < work->clusters.count; i++) {
            float lack = work->importance[i] * (1 - work->clusters.cosine[i]);
            if (lack > greatest)
                greatest = lack, worst = i;
        }
        assign(work, &work->cells[worst], light);
    }
}

static void cluster(clustering *work, sky_lights *sky)
{
    seed(work);
    for (int round = 0; round <= LLOYD_ROUNDS; round++) {
        patch parts[BROAD_LIGHTS] = {0};
        for (int i = 0; i < work->clusters.count; i++)
            add_patch(&parts[work->clusters.owner[i]], &work->cells[i]);
        clear_clusters(&work->clusters);
        for (int light = 0; light < BROAD_LIGHTS; light++) {
            if (round < LLOYD_ROUNDS)
                assign(work, &parts[light], light);
            else
                add_light(sky, &parts[light], work->across);
        }
    }
}

bool cluster_sky(burnish_context *context, const cube *radiance, float rotation_rad,
                 sky_lights *out)
{
    *out = (sky_lights){0};
    clustering *work = ALLOC_ZEROED(clustering, 1);
    if (!work)
        return false;
    work->isa = context->isa;
    work->radiance = radiance;
    work->rotation_rad = rotation_rad;
    work->across = MIN(radiance->size, CELLS_ACROSS);
    work->clusters.count = 6 * work->across * work->across;
    bool fits = jobs_try(context->jobs, 6, face_job, work, NULL) == BURNISH_OK;
    double flux = 0;
    for (int i = 0; i < work->clusters.count; i++)
        flux += flux_of(&work->cells[i]);
    if (fits && isnormal((float)flux)) {
        out->flux = (float)flux;
        while (out->sun_count < MAX_SUNS && take_sun(work, out))
            out->sun_count++;
        cluster(work, out);
    }
    free(work);
    return fits;
}
