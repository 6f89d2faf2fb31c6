#include "asset/motion/performance.h"

#include "format/track.h"

#include <string.h>

double performance_time(const Performance *performance, const ModelFile *source, double time,
                        double lot) {
    const double duration = performance->clip->duration;
    if (duration <= 0)
        return 0;
    const Track *speed = node_track(&source->node, &source->speed);
    const Track *offset = node_track(&source->node, &source->offset);
    double played = speed ? track_integral(speed, time).x
                          : (is_given(source->speed) ? source->speed : 1) * time;
    if (is_given(source->offset))
        played += offset ? track_value(offset, time).x : source->offset;
    if (is_given(source->stagger))
        played += lot * source->stagger * duration;
    played += SAME_TIME; // a key is reached at its time, however that was rounded
    return played - duration * floor(played / duration);
}

#define FOR_EACH_CHANNEL_OF(node, performance, place)                                              \
    for (uint32_t place = (performance)->channels_of_node.starts[node];                            \
         (place) < (performance)->channels_of_node.starts[(node) + 1]; (place)++)

static const Channel *channel_at(const Performance *performance, uint32_t place) {
    return &performance->clip->channels.items[performance->channels_of_node.places[place]];
}

static Transform pose_node(const Performance *performance, uint32_t index, double time) {
    const MotionNode *node = &performance->motion->nodes.items[index];
    vec4s parts[MOVES_WEIGHT];
    memcpy(parts, node->parts, sizeof parts);
    bool is_moved = false;
    FOR_EACH_CHANNEL_OF(index, performance, place) {
        const Channel *channel = channel_at(performance, place);
        if (channel->is.property != MOVES_WEIGHT) {
            parts[channel->is.property] = channel_value(channel, time);
            is_moved = true;
        }
    }
    return is_moved ? transform_of_parts(parts) : node->rest;
}

static void pose_targets(const Deformation *deformation, double time, vec4s *targets) {
    const Skin *skin = &deformation->skin;
    size_t used = 0;
    FOR_EACH_CHANNEL_OF(deformation->node, deformation->performance, place) {
        const Channel *channel = channel_at(deformation->performance, place);
        uint32_t target = channel->is.target;
        if (channel->is.property != MOVES_WEIGHT || target >= skin->rest_weights.count)
            continue;
        float change = channel_value(channel, time).x - skin->rest_weights.items[target];
        if (change != 0 && used < skin->rest_weights.count)
            targets[++used] = VEC4((float)target, change, 0, 0);
    }
    targets[0] = VEC4((float)used, 0, 0, 0);
}

void performance_pose(const Performance *performance, double time, Transform *nodes, vec4s *pose) {
    for (uint32_t i = 0; i < performance->motion->nodes.count; i++) {
        Transform own = pose_node(performance, i, time);
        uint32_t parent = performance->motion->nodes.items[i].parent;
        nodes[i] = i ? transform_compose(&nodes[parent], &own) : own;
    }
    FOR_EACH (deformation, performance->deformations) {
        vec4s *texel = pose + deformation->first_texel;
        FOR_EACH (bone, deformation->skin.bones) {
            Transform in_model = transform_compose(&nodes[bone->node], &bone->offset);
            Transform matrix = transform_compose(&deformation->to_mesh, &in_model);
            vec3s origin = vec3_from(matrix.origin);
            for (int row = 0; row < TEXELS_PER_BONE; row++)
                *texel++ = VEC4(matrix.basis.raw[0][row], matrix.basis.raw[1][row],
                                matrix.basis.raw[2][row], origin.raw[row]);
        }
        if (deformation->skin.rest_weights.count > 0)
            pose_targets(deformation, time, texel);
    }
}

vec3s deformed_position(const Deformation *deformation, const vec4s *pose, size_t vertex) {
    const BoundVertex *bound = &deformation->vertices[vertex];
    vec4s point = glms_vec4(bound->position, 1);
    if (deformation->skin.rest_weights.count > 0) {
        const vec4s *targets = deformation_targets(deformation, pose);
        const Shift *shifts = deformation->skin.shifts + bound->first_shift;
        for (int i = 1; i <= (int)targets->x; i++)
            point = glms_vec4_muladds(shifts[(int)targets[i].x].position, targets[i].y, point);
    }
    vec3s sum = {0};
    for (int i = 0; i < deformation->bones_per_vertex; i++) {
        const vec4s *rows =
            pose + deformation->first_texel + TEXELS_PER_BONE * (size_t)bound->influences.bones[i];
        for (int row = 0; row < TEXELS_PER_BONE; row++)
            sum.raw[row] += bound->influences.weights[i] * glms_vec4_dot(rows[row], point);
    }
    return sum;
}
