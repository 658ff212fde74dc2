// Analytic lights, in the units of KHR_lights_punctual. They light surfaces and are not drawn.
#ifndef BURNISH_LIGHT_H
#define BURNISH_LIGHT_H

#include "burnish/context.h"

typedef enum burnish_light_type {
    BURNISH_LIGHT_DIRECTIONAL,
    BURNISH_LIGHT_POINT,
    BURNISH_LIGHT_SPOT,
    BURNISH_LIGHT_SPHERE,
    BURNISH_LIGHT_TUBE,      // A cylinder with round ends.
    BURNISH_LIGHT_RECTANGLE, // Shines from one side.
} burnish_light_type;

typedef struct burnish_light {
    burnish_light_type type;
    float color[3]; // Linear, 0 or more.
    // Lux for a directional light. Candela for the others, in their brightest direction: from far
    // away an area light is a point light of the same intensity.
    float intensity;
    double position[3];   // World space.
    float direction[3];   // In which the light travels; of any length but 0.
    float range;          // The light fades to nothing at this distance. 0 is infinite.
    float inner_cone_rad; // A spot is at full intensity within this angle of its axis.
    float outer_cone_rad; // It is dark beyond this one, at most pi / 2. 0 selects pi / 4.
    float radius;         // Of a sphere or a tube; above 0.
    float width, height;  // Of a rectangle; above 0. A tube's `width` is the length of its axis.
    float axis[3];        // Along the width. Zero selects a horizontal one, +X for a tube.
    BURNISH_RESERVED(4);
} burnish_light;

#endif
