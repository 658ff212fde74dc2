// The shading model must compile as GLSL: CTest gives this file to glslangValidator.
#version 450
#extension GL_GOOGLE_include_directive : require

#include "shading/prelude.glsl"

#include "shading/shadows/ground.h"
#include "shading/model.h"

layout(local_size_x = 1) in;

void main()
{
}
