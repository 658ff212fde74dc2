#include "render/raster/geometry/bins.h"

#include <stdlib.h>

#include "base/macros.h"
#include "render/raster/geometry/setup.h"

#define DRAW_COST 32        // Starting a draw costs about as much as this many primitives.
#define MIN_GROUP_COST 4096 // Less is not worth a job.
#define GROUPS_PER_THREAD 4
#define CELLS_TO_TILE (TILE_BITS + SUBPIXEL_BITS - CELL_BITS)
#define TILE_SUBPIXELS (TILE_SIDE << SUBPIXEL_BITS)

#define USUAL_BUDGET ((size_t)128 << 20)
#define MIN_BUDGET ((size_t)4 << 20) // Under a memory limit.
#define BUDGET_PER_PIXEL 16
#define ENTRIES_PER_STEP (1 << 20) // Of tile lists, at most, between two checks of the budget.

typedef struct span {
    int32_t first, last;
} span;

static span tiles_between(int32_t low, int32_t high, int pixels)
{
    return (span){MAX(first_cell(low), 0) >> CELLS_TO_TILE,
                  MIN(last_cell(high), 4 * pixels - 1) >> CELLS_TO_TILE};
}

// The tiles of one row that a triangle touches: far fewer than its box's, if it is a long sliver.
static span tiles_in_row(const screen_triangle *t, int row, int width)
{
    double top = row * TILE_SUBPIXELS, bottom = top + TILE_SUBPIXELS;
    double left = max_of(t->x), right = min_of(t->x);
    for (int a = 0, b = 2; a < 3; b = a++) {
        double from = MAX(MIN(t->y[a], t->y[b]), top), to = MIN(MAX(t->y[a], t->y[b]), bottom);
        if (from > to || t->y[a] == t->y[b])
            continue;
        double slope = (double)(t->x[b] - t->x[a]) / (t->y[b] - t->y[a]);
        double entry = t->x[a] + slope * (from - t->y[a]), exit = t->x[a] + slope * (to - t->y[a]);
        left = MIN(left, MIN(entry, exit));
        right = MAX(right, MAX(entry, exit));
    }
    return tiles_between((int32_t)left - 1, (int32_t)right + 1, width);
}

// Advances the cursor of each tile that a triangle touches, listing it if there are `tile_lists`.
static void distribute(const bins *binned, const screen_triangle *t, uint32_t index,
                       uint32_t *cursors, uint32_t *tile_lists)
{
    int width = binned->camera.width, height = binned->camera.height;
    span rows = tiles_between(min_of(t->y), max_of(t->y), height);
    span box = tiles_between(min_of(t->x), max_of(t->x), width);
    bool is_large = rows.last - rows.first > 1 && box.last - box.first > 1;
    for (int row = rows.first; row <= rows.last; row++) {
        span columns = is_large ? tiles_in_row(t, row, width) : box;
        for (int column = columns.first; column <= columns.last; column++) {
            uint32_t slot = cursors[(uint32_t)row * binned->tiles_across + column]++;
            if (tile_lists)
                tile_lists[slot] = index;
        }
    }
}

static void distribute_all(const bins *binned, const bin_group *group, uint32_t *cursors,
                           uint32_t *tile_lists)
{
    const int shift = TILE_BITS + SUBPIXEL_BITS;
    uint32_t across = binned->tiles_across, down = binned->tile_count / across;
    for (uint32_t i = 0; i < group->triangles.count; i++) {
        const screen_triangle *t = &group->triangles.items[i];
        uint32_t column = (uint32_t)(t->x[0] >> shift), row = (uint32_t)(t->y[0] >> shift);
        int32_t spread =
            (t->x[0] ^ t->x[1]) | (t->x[0] ^ t->x[2]) | (t->y[0] ^ t->y[1]) | (t->y[0] ^ t->y[2]);
        if (spread >> shift || column >= across || row >= down) {
            distribute(binned, t, i, cursors, tile_lists);
            continue;
        }
        uint32_t slot = cursors[row * across + column]++; // Most of a dense mesh is in one tile.
        if (tile_lists)
            tile_lists[slot] = i;
    }
}

static bool sort_into_tiles(const bins *binned, bin_group *group)
{
    free(group->starts);
    free(group->tile_lists);
    group->tile_lists = NULL;
    // The counts are stored one entry late, so that filling the lists turns the cursors into the
    // starts.
    uint32_t tile_count = binned->tile_count;
    group->starts = ALLOC_ZEROED(uint32_t, tile_count + 1);
    if (!group->starts || group->triangles.count > UINT32_MAX)
        return false;
    uint32_t *cursors = group->starts + 1;
    distribute_all(binned, group, cursors, NULL);
    size_t total = 0;
    for (uint32_t tile = 0; tile < tile_count; tile++) {
        uint32_t count = cursors[tile];
        cursors[tile] = (uint32_t)total;
        total += count;
    }
    group->tile_lists = total <= UINT32_MAX ? ALLOC(uint32_t, total) : NULL;
    if (group->tile_lists)
        distribute_all(binned, group, cursors, group->tile_lists);
    return group->tile_lists;
}

