// Clips as Assimp gives them, for every format but glTF and MD2.
#include "asset/import/motion_records.h"
#include "asset/import/reader.h"

#include <stdio.h>

static const double USUAL_TICKS_PER_SECOND = 25;

void reader_send_clip(Reader *reader, const char *name) {
    ClipRecord clip = {0};
    snprintf(clip.name, sizeof clip.name, "%.*s", (int)sizeof clip.name - 1, name);
    SEND(reader, RECORD_CLIP, {&clip, sizeof clip});
}

bool reader_count_keys(Reader *reader, double count) {
    reader->key_count += count;
    return reader->key_count <= MOST_KEYS ||
           reader_report(reader, true, "the model \"%s\" has more than %d animation keys",
                         reader->path, MOST_KEYS);
}

void reader_send_channel(Reader *reader, const Channel *channel) {
    if (channel->is.node != NO_INDEX && channel->is.key_count > 0)
        SEND(reader, RECORD_CHANNEL, {&channel->is, sizeof channel->is},
             {channel->times, channel->is.key_count * sizeof(float)},
             {channel->values, channel_value_count(&channel->is) * sizeof(vec4s)});
}

typedef struct {
    ARRAY(float) times;
    ARRAY(vec4s) values;
} Keys;

static void add_key(Keys *keys, const struct aiAnimation *clip, double ticks, vec4s value) {
    double rate = clip->mTicksPerSecond > 0 ? clip->mTicksPerSecond : USUAL_TICKS_PER_SECOND;
    ARRAY_PUSH(keys->times, (float)(ticks / rate));
    ARRAY_PUSH(keys->values, value);
}

// Sends each of `all` and empties it. They are the parts of a node, or else its weights.
static bool send_keys(Reader *reader, uint32_t node, Keys *all, size_t count, bool are_weights) {
    for (uint32_t i = 0; i < count; i++) {
        Keys *keys = &all[i];
        if (!reader_count_keys(reader, (double)keys->times.count))
            return false;
        ChannelHeader header = {node, are_weights ? i : 0, are_weights ? MOVES_WEIGHT : i,
                                BLEND_KEYS_LINEAR, (uint32_t)keys->times.count};
        reader_send_channel(reader, &(Channel){header, keys->times.items, keys->values.items});
        keys->times.count = keys->values.count = 0;
    }
    return true;
}

static bool send_motion(Reader *reader, const struct aiAnimation *clip,
                        const struct aiNodeAnim *motion, Keys *keys) {
    for (unsigned i = 0; i < motion->mNumPositionKeys; i++)
        add_key(&keys[MOVES_PLACE], clip, motion->mPositionKeys[i].mTime,
                glms_vec4(vector_of(motion->mPositionKeys[i].mValue), 0));
    for (unsigned i = 0; i < motion->mNumRotationKeys; i++) {
        struct aiQuaternion turn = motion->mRotationKeys[i].mValue;
        add_key(&keys[MOVES_ROTATION], clip, motion->mRotationKeys[i].mTime,
                VEC4(turn.x, turn.y, turn.z, turn.w));
    }
    for (unsigned i = 0; i < motion->mNumScalingKeys; i++)
        add_key(&keys[MOVES_SCALE], clip, motion->mScalingKeys[i].mTime,
                glms_vec4(vector_of(motion->mScalingKeys[i].mValue), 0));
    uint32_t node = reader_motion_node(reader, motion->mNodeName.data, motion->mNodeName.length);
    return send_keys(reader, node, keys, MOVES_WEIGHT, false);
}

static bool send_weights(Reader *reader, const struct aiAnimation *clip,
                         const struct aiMeshMorphAnim *morph, Keys *keys) {
    size_t count = 0;
    for (const struct aiMeshMorphKey *key = morph->mKeys; key < morph->mKeys + morph->mNumKeys;
         key++)
        for (unsigned i = 0; i < key->mNumValuesAndWeights; i++)
            if (key->mValues[i] < MOST_TARGETS) {
                add_key(&keys[key->mValues[i]], clip, key->mTime,
                        VEC4((float)key->mWeights[i], 0, 0, 0));
                count = MAX(count, key->mValues[i] + 1);
            }
    // In FBX the node's name is followed by a star and the number of its geometry.
    const char *name = morph->mName.data;
    return send_keys(reader, reader_motion_node(reader, name, strcspn(name, "*")), keys, count,
                     true);
}

void reader_send_clips(Reader *reader) {
    Keys *keys = ARENA_NEW(&reader->arena, Keys, MOST_TARGETS);
    for (unsigned number = 0; number < reader->scene->mNumAnimations; number++) {
        const struct aiAnimation *clip = reader->scene->mAnimations[number];
        reader_send_clip(reader, clip->mName.data);
        for (unsigned i = 0; i < clip->mNumChannels; i++)
            if (!send_motion(reader, clip, clip->mChannels[i], keys))
                return;
        for (unsigned i = 0; i < clip->mNumMorphMeshChannels; i++)
            if (!send_weights(reader, clip, clip->mMorphMeshChannels[i], keys))
                return;
    }
}
