#include "render/cpu/bins.h"

#include <stdlib.h>

#include "base/macros.h"
#include "render/cpu/setup.h"

#define DRAW_COST 32          // Starting a draw costs about as much as this many primitives.
#define LEAST_GROUP_COST 4096 // Less is not worth a job.
#define GROUPS_PER_THREAD 4
#define CELLS_TO_TILE (TILE_BITS + SUBPIXEL_BITS - CELL_BITS)
#define TILE_SUBPIXELS (TILE_SIDE << SUBPIXEL_BITS)

#define LEAST_ROOM ((size_t)128 << 20)
#define ROOM_PER_PIXEL 16
#define MEMBERS_PER_STEP (1 << 20) // At most, between two looks at the room that is left.

typedef struct span {
    int32_t first, last;
} span;

static span tiles_between(int32_t least, int32_t most, int pixels)
{
    return (span){MAX(first_cell(least), 0) >> CELLS_TO_TILE,
                  MIN(last_cell(most), 4 * pixels - 1) >> CELLS_TO_TILE};
}

// The tiles of one row that a triangle touches: far fewer than its box's, if it is a long sliver.
static span tiles_in_row(const screen_triangle *t, int row, int width)
{
    double top = row * TILE_SUBPIXELS, bottom = top + TILE_SUBPIXELS;
    double left = most_of(t->x), right = least_of(t->x);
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

// Advances the cursor of each tile that a triangle touches, listing it if there are `members`.
static void distribute(const bins *sorted, const screen_triangle *t, uint32_t index,
                       uint32_t *cursors, uint32_t *members)
{
    int width = sorted->camera->width, height = sorted->camera->height;
    span rows = tiles_between(least_of(t->y), most_of(t->y), height);
    span box = tiles_between(least_of(t->x), most_of(t->x), width);
    bool is_large = rows.last - rows.first > 1 && box.last - box.first > 1;
    for (int row = rows.first; row <= rows.last; row++) {
        span columns = is_large ? tiles_in_row(t, row, width) : box;
        for (int column = columns.first; column <= columns.last; column++) {
            uint32_t slot = cursors[(uint32_t)row * sorted->tiles_across + column]++;
            if (members)
                members[slot] = index;
        }
    }
}

static void distribute_all(const bins *sorted, const bin_group *group, uint32_t *cursors,
                           uint32_t *members)
{
    const int shift = TILE_BITS + SUBPIXEL_BITS;
    uint32_t across = sorted->tiles_across, down = sorted->tile_count / across;
    for (uint32_t i = 0; i < group->triangles.count; i++) {
        const screen_triangle *t = &group->triangles.items[i];
        uint32_t column = (uint32_t)(t->x[0] >> shift), row = (uint32_t)(t->y[0] >> shift);
        int32_t spread =
            (t->x[0] ^ t->x[1]) | (t->x[0] ^ t->x[2]) | (t->y[0] ^ t->y[1]) | (t->y[0] ^ t->y[2]);
        if (spread >> shift || column >= across || row >= down) {
            distribute(sorted, t, i, cursors, members);
            continue;
        }
        uint32_t slot = cursors[row * across + column]++; // Most of a dense mesh is in one tile.
        if (members)
            members[slot] = i;
    }
}

static bool sort_into_tiles(const bins *sorted, bin_group *group)
{
    free(group->starts);
    free(group->members);
    group->members = NULL;
    // Counted one place along and filled from there, the cursors end up as the starts.
    uint32_t tile_count = sorted->tile_count;
    group->starts = ALLOC_ZEROED(uint32_t, tile_count + 1);
    if (!group->starts || group->triangles.count > UINT32_MAX)
        return false;
    uint32_t *cursors = group->starts + 1;
    distribute_all(sorted, group, cursors, NULL);
    size_t total = 0;
    for (uint32_t tile = 0; tile < tile_count; tile++) {
        uint32_t count = cursors[tile];
        cursors[tile] = (uint32_t)total;
        total += count;
    }
    group->members = total <= UINT32_MAX ? ALLOC(uint32_t, total) : NULL;
    if (group->members)
        distribute_all(sorted, group, cursors, group->members);
    return group->members;
}

static bool is_finished(const bin_group *group)
{
    return group->next.draw >= group->end.draw + (group->end.primitive > 0);
}

typedef struct round_work {
    bins *sorted;
    size_t share; // Of the room, for each group.
} round_work;

// Goes on with the group's next draw, to its end or until the group has `most` bytes.
static burnish_status advance(const bins *sorted, bin_group *group, size_t most,
                              burnish_error *error)
{
    bookmark *at = &group->next;
    uint32_t last = at->draw == group->end.draw
                        ? group->end.primitive
                        : sorted->plan->draws[at->draw].geometry->primitive_count;
    setup job;
    if (setup_begin(sorted, at->draw, group, &job)) {
        uint32_t step =
            MAX(MEMBERS_PER_STEP / MAX(sorted->tile_count, 1024) & -MAX_LANES, MAX_LANES);
        for (; at->primitive < last; at->primitive += step) {
            if (group->bytes >= most && job.item->shader->pass != PASS_BLENDED)
                return BURNISH_OK;
            if (!set_up(&job, at->primitive, MIN(at->primitive + step, last)))
                return FAIL_MEMORY(error);
            TRY(overdraw_check(&group->drawn, sorted->lights, sorted->camera, error));
        }
    }
    *at = (bookmark){at->draw + 1, 0};
    return BURNISH_OK;
}

static burnish_status group_job(void *data, size_t index, int worker, burnish_error *error)
{
    (void)worker;
    const round_work *work = data;
    bin_group *group = &work->sorted->groups[index];
    size_t most = group->bytes + work->share;
    for (uint32_t tried = UINT32_MAX; !is_finished(group) && tried != group->next.draw;) {
        tried = group->next.draw;
        TRY(advance(work->sorted, group, most, error));
    }
    return BURNISH_OK;
}

static burnish_status sort_job(void *data, size_t index, int worker, burnish_error *error)
{
    (void)worker;
    bins *sorted = data;
    bin_group *group = &sorted->groups[index];
    if (!sorted->is_complete)
        group->is_seen = ALLOC_ZEROED(atomic_bool, group->triangles.count);
    bool fits = (sorted->is_complete || group->is_seen) && sort_into_tiles(sorted, group);
    return fits ? BURNISH_OK : FAIL_MEMORY(error);
}

// Appends up to `most` groups of equal cost for draws [first, end).
static void divide(bins *sorted, uint32_t first, uint32_t end, int most)
{
    const draw *draws = sorted->plan->draws;
    uint64_t total = 0, passed = 0;
    for (uint32_t i = first; i < end; i++)
        total += draws[i].geometry->primitive_count + DRAW_COST;
    sorted->primitive_count += total - (uint64_t)(end - first) * DRAW_COST;
    int count = (int)MIN(DIVIDE_UP(total, LEAST_GROUP_COST), (uint64_t)most), cut = 1;
    bin_group *groups = sorted->groups + sorted->group_count;
    for (uint32_t i = first; i < end && cut < count; i++) {
        uint32_t primitives = draws[i].geometry->primitive_count;
        for (; cut < count && total * cut / count < passed + primitives + DRAW_COST; cut++)
            groups[cut].next = groups[cut - 1].end =
                (bookmark){i, (uint32_t)MIN(total * cut / count - passed, primitives)};
        passed += primitives + DRAW_COST;
    }
    if (count) {
        groups[0].next = (bookmark){first, 0};
        groups[count - 1].end = (bookmark){end, 0};
    }
    sorted->group_count += count;
}

void bins_begin(burnish_context *context, const frame_plan *plan, const viewport *camera,
                bool is_backdrop, bins *out)
{
    *out = (bins){context->isa, plan, camera, is_backdrop,
                  .lights = overdraw_lights(&plan->lit, camera)};
    out->room = MAX(LEAST_ROOM, ROOM_PER_PIXEL * (size_t)camera->width * camera->height);
    out->tiles_across = DIVIDE_UP((uint32_t)camera->width, TILE_SIDE);
    out->tile_count = out->tiles_across * DIVIDE_UP((uint32_t)camera->height, TILE_SIDE);
    uint32_t blended = plan->draw_count;
    while (blended > 0 && plan->draws[blended - 1].shader->pass == PASS_BLENDED)
        blended--;
    int most = MIN(context->threads * GROUPS_PER_THREAD, MAX_BIN_GROUPS / 2);
    divide(out, 0, blended, most);
    divide(out, blended, plan->draw_count, most);
}

burnish_status bins_fill(burnish_context *context, bins *sorted, burnish_error *error)
{
    for (;;) {
        size_t bytes = 0, unfinished = 0;
        sorted->drawn = (overdraw){0};
        for (int i = 0; i < sorted->group_count; i++) {
            bytes += sorted->groups[i].bytes;
            unfinished += !is_finished(&sorted->groups[i]);
            overdraw_add(&sorted->drawn, &sorted->groups[i].drawn, 1);
        }
        TRY(overdraw_check(&sorted->drawn, sorted->lights, sorted->camera, error));
        sorted->is_complete = !unfinished;
        if (!unfinished || bytes > sorted->room / 8 * 7)
            return jobs_try(context->jobs, (size_t)sorted->group_count, sort_job, sorted, error);
        round_work work = {sorted, (sorted->room - bytes) / unfinished};
        TRY(jobs_try(context->jobs, (size_t)sorted->group_count, group_job, &work, error));
    }
}

static void drop_job(void *data, size_t index, int worker)
{
    (void)worker;
    bins *sorted = data;
    bin_group *group = &sorted->groups[index];
    size_t kept = 0;
    for (size_t i = 0; i < group->triangles.count; i++)
        if (atomic_load_explicit(&group->is_seen[i], memory_order_relaxed))
            group->triangles.items[kept++] = group->triangles.items[i];
    group->triangles.count = kept;
    group->bytes =
        overdraw_count(&(overdraw){0}, sorted->camera, PASS_OPAQUE, group->triangles.items, kept);
    free(group->is_seen);
    group->is_seen = NULL;
}

void bins_drop_hidden(burnish_context *context, bins *sorted)
{
    jobs_run(context->jobs, (size_t)sorted->group_count, drop_job, sorted);
    size_t bytes = 0;
    for (int i = 0; i < sorted->group_count; i++)
        bytes += sorted->groups[i].bytes;
    sorted->room = MAX(sorted->room, 2 * bytes); // Or rounds would mostly draw the same again.
}

void bins_destroy(bins *sorted)
{
    for (int i = 0; i < sorted->group_count; i++) {
        free(sorted->groups[i].triangles.items);
        free(sorted->groups[i].members);
        free(sorted->groups[i].starts);
        free(sorted->groups[i].is_seen);
    }
}