static bool is_finished(const bin_group *group)
{
    return group->next.draw >= group->end.draw + (group->end.primitive > 0);
}

// In subpixels.
static int64_t length_in_image(const int32_t coordinates[3], int pixels)
{
    return MIN(max_of(coordinates), pixels << SUBPIXEL_BITS) - MAX(min_of(coordinates), 0);
}

// Estimates the overdraw of the group's triangles from `first` on, and returns about how many bytes
// they take once they are binned. However thin a triangle is, it costs the samples that it passes.
static size_t estimate_cost(const viewport *camera, const bin_group *group, size_t first,
                            double *covered_pixels)
{
    const int pixel = 1 << SUBPIXEL_BITS, tile_bits = TILE_BITS + SUBPIXEL_BITS;
    int64_t covered = 0, tiles = 0;
    for (size_t i = first; i < group->triangles.count; i++) {
        const screen_triangle *t = &group->triangles.items[i];
        int64_t width = length_in_image(t->x, camera->width);
        int64_t height = length_in_image(t->y, camera->height);
        if (MIN(width, height) < 0)
            continue;
        int64_t area = MIN(twice_area(t) / 2, width * height);
        covered += MAX(area, MAX(MAX(width, height), pixel) << CELL_BITS);
        tiles += (area >> 2 * tile_bits) + ((width + height) >> tile_bits) + 1;
    }
    *covered_pixels += (double)covered / (pixel * pixel);
    return (group->triangles.count - first) * sizeof(screen_triangle) + tiles * sizeof(uint32_t);
}

static burnish_status set_up(bins *binned, const setup *job, uint32_t first, uint32_t end,
                             burnish_error *error)
{
    bin_group *group = job->out;
    size_t before = group->triangles.count;
    if (!(job->item->geometry->topology == BURNISH_TRIANGLES
              ? PICK_KERNEL(binned->context->isa, set_up_triangles)(job, first, end)
              : set_up_lines_and_points(job, first, end)))
        return FAIL_MEMORY(error);
    draw_phase phase = job->item->material->phase;
    size_t bytes = estimate_cost(job->camera, group, before, &group->covered_pixels[phase]);
    group->bytes += bytes;
    if (phase != PHASE_TRANSPARENT)
        return BURNISH_OK;
    bytes *= 2; // Arrays grow by doubling, and a tile lists its triangles again.
    return take_memory(binned->scene->source, &(size_t){binned->memory},
                       atomic_fetch_add(&binned->transparent_bytes, bytes) + bytes,
                       "transparent triangles", error);
}

typedef struct round_work {
    bins *binned;
    size_t group_budget; // The bytes that each group may add.
} round_work;

// Sets up the group's primitives, to their end or until it has used its part of the budget.
static burnish_status group_job(void *data, size_t index, int worker, burnish_error *error)
{
    (void)worker;
    const round_work *work = data;
    bins *binned = work->binned;
    bin_group *group = &binned->groups[index];
    const size_t max_bytes = group->bytes + work->group_budget;
    const uint32_t step =
        MAX(ENTRIES_PER_STEP / MAX(binned->tile_count, 1024) & -MAX_LANES, MAX_LANES);
    uint32_t unpolled = 0; // Primitives.
    for (draw_cursor *at = &group->next; !is_finished(group);
         *at = (draw_cursor){at->draw + 1, 0}) {
        setup job;
        if (!setup_begin(binned, at->draw, group, &job))
            continue;
        uint32_t last = at->draw == group->end.draw ? group->end.primitive
                                                    : job.item->geometry->primitive_count;
        for (; at->primitive < last; at->primitive += step) {
            if (group->bytes >= max_bytes && job.item->material->phase != PHASE_TRANSPARENT)
                return BURNISH_OK;
            uint32_t end = MIN(at->primitive + step, last);
            TRY(set_up(binned, &job, at->primitive, end, error));
            unpolled += end - at->primitive;
            if (unpolled >= MIN_GROUP_COST) {
                TRY(context_poll(binned->context, error));
                unpolled = 0;
            }
        }
    }
    return BURNISH_OK;
}

