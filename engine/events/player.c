#include "events/player.h"

#include "events/actions.h"
#include "world/rig.h"

#include <string.h>

static const uint32_t NO_PAIR[] = {NO_INDEX, NO_INDEX};

// A prefab that no event spawns may still be spawned by a host program.
static void check_role(const World *world, int role, Reference name, Diagnostics *diagnostics) {
    if (role >= 0 && name.name && world->roles[role].count == 0 &&
        !prefab_named(world->scene, name, NULL))
        world_report_unknown_name(world, name, diagnostics);
}

static void check_names(const Rule *rule, const World *world, Diagnostics *diagnostics) {
    for (int i = 0; i < 2; i++)
        check_role(world, rule->roles[i], trigger_name(rule->event->when, i), diagnostics);
    for (const Step *step = rule->steps; step < rule->steps + rule->event->actions.count; step++) {
        check_role(world, step->role, step->action->remove, diagnostics);
        check_role(world, step->at, step->action->at, diagnostics);
        Reference camera = step->action->camera;
        if (camera.name)
            camera_find(world, camera, diagnostics);
    }
}

Player *player_create(const Script *script, const World *world, Controls *controls,
                      Diagnostics *diagnostics) {
    size_t errors = diagnostics_error_count(diagnostics);
    FOR_EACH (rule, script->rules)
        check_names(rule, world, diagnostics);
    if (diagnostics_error_count(diagnostics) > errors)
        return NULL;
    Player *player = NEW(Player, 1);
    *player = (Player){.script = script,
                       .world = world,
                       .controls = controls,
                       .untouched = controls_create(world),
                       .journal.of_actor = NEW(Stints, world->actors.count),
                       .states = NEW(RuleState, script->rules.count),
                       .overlaps.world = world,
                       .idle_searches = NEW(IdleSearch, world->role_count)};
    controls->journal = player->untouched->journal = &player->journal;
    FOR_EACH (rule, script->rules) {
        const Trigger *trigger = rule->event->when;
        player->needs_steps |= trigger->held || (rule->roles[0] != NO_ROLE && !trigger->click.name);
        player->watches_viewer |= rule->roles[0] == ROLE_CAMERA || rule->roles[1] == ROLE_CAMERA;
        for (size_t i = 0; i < rule->event->actions.count; i++)
            player->watches_viewer |= rule->steps[i].at == ROLE_CAMERA;
    }
    player->rule_count = script->rules.count;
    player_rewind(player);
    return player;
}

void player_destroy(Player *player) {
    if (!player)
        return;
    for (size_t i = 0; i < player->world->actors.count; i++)
        ARRAY_FREE(player->journal.of_actor[i]);
    for (size_t i = 0; i < player->rule_count; i++)
        ARRAY_FREE(player->states[i].pairs);
    ARRAY_FREE(player->journal.cuts);
    ARRAY_FREE(player->pairs);
    ARRAY_FREE(player->meetings);
    ARRAY_FREE(player->actor_of_serial);
    overlaps_free(&player->overlaps);
    controls_destroy(player->untouched);
    free(player->journal.of_actor);
    free(player->states);
    free(player->idle_searches);
    free(player);
}

void player_rewind(Player *player) {
    for (size_t i = 0; i < player->world->actors.count; i++)
        player->journal.of_actor[i].count = 0;
    FOR_EACH (binding, player->script->bindings.items)
        live_clear_journal(binding->track);
    for (size_t i = 0; i < player->rule_count; i++) {
        RuleState *state = &player->states[i];
        *state = (RuleState){.next_time = player->script->rules.items[i].event->when->time,
                             .pairs = state->pairs};
        state->pairs.count = 0;
    }
    memset(player->idle_searches, 0, player->world->role_count * sizeof *player->idle_searches);
    player->journal.cuts.count = player->meetings.count = player->actor_of_serial.count = 0;
    player->held_keys = player->next_step = player->firings = player->next_input = 0;
    player->viewer.x = NAN;
    player->untouched->chosen = NO_INDEX;
    player->played_until = -INFINITY;
    player->short_role = NO_ROLE;
}

