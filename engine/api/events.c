// Input for a scene's events, and spawning and removing from a host program.
#include "api/handles.h"
#include "events/actions.h"
#include "world/rig.h"

static bool grow_pool(DioramaScene *scene, Diagnostics *diagnostics) {
    int role = scene->player->short_role, size = 0;
    FOR_EACH (actor, scene->world->roles[role])
        size += scene->world->actors.items[*actor].is_pooled;
    const char *prefab = scene->authored->cast.items[role];
    if (size >= MOST_SPAWNED || !demand_pool(&scene->demands, prefab, MIN(4 * size, MOST_SPAWNED)))
        return report_error(diagnostics, NOWHERE,
                            "too many copies of \"%s\" are spawned at once; the limit is %d",
                            prefab, size);
    scene->needs_rebuilding = true;
    return true;
}

// NULL if the viewer has not been noted yet.
static const Input *last_viewer(const Inputs *inputs) {
    for (size_t i = inputs->count; i-- > 0;)
        if (inputs->items[i].kind == INPUT_VIEWER)
            return &inputs->items[i];
    return NULL;
}

// Steps that are played later must see the camera that the user had, and where they had it. One
// that is only picked is placed at each step, from the first that has not been played.
static void note_viewer(DioramaScene *scene, double time) {
    Player *player = scene->player;
    double latest =
        scene->inputs.count > 0 ? scene->inputs.items[scene->inputs.count - 1].time : -INFINITY;
    if (!player->watches_viewer || time <= player->played_until || time < latest)
        return;
    const Input *last = last_viewer(&scene->inputs);
    Input input = {INPUT_VIEWER, fmax(latest, player->played_until), .position = {NAN, NAN, NAN},
                   .camera = scene->controls->chosen};
    bool is_new = last ? last->camera != input.camera || is_given(last->position.x)
                       : input.camera != NO_INDEX;
    if (controls_are_touched(scene->controls)) {
        input.time = time;
        input.position = player_pose(player, time).viewpoint.transform.origin;
        is_new = !(last && dvec3_length(dvec3_sub(input.position, last->position)) == 0);
    }
    if (is_new)
        ARRAY_PUSH(scene->inputs, input);
}

bool scene_play(DioramaScene *scene, double time, Diagnostics *diagnostics) {
    while (scene_catch_up(scene, diagnostics)) {
        note_viewer(scene, time);
        PlayOutcome outcome = player_advance(scene->player, &scene->inputs, time);
        if (outcome == PLAY_DONE)
            return true;
        if (outcome == PLAY_TOO_LONG)
            return report_error(
                diagnostics, NOWHERE,
                "this scene's events cannot be played that far; the limits are an hour of steps at "
                "once, and %d actions in all",
                MOST_FIRINGS);
        if (!grow_pool(scene, diagnostics))
            return false;
    }
    return false;
}

void scene_play_quietly(DioramaScene *scene, double time) {
    if (scene->script->rules.count + scene->inputs.count == 0 || !isfinite(time) ||
        time <= scene->player->played_until)
        return;
    Diagnostics *unread = diagnostics_create(); // drawing that time will say what is wrong
    scene_play(scene, time, unread);
    diagnostics_destroy(unread);
}

// Input at an earlier time starts another future, in place of the one that was played. A key that
// was let go in that future is let go now.
static void forget_after(DioramaScene *scene, double time) {
    uint64_t seen = 0, released = 0;
    while (scene->inputs.count > 0 &&
           scene->inputs.items[scene->inputs.count - 1].time > time + SAME_TIME) {
        const Input *input = &scene->inputs.items[--scene->inputs.count];
        uint64_t bit = (uint64_t)(input->kind == INPUT_KEY) << input->key;
        released |= input->is_down ? 0 : bit & ~seen;
        seen |= bit;
    }
    for (int key = 0; released >> key; key++)
        if (released >> key & 1)
            ARRAY_PUSH(scene->inputs, (Input){INPUT_KEY, time, .key = key});
    if (scene->player->played_until > time + SAME_TIME) {
        player_rewind(scene->player);
        scene->meetings_told_until = fmin(scene->meetings_told_until, time);
    }
}

void scene_note_movement(DioramaScene *scene, double time) {
    if (scene->player->watches_viewer)
        forget_after(scene, time);
}

static bool add_input(DioramaScene *scene, Input input, Diagnostics *diagnostics) {
    if (!isfinite(input.time + input.position.x + input.position.y + input.position.z +
                  glms_vec3_norm(input.velocity)))
        return report_error(diagnostics, NOWHERE, "times, positions and velocities must be finite");
    forget_after(scene, input.time);
    ARRAY_PUSH(scene->inputs, input);
    size_t count = scene->inputs.count;
    if (scene_play(scene, input.time, diagnostics))
        return true;
    scene->inputs.count = count - 1;
    player_rewind(scene->player);
    return false;
}

