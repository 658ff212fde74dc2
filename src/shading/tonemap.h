// Tone mappers: from the scene's light to the display's, both linear.
#ifndef SHADING_TONEMAP_H
#define SHADING_TONEMAP_H

#include "shading/choices.h"
#include "shading/vectors.h"

// A matrix, given as its rows, times a color.
SHADING vec3 transformed(vec3 color, vec3 red, vec3 green, vec3 blue)
{
    return vec3(dot(red, color), dot(green, color), dot(blue, color));
}

// Khronos PBR Neutral: base colors come out as they went in, until the highlights.
SHADING vec3 tonemap_neutral(vec3 color)
{
    const float f0 = 0.04f, knee = 0.8f - f0, desaturation = 0.15f;
    real darkest = min(min_component(color), 2.0f * f0);
    color = sub(color, gray(darkest - square(darkest) * (0.25f / f0)));
    real peak = max(max_component(color), knee);
    if (!any(peak > knee))
        return color;
    real new_peak = 1.0f - (1.0f - knee) * (1.0f - knee) / (peak + 1.0f - 2.0f * knee);
    return mix3(gray(new_peak), scale(color, new_peak / peak),
                1.0f / (desaturation * (peak - new_peak) + 1.0f));
}

SHADING real aces_curve(real x)
{
    return (x * (x + 0.0245786f) - 0.000090537f) / (x * (0.983729f * x + 0.4329510f) + 0.238081f);
}

// Stephen Hill's fit to ACES, brightened as in three.js and the Khronos Sample Viewer.
SHADING vec3 tonemap_aces(vec3 color)
{
    vec3 c = transformed(scale(color, 1.0f / 0.6f), vec3(0.59719f, 0.35458f, 0.04823f),
                         vec3(0.07600f, 0.90834f, 0.01566f), vec3(0.02840f, 0.13383f, 0.83777f));
    return transformed(vec3(aces_curve(c.x), aces_curve(c.y), aces_curve(c.z)),
                       vec3(1.60475f, -0.53108f, -0.07367f), vec3(-0.10208f, 1.10813f, -0.00605f),
                       vec3(-0.00327f, -0.07276f, 1.07602f));
}

// Benjamin Wrensch's fit to the sigmoid, over 16.5 stops.
SHADING real agx_curve(real light)
{
    real x = saturate((log2(max(light, TINY)) + 12.47393f) * (1.0f / 16.5f));
    return -0.00232f +
           x * (0.1191f + x * (0.4298f + x * (-6.868f + x * (31.96f + x * (-40.14f + x * 15.5f)))));
}

// Troy Sobotka's AgX, in Rec. 2020, with the inset and outset that Filament and three.js use.
SHADING vec3 tonemap_agx(vec3 color)
{
    vec3 c = transformed(color, vec3(0.6274f, 0.3293f, 0.0433f), vec3(0.0691f, 0.9195f, 0.0113f),
                         vec3(0.0164f, 0.0880f, 0.8956f));
    c = transformed(c, vec3(0.856627f, 0.095121f, 0.048252f), vec3(0.137319f, 0.761242f, 0.101439f),
                    vec3(0.111898f, 0.076799f, 0.811302f));
    c = transformed(vec3(agx_curve(c.x), agx_curve(c.y), agx_curve(c.z)),
                    vec3(1.127101f, -0.110607f, -0.016494f),
                    vec3(-0.141330f, 1.157824f, -0.016494f),
                    vec3(-0.141330f, -0.110607f, 1.251936f));
    c = vec3(pow(max(c.x, TINY), 2.2f), pow(max(c.y, TINY), 2.2f), pow(max(c.z, TINY), 2.2f));
    return transformed(c, vec3(1.6605f, -0.5876f, -0.0728f), vec3(-0.1246f, 1.1329f, -0.0083f),
                       vec3(-0.0182f, -0.1006f, 1.1187f));
}

// Reinhard et al. 2002, eq. 3, on each channel.
SHADING vec3 tonemap_reinhard(vec3 c)
{
    return vec3(c.x / (1.0f + c.x), c.y / (1.0f + c.y), c.z / (1.0f + c.z));
}

// The result lies in 0 to 1.
SHADING vec3 tonemap(int method, vec3 color)
{
    const float brightest = 1e12f; // White under every curve, and its square is finite.
    color = clamp3(color, 0.0f, brightest);
    if (method == TONEMAP_NEUTRAL)
        color = tonemap_neutral(color);
    else if (method == TONEMAP_ACES)
        color = tonemap_aces(color);
    else if (method == TONEMAP_AGX)
        color = tonemap_agx(color);
    else if (method == TONEMAP_REINHARD)
        color = tonemap_reinhard(color);
    return clamp3(color, 0.0f, 1.0f);
}

#endif
