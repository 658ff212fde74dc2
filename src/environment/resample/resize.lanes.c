// Resizes one row: sums the source down each column into a strip, and then sums the strips across.
#include "environment/resample/resize.h"

#include <float.h>

#include "base/lanes/memory.h"
#include "base/macros.h"

// Adds the part of a row from `top` to `bottom`, in pixels. A row outside the band adds only
// its area.
static void add_row(const resize_plan *plan, int face, double top, double bottom, float *strips)
{
    int width = plan->from_width, y = face * plan->from_height + (int)top - plan->from->first;
    bool is_in_band = y >= 0 && y < plan->from->count;
    double step = (plan->is_cube ? 2 : M_PI) / plan->from_height;
    float v = (float)((top + bottom) / 2 * step - 1);
    float depth = (float)(plan->is_cube ? (bottom - top) * step * step
                                        : (cos(top * step) - cos(bottom * step)) / width);
    for (int x = 0; x < width; x += LANES) {
        real area = REAL(depth);
        if (plan->is_cube) {
            real u = (lanes_to_real(lanes_index() + x) + 0.5f) * (float)step - 1.0f;
            real length2 = u * u + (1 + v * v);
            area /= length2 * lanes_sqrt(length2);
        }
        real4 sum = lanes_load4(strips + 4 * x);
        sum.w += area;
        if (is_in_band) {
            size_t at = (size_t)y * width + x;
            sum.x += area * lanes_load(plan->from->planes[0] + at);
            sum.y += area * lanes_load(plan->from->planes[1] + at);
            sum.z += area * lanes_load(plan->from->planes[2] + at);
        }
        lanes_store4(strips + 4 * x, sum);
    }
}

// A strip is four floats: flux in red, green and blue, and solid angle. Returns the sum of those
// from origin + start to origin + end, in a row of `count` that wraps around.
LANES_INLINE real4 strips_between(const float *strips, int count, int origin, real start, real end)
{
    real4 sum = {0};
    do {
        real strip = lanes_floor(start), next = lanes_min(strip + 1.0f, end), weight = next - start;
        ints index = lanes_truncate(strip) + origin;
        index += (count & (index < 0)) - (count & (index >= count));
        real4 whole = lanes_gather4(strips, index * 4);
        sum = (real4){sum.x + weight * whole.x, sum.y + weight * whole.y, sum.z + weight * whole.z,
                      sum.w + weight * whole.w};
        start = next;
    } while (lanes_any(start < end));
    return sum;
}

static void distribute_row(const resize_plan *plan, const float *strips, size_t row_start)
{
    int width = plan->from_width;
    double turns = plan->rotation_rad / (2 * M_PI), shift = (turns - floor(turns)) * width;
    double ratio = (double)width / plan->to_width;
    for (int x = 0; x < plan->to_width; x += LANES) {
        // Counting from the first lane's strip keeps the fractions precise.
        double start = shift + x * ratio, origin = floor(start);
        real column = lanes_to_real(lanes_index()), last = REAL((float)(plan->to_width - x));
        real left = (float)(start - origin) + lanes_min(column, last) * (float)ratio;
        real right = (float)(start - origin) + lanes_min(column + 1.0f, last) * (float)ratio;
        if (plan->is_cube) // A face does not wrap around.
            right = lanes_min(right, REAL((float)(width - origin)));
        real4 sum =
            strips_between(strips, width, (int)origin % width, lanes_min(left, right), right);
        real flux[3] = {sum.x, sum.y, sum.z};
        for (int i = 0; i < 3; i++) {
            float *out = plan->to->planes[i] + row_start + x;
            real value = flux[i] / sum.w * plan->scale;
            real before = {0};
            if (!plan->is_cube && x + LANES <= plan->to_width)
                before = lanes_load(out);
            else if (!plan->is_cube) // Another job may be writing what follows.
                memcpy(&before, out, sizeof(float) * (size_t)(plan->to_width - x));
            lanes_store_first(out, lanes_min(before + value, REAL(FLT_MAX)), plan->to_width - x);
        }
    }
}

void KERNEL(resize_row)(const resize_plan *plan, int face, int y, float *strips)
{
    double top = (double)y * plan->from_height / plan->to_height;
    double bottom = (y + 1.0) * plan->from_height / plan->to_height;
    if (bottom <= plan->from->first || top >= plan->from->first + plan->from->count)
        return;
    memset(strips, 0, 4 * sizeof(float) * ROUND_UP(plan->from_width, LANES));
    for (int row = (int)top; row < bottom; row++)
        add_row(plan, face, MAX(top, row), MIN(bottom, row + 1), strips);
    distribute_row(plan, strips,
                   (size_t)(face * plan->to_height + y - plan->to->first) * plan->to_width);
}
