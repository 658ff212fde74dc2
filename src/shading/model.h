// The whole shading model. Include a prelude first.
//
// These files are written in the subset of C that is also GLSL: arithmetic on `real`, vectors
// through functions, structs by value and no pointers. A `real` holds many pixels on the CPU, so
// pixels choose with select(), and `if` is for an `int` or a `bool`, which all pixels share, or for
// any(mask). A scalar becomes a `real` argument through REAL().
//
// Directions are unit vectors that point away from the surface: n is the normal, v points to the
// viewer, l to the light, and h lies halfway between those two.
#ifndef SHADING_MODEL_H
#define SHADING_MODEL_H

#include "shading/bsdf/transmission.h"
#include "shading/debug.h"
#include "shading/ibl/integrators.h"
#include "shading/ibl/probes.h"
#include "shading/lights/area.h"
#include "shading/tonemap.h"

#endif
