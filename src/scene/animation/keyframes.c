// Interpolating keys, as in appendix C of the glTF 2.0 specification.
#include "scene/animation/rig.h"

// Below this sine of the angle between two rotations, lerp is as good as slerp.
#define MIN_SLERP_SINE 1e-6

// The last key that is not after the time, or else the first.
static size_t find_key(const channel *keys, double time_s)
{
    size_t low = 0, high = keys->key_count;
    while (high - low > 1) {
        size_t middle = (low + high) / 2;
        if (keys->times[middle] <= time_s)
            low = middle;
        else
            high = middle;
    }
    return low;
}

// The weights of two quaternions in their slerp at `t`, along the shorter arc.
static void slerp_weights(const float *from, const float *to, double t, double weights[2])
{
    double dot = 0, from_square = 0, to_square = 0;
    for (int i = 0; i < 4; i++) {
        dot += (double)from[i] * to[i];
        from_square += (double)from[i] * from[i];
        to_square += (double)to[i] * to[i];
    }
    double angle = acos(fmin(fabs(dot) / sqrt(from_square * to_square), 1)), sine = sin(angle);
    if (sine > MIN_SLERP_SINE) {
        weights[0] = sin((1 - t) * angle) / sine;
        weights[1] = sin(t * angle) / sine;
    }
    weights[1] = copysign(weights[1], dot);
}

void channel_apply(const channel *keys, double time_s)
{
    time_s = (float)time_s; // So that a time typed as 0.1 is at the key that was written as 0.1.
    bool is_cubic = keys->interpolation == INTERPOLATE_CUBIC;
    size_t key = find_key(keys, time_s), width = keys->width, step = is_cubic ? 3 * width : width;
    const float *from = keys->values + key * step + (is_cubic ? width : 0);
    if (keys->interpolation == INTERPOLATE_STEP || key + 1 == keys->key_count ||
        time_s <= keys->times[key]) {
        for (size_t i = 0; i < width; i++)
            keys->target[i] = from[i];
        return;
    }
    const float *to = from + step;
    double span = (double)keys->times[key + 1] - keys->times[key];
    double t = (time_s - keys->times[key]) / span, weights[2] = {1 - t, t};
    if (is_cubic) {
        weights[1] = t * t * (3 - 2 * t);
        weights[0] = 1 - weights[1];
    } else if (keys->is_rotation) {
        slerp_weights(from, to, t, weights);
    }
    for (size_t i = 0; i < width; i++) {
        keys->target[i] = weights[0] * from[i] + weights[1] * to[i];
        if (is_cubic) // The first key's out tangent, and the second's in tangent.
            keys->target[i] +=
                span * t * (1 - t) * ((1 - t) * from[width + i] - t * from[2 * width + i]);
    }
}
