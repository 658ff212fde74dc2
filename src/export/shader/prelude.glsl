// What the model needs from its language, beyond operators.

#define PI 3.14159265358979f

real sin_turns(real turns)
{
    return sin(2.0f * PI * turns);
}

real cos_turns(real turns)
{
    return cos(2.0f * PI * turns);
}

// The binary digits of `index`, mirrored about the point.
float radical_inverse(int index)
{
    float sum = 0.0f;
    for (float digit = 0.5f; index > 0; index >>= 1, digit *= 0.5f)
        sum += digit * to_float(index & 1);
    return sum;
}

// A bake: how many levels its specular map has, and how it is rotated about +Y.
STRUCT(environment)
{
    float level_count;
    float rotation_cos, rotation_sin;
};
