// Refusing a picture from a sample of its primitives, when it would take long to count them all.
#ifndef RENDER_CPU_FORECAST_H
#define RENDER_CPU_FORECAST_H

#include "render/cpu/bins.h"

// It passes a picture of few primitives, which bins_fill() will soon have counted.
burnish_status forecast_overdraw(const bins *sorted, burnish_error *error);
// For a device that counts nothing itself.
burnish_status forecast_plan(burnish_context *context, const frame_plan *plan,
                             burnish_error *error);

#endif
