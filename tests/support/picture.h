// Rendering scenes through the public interface, and reading the pixels that come out.
#pragma once

#include "support/check.h"

#include "base/geometry.h"
#include "diorama.h"

// Lasts until the test program ends.
typedef struct {
    int width, height;
    uint8_t *pixels; // RGBA, the top row first
    DioramaCounters counters;
    float *values; // of the depth or the id view; otherwise NULL
} Picture;

// A zero size is 64 by 64.
typedef struct {
    double time;
    int width, height;
    bool reference;
    const char *camera;
    const char *setting; // "PATH=VALUE"
    DioramaView view;
    bool transparent;
    bool show_grid, show_bounds, freeze_culling;
    bool is_for_editing;
} Shot;

// The scene is a printf format in which ' stands for ". Its paths start in the scratch folder.
// Any error or warning fails the test, and so does an OpenGL error.
__attribute__((format(printf, 2, 3))) Picture render_scene(Shot shot, const char *format, ...);
Picture render_file(Shot shot, const char *path);

// For several pictures of a scene that is slow to load. It takes its setting, or NULL, on opening.
typedef struct {
    DioramaScene *scene;
    DioramaRenderer *renderer;
    DioramaReport *report;
} OpenScene;

OpenScene open_scene_file(const char *path, const char *setting);
Picture render_open_scene(Shot shot, OpenScene open);
void close_scene(OpenScene open);

// Red, green and blue from 0 to 255; y counts from the top.
vec3s picture_at(const Picture *picture, int x, int y);
float alpha_at(const Picture *picture, int x, int y);
float value_at(const Picture *picture, int x, int y);
// What a colour in linear light comes out as.
vec3s encoded(vec3s linear);

#define assert_color(actual, expected, tolerance)                                                  \
    check_color(actual, expected, tolerance, __FILE__, __LINE__)

void check_color(vec3s actual, vec3s expected, float tolerance, const char *file, int line);

// How many pixels differ by more than `tolerance` in some channel.
size_t count_differing_pixels(const Picture *a, const Picture *b, int tolerance);
// The peak signal-to-noise ratio in decibels, after shrinking both pictures `shrink` times.
double picture_psnr(const Picture *a, const Picture *b, int shrink);
// The picture gate: 32 dB, and 42 dB at a quarter of the size.
void assert_same_picture(const Picture *fast, const Picture *reference);
