#include "scene/tables.h"

// clang-format off
#define BY_PRESET {"preset", .doc = "As the preset has it."}

static const Word presets[] = {
    [PRESET_PLAIN] = {"plain", .doc = "White dots that rise steadily: a blank to start from."},
    [PRESET_SMOKE] = {"smoke", .doc = "A grey plume, 5 m tall."},
    [PRESET_FIRE] = {"fire", .doc = "The flames of a campfire, 1 m tall."},
    [PRESET_SPARKS] = {"sparks", .doc = "A fountain of hot streaks."},
    [PRESET_SNOW] = {"snow", .doc = "Flakes that fill a box 24 m wide."},
    [PRESET_RAIN] = {"rain", .doc = "Drops that fill a box 20 m wide."},
    [PRESET_TRAIL] = {"trail", .doc = "A glowing wake behind whatever carries it."},
    [PRESET_ORBIT] = {"orbit", .doc = "Motes that circle whatever carries them."},
    {0},
};

static const Word shapes[] = {
    BY_PRESET,
    [SOURCE_BOX] = {"box", .doc = "Fills `extent`."},
    [SOURCE_SPHERE] = {"sphere", .doc = "The ball that fits in it."},
    [SOURCE_DISK] = {"disk", .doc = "The upright cylinder that fits in it."},
    [SOURCE_RING] = {"ring", .doc = "A ring around Y that fits in it, as thick as it is tall."},
    {0},
};

static const Word spaces[] = {
    BY_PRESET,
    [SPACE_WORLD] = {"world", .doc = "They stay where the emitter left them."},
    [SPACE_OBJECT] = {"object", .doc = "They move with it."},
    {0},
};

static const Word sprites[] = {
    BY_PRESET,
    [SPRITE_DISC] = {"disc", .doc = "A soft dot."},
    [SPRITE_PUFF] = {"puff", .doc = "A billowing cloud."},
    [SPRITE_FLAME] = {"flame", .doc = "A ragged tongue that burns away."},
    {0},
};

static const Word blends[] = {
    BY_PRESET,
    [MIX_ALPHA] = {"alpha", .doc = "Covers what is behind."},
    [MIX_ADD] = {"add", .doc = "Adds light to it."},
    {0},
};

static const Word shadings[] = {
    BY_PRESET,
    [PARTICLES_LIT] = {"lit", .doc = "Shows by the ambient light and the lights."},
    [PARTICLES_UNLIT] = {"unlit", .doc = "Shines in its own colour."},
    {0},
};

