// The statistics of one row.
#include "environment/analysis/statistics.h"

#include <float.h>

#include "base/lanes/memory.h"

radiance_stats KERNEL(row_statistics)(const burnish_environment *environment,
                                      const float_rows *band, int y)
{
    int width = environment->width;
    float step = 2 / (float)width, v = ((float)(y % width) + 0.5f) * step - 1;
    real area = REAL((float)environment_pixel(environment, 0, y).solid_angle);
    real min = REAL(FLT_MAX), max = {0}, areas = {0}, flux[3] = {0}, peak = {0};
    ints peak_x = {0};
    for (int x = 0; x < width; x += LANES) {
        ints column = lanes_index() + x;
        mask is_inside = column < width;
        if (environment->is_cube) {
            real u = (lanes_to_real(column) + 0.5f) * step - 1.0f, length2 = u * u + (1 + v * v);
            area = step * step / (length2 * lanes_sqrt(length2));
        }
        real total = {0};
#pragma GCC unroll 3
        for (int i = 0; i < 3; i++) {
            real value = lanes_load(band->planes[i] + (size_t)(y - band->first) * width + x);
            min = lanes_min(min, lanes_select(is_inside, value, min));
            value = lanes_select(is_inside, value, REAL(0.0f));
            max = lanes_max(max, value);
            flux[i] += value * area;
            total += value * area;
        }
        areas += lanes_select(is_inside, area, REAL(0.0f));
        peak_x = lanes_select_ints(total > peak, column, peak_x);
        peak = lanes_max(peak, total);
    }
    float best = lanes_reduce_max(peak);
    real first_best = lanes_select(peak == best, lanes_to_real(peak_x), REAL(FLT_MAX));
    return (radiance_stats){
        lanes_reduce_min(min),
        lanes_reduce_max(max),
        {lanes_reduce_add(flux[0]), lanes_reduce_add(flux[1]), lanes_reduce_add(flux[2])},
        lanes_reduce_add(areas),
        (int)lanes_reduce_min(first_best),
        y,
        best};
}
