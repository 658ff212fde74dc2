// The fragment shader for materials that have no alpha test.
#include "render/gl/shaders/emit.glsl"

void main()
{
    uint coverage = own_coverage();
#if IS_PEELED // Writing the mask delays the depth test.
    gl_SampleMask[0] = int(coverage);
#endif
    emit(OWN_ID, coverage);
}
