// What the public header's opaque types are.
#pragma once

#include "api/report.h"
#include "asset/supplies.h"
#include "events/player.h"
#include "render/renderer.h"
#include "scene/bindings.h"
#include "view/raycast.h"
#include "world/object_ids.h"

struct DioramaScene {
    Workers *workers;
    Assets *assets;
    Supplies supplies;
    DioramaObserver observer;
    SceneRequest request; // as it was loaded; in `arena`
    Arena arena;
    ARRAY(char *) changes; // "PATH=VALUE", from diorama_set
    Scene *authored;
    Script *script;
    Bindings bindings;
    bool needs_rebuilding;
    bool is_for_editing;
    // These four are replaced together, and `version` counts how often.
    World *world;
    Drawables *drawables;
    Controls *controls;
    Player *player;
    uint64_t version;
    bool is_still; // the world
    ObjectIds ids; // of the world; empty until a ray needs them
    Text answer;   // the last string given out
    Inputs inputs;
    Demands demands;
    uint64_t spawn_count;
    double meetings_told_until;
    int stand_in_number; // from 1; 0 while the scene has its own colour effects
    Effect stand_in;
};

struct DioramaContext {
    Gpu *gpu;
    Text capture_path;
};

struct DioramaRenderer {
    Gpu *gpu;
    DioramaScene *scene;
    Renderer *renderer;
    Lease *lease;
    uint64_t version; // of the scene, when `renderer` was made
    GLuint picture;   // a framebuffer; 0 until a frame has been drawn
    int width, height;
    double time;
    DioramaView view;
    bool transparent;
};

// Builds the world again if a new binding needs that. After a failure the old world stays.
bool scene_catch_up(DioramaScene *scene, Diagnostics *diagnostics);
// Reads the scene again with one more setting. After a failure it stays as it was.
bool scene_change(DioramaScene *scene, const char *path, const char *value,
                  Diagnostics *diagnostics);
// Reads it again, and keeps all that was set. After a failure it stays as it was.
bool scene_refresh(DioramaScene *scene, Diagnostics *diagnostics);
void scene_forget_changes(DioramaScene *scene);
// At time 0.
DioramaValue scene_value(Scene *authored, const char *path);

// Brings the scene up to the request's time, and draws it with its own controls and stand-in.
bool draw_now(DioramaRenderer *renderer, FrameRequest request, Diagnostics *diagnostics);
// Writes the numbers of a depth or id view.
bool save_values(const DioramaRenderer *renderer, const char *path, Diagnostics *diagnostics);
Pose scene_pose(const DioramaScene *scene, const DioramaFrame *frame);
Hit scene_hit_under(const DioramaScene *scene, const DioramaFrame *frame, double x, double y);
// Catches up, and plays the events as far as `time`.
bool scene_play(DioramaScene *scene, double time, Diagnostics *diagnostics);
// The same, for a question that has no way to fail.
void scene_play_quietly(DioramaScene *scene, double time);
// The user has moved the camera, which is input too where events watch it.
void scene_note_movement(DioramaScene *scene, double time);
