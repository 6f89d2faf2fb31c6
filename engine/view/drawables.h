// What the world's instances have in common, worked out once so that a frame can batch them.
#pragma once

#include "view/bvh.h"
#include "view/facings.h"

typedef struct {
    const Mesh *mesh;
    size_t instance_count;
    uint32_t outline;   // in `meshes`; NO_INDEX if the mesh has none
    float lowest_alpha; // of its vertex colours
    float
        noticed_errors[MOST_MESH_LEVELS]; // each level's error, weighted by how it catches the eye
    bool closed;                          // it has no rim; known only where there are shadows
    float winding; // the length of its outlines and creases over that of a ball's of its size
    Facings facings;
    Occluder *occluders[MOST_MESH_LEVELS]; // each made when first wanted
} SharedMesh;

// Goes with the world's Look of the same index.
typedef struct {
    vec4s color;
    uint32_t mesh;  // in `meshes`
    uint32_t style; // equal for looks that need the same shader, uniforms and textures
    uint32_t group; // equal for looks with the same style and mesh, which can share a draw
    bool transparent;
    bool two_sided;
    bool solid;    // hides all that is behind it
    bool animated; // `color` and the flags hold only at time 0
    bool keeps_detail;
    bool needs_fine_normals;
    bool may_be_outline;
    bool follows_spawning; // its material changes with time, and nothing of it is set by events
    bool needs_own_draw;   // and it changes in more than the colour, which instances carry
} Drawable;

typedef struct {
    const World *world;
    Bvh bvh;
    ARRAY(SharedMesh) meshes;
    ARRAY(Drawable) of_look;
    vec3s ground_color; // of the terrain, or of a floor under most things; may be not given
    bool adds_light;    // some material blends additively
} Drawables;

Drawables *drawables_create(const World *world);
void drawables_destroy(Drawables *drawables);

// The backs of triangles block light too, but the sun cannot reach those of a closed mesh.
static inline bool casts_from_behind(const SharedMesh *shared, const View *view) {
    return view->of_light && !(view->orthographic && shared->closed);
}

// The time for an instance's material.
static inline double material_clock(const Drawables *drawables, const Pose *pose,
                                    const Instance *instance) {
    return drawables->of_look.items[instance->look].follows_spawning
               ? pose_clock(pose, &instance->placement)
               : pose->time;
}

Drawable drawable_at(const Drawables *drawables, uint32_t look, double time);
const Occluder *shared_mesh_occluder(SharedMesh *shared, int level);
