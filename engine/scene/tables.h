// The field table of each kind of thing. Rows are laid out by hand, one key a line.
#pragma once

#include "format/reader.h"
#include "format/track.h"
#include "scene/scene.h"

extern const Table scene_table, object_table, material_table, texture_table, light_table,
    camera_table, sky_table, fog_table, effect_table, event_table;
// The details of each type of object.
extern const Table primitive_table, triangles_table, model_table, lines_table, grid_table,
    lettering_table, terrain_table, fog_volume_table, water_table, fireworks_table, particles_table;

extern const Kind look_at_kind;  // const LookAt *
extern const Kind shader_kind;   // const UserShader *
extern const Kind uniforms_kind; // ShaderUse, which shader_use_finish reads
extern const Children uniform_children;

// clang-format off
#define SCHEDULE_KEYS(Type) \
    KEY_AS("during", Type, schedule.during, interval, NULL, "On from the first time until just before the second; without it, always on."), \
    KEY_AS("every", Type, schedule.every, precise, NULL, "Repeats `during` with this period.", ABOVE(SAME_TIME, LARGEST_NUMBER)), \
    KEY_AS("enabled", Type, schedule.enabled, flag, "true", "False turns it off.")
#define ON_KEY(Type) KEY(Type, on, reference, NULL, "A terrain, from whose surface Y is measured.")
#define LOOK_AT_KEY(Type) KEY(Type, look_at, look_at, NULL, "Turns -Z towards a point (or its track), an object or `$camera`.")
#define SEED_KEY(Type) KEY(Type, seed, whole, NULL, "Picks the random numbers; without it, the name or the place in the file does.", ANY_SEED)
// clang-format on

bool schedule_check(Reader *reader, const Schedule *schedule, const cJSON *json);
// Checks that the shader, if there is one, has that entry, and reads the table's `uniforms`.
bool shader_use_finish(Reader *reader, ShaderUse *use, ShaderEntry entry, const cJSON *json);

// A scene that shows the model or heightmap at `path`; NULL if the path is neither.
cJSON *preview_scene(const char *path);
