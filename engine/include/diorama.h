// Diorama: an OpenGL scene framework driven by JSON.
//
// Load a scene, make a context, join the two in a renderer, and draw any instant:
//
//     DioramaReport *report = diorama_report_create();
//     DioramaScene *scene = diorama_scene_load(&(DioramaSource){.path = "fog.json"}, report);
//     DioramaContext *context = diorama_context_create(NULL, report);
//     DioramaRenderer *renderer = diorama_renderer_create(context, scene, report);
//     diorama_draw(renderer, &(DioramaFrame){.time = 2, .width = 1280, .height = 720}, report);
//     diorama_save_picture(renderer, "fog.png", report);
//
// Or show it in a window: diorama_run(scene, NULL, NULL, report).
//
// A function that takes a report returns NULL, false or 0 on failure, and the report says why. The
// library never prints. Destroying NULL does nothing. A scene, or a context, is for one thread at a
// time. docs/library.md has the rest on ownership, threads and OpenGL state.
#ifndef DIORAMA_H
#define DIORAMA_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default) // nothing else leaves the library

// ---- Problems ----------------------------------------------------------------------------------

// Collects errors and warnings. Threads may share one.
typedef struct DioramaReport DioramaReport;

// Its strings last as long as the report.
typedef struct {
    bool is_error;       // otherwise a warning
    const char *file;    // NULL when no file is at fault
    int line, column;    // from 1
    const char *message; // one line
    const char *text;    // as a compiler prints it, with the source line and a final newline
} DioramaProblem;

DioramaReport *diorama_report_create(void);
void diorama_report_destroy(DioramaReport *report);
size_t diorama_report_count(const DioramaReport *report);
DioramaProblem diorama_report_problem(const DioramaReport *report, size_t index);
// Whether a file that was read, or found missing, for this report has changed since: time to
// reload.
bool diorama_report_is_outdated(const DioramaReport *report);
// The latest of those files, or NULL: what a load on another thread is busy with.
const char *diorama_report_last_file(const DioramaReport *report);

// ---- Profiling ---------------------------------------------------------------------------------

// A stretch of work. The spans of one thread nest, and so do the GPU's.
typedef struct {
    const char *name;
    const char *detail;        // which file or shader; may be NULL
    double began_ms, ended_ms; // by CLOCK_MONOTONIC, the GPU's too
    bool on_gpu;
    size_t draw_calls, triangles;
} DioramaSpan;

typedef struct {
    const char *kind;  // such as "error", "performance" or "note"
    const char *place; // the pass and the object, as in "opaque > table"; may be NULL
    const char *text;
} DioramaDriverMessage;

// Either function may be NULL, and then costs nothing. What they get lasts only for the call.
typedef struct {
    // Called as a span ends, by the thread that did the work: while loading, several at once. The
    // GPU's come a few frames late, and the last of them when the context is destroyed.
    void (*span)(void *user, const DioramaSpan *span);
    // Called during the OpenGL call that the driver remarks on.
    void (*message)(void *user, const DioramaDriverMessage *message);
    void *user;
} DioramaObserver;

// ---- Scenes ------------------------------------------------------------------------------------

typedef struct DioramaScene DioramaScene;
// An OpenGL 3.3 core context, and the shaders compiled for it.
typedef struct DioramaContext DioramaContext;

// The host's own triangles, which a scene names as {"type": "model", "file": "host:NAME"}.
typedef struct {
    const char *name;
    size_t vertex_count;
    const float *positions;        // three numbers for each vertex
    const float *normals, *colors; // likewise, or NULL; colours are sRGB, from 0 to 1
    const float *uvs;              // two for each, or NULL
    size_t index_count;
    const uint32_t *indices; // counter-clockwise from the front; NULL for the vertices in order
} DioramaMesh;

// The host's own pixels, which a scene names as "texture": "host:NAME".
typedef struct {
    const char *name;
    int width, height;
    const uint8_t *pixels; // RGBA, the top row first
} DioramaImage;

