// Local probes: environments that light one room and not the whole world.
#ifndef BURNISH_PROBE_H
#define BURNISH_PROBE_H

#include "burnish/ibl.h"
#include "burnish/scene.h"

typedef enum burnish_probe_shape {
    BURNISH_PROBE_BOX, // Along the world's axes.
    BURNISH_PROBE_SPHERE,
} burnish_probe_shape;

// The environment is taken to be painted on the shape, which corrects reflections for parallax.
// It lights what is inside, and fades out beyond. Where probes overlap, a smaller one covers a
// larger, equal ones share, and the render's own environment gets what is left. A probe is always
// read by the split sum.
typedef struct burnish_probe {
    const burnish_ibl *ibl; // Borrowed: it must outlast the scene's renders.
    burnish_probe_shape shape;
    double center[3];
    float half_size[3];      // Of a box; each above 0.
    float radius;            // Of a sphere; above 0.
    float capture_offset[3]; // From the center to where the environment was captured.
    float fade;              // Meters. 0 selects a tenth of the smallest half size.
    BURNISH_RESERVED(8);
} burnish_probe;

BURNISH_API burnish_status burnish_scene_add_probe(burnish_scene *scene, const burnish_probe *probe,
                                                   burnish_error *error);

#endif
