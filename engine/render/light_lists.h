// Lights that are too many to write out in a shader, as the lists that lib/lights.glsl walks.
#pragma once

#include "base/text.h"
#include "view/light_clusters.h"

// A point or spot light, laid out as in shaders/lib/lights.glsl.
typedef struct {
    vec3s position;
    float fading; // one over the range squared; negated in the last lamp of a list
    vec4s radiance;
    vec4s cone; // dotted with (the direction to the lamp, 1): 0 at the edge, 1 where fading ends
} Lamp;

typedef ARRAY(Lamp) Lamps;

typedef struct LightLists LightLists;

// For up to `light_count` lights. Without clusters, there is only the list of suns to walk.
LightLists *light_lists_create(size_t light_count, bool has_cones, bool has_clusters);
// NULL does nothing.
void light_lists_destroy(LightLists *lists);
// The most entries that the clusters may have.
size_t light_lists_room(const LightLists *lists);

// The entries at which two lists start that belong to no cluster.
typedef struct {
    int32_t suns, all_lamps;
} ListStarts;

// Also binds them. The clusters' entries are indices of `lamps`.
ListStarts light_lists_upload(LightLists *lists, const LightClusters *clusters, Lamps lamps,
                              Lamps suns);
void light_lists_append_defines(const LightLists *lists, Text *defines);
