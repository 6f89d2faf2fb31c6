#include "render/blur.h"

#include "render/screen_pass.h"

#define WIDEST_DEVIATION 2.6f // in texels; half of it is still smooth when it is enlarged

static bool draw_one_way(Frame *frame, Target *target, const Target *source, vec2s direction,
                         float deviation) {
    GLuint program = screen_pass_program(frame, "effects/gaussian.frag", NULL);
    uniform_vec2(program, "direction", direction);
    uniform_float(program, "deviation", deviation);
    return screen_pass_draw(frame, target, shape_reduced(source->shape, 1), "blurred", source);
}

bool blur_draw(Blur *blur, Frame *frame, const Target *picture, float deviation, vec2s *extent) {
    const Target *source = picture;
    int level = 0;
    for (; deviation > WIDEST_DEVIATION && level < MOST_HALVINGS; level++) {
        screen_pass_program(frame, "effects/halve.frag", NULL);
        if (!screen_pass_draw(frame, &blur->halved[level], shape_reduced(source->shape, 2),
                              "halved picture", source))
            return false;
        source = &blur->halved[level];
        deviation /= 2;
    }
    // Shrinking and enlarging have a variance of about a quarter of a texel between them.
    deviation = sqrtf(larger(deviation * deviation - (level > 0 ? 0.25f : 0), 0.01f));
    *extent = reduced_extent(picture->shape, 1 << level);
    bool drawn = draw_one_way(frame, &blur->across, source, VEC2(1, 0), deviation) &&
                 draw_one_way(frame, &blur->both_ways, &blur->across, VEC2(0, 1), deviation);
    target_read(&blur->both_ways, SLOT_SECOND_SOURCE);
    return drawn;
}

void blur_free(Blur *blur) {
    for (int level = 0; level < MOST_HALVINGS; level++)
        target_free(&blur->halved[level]);
    target_free(&blur->across);
    target_free(&blur->both_ways);
}
