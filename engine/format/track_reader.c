#include "format/reader.h"
#include "format/track_data.h"

typedef struct {
    Node node;
    const cJSON *keys; // read afterwards, as their values are of the animated key's kind
    Ease ease;
    double every;
    bool mirror;
} WrittenTrack;

static const Word eases[] = {
    [EASE_LINEAR] = {.word = "linear"},
    [EASE_STEP] = {.word = "step"},
    [EASE_SMOOTH] = {.word = "smooth"},
    [EASE_SPLINE] = {.word = "spline"},
    {0},
};

static bool note_keys(Reader *reader, const Field *field, const cJSON *json, void *member) {
    *(const cJSON **)member = json;
    if (json->type != cJSON_Array)
        return report_wrong_kind(reader, field, field->kind->description, json);
    return json->child ||
           report_error(reader->diagnostics, json_place(json), "a track needs at least one key");
}

static const Kind keys_kind = {.description = "a list of [time, value]",
                               .size = sizeof(cJSON *),
                               .read = note_keys,
                               .schema = "{'type': ['array'], 'minItems': 1}"};

// clang-format off
static const Field fields[] = {
    KEY(WrittenTrack, keys, keys, NULL, "In order of time. A third element is the ease that follows that key.", REQUIRED),
    KEY(WrittenTrack, ease, word, "linear", "How the value goes from one key to the next.", WORDS(eases)),
    KEY(WrittenTrack, every, precise, NULL, "Repeats the track from time 0 with this period.", ABOVE(SAME_TIME, LARGEST_NUMBER)),
    KEY(WrittenTrack, mirror, flag, "false", "Plays every other period backwards."),
    {0},
};
// clang-format on

static bool finish(Reader *reader, void *thing, const cJSON *json) {
    const WrittenTrack *track = thing;
    return !track->mirror || is_given(track->every) ||
           report_error(reader->diagnostics, member_place(json, "mirror"),
                        "\"mirror\" needs \"every\", the period");
}

const Table track_table = {
    .name = "track",
    .doc = "Stands in for any value that can be animated.",
    .example = "'keys': [[0, 1], [2, 3]], 'ease': 'smooth', 'every': 2, 'mirror': true",
    .size = sizeof(WrittenTrack),
    .fields = fields,
    .finish = finish};

static bool read_key(Reader *reader, const Field *field, const cJSON *json, TrackKey *key) {
    int length = json->type == cJSON_Array ? cJSON_GetArraySize(json) : 0;
    if (length != 2 && length != 3)
        return report_error(reader->diagnostics, json_place(json),
                            "a key of a track is [time, value] or [time, value, ease]");
    const cJSON *time = json->child, *value = time->next, *ease = value->next;
    static const Field time_field = {.key = "time", .kind = &precise_kind};
    static const Field ease_field = {.key = "ease", .kind = &word_kind, WORDS(eases)};
    bool valid = precise_kind.read(reader, &time_field, time, &key->time);
    valid &= read_numbers(reader, field, value, key->value);
    return (!ease || word_kind.read(reader, &ease_field, ease, &key->ease)) && valid;
}

bool read_track(Reader *reader, const Field *field, const cJSON *json, Node *node) {
    WrittenTrack written;
    if (!read_thing(reader, &track_table, json, &written))
        return false;
    size_t count = (size_t)cJSON_GetArraySize(written.keys);
    TrackKey *keys = ARENA_NEW(&reader->arena, TrackKey, count), *key = keys;
    bool valid = true;
    for (const cJSON *item = written.keys->child; item; item = item->next, key++) {
        key->ease = written.ease;
        valid &= read_key(reader, field, item, key);
        if (valid && key > keys && key->time < key[-1].time - SAME_TIME)
            valid = report_error(reader->diagnostics, json_place(item->child),
                                 "the keys of a track must be in order of time");
        if (key > keys)
            key->time = fmax(key->time, key[-1].time);
    }
    if (!valid)
        return false;
    track_sum_areas(keys, count);
    Track track = {NULL, field, keys, count, written.every, .mirror = written.mirror};
    dvec3 first = track_value(&track, 0);
    store_numbers(field->kind, (double[]){first.x, first.y, first.z}, (char *)node + field->offset);
    if (reader->found_track)
        atomic_store_explicit(reader->found_track, true, memory_order_relaxed);
    track.next = node->tracks;
    node->tracks = arena_copy(&reader->arena, &track, sizeof track);
    return true;
}