// All that it points to is copied.
typedef struct {
    const char *path; // a scene, a model or a heightmap
    const char *text; // if not NULL, the scene itself; `path` then names it and anchors its paths
    size_t text_size; // 0 for a C string
    const char *const *settings; // "PATH=VALUE", applied in order
    size_t setting_count;
    const char *effects;      // "A,B", added after the scene's own
    DioramaObserver observer; // of this load and later ones
    bool is_for_editing;      // keeps values out of shaders, so that the first edit compiles none
    const char *root;         // if not NULL, no file outside this folder is read, now or later
    const DioramaMesh *meshes;
    size_t mesh_count;
    const DioramaImage *images;
    size_t image_count;
} DioramaSource;

typedef struct {
    const char *title;
    int width, height;
    int camera_count;
    size_t object_count, light_count;
    bool has_shaders;    // GLSL files of its own
    size_t change_count; // by diorama_set, since it was loaded or saved
    bool is_still;       // certainly the same at every time
} DioramaSceneInfo;

DioramaScene *diorama_scene_load(const DioramaSource *source, DioramaReport *report);
// Reads it again, keeping the camera and the assets whose files have not changed, and forgetting
// what has been set. After a failure the scene stays as it was. Its renderers and bindings go on.
// With a context, a shader that does not compile is a failure too; it may be NULL.
bool diorama_scene_reload(DioramaScene *scene, DioramaContext *context, DioramaReport *report);
// Reloading in two steps, for a program that draws meanwhile. The first reads a second scene from
// the same source, sharing unchanged assets; it may run on one thread while `scene` is used on
// another. The second gives it the earlier one's camera, movement, input and effect, and what
// diorama_set has changed unless the JSON itself has changed too.
DioramaScene *diorama_scene_load_again(const DioramaScene *scene, DioramaReport *report);
void diorama_scene_take_over(DioramaScene *scene, const DioramaScene *earlier);
void diorama_scene_destroy(DioramaScene *scene);
DioramaSceneInfo diorama_scene_info(const DioramaScene *scene);

// These add one, or replace the one of that name, which costs as much as diorama_set.
bool diorama_supply_mesh(DioramaScene *scene, const DioramaMesh *mesh, DioramaReport *report);
bool diorama_supply_image(DioramaScene *scene, const DioramaImage *image, DioramaReport *report);

// Visits each named object with its bounds at time 0, copies and children included.
typedef void DioramaBoundsVisitor(void *user, const char *path, const double min[3],
                                  const double max[3]);
void diorama_visit_bounds(const DioramaScene *scene, DioramaBoundsVisitor *visit, void *user);

// ---- Values ------------------------------------------------------------------------------------
//
// A path is as for --set: "fog.density", "objects.table.position", "lights.0.color".

typedef enum {
    DIORAMA_NOTHING, // there is no such path
    DIORAMA_NUMBERS,
    DIORAMA_WHOLE_NUMBERS,
    DIORAMA_COLOR, // sRGB, from 0 to 1
    DIORAMA_FLAG,  // 0 or 1, in numbers[0]
    DIORAMA_WORD,  // one of `words`, in `text`
    DIORAMA_TEXT,
    DIORAMA_TABLE, // its children are its keys; `text` is its name
    DIORAMA_LIST,  // its children are its items
    DIORAMA_OTHER, // can be set, but not read
} DioramaKind;

enum { DIORAMA_MOST_WORDS = 32 };

// Its strings last until the scene is set, reloaded or destroyed.
typedef struct {
    DioramaKind kind;
    const char *key; // or an item's name; NULL for an item that has only its index
    const char *doc;
    size_t count; // of numbers, words or children
    double numbers[3], min, max;
    const char *text;
    const char *words[DIORAMA_MOST_WORDS];
    bool is_given;    // false where the file leaves it to be worked out
    bool is_animated; // by a track in the file
    bool can_bind;
    bool excludes_min;
    bool is_catalog;       // a list whose items go by key alone, as `materials`
    const char *shared_as; // of a material that is an item of `materials`, its key there
} DioramaValue;

// The empty path is the whole scene. The report may be NULL.
DioramaValue diorama_get(DioramaScene *scene, const char *path, double time, DioramaReport *report);
DioramaValue diorama_get_child(DioramaScene *scene, const char *path, size_t index, double time);

// Sets anything to JSON or a bare word, by reading the scene again. After a failure nothing
// changes.
bool diorama_set(DioramaScene *scene, const char *path, const char *value, DioramaReport *report);
// Writes what diorama_set has changed into the files that hold it, each whole or not at all, and
// leaves their other bytes alone. Refuses if one of them has changed since the scene was loaded.
bool diorama_scene_save(DioramaScene *scene, DioramaReport *report);

