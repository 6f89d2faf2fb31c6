#include "events/actions.h"

#include "base/random.h"
#include "world/joint.h"

Pose player_pose(const Player *player, double time) {
    return pose_at(player->world, player->controls, time, 16.0f / 9);
}

dvec3 player_viewer(const Player *player, double time) {
    if (is_given(player->viewer.x))
        return player->viewer;
    return pose_at(player->world, player->untouched, time, 16.0f / 9).viewpoint.transform.origin;
}

static bool locate(const Player *player, Pose *pose, uint32_t actor, dvec3 *place) {
    if (actor == THE_VIEWER) {
        *place = player_viewer(player, pose->time);
        return true;
    }
    Transform transform;
    bool is_there = pose_placement(pose, &player->world->actors.items[actor].placement, &transform);
    *place = transform.origin;
    return is_there;
}

bool actor_is_there(const Player *player, uint32_t actor, double time) {
    Pose pose = {.world = player->world, .controls = player->controls, .time = time, .aspect = 1};
    return locate(player, &pose, actor, &(dvec3){0});
}

// It takes the first idle copy, so that what is drawn does not depend on the size of the pool.
uint32_t spawn_actor(Player *player, int role, Stint stint) {
    const Role *members = &player->world->roles[role];
    IdleSearch *search = &player->idle_searches[role];
    if (search->time != stint.from)
        *search = (IdleSearch){.time = stint.from};
    while (search->next < members->count) {
        uint32_t actor = members->items[search->next++];
        Stints *stints = &player->journal.of_actor[actor];
        bool is_idle =
            stints->count == 0 || stints->items[stints->count - 1].until + IDLE_TIME < stint.from;
        if (player->world->actors.items[actor].is_pooled && is_idle) {
            ARRAY_PUSH(*stints, stint);
            return actor;
        }
    }
    player->short_role = role;
    return NO_INDEX;
}

void remove_actor(Player *player, uint32_t actor, double time) {
    if (actor == THE_VIEWER)
        return;
    Stints *stints = &player->journal.of_actor[actor];
    const Actor *removed = &player->world->actors.items[actor];
    if (!actor_is_on_stage(&(Pose){player->world, player->controls, .time = time}, removed))
        return;
    if (removed->is_pooled)
        stints->items[stints->count - 1].until = time;
    else
        ARRAY_PUSH(*stints, (Stint){.from = time});
    player->firings++;
}

void remove_role(Player *player, int role, double time) {
    FOR_EACH (actor, player->world->roles[role])
        remove_actor(player, *actor, time);
}

// False when nothing of that role is there. Of several, the pick depends only on the time.
static bool find_place(const Player *player, int role, double time, const uint32_t pair[2],
                       dvec3 *place) {
    Pose pose = player_pose(player, time);
    *place = (dvec3){0};
    if (role < 0) { // one of the pair has a place even after it has been removed
        if (role != NO_ROLE)
            locate(player, &pose, role == ROLE_CAMERA ? THE_VIEWER : pair[role == ROLE_B], place);
        return true;
    }
    Random random = {hash_pair((uint64_t)llround(time * 1e4), (uint64_t)role)};
    uint64_t present = 0;
    FOR_EACH (actor, player->world->roles[role]) {
        dvec3 own;
        if (locate(player, &pose, *actor, &own) && random_bits(&random) % ++present == 0)
            *place = own;
    }
    return present > 0;
}

static const Amount *next_in_cycle(const Step *step, const double now[3]) {
    const Action *action = step->action;
    for (size_t i = 0; i < action->cycle.count; i++) {
        double parts[3];
        amount_parts(&action->cycle.items[i], step->field, parts);
        if (fabs(parts[0] - now[0]) + fabs(parts[1] - now[1]) + fabs(parts[2] - now[2]) < 1e-5)
            return &action->cycle.items[(i + 1) % action->cycle.count];
    }
    return &action->cycle.items[0];
}

static void set_value(const Step *step, double time) {
    const Action *action = step->action;
    // A change that is under way counts as done, so that two quick presses add up to two.
    dvec3 aim = live_destination(step->track, time);
    double parts[3] = {aim.x, aim.y, aim.z}, change[3], low[3], high[3], least, most;
    if (action->by.count == 0) {
        amount_parts(action->to.count ? &action->to : next_in_cycle(step, parts), step->field,
                     parts);
    } else {
        amount_parts(&action->by, step->field, change);
        amount_parts(&action->min, step->field, low);
        amount_parts(&action->max, step->field, high);
        field_range(step->field, &least, &most);
        for (int i = 0; i < 3; i++) {
            parts[i] = fmax((is_given(parts[i]) ? parts[i] : 0) + change[i],
                            action->min.count ? fmax(low[i], least) : least);
            parts[i] = fmin(parts[i], action->max.count ? fmin(high[i], most) : most);
        }
    }
    live_record(step->track, time, action->over, parts);
}

static void take_step(Player *player, const Step *step, double time, const uint32_t pair[2]) {
    const Action *action = step->action;
    dvec3 place;
    if (action->set.name) {
        set_value(step, time);
    } else if (action->camera.name) {
        ARRAY_PUSH(player->journal.cuts,
                   (Cut){time, camera_find(player->world, action->camera, NULL)});
    } else if (action->remove.name && step->role < 0) {
        remove_actor(player, pair[step->role == ROLE_B], time);
    } else if (action->remove.name) {
        remove_role(player, step->role, time);
    } else if (find_place(player, step->at, time, pair, &place)) {
        spawn_actor(player, step->role,
                    (Stint){time, is_given(action->life) ? time + action->life : INFINITY,
                            dvec3_add(place, action->position), .velocity = action->velocity});
    }
}

void fire_rule(Player *player, size_t index, double time, const uint32_t pair[2]) {
    const Rule *rule = &player->script->rules.items[index];
    const Event *event = rule->event;
    RuleState *state = &player->states[index];
    if (state->has_fired && (event->once || time + SAME_TIME < state->fired_at + event->rest))
        return;
    state->has_fired = true;
    state->fired_at = time;
    player->firings += 1 + event->actions.count;
    if (trigger_is_of_pair(event->when))
        ARRAY_PUSH(player->meetings, (Meeting){time, rule, {pair[0], pair[1]}});
    for (size_t i = 0; i < event->actions.count; i++)
        take_step(player, &rule->steps[i], time, pair);
}
