#include "events/script.h"

#include "base/color.h"
#include "scene/tables.h"

#include <string.h>

// Sizes of pools: where nothing says how many copies will be needed, where something does, and for
// a host program or a pool that ran out.
enum { GUESSED_POOL = 32, LARGEST_FIRST_POOL = 1024, SMALLEST_DEMAND = 16 };

void demands_free(Demands *demands) {
    ARRAY_FREE(demands->names);
    ARRAY_FREE(demands->pools);
    arena_free(&demands->arena);
}

const char *demand_name(Demands *demands, const char *name) {
    FOR_EACH (known, demands->names)
        if (strcmp(*known, name) == 0)
            return *known;
    ARRAY_PUSH(demands->names, arena_copy_text(&demands->arena, name));
    return demands->names.items[demands->names.count - 1];
}

bool demand_pool(Demands *demands, const char *prefab, int size) {
    FOR_EACH (pool, demands->pools) {
        if (strcmp(pool->prefab, prefab) != 0)
            continue;
        bool grows = size > pool->size;
        pool->size = MAX(size, pool->size);
        return grows;
    }
    ARRAY_PUSH(demands->pools, (PoolSize){arena_copy_text(&demands->arena, prefab), size});
    return true;
}

int role_named(const Scene *scene, const char *name) {
    for (size_t role = 0; role < scene->cast.count; role++)
        if (strcmp(scene->cast.items[role], name) == 0)
            return (int)role;
    return NO_ROLE;
}

static int cast_role(Scene *scene, const char *name) {
    if (role_named(scene, name) == NO_ROLE)
        ARRAY_PUSH(scene->cast, arena_copy_text(&scene->arena, name));
    return role_named(scene, name);
}

const Named *prefab_named(const Scene *scene, Reference name, Diagnostics *diagnostics) {
    Suggestion suggestion = {.typed = name.name};
    FOR_EACH (named, scene->directory->named) {
        if (named->table == &object_table && strcmp(named->name, name.name) == 0)
            return named;
        if (named->table == &object_table)
            suggestion_consider(&suggestion, named->name);
    }
    if (diagnostics)
        report_error(diagnostics, name.where, "unknown prefab \"%.80s\"%s", name.name,
                     did_you_mean(suggestion.best).text);
    return NULL;
}

const Named *prefab_to_spawn(const Scene *scene, Reference name, Diagnostics *diagnostics) {
    const Named *prefab = prefab_named(scene, name, diagnostics);
    if (!prefab || thing_is_complete(&object_table, prefab->thing))
        return prefab;
    if (diagnostics)
        report_error(diagnostics, name.where, "the prefab \"%s\" lacks a key that it needs",
                     prefab->name);
    return NULL;
}

// A pool is a group with copies that all lie in one place, each holding the prefab.
static void make_pool(Scene *scene, const Named *prefab, int least, int more) {
    size_t index = 0;
    while (index < scene->pools.count && scene->pools.items[index].pool_of != prefab->name)
        index++;
    if (index == scene->pools.count) {
        Object group = {.node.where = prefab->thing->where,
                        .scale = VEC3(1, 1, 1),
                        .schedule = {{NAN, NAN}, NAN, .enabled = true},
                        .children = {(const Object *)prefab->thing, 1},
                        .pool_of = prefab->name};
        ARRAY_PUSH(scene->pools, group);
    }
    Object *pool = &scene->pools.items[index];
    int size = pool->repeat ? pool->repeat->count[0] : 0;
    Repeat copies = {.count = {MIN(MAX(size + more, least), MOST_SPAWNED), 1, 1}};
    if (copies.count[0] > size)
        pool->repeat = arena_copy(&scene->arena, &copies, sizeof copies);
    cast_role(scene, prefab->name);
}

void script_meet_demands(Scene *scene, const Demands *demands) {
    FOR_EACH (name, demands->names)
        cast_role(scene, *name);
    FOR_EACH (pool, demands->pools) {
        const Named *prefab = prefab_to_spawn(scene, (Reference){.name = pool->prefab}, NULL);
        if (prefab)
            make_pool(scene, prefab, MAX(pool->size, SMALLEST_DEMAND), 0);
    }
}

void amount_parts(const Amount *amount, const Field *field, double parts[3]) {
    for (int i = 0; i < 3; i++) {
        parts[i] = i < field->kind->parts ? amount->parts[amount->count == 1 ? 0 : i] : 0;
        if (field->kind == &color_kind && !amount->is_named_color)
            parts[i] = copysign(srgb_to_linear((float)fabs(parts[i])), parts[i]);
    }
}

static void check_amount(const Amount *amount, const Step *step, bool is_a_value,
                         Diagnostics *diagnostics) {
    const Kind *kind = step->field->kind;
    double parts[3];
    amount_parts(amount, step->field, parts);
    if (amount->count == 0)
        return;
    if (step->is_switch && !(amount->is_flag && is_a_value && step->action->over == 0))
        report_error(diagnostics, amount->where,
                     "\"enabled\" takes true or false, with \"to\" or \"cycle\" and no \"over\"");
    else if ((amount->count != kind->parts && !(amount->count == 1 && kind->one_for_all)) ||
             (amount->is_named_color && kind != &color_kind) || amount->is_flag != step->is_switch)
        report_error(diagnostics, amount->where, "\"%s\" takes %s", step->field->key,
                     kind->description);
    else if (is_a_value && !live_accepts(step->track, parts))
        report_error(diagnostics, amount->where, "this is out of range for \"%s\"",
                     step->field->key);
}

