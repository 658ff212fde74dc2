// The device's own time for each stage of a frame, read once the frame has ended.
#ifndef RENDER_GL_API_TIMER_H
#define RENDER_GL_API_TIMER_H

#include "render/gl/api/api.h"

#define MAX_LAPS 64 // Later ones are all charged to the last.

// Zero is stopped.
typedef struct gpu_timer {
    burnish_render_times *out; // NULL if nobody asked.
    GLuint queries[MAX_LAPS];
    size_t stages[MAX_LAPS]; // Offsets in *out.
    int count;
} gpu_timer;

void timer_start(const gl_api *gl, gpu_timer *timer, burnish_render_times *out);
// Charges the time since the last lap to a member of burnish_render_times.
#define LAP(gl, timer, stage) timer_lap(gl, timer, offsetof(burnish_render_times, stage))
void timer_lap(const gl_api *gl, gpu_timer *timer, size_t stage);
// `plan_ms` is the host's.
void timer_report(const gl_api *gl, const gpu_timer *timer, double plan_ms);

#endif
