// Rotates spherical harmonics into an engine's axes, and prints them.
#include "export/harmonics.h"

#include "ibl/harmonics.h"

// Each polynomial, as a shader writes it.
static const struct {
    const char *label, *factor;
} basis[9] = {
    {"L00", ""},
    {"L1-1", " * n.y"},
    {"L10", " * n.z"},
    {"L11", " * n.x"},
    {"L2-2", " * (n.x * n.y)"},
    {"L2-1", " * (n.y * n.z)"},
    {"L20", " * (3.0 * n.z * n.z - 1.0)"},
    {"L21", " * (n.x * n.z)"},
    {"L22", " * (n.x * n.x - n.y * n.y)"},
};

// Band 2 is a quadratic form with no trace. This is its bilinear form for two directions.
static double bilinear_form(const double p[9], dvec3 a, dvec3 b)
{
    return (p[4] * (a.x * b.y + a.y * b.x) + p[5] * (a.y * b.z + a.z * b.y) +
            p[7] * (a.x * b.z + a.z * b.x)) /
               2 +
           p[6] * (3 * a.z * b.z - dvec3_dot(a, b)) + p[8] * (a.x * b.x - a.y * b.y);
}

harmonics harmonics_to_axes(const float radiance[9][3], engine_axes frame)
{
    const engine_axes back = axes_inverse(frame);
    const dvec3 x = back.center, y = {0, 1, 0}, z = back.right;
    harmonics out;
    for (int channel = 0; channel < 3; channel++) {
        double p[9];
        for (int i = 0; i < 9; i++)
            p[i] = radiance[i][channel] * harmonic_norm[i];
        dvec3 linear = axes_apply(frame, (dvec3){p[3], p[1], p[2]});
        const double rotated[9] = {
            p[0],
            linear.y,
            linear.z,
            linear.x,
            2 * bilinear_form(p, x, y),
            2 * bilinear_form(p, y, z),
            bilinear_form(p, z, z) / 2,
            2 * bilinear_form(p, x, z),
            (bilinear_form(p, x, x) - bilinear_form(p, y, y)) / 2,
        };
        for (int i = 0; i < 9; i++)
            out.terms[i][channel] = (float)(rotated[i] / harmonic_norm[i]);
    }
    return out;
}

static const struct language {
    const char *name, *file, *vector, *declaration;
} languages[] = {
    [BURNISH_HARMONICS_JSON] = {.name = "json"},
    [BURNISH_HARMONICS_GLSL] = {"glsl", "sh.glsl", "vec3", "vec3 sh_irradiance(vec3 n)"},
    [BURNISH_HARMONICS_HLSL] = {"hlsl", "sh.hlsl", "float3", "float3 sh_irradiance(float3 n)"},
    [BURNISH_HARMONICS_WGSL] = {"wgsl", "sh.wgsl", "vec3f", "fn sh_irradiance(n: vec3f) -> vec3f"},
};

const char *burnish_harmonics_code_name(int index)
{
    return index >= 0 && index <= BURNISH_HARMONICS_WGSL ? languages[index].name : NULL;
}

const char *harmonics_file_name(burnish_harmonics_code code)
{
    return languages[code].file;
}

static void print_function(byte_buffer *to, const harmonics *irradiance,
                           const struct language *language)
{
    buffer_printf(
        to,
        "// Irradiance over pi for a unit normal in world space: multiply it by the albedo.\n"
        "%s\n{\n    return max(%s(0.0, 0.0, 0.0),",
        language->declaration, language->vector);
    for (int i = 0; i < 9; i++) {
        const float *rgb = irradiance->terms[i];
        buffer_printf(to, "\n        %c %s(% .7e, % .7e, % .7e)%s", i ? '+' : ' ', language->vector,
                      rgb[0], rgb[1], rgb[2], basis[i].factor);
    }
    buffer_puts(to, ");\n}\n");
}

static void print_lines(byte_buffer *to, const harmonics *irradiance, harmonics_style style)
{
    for (int i = 0; i < 9; i++) {
        const float *rgb = irradiance->terms[i];
        if (style == HARMONICS_FILAMENT_KEY)
            buffer_printf(to, "%.9g %.9g %.9g\n", rgb[0], rgb[1], rgb[2]);
        else
            buffer_printf(to, "(%18.15f, %18.15f, %18.15f); // %s, irradiance, pre-scaled base\n",
                          rgb[0], rgb[1], rgb[2], basis[i].label);
    }
}

burnish_status harmonics_print(const harmonics *irradiance, harmonics_style style, bytes *out,
                               burnish_error *error)
{
    byte_buffer text = {0};
    if (style < HARMONICS_CMGEN_FILE)
        print_function(&text, irradiance, &languages[style]);
    else
        print_lines(&text, irradiance, style);
    return buffer_finish(&text, out, error);
}
