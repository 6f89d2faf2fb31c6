// A model that plays one of its clips. Each part that the clip moves gets a mesh with a
// Deformation, whose bounds and errors hold all through the clip: so culling and the choice of
// detail need no pose, and only what is drawn is ever posed.
#pragma once

#include "asset/model_store.h"
#include "asset/motion/motion.h"
#include "base/map.h"

// A pose is a run of texels, as shaders/surface/deform.glsl reads it. For each deformation there
// are the rows of its bones' matrices; then, if it has targets, how many are in use, and for each
// of those its number and weight.
enum { TEXELS_PER_BONE = 3 };

// A vertex before it is posed.
typedef struct {
    vec3s position, normal;
    Influences influences;
    uint32_t first_shift;
    uint32_t targets_texel; // where the targets in use are, counted from the first bone
} BoundVertex;

typedef struct Performance Performance;

typedef struct Deformation {
    const Performance *performance;
    Skin skin;            // has at least one bone
    uint32_t node;        // whose weights it follows
    Transform to_mesh;    // from the model
    uint32_t first_texel; // in a pose
    int bones_per_vertex;
    BoundVertex *vertices; // in step with the mesh's, whose `positions` are those at the start
    Mesh mesh;             // has `positions` of its own, and borrows the rest
} Deformation;

struct Performance {
    Model model; // first, so that a Performance is also the asset that callers see
    const ModelMotion *motion;
    const Clip *clip;
    Occurrences channels_of_node;
    ARRAY(Deformation) deformations;
    size_t texel_count;       // of a pose
    Map deformation_of_shape; // the first of those that have one mesh and skin
    Arena arena;
};

// The model as the object plays it; NULL after reporting why. `store` was imported with its motion.
const Model *performance_of(const Loader *loader, const ModelStore *store, const ModelFile *source);

// posing.c

// Where in its clip a model is at `time`. `lot` is its own random share, from 0 to 1.
double performance_time(const Performance *performance, const ModelFile *source, double time,
                        double lot);
// Fills in `texel_count` texels. `nodes` is room to work in, for all the model's nodes.
void performance_pose(const Performance *performance, double time, Transform *nodes, vec4s *pose);
// Where the vertex shader puts a vertex.
vec3s deformed_position(const Deformation *deformation, const vec4s *pose, size_t vertex);

// measure.c

// Sets the positions, bounds and errors of the deformed meshes. NULL, or why that cannot be done.
const char *performance_measure(Performance *performance);

// What the vertex shader has to do for a mesh: equal numbers take the same shader. 0 for nothing.
static inline int deformation_variant(const Deformation *deformation) {
    return deformation
               ? 2 * deformation->bones_per_vertex + (deformation->skin.rest_weights.count > 0)
               : 0;
}

static inline const vec4s *deformation_targets(const Deformation *deformation, const vec4s *pose) {
    return pose + deformation->first_texel + TEXELS_PER_BONE * deformation->skin.bones.count;
}
