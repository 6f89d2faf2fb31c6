// What a model file says about how it moves: its nodes, the skins that hang on them, and its clips.
#pragma once

#include "base/arena.h"
#include "base/array.h"
#include "base/geometry.h"

#include <stdint.h>

enum {
    MOST_BONES = 4096,     // of one mesh
    MOST_TARGETS = 1024,   // of one mesh
    MOST_SHIFTS = 1 << 23, // targets times vertices, of one mesh
    MOST_KEYS = 10000000,  // of one file
    BONES_PER_VERTEX = 4,
};

typedef enum { MOVES_PLACE, MOVES_ROTATION, MOVES_SCALE, MOVES_WEIGHT } Property;
typedef enum { BLEND_KEYS_LINEAR, BLEND_KEYS_STEP, BLEND_KEYS_CUBIC } Interpolation;

// Parents come first, and only node 0 has none.
typedef struct {
    vec4s parts[MOVES_WEIGHT]; // of `rest`, by Property: a clip may replace only some
    Transform rest;            // from the node to its parent
    uint32_t parent;
} MotionNode;

// One property of one node, through time. A rotation is a quaternion; a weight is in x.
typedef struct {
    uint32_t node, target; // the target counts only for a weight
    Property property;
    Interpolation interpolation;
    uint32_t key_count;
} ChannelHeader;

typedef struct {
    ChannelHeader is;
    const float *times;  // in seconds, in order
    const vec4s *values; // a cubic key has three: the slope before it, its value, the slope after
} Channel;

static inline size_t channel_value_count(const ChannelHeader *channel) {
    return (size_t)channel->key_count * (channel->interpolation == BLEND_KEYS_CUBIC ? 3 : 1);
}

typedef struct {
    const char *name; // may be empty
    double duration;
    ARRAY(Channel) channels;
} Clip;

typedef struct {
    Transform offset; // from the mesh to the node
    uint32_t node;
} Bone;

// The strongest first. The weights add up to 1.
typedef struct {
    float weights[BONES_PER_VERTEX];
    uint16_t bones[BONES_PER_VERTEX];
} Influences;

// What a morph target adds to a vertex.
typedef struct {
    vec4s position, normal;
} Shift;

// How the vertices of a mesh follow bones and morph targets. Vertices that follow them alike share
// a binding, which is all that a vertex has to keep through welding and simplifying.
typedef struct {
    LIST(Bone) bones;         // none: the whole mesh follows the node that shows it
    LIST(float) rest_weights; // one for each target; the mesh already has these in it
    LIST(Influences) bindings;
    const Shift *shifts; // for each binding, those of all the targets
} Skin;

// What one part of the model follows.
typedef struct {
    uint32_t node;
    uint32_t skin; // NO_INDEX for a rigid part
} Attachment;

typedef struct ModelMotion {
    LIST(MotionNode) nodes;
    ARRAY(Skin) skins;
    ARRAY(Attachment) attachments; // by part
    ARRAY(Clip) clips;
    size_t key_count;
    Arena arena;
} ModelMotion;

void motion_destroy(ModelMotion *motion);

// The ends hold.
vec4s channel_value(const Channel *channel, double time);
// From the node to its parent, when it has these parts.
Transform transform_of_parts(const vec4s parts[MOVES_WEIGHT]);
