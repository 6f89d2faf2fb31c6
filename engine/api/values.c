// Getting and setting values by path.
#include "api/handles.h"
#include "base/color.h"
#include "format/reader.h"

#include <string.h>

static void describe_numbers(const Address *address, double time, DioramaValue *value) {
    const Field *field = address->field;
    const Track *track = field->most ? NULL : node_track(address->owner, address->member);
    load_numbers(field->kind, address->member, value->numbers);
    if (track) {
        dvec3 now = track_value(track, time);
        memcpy(value->numbers, (double[]){now.x, now.y, now.z}, sizeof value->numbers);
    }
    value->kind = field->kind == &color_kind ? DIORAMA_COLOR
                  : field->kind->whole       ? DIORAMA_WHOLE_NUMBERS
                                             : DIORAMA_NUMBERS;
    value->count = (size_t)field->kind->parts;
    value->is_given = is_given(value->numbers[0]);
    value->is_animated = track && track_is_authored(track);
    value->can_bind = address_can_be_live(address);
    field_range(field, &value->min, &value->max);
    value->excludes_min = field->above_min;
    for (int i = 0; i < 3 && value->kind == DIORAMA_COLOR; i++)
        value->numbers[i] = linear_to_srgb((float)value->numbers[i]);
}

static void describe_word(const Address *address, DioramaValue *value) {
    const Word *words = address->field->words;
    value->kind = DIORAMA_WORD;
    value->text = words[*(const int *)address->member].word;
    for (; value->count < DIORAMA_MOST_WORDS && words[value->count].word; value->count++)
        value->words[value->count] = words[value->count].word;
}

static const char *catalog_name(const Directory *directory, const Node *thing) {
    for (size_t i = 0; thing && thing->name && i < directory->named.count; i++)
        if (directory->named.items[i].thing == thing)
            return directory->named.items[i].name;
    return NULL;
}

static DioramaValue describe(const Directory *directory, const Address *address, double time) {
    if (!address->field)
        return (DioramaValue){.kind = DIORAMA_NOTHING};
    const Kind *kind = address->field->kind;
    DioramaValue value = {
        .kind = DIORAMA_OTHER, .key = address->label, .doc = address->field->doc, .is_given = true};
    if (address_is_collection(address) || kind == &item_kind || kind == &catalog_kind ||
        kind == &table_kind || kind == &shared_kind || kind->children) {
        const Node *thing = address_thing(address);
        value.kind = address_is_collection(address) ? DIORAMA_LIST : DIORAMA_TABLE;
        value.count = address_child_count(directory, address);
        value.is_given =
            thing || address_is_collection(address) || (kind->children && value.count > 0);
        value.is_catalog = kind == &catalog_kind && !address->is_element;
        value.shared_as = kind == &shared_kind ? catalog_name(directory, thing) : NULL;
        value.text = thing ? thing->name : NULL;
    } else if (kind->parts > 0) {
        describe_numbers(address, time, &value);
    } else if (kind == &word_kind || kind == &word_pair_kind) {
        describe_word(address, &value);
    } else if (kind == &flag_kind) {
        value.kind = DIORAMA_FLAG;
        const Schedule *schedule = schedule_enabled_at(address);
        value.numbers[0] =
            schedule ? schedule_is_enabled(schedule, time) : *(const bool *)address->member;
    } else if (kind == &text_kind || kind == &path_kind || kind == &reference_kind) {
        value.kind = DIORAMA_TEXT;
        value.text = *(const char *const *)address->member; // each of them starts with its string
        value.is_given = value.text;
    }
    return value;
}

DioramaValue diorama_get(DioramaScene *scene, const char *path, double time,
                         DioramaReport *report) {
    scene_play_quietly(scene, time);
    Address address = address_find(scene->authored->directory, (Reference){.name = path}, TO_READ,
                                   report ? report->diagnostics : NULL);
    return describe(scene->authored->directory, &address, time);
}

DioramaValue scene_value(Scene *authored, const char *path) {
    Address address = address_find(authored->directory, (Reference){.name = path}, TO_READ, NULL);
    return describe(authored->directory, &address, 0);
}

DioramaValue diorama_get_child(DioramaScene *scene, const char *path, size_t index, double time) {
    Directory *directory = scene->authored->directory;
    Address address = address_find(directory, (Reference){.name = path}, TO_READ, NULL);
    if (address.field)
        address = address_child(directory, &address, index);
    return describe(directory, &address, time);
}

DioramaBinding diorama_bind(DioramaScene *scene, const char *path, DioramaReport *report) {
    size_t known = scene->bindings.items.count;
    uint32_t index = bindings_add(&scene->bindings, scene->authored, (Reference){.name = path},
                                  report->diagnostics);
    scene->needs_rebuilding |= scene->bindings.items.count > known;
    return (DioramaBinding){index == NO_INDEX ? NULL : scene, index};
}

bool diorama_set_numbers(DioramaScene *scene, DioramaBinding binding, const double *numbers,
                         DioramaReport *report) {
    if (binding.scene != scene || binding.index >= scene->bindings.items.count)
        return report_error(report->diagnostics, NOWHERE, "that is not a binding of this scene");
    const Binding *bound = &scene->bindings.items.items[binding.index];
    if (!bound->field)
        return report_error(report->diagnostics, NOWHERE, "\"%s\" is no longer in the scene",
                            bound->path);
    double parts[3] = {0};
    for (int i = 0; i < bound->field->kind->parts; i++)
        parts[i] = numbers[i];
    if (!live_accepts(bound->track, parts))
        return report_error(report->diagnostics, NOWHERE, "the value for \"%s\" is out of range",
                            bound->path);
    for (int i = 0; i < 3 && bound->field->kind == &color_kind; i++)
        parts[i] = srgb_to_linear((float)parts[i]);
    // Whether a value is given at all may decide how the world is built.
    scene->needs_rebuilding |= !is_given(track_value(bound->track, 0).x);
    live_set(bound->track, parts);
    return true;
}

bool diorama_set(DioramaScene *scene, const char *path, const char *value, DioramaReport *report) {
    if (strchr(path, '='))
        return report_error(report->diagnostics, NOWHERE, "a path cannot hold \"=\"");
    return scene_change(scene, path, value, report->diagnostics);
}
