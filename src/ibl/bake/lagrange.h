// Lagrange interpolation.
#ifndef IBL_BAKE_LAGRANGE_H
#define IBL_BAKE_LAGRANGE_H

// At `x`, the polynomial that is 1 at points[chosen] and 0 at the other points.
static inline double lagrange(const double *points, int count, int chosen, double x)
{
    double value = 1;
    for (int other = 0; other < count; other++)
        if (other != chosen)
            value *= (x - points[other]) / (points[chosen] - points[other]);
    return value;
}

#endif