bool diorama_play(DioramaScene *scene, double time, DioramaReport *report) {
    if (!isfinite(time))
        return report_error(report->diagnostics, NOWHERE, "the time must be a finite number");
    return scene_play(scene, time, report->diagnostics);
}

bool diorama_uses_key(const DioramaScene *scene, const char *key) {
    return script_uses_key(scene->script, key_named(key));
}

bool diorama_key(DioramaScene *scene, const char *key, bool is_down, double time,
                 DioramaReport *report) {
    if (key_named(key) == NO_KEY)
        return report_error(report->diagnostics, NOWHERE, "events have no key \"%.80s\"", key);
    return add_input(scene, (Input){INPUT_KEY, time, .key = key_named(key), .is_down = is_down},
                     report->diagnostics);
}

bool diorama_click(DioramaScene *scene, const DioramaFrame *frame, double x, double y,
                   DioramaReport *report) {
    if (!scene_play(scene, frame->time, report->diagnostics))
        return false;
    Hit hit = scene_hit_under(scene, frame, x, y);
    uint32_t actor =
        hit.kind == HIT_INSTANCE ? player_clickable(scene->player, hit.index) : NO_INDEX;
    return actor == NO_INDEX ||
           add_input(scene,
                     (Input){INPUT_CLICK, frame->time,
                             .identity = scene->world->actors.items[actor].identity},
                     report->diagnostics);
}

DioramaSpawned diorama_spawn(DioramaScene *scene, const DioramaSpawn *spawn,
                             DioramaReport *report) {
    const Named *prefab =
        prefab_to_spawn(scene->authored, (Reference){.name = spawn->prefab}, report->diagnostics);
    if (!prefab)
        return 0;
    scene->needs_rebuilding |= demand_pool(&scene->demands, prefab->name, 1);
    const double *at = spawn->position, *velocity = spawn->velocity;
    Input input = {INPUT_SPAWN,
                   spawn->time,
                   .name = demand_name(&scene->demands, prefab->name),
                   .serial = ++scene->spawn_count,
                   .position = {at[0], at[1], at[2]},
                   .velocity = VEC3((float)velocity[0], (float)velocity[1], (float)velocity[2]),
                   .life = spawn->life > 0 ? spawn->life : NAN};
    return add_input(scene, input, report->diagnostics) ? input.serial : 0;
}

bool diorama_remove_spawned(DioramaScene *scene, DioramaSpawned spawned, double time,
                            DioramaReport *report) {
    if (!scene_play(scene, time, report->diagnostics))
        return false;
    if (!player_has_spawn(scene->player, spawned, time))
        return report_error(report->diagnostics, NOWHERE,
                            "that spawned object is not in the scene at that time");
    return add_input(scene, (Input){INPUT_REMOVE, time, .serial = spawned}, report->diagnostics);
}

bool diorama_remove(DioramaScene *scene, const char *name, double time, DioramaReport *report) {
    const char *kept = demand_name(&scene->demands, name);
    scene->needs_rebuilding |= role_named(scene->authored, name) == NO_ROLE;
    if (!scene_catch_up(scene, report->diagnostics))
        return false;
    if (scene->world->roles[role_named(scene->authored, name)].count == 0)
        return world_report_unknown_name(scene->world, (Reference){.name = name},
                                         report->diagnostics);
    return add_input(scene, (Input){INPUT_REMOVE, time, .name = kept}, report->diagnostics);
}

static DioramaParty describe_party(const DioramaScene *scene, const Meeting *meeting, int side) {
    int role = meeting->rule->roles[side];
    if (role == ROLE_CAMERA)
        return (DioramaParty){.name = "$camera"};
    DioramaParty party = {.name = scene->authored->cast.items[role]};
    uint32_t actor = meeting->actors[side];
    for (const uint32_t *member = scene->world->roles[role].items; *member != actor; member++)
        party.copy++;
    const Stint *stint = stint_at(&scene->player->journal.of_actor[actor], meeting->time);
    party.spawned = stint ? stint->serial : 0;
    return party;
}

void diorama_take_meetings(DioramaScene *scene, DioramaMeetingVisitor *visit, void *user) {
    // The visitor may spawn or remove, which may play everything again, so they are listed first.
    ARRAY(DioramaMeeting) fresh = {0};
    size_t first = scene->player->meetings.count;
    while (first > 0 &&
           scene->player->meetings.items[first - 1].time > scene->meetings_told_until + SAME_TIME)
        first--;
    for (size_t i = first; i < scene->player->meetings.count; i++) {
        const Meeting *meeting = &scene->player->meetings.items[i];
        const Event *event = meeting->rule->event;
        ARRAY_PUSH(fresh,
                   (DioramaMeeting){event->node.name, meeting->time, event->when->part.count > 0,
                                    describe_party(scene, meeting, 0),
                                    describe_party(scene, meeting, 1)});
    }
    scene->meetings_told_until = fmax(scene->meetings_told_until, scene->player->played_until);
    FOR_EACH (meeting, fresh)
        visit(user, meeting);
    ARRAY_FREE(fresh);
}