// A value that can be animated, found once so that setting it costs next to nothing.
typedef struct {
    const DioramaScene *scene; // NULL after a failure
    uint32_t index;
} DioramaBinding;

// The next frame builds the world again, once however many values were bound.
DioramaBinding diorama_bind(DioramaScene *scene, const char *path, DioramaReport *report);
// As many numbers as diorama_get gives. They take the place of any animation.
bool diorama_set_numbers(DioramaScene *scene, DioramaBinding binding, const double *numbers,
                         DioramaReport *report);

// ---- Cameras and effects -----------------------------------------------------------------------

typedef struct {
    int number;       // from 1; 0 when flying freely
    const char *name; // its own, else its type's
    double position[3], target[3];
    float fov;
    float orthographic; // the view's height, or 0 in perspective
} DioramaCamera;

// One step of the user's input.
typedef struct {
    float seconds;  // how long the step lasted
    float move[3];  // right, up and forward, each -1..1 at ordinary speed
    float turn[2];  // a drag right and up, in heights of the view
    float pan[2];   // likewise
    float zoom;     // wheel notches inwards
    float steer[2]; // right and forward, each -1..1, for the chased object
} DioramaMotion;

// What a picture shows; see docs/views.md.
typedef enum {
    DIORAMA_VIEW_SHADED,
    DIORAMA_VIEW_WIREFRAME,
    DIORAMA_VIEW_FLAT,
    DIORAMA_VIEW_GOURAUD,
    DIORAMA_VIEW_NORMALS,
    DIORAMA_VIEW_DEPTH,
    DIORAMA_VIEW_ID,
    DIORAMA_VIEW_OVERDRAW,
    DIORAMA_VIEW_DETAIL,
    DIORAMA_VIEW_COUNT,
} DioramaView;

// Such as "wireframe"; NULL for a number that is no view.
const char *diorama_view_name(DioramaView view);

// An instant, and the picture to make of it.
typedef struct {
    double time;
    int width, height;
    bool reference;   // every shortcut off: full detail, nothing culled, every light tested
    bool time_passes; // measure each pass on the GPU, for the counters
    DioramaView view;
    bool transparent; // the background and the sky have alpha 0; otherwise every pixel is opaque
    // Guides. The normals, depth, id and overdraw views do not show them.
    bool show_grid;   // on the ground, with the X axis in red and the Z axis in blue
    bool show_bounds; // the box of each thing that is drawn
    // While a renderer's frames have this, they keep only what the first of them saw, and show its
    // frustum.
    bool freeze_culling;
} DioramaFrame;

// By name, or by number from "1".
bool diorama_use_camera(DioramaScene *scene, const char *camera, DioramaReport *report);
void diorama_fly_freely(DioramaScene *scene, const DioramaFrame *from);
void diorama_move(DioramaScene *scene, const DioramaMotion *motion, const DioramaFrame *frame);
// Forgets all movement and steering, all input, and what events have done.
void diorama_restart(DioramaScene *scene);
DioramaCamera diorama_camera(DioramaScene *scene, const DioramaFrame *frame);

// Such as "sepia", in place of the scene's own colour effects; NULL brings those back.
bool diorama_use_effect(DioramaScene *scene, const char *name, DioramaReport *report);
// Moves `steps` through the same effects, and returns the name of the one now in use, or NULL.
const char *diorama_cycle_effect(DioramaScene *scene, int steps);

// ---- Events ------------------------------------------------------------------------------------
//
// Input goes into a journal, so any earlier time can be drawn again exactly. Input at an earlier
// time than has been played replaces all that came after it.

// Plays the events as far as `time`. Drawing, and each question about a time, does this by itself.
bool diorama_play(DioramaScene *scene, double time, DioramaReport *report);

// Keys are named as in a scene: "Space", "Left", "A".
bool diorama_uses_key(const DioramaScene *scene, const char *key);
bool diorama_key(DioramaScene *scene, const char *key, bool is_down, double time,
                 DioramaReport *report);
bool diorama_click(DioramaScene *scene, const DioramaFrame *frame, double x, double y,
                   DioramaReport *report);

typedef struct {
    const char *prefab;
    double time; // its own clock starts then
    double position[3], velocity[3];
    double life; // in seconds; 0 for no end
} DioramaSpawn;