// Fires for the pairs that are in `these` but not in `those`, if both are still there.
static void fire_for_difference(Player *player, size_t rule, double time, SortItems these,
                                SortItems those) {
    size_t next = 0;
    FOR_EACH (item, these) {
        while (next < those.count && those.items[next].key < item->key)
            next++;
        const uint32_t pair[] = {(uint32_t)(item->key >> 32), (uint32_t)item->key};
        if ((next == those.count || those.items[next].key != item->key) &&
            actor_is_there(player, pair[0], time) && actor_is_there(player, pair[1], time))
            fire_rule(player, rule, time, pair);
    }
}

static void test_overlaps(Player *player, size_t index, double time) {
    const Rule *rule = &player->script->rules.items[index];
    bool has_viewer = rule->roles[0] == ROLE_CAMERA || rule->roles[1] == ROLE_CAMERA;
    Pose pose = player_pose(player, time);
    overlaps_find(&player->overlaps, &pose, rule->roles,
                  has_viewer ? player_viewer(player, time) : (dvec3){0}, &player->pairs);
    SortItems before = player->states[index].pairs, now = player->pairs;
    player->states[index].pairs = now;
    player->pairs = before;
    bool meets = rule->event->when->meet.count > 0;
    fire_for_difference(player, index, time, meets ? now : before, meets ? before : now);
}

static void test_gone(Player *player, size_t index, double time) {
    const Role *role = &player->world->roles[player->script->rules.items[index].roles[0]];
    RuleState *state = &player->states[index];
    bool is_present = false;
    for (size_t tried = 0; tried < role->count && !is_present; tried++) {
        is_present = actor_is_there(player, role->items[state->witness], time);
        state->witness = (state->witness + !is_present) % role->count;
    }
    if (state->was_present && !is_present)
        fire_rule(player, index, time, NO_PAIR);
    state->was_present = is_present;
}

// Rules that fall due together fire in the order of the file.
static void test_rules(Player *player, double time, bool is_step) {
    for (size_t i = 0; i < player->rule_count; i++) {
        const Trigger *trigger = player->script->rules.items[i].event->when;
        RuleState *state = &player->states[i];
        if (state->next_time <= time + SAME_TIME) {
            state->next_time =
                trigger->time +
                (round((time - trigger->time) / trigger->every) + 1) * trigger->every;
            player->firings++;
            fire_rule(player, i, time, NO_PAIR);
        } else if (is_step && trigger->held && player->held_keys >> trigger->key & 1) {
            fire_rule(player, i, time, NO_PAIR);
        } else if (is_step && trigger_is_of_pair(trigger)) {
            test_overlaps(player, i, time);
        } else if (is_step && trigger->gone.name) {
            test_gone(player, i, time);
        }
    }
}

// The actor that is the clicked one or holds it, if the rule waits for a click on that.
static uint32_t find_clicked(const World *world, const Rule *rule, uint32_t instance) {
    if (!rule->event->when->click.name)
        return NO_INDEX;
    FOR_EACH (index, world->roles[rule->roles[0]])
        if (instance >= world->actors.items[*index].first_instance &&
            instance < world->actors.items[*index].end_instance)
            return *index;
    return NO_INDEX;
}

uint32_t player_clickable(const Player *player, uint32_t instance) {
    uint32_t innermost = NO_INDEX;
    FOR_EACH (rule, player->script->rules) {
        uint32_t actor = find_clicked(player->world, rule, instance);
        if (actor != NO_INDEX && (innermost == NO_INDEX || actor > innermost))
            innermost = actor;
    }
    return innermost;
}

