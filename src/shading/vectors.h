// Small helpers, beyond what the preludes supply.
#ifndef SHADING_VECTORS_H
#define SHADING_VECTORS_H

// Keeps a divisor above zero, and is too small to change any other.
#define TINY 1e-30f

SHADING real square(real x)
{
    return x * x;
}

SHADING real saturate(real x)
{
    return clamp(x, 0.0f, 1.0f);
}

SHADING real fraction(real x)
{
    return x - floor(x);
}

SHADING vec3 gray(real x)
{
    return vec3(x, x, x);
}

#define BLACK vec3(0.0f, 0.0f, 0.0f)
#define WHITE vec3(1.0f, 1.0f, 1.0f)

// a + b * factor
SHADING vec3 add_scaled(vec3 a, vec3 b, real factor)
{
    return add(a, scale(b, factor));
}

SHADING vec3 mix3(vec3 a, vec3 b, real t)
{
    return add_scaled(a, sub(b, a), t);
}

SHADING vec3 select3(mask m, vec3 a, vec3 b)
{
    return vec3(select(m, a.x, b.x), select(m, a.y, b.y), select(m, a.z, b.z));
}

SHADING vec3 clamp3(vec3 v, float low, float high)
{
    return vec3(clamp(v.x, low, high), clamp(v.y, low, high), clamp(v.z, low, high));
}

SHADING real max_component(vec3 v)
{
    return max(v.x, max(v.y, v.z));
}

SHADING real min_component(vec3 v)
{
    return min(v.x, min(v.y, v.z));
}

SHADING real average(vec3 v)
{
    return (v.x + v.y + v.z) * (1.0f / 3.0f);
}

SHADING real norm(vec3 v)
{
    return sqrt(dot(v, v));
}

// Zero stays zero.
SHADING vec3 normalized(vec3 v)
{
    return scale(v, 1.0f / sqrt(max(dot(v, v), TINY)));
}

// v mirrored about the unit vector n; both point away from the surface.
SHADING vec3 reflect_about(vec3 v, vec3 n)
{
    return sub(scale(n, 2.0f * dot(n, v)), v);
}

// The part of v at right angles to the unit vector n.
SHADING vec3 perpendicular(vec3 v, vec3 n)
{
    return add_scaled(v, n, -dot(n, v));
}

// A tangent space. The terms of the model take their directions in one, so that z is a cosine.
STRUCT(basis)
{
    vec3 t, b, n;
};

// t is the direction nearest to `tangent`, or any if that is zero or along n.
SHADING basis basis_around(vec3 n, vec3 tangent)
{
    const float min_length2 = 1e-10f; // Below this, what is left is rounding error.
    vec3 t = perpendicular(tangent, n);
    vec3 spare = select3(abs(n.y) < 0.999f, vec3(n.z, 0.0f, -n.x), vec3(n.y, -n.x, 0.0f));
    basis frame;
    frame.n = n;
    frame.t = normalized(select3(dot(t, t) > min_length2, t, spare));
    frame.b = cross(n, frame.t);
    return frame;
}

SHADING vec3 to_local(basis frame, vec3 v)
{
    return vec3(dot(frame.t, v), dot(frame.b, v), dot(frame.n, v));
}

SHADING vec3 to_world(basis frame, vec3 v)
{
    return add_scaled(add_scaled(scale(frame.t, v.x), frame.b, v.y), frame.n, v.z);
}

#endif
