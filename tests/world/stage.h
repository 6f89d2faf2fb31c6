// A world built from text, for the tests in this folder. Scenes are written with ' for ".
#pragma once

#include "support/check.h"

#include "base/text.h"
#include "world/pose.h"

#include <string.h>

// Rises from 0 in the west to its full height in the east.
#define RAMP "'type': 'terrain', 'heightmap': 'ramp.png'"

#define assert_at(point, wanted_x, wanted_y, wanted_z)                                             \
    do {                                                                                           \
        __typeof__(point) found = (point);                                                         \
        assert_near(found.x, wanted_x, 2e-3);                                                      \
        assert_near(found.y, wanted_y, 2e-3);                                                      \
        assert_near(found.z, wanted_z, 2e-3);                                                      \
    } while (0)

typedef struct {
    Loader loader;
    Scene *scene;
    World *world;
    Controls *controls;
} Stage;

// `world` is NULL if the scene was refused.
static inline Stage stage_try(const char *quoted) {
    static const char *ramp;
    if (!ramp)
        ramp = scratch_png("ramp.png", 2, 2, 1, (const uint8_t[]){0, 255, 0, 255});
    char *text = strdup(quoted);
    for (char *quote = text; (quote = strchr(quote, '\''));)
        *quote = '"';
    Stage stage = {.loader = {assets_create(), NULL, diagnostics_create()}};
    SceneRequest request = {
        .path = scratch_path("scene.json"), .text = text, .text_size = strlen(text)};
    stage.scene = scene_load(&request, NULL, stage.loader.diagnostics);
    stage.world = stage.scene ? world_build(stage.scene, &stage.loader) : NULL;
    stage.controls = stage.world ? controls_create(stage.world) : NULL;
    free(text);
    return stage;
}

static inline Stage stage_open(const char *quoted) {
    Stage stage = stage_try(quoted);
    if (!stage.world) {
        assert_nothing_reported(stage.loader.diagnostics);
        abort();
    }
    return stage;
}

static inline void stage_close(Stage *stage) {
    controls_destroy(stage->controls);
    world_destroy(stage->world);
    scene_destroy(stage->scene);
    assets_destroy(stage->loader.assets);
    diagnostics_destroy(stage->loader.diagnostics);
}

static inline void assert_refused(const char *quoted, const char *fragment) {
    Stage stage = stage_try(quoted);
    assert_null(stage.world);
    assert_reported(stage.loader.diagnostics, fragment);
    assert_reported(stage.loader.diagnostics, "scene.json:");
    stage_close(&stage);
}

static inline Pose stage_pose(const Stage *stage, double time) {
    return pose_at(stage->world, stage->controls, time, 16.0f / 9);
}

static inline Transform instance_at(const Stage *stage, uint32_t instance, double time) {
    assert_true(instance < stage->world->instances.count);
    Pose pose = stage_pose(stage, time);
    Transform transform;
    bool shown;
    pose_instances(&pose, &instance, 1, &transform, &shown);
    return transform;
}

static inline bool is_shown(const Stage *stage, uint32_t instance, double time) {
    Pose pose = stage_pose(stage, time);
    Transform transform;
    return pose_placement(&pose, &stage->world->instances.items[instance].placement, &transform);
}

static inline vec3s facing(Transform transform) {
    return glms_vec3_normalize(glms_vec3_negate(transform.basis.col[2]));
}

static inline dvec3 box_corner(Box box, int corner) {
    return (dvec3){(corner & 1 ? box.max : box.min).x, (corner & 2 ? box.max : box.min).y,
                   (corner & 4 ? box.max : box.min).z};
}
