// The environments that need no file.
#include <string.h>

#include "base/macros.h"
#include "environment/builtin/studio.h"
#include "environment/environment.h"

#define ROWS_PER_JOB 32

typedef struct studio_work {
    isa set;
    float *panorama;
} studio_work;

static void studio_job(void *data, size_t index, int worker)
{
    (void)worker;
    const studio_work *all = data;
    PICK_KERNEL(all->set, studio_rows)((int)index * ROWS_PER_JOB, ROWS_PER_JOB, all->panorama);
}

static void draw_studio(burnish_context *context, float *panorama)
{
    jobs_run(context->jobs, STUDIO_HEIGHT / ROWS_PER_JOB, studio_job,
             &(studio_work){context->isa, panorama});
}

static void draw_white(burnish_context *context, float *panorama)
{
    (void)context;
    *panorama = 1;
}

// Each is gray, so one plane serves as all three.
typedef struct builtin {
    const char *name;
    int width, height;
    void (*draw)(burnish_context *context, float *panorama);
} builtin;

static const builtin builtins[] = {
    {"studio", STUDIO_WIDTH, STUDIO_HEIGHT, draw_studio},
    {"white", 1, 1, draw_white},
};

static const builtin *find_builtin(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(builtins); i++)
        if (strcmp(name, builtins[i].name) == 0)
            return &builtins[i];
    return NULL;
}

bool burnish_environment_is_builtin(const char *name)
{
    return name && find_builtin(name);
}

burnish_status burnish_environment_builtin(burnish_context *context, const char *name,
                                           burnish_environment **out, burnish_error *error)
{
    CLEAR_OUT(out);
    REQUIRE(context, name);
    const builtin *found = find_builtin(name);
    if (!found)
        return FAIL(error, BURNISH_ERROR_ARGUMENT,
                    "there is no built-in environment '%s'; use studio or white", name);
    TRY(environment_allocate(found->width, found->height, 1, out, error));
    (*out)->layout = BURNISH_LAYOUT_PANORAMA;
    float **planes = (*out)->pixels.planes;
    planes[1] = planes[2] = planes[0];
    found->draw(context, planes[0]);
    return BURNISH_OK;
}
