// Burnish: physically based shading and image-based lighting. This includes the whole API.
#ifndef BURNISH_H
#define BURNISH_H

#include "burnish/brdf.h"
#include "burnish/camera.h"
#include "burnish/compare.h"
#include "burnish/context.h"
#include "burnish/dataset.h"
#include "burnish/diagnostics.h"
#include "burnish/environment.h"
#include "burnish/export.h"
#include "burnish/files.h"
#include "burnish/gpu.h"
#include "burnish/ibl.h"
#include "burnish/image.h"
#include "burnish/light.h"
#include "burnish/look.h"
#include "burnish/material.h"
#include "burnish/model.h"
#include "burnish/probe.h"
#include "burnish/render.h"
#include "burnish/render_job.h"
#include "burnish/renderer.h"
#include "burnish/scene.h"
#include "burnish/setup.h"
#include "burnish/shader.h"
#include "burnish/shader_source.h"
#include "burnish/shading.h"
#include "burnish/shadows.h"
#include "burnish/views.h"

#endif
