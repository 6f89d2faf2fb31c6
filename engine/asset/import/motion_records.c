#include "asset/import/motion_records.h"

#include "base/map.h"

// A copy that outlives the child's output; NULL if the record has not that much left.
static void *take_copy(ModelMotion *motion, Cursor *record, size_t count, size_t size) {
    const void *items = take(record, count * size);
    return items ? arena_copy(&motion->arena, items, count * size) : NULL;
}

static bool are_finite(const void *floats, size_t size) {
    for (size_t i = 0; i < size / sizeof(float); i++)
        if (!isfinite(((const float *)floats)[i]))
            return false;
    return true;
}

static bool receive_nodes(ModelMotion *motion, Cursor *record) {
    const uint32_t *count = take(record, sizeof *count);
    const MotionNode *nodes = count ? take_copy(motion, record, *count, sizeof *nodes) : NULL;
    if (!nodes || motion->nodes.count > 0)
        return false;
    for (uint32_t i = 1; i < *count; i++)
        if (nodes[i].parent >= i)
            return false;
    motion->nodes.items = nodes;
    motion->nodes.count = *count;
    return true;
}

static bool is_sound(const Influences *influences, size_t bone_count) {
    float sum = 0;
    for (int i = 0; i < BONES_PER_VERTEX; i++) {
        if (influences->bones[i] >= bone_count || !(influences->weights[i] >= 0))
            return false;
        sum += influences->weights[i];
    }
    return fabsf(sum - 1) < 1e-3f;
}

static bool receive_skin(ModelMotion *motion, Cursor *record) {
    const SkinRecord *counts = take(record, sizeof *counts);
    if (!counts || counts->bone_count > MOST_BONES + 1 || counts->target_count > MOST_TARGETS)
        return false;
    size_t shift_count = (size_t)counts->target_count * counts->binding_count;
    Skin skin = {.bones.count = counts->bone_count,
                 .rest_weights.count = counts->target_count,
                 .bindings.count = counts->binding_count};
    skin.bones.items = take_copy(motion, record, skin.bones.count, sizeof(Bone));
    skin.rest_weights.items = take_copy(motion, record, skin.rest_weights.count, sizeof(float));
    skin.bindings.items = take_copy(motion, record, skin.bindings.count, sizeof(Influences));
    Shift *shifts = take_copy(motion, record, shift_count, sizeof(Shift));
    if (!skin.bones.items || !skin.rest_weights.items || !skin.bindings.items || !shifts ||
        shift_count > MOST_SHIFTS || !are_finite(shifts, shift_count * sizeof(Shift)) ||
        !are_finite(skin.rest_weights.items, skin.rest_weights.count * sizeof(float)))
        return false;
    skin.shifts = shifts;
    FOR_EACH (bone, skin.bones)
        if (bone->node >= motion->nodes.count)
            return false;
    FOR_EACH (influences, skin.bindings)
        if (skin.bones.count > 0 && !is_sound(influences, skin.bones.count))
            return false;
    ARRAY_PUSH(motion->skins, skin);
    return true;
}

static bool receive_attachment(ModelMotion *motion, Cursor *record) {
    const Attachment *attachment = take(record, sizeof *attachment);
    if (!attachment || attachment->node >= motion->nodes.count ||
        (attachment->skin != NO_INDEX && attachment->skin >= motion->skins.count))
        return false;
    ARRAY_PUSH(motion->attachments, *attachment);
    return true;
}

static bool receive_clip(ModelMotion *motion, Cursor *record) {
    ClipRecord *clip = take(record, sizeof *clip);
    if (!clip)
        return false;
    make_one_line(clip->name, sizeof clip->name);
    ARRAY_PUSH(motion->clips, (Clip){.name = arena_copy_text(&motion->arena, clip->name)});
    return true;
}

static bool receive_channel(ModelMotion *motion, Cursor *record) {
    const ChannelHeader *header = take(record, sizeof *header);
    if (!header || motion->clips.count == 0 || header->node >= motion->nodes.count ||
        (unsigned)header->property > MOVES_WEIGHT ||
        (unsigned)header->interpolation > BLEND_KEYS_CUBIC || header->key_count == 0 ||
        (motion->key_count += header->key_count) > MOST_KEYS)
        return false;
    size_t value_count = channel_value_count(header);
    const float *times = take_copy(motion, record, header->key_count, sizeof *times);
    vec4s *values = take_copy(motion, record, value_count, sizeof *values);
    if (!times || !values || !are_finite(times, header->key_count * sizeof *times) ||
        !are_finite(values, value_count * sizeof *values))
        return false;
    for (size_t i = 1; i < header->key_count; i++)
        if (times[i] < times[i - 1])
            return false;
    if (header->property == MOVES_ROTATION && header->interpolation == BLEND_KEYS_LINEAR)
        for (size_t i = 0; i < value_count; i++)
            values[i] = glms_vec4_normalize(values[i]);
    Clip *clip = &motion->clips.items[motion->clips.count - 1];
    clip->duration = fmax(clip->duration, times[header->key_count - 1]);
    ARRAY_PUSH(clip->channels, (Channel){*header, times, values});
    return true;
}

bool motion_receive(ModelMotion *motion, RecordKind kind, Cursor *record) {
    bool (*const receivers[RECORD_KINDS])(ModelMotion *, Cursor *) = {
        [RECORD_NODES] = receive_nodes,           [RECORD_SKIN] = receive_skin,
        [RECORD_ATTACHMENT] = receive_attachment, [RECORD_CLIP] = receive_clip,
        [RECORD_CHANNEL] = receive_channel,
    };
    return motion && receivers[kind] && receivers[kind](motion, record);
}

bool motion_suits(const ModelStore *store) {
    const ModelMotion *motion = store->motion;
    if (!motion || motion->attachments.count != store->parts.count)
        return !motion;
    for (size_t i = 0; i < store->parts.count; i++) {
        const Mesh *mesh = store->parts.items[i].mesh;
        uint32_t skin = motion->attachments.items[i].skin;
        if (skin == NO_INDEX)
            continue;
        if (mesh->bindings.count != mesh->positions.count)
            return false;
        FOR_EACH (binding, mesh->bindings)
            if (*binding > motion->skins.items[skin].bindings.count)
                return false;
    }
    return true;
}
