// What the public header's opaque types are.
#pragma once

#include "render/renderer.h"

struct DioramaReport {
    Diagnostics *diagnostics;
};

struct DioramaScene {
    Workers *workers;
    Assets *assets;
    Scene *authored;
    World *world;
    Drawables *drawables;
    Controls *controls;
    int stand_in_number; // from 1; 0 while the scene has its own colour effects
    Effect stand_in;
};

struct DioramaContext {
    Gpu *gpu;
};

struct DioramaRenderer {
    Gpu *gpu;
    const DioramaScene *scene;
    Renderer *renderer;
    GLuint picture; // a framebuffer; 0 until a frame has been drawn
    int width, height;
};
