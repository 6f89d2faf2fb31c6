// What the steps of building a world share.
//
// world.c counts the scene and loads its assets; expansion.c walks the tree; placing.c puts each
// copy in its place, making joints for what moves; references.c places what a name stands for, by
// going down to it alone, so the order of the file does not matter; bounds.c measures the result.
#pragma once

#include "world/actors.h"
#include "world/census.h"
#include "world/names.h"
#include "world/rig.h"
#include "world/scatter.h"

typedef enum { USE_GROUND, USE_LOOK_AT, USE_FOLLOW, USES } Use;

// What a reference came to.
typedef struct {
    uint32_t index;    // of a ground or a mark; NO_INDEX after an error
    uint64_t identity; // of the copy that it names
    bool is_pending;   // it is being placed now
} Resolved;

// A primitive's or a file's model, remembered because many objects in a row ask for the same.
typedef struct {
    const Object *object;
    ScaledModel scaled;
} RecentModel;

typedef struct {
    uint32_t look;
    bool known;
} RecentLook;

typedef struct {
    World *world;
    const Loader *loader;
    size_t earlier_errors; // in the diagnostics before the build began
    Names names;
    Map resolved_of_name[USES];
    ARRAY(Resolved) resolved;
    int reference_depth;
    Map steering_of_identity, rig_of_identity, spots_of_identity;
    ARRAY(Spot *) kept_spots; // of the scatters that references lead through
    bool scatter_failed;      // later ones are not tried, as each failure takes a while
    ARRAY(float) magnitudes;  // for each joint, about the most that it enlarges things
    Map sphere_of_mesh;
    ARRAY(struct MeshSphere) spheres;
    Map look_of_key;
    RecentLook recent_looks[256];
    RecentModel recent_models[64];
} Builder;

// One copy of an item, on its way to being placed.
typedef struct {
    Item item;
    Lineage lineage; // of this copy
    size_t number;
    const Spot *spots; // of the item's scatter
} Copy;

// How far to go with placing a copy. Looking at something needs only its position, so two things
// can look at each other.
typedef enum { STAGE_POSITIONED, STAGE_TURNED, STAGE_SCALED } Stage;

// placing.c

// `parent` is NULL at the top of the scene.
Placement place_copy(Builder *builder, const Placement *parent, const Copy *copy, Stage stage);
// About the most that the placement ever enlarges what it holds.
float placement_magnitude(const Builder *builder, const Placement *placement);
// The same placement, switched by the object's schedule if it has one.
Placement place_on_schedule(Builder *builder, Placement placement, const Object *object);
// The same placement, switched and moved by what events do to the actor.
Placement place_on_stage(Builder *builder, Placement placement, uint32_t actor, const Node *node);
// The same placement, switched and moved by the text's number.
Placement place_numeral(Builder *builder, Placement placement, const Numeral *piece,
                        const Object *text);
// For an object with a scatter. To be released with free(); NULL after an error.
Spot *place_spots(Builder *builder, const Placement *parent, const Object *object, Lineage lineage);
// The index of the camera's rig, which is made the first time.
uint32_t place_rig(Builder *builder, const Placement *parent, const Copy *copy);
// Its heightmap is NULL after an error.
PlacedTerrain place_terrain(Builder *builder, Placement placement, const Copy *copy);

// references.c

// Gives the object that a chase camera follows a steering. Call it before placing anything.
void reference_make_steerable(Builder *builder, Reference reference);
Resolved reference_resolve(Builder *builder, Reference reference, Use use);

// actors.c

// The way up from a copy to the top of the scene.
typedef struct Ancestor {
    const char *name; // may be NULL
    size_t number;
    const struct Ancestor *parent;
} Ancestor;

// Makes the copy an actor if the cast names it, and puts `frame` on stage. Else gives NO_INDEX.
uint32_t actor_begin(Builder *builder, const Copy *copy, const Ancestor *self, Placement *frame);
// Once all that it holds has been placed.
void actor_end(Builder *builder, uint32_t index, const Placement *placement);

// expansion.c

void expand_scene(Builder *builder);

// daylight.c

// Call it once the lights are placed.
void find_sun_and_moon(Builder *builder);

// bounds.c

// Sets the world's anchor, bounds and radius.
void world_measure(World *world);

// feeds.c

// Lists the cameras that textures show, and points those textures at them.
void find_feeds(World *world, Diagnostics *diagnostics);

// lights.c

// Reports it if too many lights have shadows.
void check_shadowed_lights(const World *world, Diagnostics *diagnostics);