typedef uint64_t DioramaSpawned; // 0 after a failure; never given out twice

DioramaSpawned diorama_spawn(DioramaScene *scene, const DioramaSpawn *spawn, DioramaReport *report);
bool diorama_remove_spawned(DioramaScene *scene, DioramaSpawned spawned, double time,
                            DioramaReport *report);
// "lamp" is all its copies, "lamp/2" is one, and a prefab's name is all that were spawned from it.
bool diorama_remove(DioramaScene *scene, const char *name, double time, DioramaReport *report);

// What is NULL or 0 of its look is as for `fireworks` in a scene.
typedef struct {
    double time, position[3];
    const char *shape, *color; // as in a scene: "willow", "#ffc247"
    double height, radius;
} DioramaRocket;

// The first rocket of each look costs as much as diorama_set, and a scene may have 64 looks.
DioramaSpawned diorama_launch(DioramaScene *scene, const DioramaRocket *rocket,
                              DioramaReport *report);

typedef struct {
    const char *name;       // as the event has it
    size_t copy;            // which of those with that name, from 0
    DioramaSpawned spawned; // 0 unless the host spawned it
} DioramaParty;

typedef struct {
    const char *event; // its name; may be NULL
    double time;
    bool is_parting;
    DioramaParty a, b;
} DioramaMeeting;

// Visits, in order, each `meet` and `part` that has fired since the last call. The visitor may
// spawn and remove, but not set or reload.
typedef void DioramaMeetingVisitor(void *user, const DioramaMeeting *meeting);
void diorama_take_meetings(DioramaScene *scene, DioramaMeetingVisitor *visit, void *user);

// ---- What is where -----------------------------------------------------------------------------

typedef struct {
    uint32_t object; // from 1, as in a picture of ids, until the scene changes; 0 for nothing
    double distance; // from the ray's origin, or a pixel's place on the near plane
    double position[3], normal[3];
} DioramaHit;

// These go by the triangles of shapes, models, terrain and water, without textures' holes and with
// skins at rest. A pixel is counted from the top left.
DioramaHit diorama_cast_ray(DioramaScene *scene, const DioramaFrame *frame, const double origin[3],
                            const double direction[3]);
DioramaHit diorama_pick(DioramaScene *scene, const DioramaFrame *frame, double x, double y);

// "table/2/leg", and "objects.3.children.0" for diorama_get. NULL if there is no such object. The
// text lasts until the next call of either.
const char *diorama_object_name(DioramaScene *scene, uint32_t object);
const char *diorama_object_path(DioramaScene *scene, uint32_t object);

typedef struct {
    bool exists;
    double height, slope; // in metres, and degrees from level
} DioramaGround;

// The highest terrain at that place.
DioramaGround diorama_ground(DioramaScene *scene, double time, double x, double z);

// ---- Drawing -----------------------------------------------------------------------------------

// One scene's buffers and textures in one context. Destroy it before either.
typedef struct DioramaRenderer DioramaRenderer;

typedef void (*DioramaGlFunction)(void);
typedef DioramaGlFunction (*DioramaGlLoader)(const char *name);

// With a loader such as glfwGetProcAddress, uses the OpenGL context that is current. With NULL,
// makes one of its own through EGL, which needs no display. Either way, each call leaves the
// host's context current and its state as it was.
DioramaContext *diorama_context_create(DioramaGlLoader loader, DioramaReport *report);
// The same, observed for as long as it lives. Some drivers send messages only to a debug context,
// which one of its own then is.
DioramaContext *diorama_context_create_observed(DioramaGlLoader loader, DioramaObserver observer,
                                                DioramaReport *report);
void diorama_context_destroy(DioramaContext *context);

// Whether RenderDoc started the process; the report says how to have it do so.
bool diorama_can_capture(DioramaReport *report);
// RenderDoc captures what is drawn between these two. The file's path lasts until the next capture.
void diorama_begin_capture(DioramaContext *context);
const char *diorama_end_capture(DioramaContext *context, DioramaReport *report);

// Compiles the scene's own GLSL files. Creating a renderer does this too.
bool diorama_check_shaders(DioramaContext *context, const DioramaScene *scene,
                           DioramaReport *report);

DioramaRenderer *diorama_renderer_create(DioramaContext *context, DioramaScene *scene,
                                         DioramaReport *report);
