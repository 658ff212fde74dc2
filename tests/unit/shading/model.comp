// The shading model must compile as GLSL: CTest gives this file to glslangValidator.
#version 450
#extension GL_GOOGLE_include_directive : require

#include "shading/prelude.glsl"

#define lit_point int
#include "shading/lighting.h"
#include "shading/lights/analytic.h"
#include "shading/model.h"
#include "shading/shadows/ground.h"

layout(local_size_x = 1) in;

void main()
{
}
