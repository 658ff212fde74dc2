#include "base/pages.h"

#include <string.h>

#include "base/macros.h"
#include "base/stream/buffer.h"

static void touch_page(void *block, size_t index, int worker)
{
    (void)worker;
    ((char *)block)[index * HUGE_PAGE] = 0;
}

void pages_fault_in(burnish_context *context, void *block, size_t size)
{
    jobs_run(context->jobs, DIVIDE_UP(size, HUGE_PAGE), touch_page, block);
}

static void clear_page(void *data, size_t index, int worker)
{
    (void)worker;
    const bytes *block = data;
    memset(block->data + index * HUGE_PAGE, 0, MIN(HUGE_PAGE, block->size - index * HUGE_PAGE));
}

void pages_clear(burnish_context *context, void *block, size_t size)
{
    jobs_run(context->jobs, DIVIDE_UP(size, HUGE_PAGE), clear_page, &(bytes){block, size});
}
