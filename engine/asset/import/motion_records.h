// The records that tell how a model moves. They are sent only when something plays it.
#pragma once

#include "asset/import/records.h"
#include "asset/model_store.h"
#include "asset/motion/motion.h"

// RECORD_NODES is a uint32_t count and the MotionNode array. RECORD_ATTACHMENT is an Attachment,
// for each part. RECORD_CHANNEL is a ChannelHeader, its times and its values, for the last clip.

// Followed by the bones, the rest weights, the bindings and the shifts.
typedef struct {
    uint32_t bone_count, target_count, binding_count;
} SkinRecord;

typedef struct {
    char name[4 * NAME_SIZE];
} ClipRecord;

// False for a record that makes no sense.
bool motion_receive(ModelMotion *motion, RecordKind kind, Cursor *record);
// Whether the parts and their meshes agree with all that was received.
bool motion_suits(const ModelStore *store);
