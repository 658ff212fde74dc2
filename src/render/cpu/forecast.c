#include "render/cpu/forecast.h"

#include <stdlib.h>

#include "base/macros.h"
#include "render/cpu/setup.h"

#define LEAST_PRIMITIVES 65536
#define STRETCH 16 // Primitives that are sampled together.
#define USUAL_STRIDE (256 * STRETCH)
#define LEAST_STRETCHES 16
#define MOST_STRETCHES 1024

// One large triangle can throw a sample out, so every one of this many must be over a limit.
#define OPINIONS 12

// Sets up a stretch at a random place in each `stride` primitives. False when memory runs out.
static bool sample(const bins *sorted, uint64_t stride, uint64_t *random, overdraw *out)
{
    bin_group scratch = {0};
    bool fits = true;
    const draw *item = sorted->plan->draws, *end = item + sorted->plan->draw_count;
    for (uint64_t start = 0, passed = 0; fits; start += stride) {
        *random = *random * 6364136223846793005 + 1442695040888963407; // Knuth's MMIX.
        uint64_t at = start + (*random >> 32) % stride;
        for (; item < end && passed + item->geometry->primitive_count <= at; item++)
            passed += item->geometry->primitive_count;
        if (item == end)
            break;
        setup job;
        if (!setup_begin(sorted, (uint32_t)(item - sorted->plan->draws), &scratch, &job))
            continue;
        uint32_t first = (uint32_t)(at - passed);
        uint32_t count = MIN(STRETCH, item->geometry->primitive_count - first);
        fits = set_up(&job, first, first + count);
        overdraw_add(out, &scratch.drawn, (double)stride / count);
        scratch.drawn = (overdraw){0};
        scratch.triangles.count = 0;
    }
    free(scratch.triangles.items);
    return fits;
}

static burnish_status judge(const bins *sorted, burnish_error *error)
{
    const uint64_t count = sorted->primitive_count;
    uint64_t stride = MAX(count / MOST_STRETCHES, MIN(count / LEAST_STRETCHES + 1, USUAL_STRIDE)),
             random = 0;
    for (int opinion = 1;; opinion++) {
        overdraw expected = {0};
        if (!sample(sorted, stride, &random, &expected))
            return FAIL_MEMORY(error);
        burnish_error unheard;
        burnish_status status = overdraw_check(&expected, sorted->lights, sorted->camera,
                                               opinion == OPINIONS ? error : &unheard);
        if (status == BURNISH_OK || opinion == OPINIONS)
            return status;
    }
}

burnish_status forecast_overdraw(const bins *sorted, burnish_error *error)
{
    return sorted->primitive_count < LEAST_PRIMITIVES ? BURNISH_OK : judge(sorted, error);
}

burnish_status forecast_plan(burnish_context *context, const frame_plan *plan, burnish_error *error)
{
    bins sorted;
    bins_begin(context, plan, &plan->camera, false, &sorted);
    burnish_status status = judge(&sorted, error);
    bins_destroy(&sorted);
    return status;
}