static const Field fields[] = {
    KEY(Particles, preset, word, "plain", "Gives a value to each key that is left out.", WORDS(presets)),
    KEY(Particles, rate, precise, NULL, "Particles a second.", WITHIN(0, LARGEST_NUMBER)),
    KEY(Particles, life, range, NULL, "Seconds that each lasts.", WITHIN(0.001, 3600)),
    KEY(Particles, start, precise, NULL, "When the first is born. Without it the emitter has always been running, or with `count` starts at 0."),
    KEY(Particles, count, whole, NULL, "Particles in all; by default there is no end.", NOT_NEGATIVE),
    KEY(Particles, shape, word, NULL, "Where they are born.", WORDS(shapes)),
    KEY(Particles, extent, scale3, NULL, "The size of that shape; 0 is a point.", NOT_NEGATIVE),
    KEY(Particles, space, word, NULL, "What they do when the emitter moves.", WORDS(spaces)),
    KEY(Particles, velocity, vector3, NULL, "At birth, along the object's axes."),
    KEY(Particles, spread, number, NULL, "Up to this speed is added, in a random direction.", NOT_NEGATIVE),
    KEY(Particles, gravity, number, NULL, "How hard they are pulled down, in m/s²; negative lifts them."),
    KEY(Particles, drag, number, NULL, "Speed falls by e to the minus this each second.", WITHIN(0, 1000)),
    KEY(Particles, wind, vector3, NULL, "Carries them at this velocity, along the world's axes."),
    KEY(Particles, turbulence, number, NULL, "How far they wander from their course by the end.", NOT_NEGATIVE),
    KEY(Particles, swirl, number, NULL, "Degrees a second that they circle the object's Y axis.", WITHIN(-36000, 36000)),
    KEY(Particles, size, number, NULL, "A particle's diameter.", NOT_NEGATIVE, ANIMATED),
    KEY(Particles, sizes, number, NULL, "Times `size`, evenly spaced over its life.", WITHIN(0, 10000), LIST_OF(MOST_STAGES)),
    KEY(Particles, variety, number, NULL, "Each is smaller by up to this share.", SHARE),
    KEY(Particles, color, color, NULL, "Its colour, in place of the preset's `colors`.", ANIMATED),
    KEY(Particles, colors, color, NULL, "Times `color`, evenly spaced over its life.", LIST_OF(MOST_STAGES)),
    KEY(Particles, intensity, number, NULL, "Multiplies the colour.", WITHIN(0, 10000), ANIMATED),
    KEY(Particles, opacity, number, NULL, "At its middle.", SHARE, ANIMATED),
    KEY(Particles, opacities, number, NULL, "Times `opacity`, evenly spaced over its life.", SHARE, LIST_OF(MOST_STAGES)),
    KEY(Particles, sprite, word, NULL, "What each looks like.", WORDS(sprites)),
    KEY(Particles, texture, table, NULL, "A picture in place of the sprite, times the colour.", TABLE(texture_table)),
    KEY(Particles, tumble, number, NULL, "Each starts at a random angle, and turns at up to this many degrees a second; 0 keeps it upright.", WITHIN(0, 36000)),
    KEY(Particles, streak, number, NULL, "Stretches each over this many seconds of its path.", WITHIN(0, 60)),
    KEY(Particles, blend, word, NULL, "How they mix with the picture.", WORDS(blends)),
    KEY(Particles, shading, word, NULL, "Whether lights affect them.", WORDS(shadings)),
    KEY(Particles, softness, number, NULL, "Each fades within this many of its diameters of a solid surface.", WITHIN(0, 100)),
    KEY(Particles, near_fade, number, NULL, "Each fades nearer to the camera than this, or than twice its diameter.", NOT_NEGATIVE),
    SEED_KEY(Particles),
    {0},
};
// clang-format on

static bool finish(Reader *reader, void *thing, const cJSON *json) {
    const Texture *texture = ((const Particles *)thing)->texture;
    bool valid = !texture || !texture->camera.name ||
                 report_error(reader->diagnostics, texture->camera.where,
                              "particles cannot show a camera; give a file or a generated texture");
    for (const Field *field = fields; field->key; field++) {
        const cJSON *list = field->most ? json_member(json, field->key) : NULL;
        if (list && !list->child)
            valid = report_error(reader->diagnostics, json_place(list),
                                 "\"%s\" needs at least one item", field->key);
    }
    return valid;
}

const Table particles_table = {
    .name = "particles", .size = sizeof(Particles), .fields = fields, .finish = finish};

double particles_most_alive(const Particles *particles) {
    return fmin(ceil(particles->rate * particles->life.max), particles->count);
}

static Box box_along(vec3s step) {
    return box_including((Box){0}, step);
}

static Box cube_of_reach(float reach) {
    return box_around(glms_vec3_zero(), glms_vec3_broadcast(reach));
}

// The motion is that of shaders/particles/emitter.glsl.
ParticleReach particles_reach(const Particles *particles) {
    double life = particles->life.max, drag = larger(particles->drag, 1e-6f);
    double coasted = -expm1(-drag * life) / drag;
    float fallen = (float)(particles->gravity * (life - coasted) / drag);

    Box thrown = box_around(glms_vec3_zero(), glms_vec3_scale(particles->extent, 0.5f));
    thrown = box_sum(thrown, box_along(glms_vec3_scale(particles->velocity, (float)coasted)));
    thrown = box_sum(thrown, cube_of_reach(particles->spread * (float)coasted));
    if (particles->swirl != 0) {
        vec3s farthest = glms_vec3_maxv(thrown.max, glms_vec3_negate(thrown.min));
        thrown.max.x = thrown.max.z = hypotf(farthest.x, farthest.z);
        thrown.min.x = thrown.min.z = -thrown.max.x;
    }

    float diameter = 0;
    FOR_EACH (size, particles->sizes)
        diameter = larger(diameter, *size * particles->size);
    Box carried = box_sum(box_along(VEC3(0, -fallen, 0)),
                          box_along(glms_vec3_scale(particles->wind, (float)life)));
    carried = box_sum(carried, cube_of_reach(particles->turbulence + diameter * GLM_SQRT1_2f));
    return (ParticleReach){thrown, carried, diameter};
}
