#include "render/gl/api/timer.h"

#include "base/macros.h"

void timer_start(const gl_api *gl, gpu_timer *timer, burnish_render_times *out)
{
    if (out && !timer->queries[0])
        gl->CreateQueries(GL_TIMESTAMP, MAX_LAPS, timer->queries);
    timer->out = out;
    timer->count = 0;
    timer_lap(gl, timer, 0);
}

void timer_lap(const gl_api *gl, gpu_timer *timer, size_t stage)
{
    if (!timer->out)
        return;
    timer->count = MIN(timer->count + 1, MAX_LAPS);
    timer->stages[timer->count - 1] = stage;
    gl->QueryCounter(timer->queries[timer->count - 1], GL_TIMESTAMP);
}

void timer_report(const gl_api *gl, const gpu_timer *timer, double plan_ms)
{
    if (!timer->out)
        return;
    *timer->out = (burnish_render_times){.plan = plan_ms};
    GLuint64 before = 0, now;
    for (int i = 0; i < timer->count; i++, before = now) {
        gl->GetQueryObjectui64v(timer->queries[i], GL_QUERY_RESULT, &now);
        if (i > 0 && now > before)
            *(double *)((char *)timer->out + timer->stages[i]) += (double)(now - before) * 1e-6;
    }
}
