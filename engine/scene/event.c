#include "scene/tables.h"

// clang-format off
#define K(name) {.word = #name}
static const Word keys[] = {
    [NO_KEY] = K(none), K(Space), K(Enter), K(Tab), K(Backspace), K(Left), K(Right), K(Up), K(Down),
    K(A), K(B), K(C), K(D), K(E), K(F), K(G), K(H), K(I), K(J), K(K), K(L), K(M),
    K(N), K(O), K(P), K(Q), K(R), K(S), K(T), K(U), K(V), K(W), K(X), K(Y), K(Z),
    K(0), K(1), K(2), K(3), K(4), K(5), K(6), K(7), K(8), K(9),
    {0},
};
// clang-format on

int key_named(const char *name) {
    for (int key = 0; keys[key].word; key++)
        if (text_matches(keys[key].word, name))
            return key;
    return NO_KEY;
}

Reference trigger_name(const Trigger *trigger, int index) {
    if (trigger_is_of_pair(trigger))
        return (trigger->meet.count > 0 ? trigger->meet.items : trigger->part.items)[index];
    return index > 0 ? (Reference){0} : trigger->click.name ? trigger->click : trigger->gone;
}

static bool read_amount(Reader *reader, const Field *field, const cJSON *json, void *member) {
    Amount *amount = member;
    *amount = (Amount){
        .count = 3, .is_named_color = json->type == cJSON_String, .where = json_place(json)};
    if (cJSON_IsBool(json)) {
        *amount = (Amount){{cJSON_IsTrue(json)}, 1, .is_flag = true, .where = amount->where};
        return true;
    }
    if (amount->is_named_color)
        return read_color(reader, field, json, amount->parts);
    if (json->type != cJSON_Array)
        amount->count = 1;
    else if (cJSON_GetArraySize(json) == 2)
        amount->count = 2;
    const Kind *const kinds[] = {&precise_kind, &vector2_kind, &point_kind};
    return read_numbers(reader, &(Field){.key = field->key, .kind = kinds[amount->count - 1]}, json,
                        amount->parts);
}

static const Kind amount_kind = {.description =
                                     "a number, a list of numbers, a colour, true or false",
                                 .size = sizeof(Amount),
                                 .read = read_amount};

// clang-format off
static const Field trigger_fields[] = {
    KEY(Trigger, key, word, "none", "A key is pressed. The window then leaves that key to the scene.", WORDS(keys)),
    KEY(Trigger, held, flag, "false", "With `key`: fires 60 times a second while it is down."),
    KEY(Trigger, click, reference, NULL, "That object is clicked; it is `$a`."),
    KEY(Trigger, time, precise, NULL, "The clock reaches this.", NOT_NEGATIVE),
    KEY(Trigger, every, precise, NULL, "With `time`: and again with this period.", WITHIN(0.01, LARGEST_NUMBER)),
    KEY(Trigger, meet, reference, NULL, "Two names, whose bounding spheres come to overlap; the pair is `$a` and `$b`.", LIST_OF(2)),
    KEY(Trigger, part, reference, NULL, "Two names, whose bounding spheres cease to overlap.", LIST_OF(2)),
    KEY(Trigger, gone, reference, NULL, "The last object of that name is removed, or switched off."),
    {0},
};

static const Field action_fields[] = {
    NAME_KEY(Action),
    KEY(Action, set, reference, NULL, "The path, as for `--set`, of a value that can be animated or of an `enabled`."),
    KEY(Action, to, amount, NULL, "With `set`: the new value."),
    KEY(Action, by, amount, NULL, "With `set`: what to add."),
    KEY(Action, cycle, amount, NULL, "With `set`: goes on to the next of these values.", LIST_OF(1024)),
    KEY(Action, min, amount, NULL, "With `by`: the least that it comes to."),
    KEY(Action, max, amount, NULL, "With `by`: the most that it comes to."),
    KEY(Action, over, number, "0", "With `set`: the seconds that the change takes.", NOT_NEGATIVE),
    KEY(Action, spawn, reference, NULL, "A prefab to add, whose clock starts then."),
    KEY(Action, at, reference, NULL, "With `spawn`: a name, `$a`, `$b` or `$camera`. Of several copies, one is picked at random."),
    KEY(Action, position, point, "[0, 0, 0]", "With `spawn`: its place, measured from `at` if that is given."),
    KEY(Action, velocity, vector3, "[0, 0, 0]", "With `spawn`: metres a second."),
    KEY(Action, life, precise, NULL, "With `spawn`: the seconds until it is removed; without it, it stays.", POSITIVE),
    KEY(Action, remove, reference, NULL, "`$a`, `$b`, or a name with all its copies."),
    KEY(Action, camera, reference, NULL, "The name of a camera to switch to."),
    {0},
};
// clang-format on

