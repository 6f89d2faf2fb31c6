// What the author wrote, checked and with its defaults filled in.
#pragma once

#include "base/arena.h"
#include "base/workers.h"
#include "scene/effect.h"
#include "scene/event.h"
#include "scene/fog.h"
#include "scene/object.h"
#include "scene/sky.h"

enum { LARGEST_IMAGE = 16384 }; // pixels a side, for textures and output

typedef enum { ANTIALIAS_MSAA, ANTIALIAS_FXAA, ANTIALIAS_NONE } Antialias;

typedef struct {
    Node node;
    Antialias antialias;
    float anisotropy; // may be not given
    float detail;     // 0 draws everything at full detail
} Quality;

typedef struct {
    Node node;
    int version;
    const char *title;
    int size[2];
    vec3s background; // may be not given
    vec3s ambient;
    bool has_own_ambient; // the file gives it, so it does not follow an atmosphere
    bool is_edited;       // any value may change soon, so none is compiled into a shader
    bool has_tracks;
    const Sky *sky; // NULL for none
    const Fog *fog; // NULL for none
    const Quality *quality;
    LIST(Object) objects;
    LIST(Light) lights; // holds the default sun when the file has no `lights`
    LIST(Camera) cameras;
    LIST(Effect) effects;
    LIST(Event) events;
    // No keys: see events/script.h.
    ARRAY(const char *) cast;    // the names that events and host programs refer to
    ARRAY(Object) pools;         // of idle copies, for spawning
    ARRAY(Texture *) textures;   // every one in the scene, used or not
    ShaderLibrary *shaders;      // likewise
    struct Directory *directory; // see format/address.h
    ARRAY(FileUse) texts;        // its file and those that it includes
    Arena arena;
} Scene;

typedef struct {
    // A scene file; or a model or a heightmap, which is shown in a scene made for it.
    const char *path;
    // If not NULL, the scene itself; `path` then only names it and anchors its relative paths.
    const char *text;
    size_t text_size;
    const char *const *settings; // "PATH=VALUE", applied in order
    size_t setting_count;
    const char *effects; // "A,B", added after the scene's own; may be NULL
    const char *root;    // for diagnostics_set_root
} SceneRequest;

// NULL if there was any error. `workers` may be NULL.
Scene *scene_load(const SceneRequest *request, Workers *workers, Diagnostics *diagnostics);
void scene_destroy(Scene *scene);
