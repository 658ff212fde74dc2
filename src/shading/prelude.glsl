// What the shading model needs in order to compile as GLSL, where `real` is a float.
// prelude_lanes.h supplies the same names on the CPU, and model.h describes the subset.
#define SHADING
#define STRUCT(name) struct name
#define PI 3.14159265358979f

#define real float
#define mask bool
#define REAL(x) float(x)

#define atan2(y, x) atan(y, x)
#define sin_turns(x) sin(2.0f * PI * (x))
#define cos_turns(x) cos(2.0f * PI * (x))
#define select(m, a, b) ((m) ? (a) : (b))
#define any(m) (m)
#define both(a, b) ((a) && (b))
#define flip_sign(x, s) uintBitsToFloat(floatBitsToUint(x) ^ (floatBitsToUint(s) & 0x80000000u))
#define to_float(i) float(i)

#define add(a, b) ((a) + (b))
#define sub(a, b) ((a) - (b))
#define mul(a, b) ((a) * (b))
#define scale(v, factor) ((v) * (factor))

float inverse_power_of_two(float x)
{
    return intBitsToFloat(0x7f000000 - (floatBitsToInt(x) & 0x7f800000));
}

float radical_inverse(int index)
{
    return float(bitfieldReverse(uint(index)) >> 8) / 16777216.0f;
}

// Tells the lookups of lookups.h, which the host defines, which environment to read.
#define environment int
// Likewise for shadows/lookups.h.
#define shadow_set int