typedef struct {
    const char *key;
    const char *companions[5]; // keys that go only with it
} Choice;

// Exactly one choice's key is there, with no other choice's companions.
static bool check_one_of(Reader *reader, const cJSON *json, const Choice *choices, size_t count) {
    Text all = {0};
    int given = 0;
    bool valid = true;
    for (const Choice *choice = choices; choice < choices + count; choice++) {
        text_append(&all, "%s\"%s\"", all.count ? ", " : "", choice->key);
        bool is_given = json_member(json, choice->key);
        given += is_given;
        for (size_t i = 0; !is_given && i < COUNT_OF(choice->companions) && choice->companions[i];
             i++)
            if (json_member(json, choice->companions[i]))
                valid = report_error(reader->diagnostics, member_place(json, choice->companions[i]),
                                     "\"%s\" goes only with \"%s\"", choice->companions[i],
                                     choice->key);
    }
    if (given != 1)
        valid = report_error(reader->diagnostics, json_place(json), "this needs exactly one of %s",
                             all.items);
    ARRAY_FREE(all);
    return valid;
}

static bool finish_trigger(Reader *reader, void *thing, const cJSON *json) {
    static const Choice choices[] = {{"key", {"held"}}, {"click", {0}}, {"time", {"every"}},
                                     {"meet", {0}},     {"part", {0}},  {"gone", {0}}};
    const Trigger *trigger = thing;
    bool is_of_pair = json_member(json, "meet") || json_member(json, "part");
    return check_one_of(reader, json, choices, COUNT_OF(choices)) &&
           (!is_of_pair || trigger->meet.count + trigger->part.count == 2 ||
            report_error(reader->diagnostics, json_place(json),
                         "\"meet\" and \"part\" take two names"));
}

static bool finish_action(Reader *reader, void *thing, const cJSON *json) {
    static const Choice kinds[] = {{"set", {"to", "by", "cycle", "over"}},
                                   {"spawn", {"at", "position", "velocity", "life"}},
                                   {"remove", {0}},
                                   {"camera", {0}}};
    static const Choice changes[] = {{"to", {0}}, {"by", {"min", "max"}}, {"cycle", {0}}};
    const Action *action = thing;
    if (!check_one_of(reader, json, kinds, COUNT_OF(kinds)) ||
        (action->set.name && !check_one_of(reader, json, changes, COUNT_OF(changes))))
        return false;
    return !json_member(json, "cycle") || action->cycle.count > 0 ||
           report_error(reader->diagnostics, member_place(json, "cycle"),
                        "\"cycle\" needs at least one value");
}

static const Table trigger_table = {.name = "trigger",
                                    .doc = "An event's `when`.",
                                    .size = sizeof(Trigger),
                                    .fields = trigger_fields,
                                    .finish = finish_trigger};

static const Table action_table = {.name = "action",
                                   .doc = "An item of an event's `do`.",
                                   .size = sizeof(Action),
                                   .fields = action_fields,
                                   .finish = finish_action};

// clang-format off
static const Field fields[] = {
    NAME_KEY(Event),
    KEY(Event, when, table, NULL, "What sets it off.", TABLE(trigger_table), REQUIRED),
    KEY_AS("do", Event, actions, item, NULL, "What then happens, in order.", TABLE(action_table), LIST_OF(MOST_ACTIONS)),
    KEY(Event, once, flag, "false", "It fires only the first time."),
    KEY(Event, rest, precise, "0", "The seconds after firing during which it does not fire again.", NOT_NEGATIVE),
    {0},
};
// clang-format on

const Table event_table = {
    .name = "event", .doc = "An item of `events`.", .size = sizeof(Event), .fields = fields};
