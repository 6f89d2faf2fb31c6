// The scene with its prefabs, repeats and scatters expanded into flat arrays.
//
// Whatever is still is placed once, here. Whatever moves hangs from a joint, which pose.h evaluates
// for any time; its bounds hold wherever it may go, so only what may be seen is ever evaluated.
#pragma once

#include "asset/heightmap.h"
#include "asset/model.h"
#include "asset/skybox.h"
#include "base/map.h"
#include "scene/scene.h"

// Where something is: in a joint's frame, or in the world's when `joint` is NO_INDEX.
typedef struct {
    Transform transform;
    uint32_t joint;
} Placement;

#define AT_THE_TOP ((Placement){IDENTITY_TRANSFORM, NO_INDEX})

// A mesh and what it is made of, shared by all the instances that look alike.
typedef struct {
    const Mesh *mesh;
    const Material *material; // never NULL
    const char *name;        // of its objects, or what they are part of, for debuggers; may be NULL
    const ModelFile *player; // NULL unless the mesh is deformed
} Look;

// Staggered copies draw one of this many lots, so that a crowd of any size shares so many poses.
enum { STAGGER_LOTS = 128 };

// One mesh in the world. A model has one for each of its parts.
typedef struct {
    Placement placement;
    uint32_t look;
    bool starts_object; // false for a model's later parts
    uint8_t lot;
} Instance;

typedef struct {
    Placement placement;
    const Heightmap *heightmap;
    vec3s size; // stretches the heightmap's unit cube, before `placement`
    bool baked;
    float detail;
    const Material *material;
    const char *name;
} PlacedTerrain;

typedef struct {
    Placement placement;
    const Water *water;
    const char *name;
} PlacedWater;

typedef struct {
    Placement placement;
    const Fireworks *fireworks;
    uint64_t seed;
    const char *name;
} PlacedFireworks;

typedef struct {
    Placement placement;
    Particles style; // with its preset
    uint64_t seed;
    const char *name;
} PlacedParticles;

typedef struct {
    Placement placement;
    const FogVolume *volume;
} PlacedFogVolume;

enum { MOST_FEEDS = 16 };

// A camera's picture that textures show.
typedef struct {
    uint32_t camera;
    int width, height;
    bool bottom_row_first; // for users' shaders
    bool encoded;          // as sRGB, for users' effects
} CameraFeed;

typedef struct Joint Joint;
typedef struct PlacedLight PlacedLight;
typedef struct PlacedCamera PlacedCamera;
typedef struct Rig Rig;
typedef struct Actor Actor;

// The actors that go by one name of the scene's cast, in the order of the file.
typedef ARRAY(uint32_t) Role;

typedef struct Outline Outline;

typedef struct {
    size_t objects, lights;
} Headcount;

typedef struct {
    const Scene *scene;
    const Skybox *skybox; // NULL unless the sky is made of pictures
    ARRAY(Look) looks;
    ARRAY(Instance) instances; // in file order
    ARRAY(PlacedWater) waters;
    ARRAY(PlacedTerrain) terrains;
    ARRAY(PlacedFogVolume) fog_volumes;
    ARRAY(PlacedFireworks) fireworks;
    ARRAY(PlacedParticles) particles;
    ARRAY(PlacedLight) lights;
    uint32_t sun, moon;          // the sky's, among the lights; may be NO_INDEX
    ARRAY(PlacedCamera) cameras; // never empty
    ARRAY(CameraFeed) feeds;
    ARRAY(Joint) joints;
    ARRAY(Placement) marks;       // what is looked at or followed
    ARRAY(PlacedTerrain) grounds; // what things stand on
    ARRAY(Rig) rigs;
    ARRAY(Actor) actors;
    Role *roles;
    size_t role_count;
    size_t steered_count;
    Material default_material;
    Map empty_shapes;    // the addresses of objects whose models have no parts
    size_t object_count; // shapes, models, terrains and waters
    Headcount pooled;    // of those, and of the lights, the copies that wait to be spawned
    dvec3 anchor;        // a point among the objects, from which boxes are measured
    Box bounds;          // of everything at time 0, fireworks at their fullest; may be empty
    float radius;        // of a sphere about the middle of `bounds` that holds the same things
    Outline *outline;    // for cameras that frame everything; may be NULL
} World;

// Loads the scene's assets and fills in its textures' images. NULL if there was any error.
World *world_build(Scene *scene, const Loader *loader);
void world_destroy(World *world);

// A box from `world->anchor` that holds the instance at all times. False if there is none, as for
// something that a camera carries or the user steers.
bool instance_reach(const World *world, const Instance *instance, Box *reach);

// The same for what lies in both a box and a sphere about its middle.
bool placement_reach(const World *world, const Placement *placement, Box box, float radius,
                     Box *reach);

// Says that nothing has the name, and what was perhaps meant. Returns false.
bool world_report_unknown_name(const World *world, Reference name, Diagnostics *diagnostics);

// Calls `visit` with the bounds at time 0 of each named object: its copies and children included,
// and named by its path ("table/leg").
typedef void NamedBoundsVisitor(void *context, const char *path, dvec3 min, dvec3 max);
void world_visit_named_bounds(const World *world, NamedBoundsVisitor *visit, void *context);

// Whether a placement keeps one place in the world, which is then its own `transform`. A schedule
// may still switch it off.
bool placement_is_fixed(const World *world, const Placement *placement);