static void take_click(Player *player, const Input *input) {
    const World *world = player->world;
    uint32_t instance = NO_INDEX;
    FOR_EACH (actor, world->actors)
        instance = actor->identity == input->identity ? actor->first_instance : instance;
    for (size_t i = 0; i < player->rule_count; i++) {
        uint32_t actor = find_clicked(world, &player->script->rules.items[i], instance);
        if (actor != NO_INDEX)
            fire_rule(player, i, input->time, (uint32_t[]){actor, NO_INDEX});
    }
}

static void take_key(Player *player, const Input *input) {
    uint64_t bit = (uint64_t)1 << input->key;
    bool is_new = input->is_down && !(player->held_keys & bit);
    player->held_keys = input->is_down ? player->held_keys | bit : player->held_keys & ~bit;
    // A held key fires at once too, so that the briefest tap counts.
    for (size_t i = 0; is_new && i < player->rule_count; i++)
        if (player->script->rules.items[i].event->when->key == input->key)
            fire_rule(player, i, input->time, NO_PAIR);
}

static void take_host_change(Player *player, const Input *input) {
    int role = input->name ? role_named(player->world->scene, input->name) : NO_ROLE;
    if (input->kind == INPUT_SPAWN) {
        Stint stint = {input->time, is_given(input->life) ? input->time + input->life : INFINITY,
                       input->position, input->velocity, input->serial};
        while (player->actor_of_serial.count <= input->serial)
            ARRAY_PUSH(player->actor_of_serial, NO_INDEX);
        if (role != NO_ROLE &&
            prefab_named(player->world->scene, (Reference){.name = input->name}, NULL))
            player->actor_of_serial.items[input->serial] = spawn_actor(player, role, stint);
    } else if (role != NO_ROLE) {
        remove_role(player, role, input->time);
    } else if (!input->name && player_has_spawn(player, input->serial, input->time)) {
        remove_actor(player, player->actor_of_serial.items[input->serial], input->time);
    }
}

bool player_has_spawn(const Player *player, uint64_t serial, double time) {
    uint32_t actor =
        serial < player->actor_of_serial.count ? player->actor_of_serial.items[serial] : NO_INDEX;
    const Stint *stint =
        actor == NO_INDEX ? NULL : stint_at(&player->journal.of_actor[actor], time);
    return stint && stint->serial == serial && time + SAME_TIME < stint->until;
}

static void take_viewer(Player *player, const Input *input) {
    player->viewer = input->position;
    player->untouched->chosen =
        input->camera < player->world->cameras.count ? input->camera : NO_INDEX;
}

static void take_input(Player *player, const Input *input) {
    if (input->kind == INPUT_KEY)
        take_key(player, input);
    else if (input->kind == INPUT_CLICK)
        take_click(player, input);
    else if (input->kind == INPUT_VIEWER)
        take_viewer(player, input);
    else
        take_host_change(player, input);
}

// At one instant the rules come before input, which is the order in which they really happen.
PlayOutcome player_advance(Player *player, const Inputs *inputs, double time) {
    if (player->needs_steps && time / EVENT_STEP - (double)player->next_step > MOST_STEPS_AT_ONCE)
        return PLAY_TOO_LONG;
    while (player->short_role == NO_ROLE && player->firings <= MOST_FIRINGS) {
        double step_time = player->needs_steps ? (double)player->next_step * EVENT_STEP : INFINITY,
               due = step_time;
        for (size_t i = 0; i < player->rule_count; i++)
            due = fmin(due, player->states[i].next_time);
        const Input *input =
            player->next_input < inputs->count ? &inputs->items[player->next_input] : NULL;
        if (input && input->time + SAME_TIME < due && input->time <= time + SAME_TIME) {
            player->next_input++;
            take_input(player, input);
        } else if (due <= time + SAME_TIME) {
            bool is_step = step_time <= due + SAME_TIME;
            player->next_step += is_step;
            test_rules(player, due, is_step);
        } else {
            player->played_until = fmax(player->played_until, time);
            return PLAY_DONE;
        }
    }
    return player->short_role == NO_ROLE ? PLAY_TOO_LONG : PLAY_NEEDS_POOL;
}
