#include "render/cpu/listing.h"

#include "base/macros.h"

#define MAX_TRIANGLES (INT32_MAX / TRIANGLE_WORDS) // Their words are indexed by lanes.
#define AHEAD 16                                   // Triangles that are fetched before their turn.

// Appends members [first, end) of a group.
static bool list_members(tile *t, const bin_group *group, uint32_t first, uint32_t end)
{
    uint32_t before = (uint32_t)t->sources.count, count = before;
    if (t->sources.count + (end - first) > MAX_TRIANGLES ||
        !ARRAY_RESERVE(t->sources, end - first) || !ARRAY_RESERVE(t->triangles, end - first))
        return false;
    const screen_triangle *all = group->triangles.items;
    for (uint32_t i = first; i < end; i++) {
        __builtin_prefetch(&all[group->members[MIN(i + AHEAD, end - 1)]].draw);
        const screen_triangle *source = &all[group->members[i]];
        bool continues = t->runs.count && t->runs.items[t->runs.count - 1].draw == source->draw;
        if (!continues && !ARRAY_PUSH(t->runs, (run){.draw = source->draw}))
            return false;
        t->sources.items[count].triangle = source;
        t->triangles.items[count].primitive = source->primitive;
        t->triangles.items[count].run = (uint32_t)t->runs.count - 1;
        t->runs.items[t->runs.count - 1].end_triangle = ++count;
    }
    t->sources.count = t->triangles.count = count;
    PICK_KERNEL(t->isa, find_planes)(t, before);
    return true;
}

bool list_triangles(tile *t, uint32_t index)
{
    const bins *sorted = &t->image->triangles;
    t->sources.count = t->triangles.count = t->runs.count = 0;
    for (const bin_group *group = sorted->groups; group < sorted->groups + sorted->group_count;
         group++) {
        uint32_t first = group->starts[index], end = group->starts[index + 1];
        if (first < end && !list_members(t, group, first, end))
            return false;
    }
    return true;
}

void mark_seen(tile *t, uint32_t index, uint32_t first_blended)
{
    for (size_t at = 0; at < COUNT_OF(t->triangle); at++)
        if (t->triangle[at] != NO_TRIANGLE)
            t->sources.items[t->triangle[at]].triangle = NULL;
    const bins *sorted = &t->image->triangles;
    uint32_t listed = 0;
    for (const bin_group *group = sorted->groups; group < sorted->groups + sorted->group_count;
         group++)
        for (uint32_t i = group->starts[index]; i < group->starts[index + 1]; i++, listed++)
            if (listed >= first_blended || !t->sources.items[listed].triangle)
                atomic_store_explicit(&group->is_seen[group->members[i]], true,
                                      memory_order_relaxed);
}