static burnish_status sort_job(void *data, size_t index, int worker, burnish_error *error)
{
    (void)worker;
    bins *binned = data;
    bin_group *group = &binned->groups[index];
    TRY(context_poll(binned->context, error));
    if (!binned->is_complete)
        group->is_visible = ALLOC_ZEROED(atomic_bool, group->triangles.count);
    bool fits = (binned->is_complete || group->is_visible) && sort_into_tiles(binned, group);
    return fits ? BURNISH_OK : FAIL_MEMORY(error);
}

// Appends up to `max_count` groups of equal cost for draws [first, end).
static void divide(bins *binned, uint32_t first, uint32_t end, int max_count)
{
    const draw *draws = binned->scene->draws;
    uint64_t total = 0, passed = 0;
    for (uint32_t i = first; i < end; i++)
        total += draws[i].geometry->primitive_count + DRAW_COST;
    int count = (int)MIN(DIVIDE_UP(total, MIN_GROUP_COST), (uint64_t)max_count), cut = 1;
    bin_group *groups = binned->groups + binned->group_count;
    for (uint32_t i = first; i < end && cut < count; i++) {
        uint32_t primitives = draws[i].geometry->primitive_count;
        for (; cut < count && total * cut / count < passed + primitives + DRAW_COST; cut++)
            groups[cut].next = groups[cut - 1].end =
                (draw_cursor){i, (uint32_t)MIN(total * cut / count - passed, primitives)};
        passed += primitives + DRAW_COST;
    }
    if (count) {
        groups[0].next = (draw_cursor){first, 0};
        groups[count - 1].end = (draw_cursor){end, 0};
    }
    binned->group_count += count;
}

void bins_begin(bins *binned)
{
    const viewport *camera = &binned->camera;
    const prepared_scene *scene = binned->scene;
    size_t usual = MAX(USUAL_BUDGET, BUDGET_PER_PIXEL * (size_t)camera->width * camera->height);
    binned->budget = CLAMP(binned->memory / 4, MIN_BUDGET, usual);
    binned->tiles_across = DIVIDE_UP((uint32_t)camera->width, TILE_SIDE);
    binned->tile_count = binned->tiles_across * DIVIDE_UP((uint32_t)camera->height, TILE_SIDE);
    uint32_t transparent = scene->draw_count;
    while (transparent > 0 && scene->draws[transparent - 1].material->phase == PHASE_TRANSPARENT)
        transparent--;
    int max_count = MIN(binned->context->threads * GROUPS_PER_THREAD, MAX_BIN_GROUPS / 2);
    divide(binned, 0, transparent, max_count);
    divide(binned, transparent, scene->draw_count, max_count);
}

burnish_status bins_fill(bins *binned, burnish_error *error)
{
    job_pool *jobs = binned->context->jobs;
    for (;;) {
        size_t bytes = 0, unfinished = 0;
        double covered[PHASE_COUNT] = {0};
        for (int i = 0; i < binned->group_count; i++) {
            bytes += binned->groups[i].bytes;
            unfinished += !is_finished(&binned->groups[i]);
            for (draw_phase phase = 0; phase < PHASE_COUNT; phase++)
                covered[phase] += binned->groups[i].covered_pixels[phase];
        }
        memcpy(binned->covered_pixels, covered, sizeof covered);
        binned->is_complete = !unfinished;
        if (!unfinished || bytes > binned->budget / 8 * 7)
            return jobs_try(jobs, (size_t)binned->group_count, sort_job, binned, error);
        round_work work = {binned, (binned->budget - bytes) / unfinished};
        TRY(jobs_try(jobs, (size_t)binned->group_count, group_job, &work, error));
    }
}

static void drop_job(void *data, size_t index, int worker)
{
    (void)worker;
    bins *binned = data;
    bin_group *group = &binned->groups[index];
    size_t kept = 0;
    for (size_t i = 0; i < group->triangles.count; i++)
        if (atomic_load_explicit(&group->is_visible[i], memory_order_relaxed))
            group->triangles.items[kept++] = group->triangles.items[i];
    group->triangles.count = kept;
    group->bytes = estimate_cost(&binned->camera, group, 0, &(double){0});
    free(group->is_visible);
    group->is_visible = NULL;
}

void bins_drop_occluded(bins *binned)
{
    jobs_run(binned->context->jobs, (size_t)binned->group_count, drop_job, binned);
    size_t bytes = 0;
    for (int i = 0; i < binned->group_count; i++)
        bytes += binned->groups[i].bytes;
    binned->budget = MAX(binned->budget, 2 * bytes); // Or rounds would mostly draw the same again.
}

void bins_destroy(bins *binned)
{
    for (int i = 0; i < binned->group_count; i++) {
        free(binned->groups[i].triangles.items);
        free(binned->groups[i].tile_lists);
        free(binned->groups[i].starts);
        free(binned->groups[i].is_visible);
    }
}
