// What shadows are made of, and how they are read. Whoever includes shadows.h defines the
// functions; render/lighting/shadow_maps.h has the arrays behind them.
//
// Shadow space is the world moved and scaled so that the scene's detail lies in the unit sphere.
#ifndef SHADING_SHADOWS_LOOKUPS_H
#define SHADING_SHADOWS_LOOKUPS_H

#include "shading/vectors.h"

// One part of the sky, a punctual light, or one part of an area light.
STRUCT(shadow_light)
{
    vec3 position; // The unit vector towards it, or its position if it is local.
    vec3 color;    // For the sky: its fraction of all the sky's light.
    real spread;   // For the sky: its angular radius.
    bool is_local;
    int taps;
    int first_map, end_map; // The first map that contains a point shadows it.
};

// The scene as a light sees it. Lengths are in texels of the finest level. Depth is greater when
// nearer the light, and is linear across a plane, also in perspective.
STRUCT(shadow_map)
{
    vec3 origin, right, down, back;
    real focal;                     // Texels to a unit, at a distance of 1 if there is perspective.
    real depth_scale, depth_offset; // In perspective, depth is scale / distance - offset.
    real softness; // A penumbra's radius, over the depth between a blocker and its shadow.
    real side;
    real reach; // It contains the points this near its center on each axis.
    bool is_perspective;
    bool is_partial;         // The scene goes on beyond its sides.
    int texels, silhouettes; // Where its pyramid and its grid of silhouette depths begin.
};

// A texel holds two layers, each with a depth and an opacity.
#define FULL_OPACITY 255.0f

STRUCT(shadow_texel)
{
    real near_depth, near_opacity, far_depth, far_opacity;
};

STRUCT(shadow_quad)
{
    shadow_texel top_left, top_right, bottom_left, bottom_right;
};

// The sky's lights come first, and among those the sharp ones, such as a sun.
STRUCT(shadow_scene)
{
    vec3 eye; // A position that is relative to the eye is at eye + position * scale.
    real scale;
    int sharp_count, sky_count;
    real sky_flux;
    real ground_height;
    real ground_irradiance; // From the sky's broad lights, where nothing is in the way.
    real ground_side;       // Of the grid of how much of that is occluded.
};

SHADING shadow_scene shadow_scene_of(shadow_set set);
SHADING shadow_light shadow_light_at(shadow_set set, int index);
SHADING shadow_map shadow_map_at(shadow_set set, int index);

// The texels from a column and a row on, in the level of a pyramid that has `side` of them across.
SHADING shadow_quad shadow_texels(shadow_set set, int pyramid, real side, real column, real row);

// These filter a square grid bilinearly. x and y run from 0 to `side`, and are clamped.
SHADING real silhouette_depth(shadow_set set, int grid, real side, real x, real y);
SHADING real ground_occlusion(shadow_set set, real side, real x, real y);

#endif
