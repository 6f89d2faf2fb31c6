// What the importing process sends back: a run of records that hold no pointers. A record refers
// only to earlier ones, by their number among those of their kind. Something new to import is a new
// kind of record, a function that sends it and one that receives it.
#pragma once

#include "asset/draft.h"
#include "scene/material.h"

enum { RECORD_ALIGNMENT = 16, NAME_SIZE = 64, PATH_SIZE = 1024 };

typedef enum {
    RECORD_PROBLEM,
    RECORD_FILE,
    RECORD_IMAGE,
    RECORD_MATERIAL,
    RECORD_MESH,
    RECORD_PART,
    RECORD_NODES, // this and the rest are in motion_records.h
    RECORD_SKIN,
    RECORD_ATTACHMENT,
    RECORD_CLIP,
    RECORD_CHANNEL,
    RECORD_KINDS
} RecordKind;

// Followed by the struct for its kind and then any arrays, each padded to RECORD_ALIGNMENT.
typedef struct {
    uint64_t kind;
    uint64_t size; // of all that follows
} RecordHeader;

static inline size_t record_padded(size_t size) {
    return (size + RECORD_ALIGNMENT - 1) / RECORD_ALIGNMENT * RECORD_ALIGNMENT;
}

// The unread rest of the child's output, or of one record.
typedef struct {
    uint8_t *next;
    size_t left;
} Cursor;

// NULL if there is not that much left.
static inline void *take(Cursor *cursor, size_t size) {
    if (size > cursor->left || record_padded(size) > cursor->left)
        return NULL;
    cursor->next += record_padded(size);
    cursor->left -= record_padded(size);
    return cursor->next - record_padded(size);
}

// Makes text from the child safe to show.
static inline void make_one_line(char *text, size_t size) {
    text[size - 1] = 0;
    for (char *letter = text; *letter; letter++)
        if ((uint8_t)*letter < ' ')
            *letter = ' ';
}

typedef struct {
    uint32_t is_error;
    char message[2 * PATH_SIZE];
} ProblemRecord;

// One that was read, or looked for.
typedef struct {
    char path[PATH_SIZE];
    uint64_t stamp;
} FileRecord;

// An embedded picture. Followed by `size` bytes: a file, or RGBA pixels if it has a height.
typedef struct {
    uint32_t width, height;
    uint64_t size;
} ImageRecord;

typedef struct {
    char path[PATH_SIZE]; // ready to open; empty if it is embedded or there is none
    uint32_t image;       // NO_INDEX unless it is embedded
    Wrap wrap[2];
    Filter filter;
    uint32_t is_placed, uses_second_uvs; // as in MapPlacement
    mat3s transform;
} TextureRecord;

typedef enum {
    ALPHA_IGNORED,
    ALPHA_CUT_OUT,
    ALPHA_BLENDED,
    ALPHA_BY_TEXTURE, // the file does not say
} AlphaMode;

// Colours are linear.
typedef struct {
    char name[NAME_SIZE];
    vec3s color, specular, emissive;
    float shininess, opacity, cutoff, metallic, roughness;
    float emissive_intensity, normal_scale, occlusion_strength;
    AlphaMode alpha_mode;
    uint32_t is_unlit, is_pbr, is_two_sided;
    TextureRecord texture, opacity_map, normal_map, specular_map, emissive_map;
    TextureRecord metallic_roughness_map, occlusion_map;
} MaterialRecord;

// Mended triangles. Followed by the DraftVertex array and the indices.
typedef struct {
    char name[NAME_SIZE];
    uint32_t vertex_count, index_count;
    uint32_t has_uvs, has_second_uvs, has_colors;
} MeshRecord;

typedef struct {
    uint32_t mesh;
    uint32_t material; // NO_INDEX for none
    Transform transform;
} PartRecord;