void diorama_renderer_destroy(DioramaRenderer *renderer);

// The frames that are to come.
typedef struct {
    double seconds;
    bool is_live; // a user may pick any camera, and cycle the effects
} DioramaRun;

// Compiles and uploads now what a run that starts with `first` would stop for later. It draws a few
// frames to do so, and leaves no picture. A single picture is quicker without it.
bool diorama_warm_up(DioramaRenderer *renderer, const DioramaFrame *first, DioramaRun run,
                     DioramaReport *report);

// Draws into the renderer's own picture, which the four functions after it act on.
bool diorama_draw(DioramaRenderer *renderer, const DioramaFrame *frame, DioramaReport *report);
// Returns when the GPU has finished it.
void diorama_finish(DioramaRenderer *renderer);
// Copies it to an OpenGL framebuffer of the same size; 0 is the window. Black if there is none.
void diorama_present(DioramaRenderer *renderer, unsigned framebuffer);
// Fills width * height * 4 bytes with sRGB-encoded RGBA, the top row first.
void diorama_read_pixels(DioramaRenderer *renderer, uint8_t *pixels);
// Writes a .png or .jpg file, whole or not at all. The depth and id views become 16-bit PNGs.
bool diorama_save_picture(DioramaRenderer *renderer, const char *path, DioramaReport *report);

// After a frame of the depth or the id view, its width * height numbers, the top row first: metres
// along the camera's axis, or ids; 0 where there is nothing. They last until the next frame.
// NULL after any other view.
const float *diorama_values(const DioramaRenderer *renderer);
// After a frame of the id view, visits the objects that show in it, in the order of their ids.
typedef void DioramaIdVisitor(void *user, uint32_t id, const char *path);
void diorama_visit_ids(const DioramaRenderer *renderer, DioramaIdVisitor *visit, void *user);

// ---- A ready-made window -----------------------------------------------------------------------

// Called before each frame is drawn. `seconds` have passed since the last. False closes the window.
typedef bool DioramaUpdate(void *user, DioramaScene *scene, const DioramaFrame *frame,
                           double seconds);

// Shows the scene until the window is closed, with the keys and the mouse moving its cameras and
// firing its events. `update` may be NULL. Call it on the main thread; it starts and ends GLFW.
bool diorama_run(DioramaScene *scene, DioramaUpdate *update, void *user, DioramaReport *report);

// ---- Counters ----------------------------------------------------------------------------------

enum { DIORAMA_MOST_PASSES = 32 };

typedef struct {
    const char *name;
    double gpu_ms; // 0 unless the frame had `time_passes`
    size_t draw_calls, triangles;
} DioramaPass;

typedef struct {
    const char *renderer; // the driver's name
    size_t objects, objects_drawn, objects_occluded;
    size_t triangles, vertices, draw_calls, particles, lights;
    double cpu_ms;                   // the part of diorama_draw before its first OpenGL call
    double view[16], projection[16]; // column by column, in OpenGL's conventions
    double depth_scale; // in the depth view, metres for each step of its PNG; otherwise 0
    int id_channels;    // in the id view, its PNG's: 1, or 3 past 65,535 objects; otherwise 0
    DioramaPass passes[DIORAMA_MOST_PASSES];
    size_t pass_count;
    bool passes_are_late; // they are an earlier frame's
} DioramaCounters;

// Of the last frame drawn. If that had `time_passes`, this waits for the GPU.
DioramaCounters diorama_counters(DioramaRenderer *renderer);
// Never waits: `passes` are those of the latest frame with `time_passes` that the GPU has finished.
DioramaCounters diorama_recent_counters(DioramaRenderer *renderer);

// ---- For tools, such as the diorama program -----------------------------------------------------

// Which of `words` a misspelt one meant, or NULL if none is close.
const char *diorama_suggest(const char *typed, const char *const *words, size_t count);
// The JSON Schema of scene files. Release it with free().
char *diorama_schema(void);
// As diorama_save_picture, from what diorama_read_pixels gave. Any thread may call it.
bool diorama_save_pixels(const char *path, int width, int height, const uint8_t *pixels,
                         DioramaReport *report);
// The file appears whole or not at all: an older file of that name survives any failure.
bool diorama_write_file(const char *path, const void *bytes, size_t size, DioramaReport *report);

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif

#endif
