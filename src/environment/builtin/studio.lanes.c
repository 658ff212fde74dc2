// The default environment: a product photographer's studio, for a camera that looks from +Z.
//
// Metal shows only what it reflects, so the boxes have shape (soft edges, rounded corners and a
// falloff), and the room is never black. Cloth needs a direction to its light, and light from
// behind for its sheen: hence a key well to one side, a weaker fill, and two rims.
#include "environment/builtin/studio.h"

#include <math.h>

#include "base/lanes/math.h"
#include "base/lanes/memory.h"
#include "base/macros.h"

#define DEGREE (PI / 180)

typedef struct soft_box {
    float azimuth_deg, elevation_deg; // From +Z toward +X, and up.
    float half_width, half_height;    // At a distance of 1.
    float softness;                   // The width of its edge.
    float radiance;                   // At its center.
    float falloff;                    // The fraction of that by which its top is brighter.
} soft_box;

static const soft_box boxes[] = {
    {-42, 34, 0.44f, 0.36f, 0.12f, 5.2f, 0.30f},  // Key
    {56, 8, 0.24f, 0.50f, 0.14f, 1.05f, 0.50f},   // Fill
    {132, 26, 0.10f, 0.52f, 0.06f, 5.0f, 0.35f},  // Rim
    {-124, 14, 0.07f, 0.46f, 0.05f, 2.6f, 0.35f}, // Kicker
    {180, 78, 0.50f, 0.20f, 0.16f, 1.3f, 0.00f},  // Overhead
};

typedef struct box_frame {
    float forward[3], right[3], up[3];
    float min_cosine; // Of the directions that reach it.
} box_frame;

static box_frame frame_of(const soft_box *box)
{
    float across = sinf(box->azimuth_deg * DEGREE), ahead = cosf(box->azimuth_deg * DEGREE);
    float rise = sinf(box->elevation_deg * DEGREE), run = cosf(box->elevation_deg * DEGREE);
    float reach = hypotf(box->half_width, box->half_height) + box->softness;
    return (box_frame){{run * across, rise, run * ahead},
                       {ahead, 0, -across},
                       {-rise * across, run, -rise * ahead},
                       1 / hypotf(1, reach)};
}

LANES_INLINE real along(const real direction[3], const float axis[3])
{
    return direction[0] * axis[0] + direction[1] * axis[1] + direction[2] * axis[2];
}

LANES_INLINE real smooth_step(real x, float from, float to)
{
    real t = lanes_clamp((x - from) * (1 / (to - from)), REAL(0.0f), REAL(1.0f));
    return t * t * (3.0f - 2.0f * t);
}

LANES_INLINE real box_light(const soft_box *box, const box_frame *frame, const real direction[3])
{
    real depth = along(direction, frame->forward);
    mask is_near = depth > frame->min_cosine;
    if (!lanes_any(is_near))
        return REAL(0.0f);
    real x = along(direction, frame->right) / depth, y = along(direction, frame->up) / depth;
    real beyond_x = lanes_max(lanes_abs(x) - (box->half_width - box->softness), REAL(0.0f));
    real beyond_y = lanes_max(lanes_abs(y) - (box->half_height - box->softness), REAL(0.0f));
    real edge = smooth_step(lanes_sqrt(beyond_x * beyond_x + beyond_y * beyond_y),
                            1.5f * box->softness, 0.5f * box->softness);
    x *= 1 / box->half_width, y *= 1 / box->half_height;
    real glow = (1.0f + box->falloff * y) / (1.0f + 0.25f * (x * x + y * y));
    return lanes_select(is_near, box->radiance * edge * glow, REAL(0.0f));
}

// Walls that darken toward a soft horizon, over a floor that the lights brighten in front.
LANES_INLINE real room_light(const real direction[3])
{
    real front = 0.5f + 0.5f * direction[2], height = direction[1];
    real wall = 0.15f + 0.15f * front * front + 0.12f * smooth_step(height, 0.0f, 0.9f);
    real ground = 0.23f + 0.29f * front * front - 0.12f * smooth_step(height, -0.3f, -1.0f);
    return ground + (wall - ground) * smooth_step(height, -0.22f, 0.02f);
}

void KERNEL(studio_rows)(int first, int count, float *panorama)
{
    box_frame frames[COUNT_OF(boxes)];
    for (size_t i = 0; i < COUNT_OF(boxes); i++)
        frames[i] = frame_of(&boxes[i]);
    for (int y = first; y < first + count; y++) {
        float from_top = ((float)y + 0.5f) * (PI / STUDIO_HEIGHT);
        float ring = sinf(from_top), height = cosf(from_top);
        for (int x = 0; x < STUDIO_WIDTH; x += LANES) {
            real turns = (lanes_to_real(lanes_index() + x) + 0.5f) / (float)STUDIO_WIDTH - 0.5f;
            real direction[3] = {ring * lanes_cos_turns(turns), REAL(height),
                                 ring * lanes_sin_turns(turns)};
            real light = room_light(direction);
#pragma GCC unroll 8
            for (size_t i = 0; i < COUNT_OF(boxes); i++)
                light += box_light(&boxes[i], &frames[i], direction);
            lanes_store(panorama + y * STUDIO_WIDTH + x, light);
        }
    }
}
