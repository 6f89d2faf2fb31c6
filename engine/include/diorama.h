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
// A function that takes a report returns NULL or false on failure, and the report says why. The
// library never prints. Destroying NULL does nothing. Scenes may be loaded on any thread; a context
// and its renderers stay on the thread where the OpenGL context is current.
#ifndef DIORAMA_H
#define DIORAMA_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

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

// ---- Scenes ------------------------------------------------------------------------------------

typedef struct DioramaScene DioramaScene;

typedef struct {
    const char *path; // a scene, a model or a heightmap
    const char *text; // if not NULL, the scene itself; `path` then names it and anchors its paths
    size_t text_size; // 0 for a C string
    const char *const *settings; // "PATH=VALUE", applied in order
    size_t setting_count;
    const char *effects; // "A,B", added after the scene's own
} DioramaSource;

typedef struct {
    const char *title;
    int width, height;
    int camera_count;
    size_t object_count, light_count;
    bool has_shaders; // GLSL files of its own
} DioramaSceneInfo;

DioramaScene *diorama_scene_load(const DioramaSource *source, DioramaReport *report);
void diorama_scene_destroy(DioramaScene *scene);
DioramaSceneInfo diorama_scene_info(const DioramaScene *scene);

// Visits each named object with its bounds at time 0, copies and children included.
typedef void DioramaBoundsVisitor(void *user, const char *path, const double min[3],
                                  const double max[3]);
void diorama_visit_bounds(const DioramaScene *scene, DioramaBoundsVisitor *visit, void *user);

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

// An instant, and the picture to make of it.
typedef struct {
    double time;
    int width, height;
    bool reference;   // every shortcut off: full detail, nothing culled, every light tested
    bool time_passes; // measure each pass on the GPU, for the counters
} DioramaFrame;

// By name, or by number from "1".
bool diorama_use_camera(DioramaScene *scene, const char *camera, DioramaReport *report);
void diorama_fly_freely(DioramaScene *scene, const DioramaFrame *from);
void diorama_move(DioramaScene *scene, const DioramaMotion *motion, const DioramaFrame *frame);
// Forgets all movement and steering.
void diorama_restart(DioramaScene *scene);
DioramaCamera diorama_camera(const DioramaScene *scene, const DioramaFrame *frame);

// Moves `steps` through the effects that can stand in for the scene's own colour effects, and
// returns the name of the one now in use, or NULL when back at the scene's own.
const char *diorama_cycle_effect(DioramaScene *scene, int steps);

// ---- Drawing -----------------------------------------------------------------------------------

// An OpenGL 3.3 core context, and the shaders compiled for it.
typedef struct DioramaContext DioramaContext;
// One scene's buffers and textures in one context. Destroy it before either.
typedef struct DioramaRenderer DioramaRenderer;

typedef void (*DioramaGlFunction)(void);
typedef DioramaGlFunction (*DioramaGlLoader)(const char *name);

// With a loader such as glfwGetProcAddress, uses the OpenGL context that is current. With NULL,
// makes one of its own through EGL, which needs no display.
DioramaContext *diorama_context_create(DioramaGlLoader loader, DioramaReport *report);
void diorama_context_destroy(DioramaContext *context);

// Compiles the scene's own GLSL files. Creating a renderer does this too.
bool diorama_check_shaders(DioramaContext *context, const DioramaScene *scene,
                           DioramaReport *report);

DioramaRenderer *diorama_renderer_create(DioramaContext *context, const DioramaScene *scene,
                                         DioramaReport *report);
void diorama_renderer_destroy(DioramaRenderer *renderer);

// Draws into the renderer's own picture, which the four functions after it act on.
bool diorama_draw(DioramaRenderer *renderer, const DioramaFrame *frame, DioramaReport *report);
// Returns when the GPU has finished it.
void diorama_finish(DioramaRenderer *renderer);
// Copies it to an OpenGL framebuffer of the same size; 0 is the window.
void diorama_present(DioramaRenderer *renderer, unsigned framebuffer);
// Fills width * height * 4 bytes with sRGB-encoded RGBA, the top row first.
void diorama_read_pixels(DioramaRenderer *renderer, uint8_t *pixels);
// Writes a .png or .jpg file, whole or not at all.
bool diorama_save_picture(DioramaRenderer *renderer, const char *path, DioramaReport *report);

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
    DioramaPass passes[DIORAMA_MOST_PASSES];
    size_t pass_count;
} DioramaCounters;

// Of the last frame drawn. If that had `time_passes`, this waits for the GPU.
DioramaCounters diorama_counters(DioramaRenderer *renderer);

// ---- Helpers -----------------------------------------------------------------------------------

// Which of `words` a misspelt one meant, or NULL if none is close.
const char *diorama_suggest(const char *typed, const char *const *words, size_t count);
// The file appears whole or not at all: an older file of that name survives any failure.
bool diorama_write_file(const char *path, const void *bytes, size_t size, DioramaReport *report);

#ifdef __cplusplus
}
#endif

#endif