typedef struct {
    Script *script;
    Scene *scene;
    const Event *event;
    Diagnostics *diagnostics;
} Reading;

static int read_role(const Reading *reading, Reference name, bool may_be_camera, bool may_be_pair) {
    if (!name.name)
        return NO_ROLE;
    if (name.name[0] != '$')
        return cast_role(reading->scene, name.name);
    const Trigger *trigger = reading->event->when;
    bool has_pair = may_be_pair && trigger_is_of_pair(trigger);
    if (text_matches(name.name, "$a") && (has_pair || (may_be_pair && trigger->click.name)))
        return ROLE_A;
    if (text_matches(name.name, "$b") && has_pair)
        return ROLE_B;
    if (text_matches(name.name, "$camera") && may_be_camera)
        return ROLE_CAMERA;
    report_error(reading->diagnostics, name.where, "\"%.80s\" stands for nothing here", name.name);
    return NO_ROLE;
}

// NO_INDEX after reporting why.
static uint32_t bind_step(const Reading *reading, Step *step) {
    Scene *scene = reading->scene;
    Reference path = step->action->set;
    Address address = address_find(scene->directory, path, TO_READ, NULL);
    step->is_switch = address.field && !address.is_fixed && schedule_enabled_at(&address);
    if (!step->is_switch)
        return bindings_add(&reading->script->bindings, scene, path, reading->diagnostics);
    address = address_find(scene->directory, path, TO_WRITE, NULL);
    return bindings_add_at(&reading->script->bindings, scene, path,
                           schedule_switch(schedule_enabled_at(&address), &scene->arena));
}

// About the most copies that one action has on stage at a time. Outgrowing a pool is harmless, but
// it holds up a frame.
static int copies_needed(const Event *event, const Action *action) {
    const double quickest_taps = 0.125;
    const Trigger *trigger = event->when;
    if (event->once || (is_given(trigger->time) && !is_given(trigger->every)))
        return 1;
    if (!is_given(action->life))
        return GUESSED_POOL;
    double period = fmax(event->rest, trigger->held ? EVENT_STEP : trigger->every);
    double copies = floor((action->life + IDLE_TIME) / (period > 0 ? period : quickest_taps)) + 1;
    return (int)fmin(copies, period > 0 ? LARGEST_FIRST_POOL : GUESSED_POOL);
}

static Step read_step(const Reading *reading, const Action *action) {
    Diagnostics *diagnostics = reading->diagnostics;
    Step step = {action, read_role(reading, action->remove, false, true),
                 .at = read_role(reading, action->at, true, true)};
    const Named *prefab =
        action->spawn.name ? prefab_to_spawn(reading->scene, action->spawn, diagnostics) : NULL;
    if (prefab) {
        make_pool(reading->scene, prefab, 1, copies_needed(reading->event, action));
        step.role = role_named(reading->scene, prefab->name);
    }
    Bindings *bindings = &reading->script->bindings;
    uint32_t index = action->set.name ? bind_step(reading, &step) : NO_INDEX;
    if (index == NO_INDEX)
        return step;
    step.track = bindings->items.items[index].track;
    step.field = bindings->items.items[index].field;
    check_amount(&action->to, &step, true, diagnostics);
    check_amount(&action->by, &step, false, diagnostics);
    check_amount(&action->min, &step, false, diagnostics);
    check_amount(&action->max, &step, false, diagnostics);
    FOR_EACH (amount, action->cycle)
        check_amount(amount, &step, true, diagnostics);
    return step;
}

Script *script_create(Scene *scene, Diagnostics *diagnostics) {
    Script *script = NEW(Script, 1);
    size_t errors = diagnostics_error_count(diagnostics);
    FOR_EACH (event, scene->events) {
        const Trigger *trigger = event->when;
        Reading reading = {script, scene, event, diagnostics};
        Step *steps = ARENA_NEW(&scene->arena, Step, event->actions.count);
        Rule rule = {event, {NO_ROLE, NO_ROLE}, steps};
        for (int i = 0; i < 2; i++)
            rule.roles[i] = read_role(&reading, trigger_name(trigger, i),
                                      !trigger->click.name && !trigger->gone.name, false);
        FOR_EACH (action, event->actions)
            *steps++ = read_step(&reading, action);
        ARRAY_PUSH(script->rules, rule);
    }
    if (diagnostics_error_count(diagnostics) == errors)
        return script;
    script_destroy(script);
    return NULL;
}

bool script_uses_key(const Script *script, int key) {
    FOR_EACH (rule, script->rules)
        if (key != NO_KEY && rule->event->when->key == key)
            return true;
    return false;
}

void script_destroy(Script *script) {
    if (!script)
        return;
    ARRAY_FREE(script->rules);
    bindings_free(&script->bindings);
    free(script);
}
