// Cut-outs, drawn blade by blade on a transparent canvas.
#include "generator.h"

static vec3s any_between(Random *random, uint32_t from, uint32_t to) {
    return glms_vec3_lerp(rgb(from), rgb(to), random_between(random, 0, 1));
}

// A spray of twigs from the middle. The leaves are pale, for a material's colour to tint.
Canvas make_leaves(void) {
    enum { TWIGS = 10, LEAVES_ON_A_TWIG = 8 };
    Canvas canvas = canvas_create(512, 512);
    Random random = {1};
    for (int twig = 0; twig < TWIGS; twig++) {
        Blade stem = {{{0.5f, 0.5f}}, 2 * GLM_PIf * twig / TWIGS, .width = 0.005f, rgb(0x6b5a48)};
        stem.length = random_between(&random, 0.032f, 0.05f);
        for (int leaf = 0; leaf < LEAVES_ON_A_TWIG; leaf++) {
            stem.angle += random_between(&random, -0.16f, 0.16f);
            stem.root = canvas_draw_blade(canvas, stem);
            float side = (leaf % 2 ? 1 : -1) * random_between(&random, 0.4f, 1.1f);
            float length = random_between(&random, 0.075f, 0.11f);
            canvas_draw_blade(canvas,
                              (Blade){stem.root, stem.angle + side, -0.4f * side, length,
                                      0.52f * length, any_between(&random, 0x9aa890, 0xe8e4b8)});
        }
    }
    return canvas;
}

Canvas make_tuft(void) {
    Canvas canvas = canvas_create(256, 256);
    Random random = {2};
    for (int i = 0; i < 70; i++) {
        float lean = random_between(&random, -1, 1);
        Blade blade = {{{0.5f + 0.2f * lean, 0.99f}}, 0.15f * lean, .width = 0.018f};
        blade.bend = 0.3f * lean + random_between(&random, -0.5f, 0.5f);
        blade.length = random_between(&random, 0.35f, 0.95f - 0.4f * fabsf(lean));
        blade.color = any_between(&random, 0x527a2c, 0xa3b556);
        canvas_draw_blade(canvas, blade);
    }
    return canvas;
}

// It droops from the trunk and lifts at the tip, with needles hanging all along it.
static void draw_bough(Canvas canvas, Random *random, float y, float reach) {
    enum { JOINTS = 14 };
    float side = copysignf(1, reach);
    Blade joint = {{{0.25f, y}}, .length = fabsf(reach) / JOINTS, 0.003f, rgb(0x3a3020)};
    float droop = blend(1.2f, 2.2f, sqrtf(y)) + random_between(random, -0.15f, 0.15f);
    for (int i = 0; i < JOINTS; i++) {
        float along = (float)i / JOINTS;
        joint.angle = side * (droop - 0.7f * along * along);
        joint.root = canvas_draw_blade(canvas, joint);
        for (int needle = 0; needle < 5; needle++) {
            float angle = joint.angle + side * random_between(random, -0.5f, 1.3f);
            float light = along * random_between(random, 0.3f, 1);
            canvas_draw_blade(canvas, (Blade){joint.root, angle, 0,
                                              blend(0.012f, 0.04f, y) * (1 - 0.5f * along), 0.004f,
                                              glms_vec3_lerp(rgb(0x24402a), rgb(0x668c45), light)});
        }
    }
}

Canvas make_fir(void) {
    enum { BOUGHS = 130 };
    Canvas canvas = canvas_create(384, 768);
    Random random = {3};
    for (int i = -5; i <= 5; i++)
        canvas_draw_blade(
            canvas,
            (Blade){{{0.25f + 0.002f * i, 0.998f}}, -0.002f * i, 0, 0.98f, 0.004f, rgb(0x5c4632)});
    for (int i = BOUGHS; i > 0; i--) {
        float y = 0.04f + 0.76f * i / BOUGHS;
        float reach = 0.29f * y * sqrtf(random_between(&random, 0.1f, 1));
        draw_bough(canvas, &random, y, i % 2 ? reach : -reach);
    }
    return canvas;
}
