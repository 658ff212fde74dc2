// Refusing a picture from a sample of its primitives, when it would take long to count them all.
#ifndef RENDER_CPU_FORECAST_H
#define RENDER_CPU_FORECAST_H

#include "render/cpu/bins.h"

burnish_status forecast_overdraw(const bins *sorted, burnish_error *error);

#endif
