#include "world/actors.h"

#include "world/builder.h"

const Stint *stint_at(const Stints *stints, double time) {
    size_t low = 0, high = stints->count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (stints->items[middle].from <= time + SAME_TIME)
            low = middle + 1;
        else
            high = middle;
    }
    return low > 0 ? &stints->items[low - 1] : NULL;
}

uint32_t journal_camera(const Journal *journal, double time) {
    size_t count = journal->cuts.count;
    while (count > 0 && journal->cuts.items[count - 1].time > time + SAME_TIME)
        count--;
    return count > 0 ? journal->cuts.items[count - 1].camera : NO_INDEX;
}

bool actor_is_on_stage(const Pose *pose, const Actor *actor) {
    return pose_gate_is_open(pose, &pose->world->joints.items[actor->gate]);
}

Headcount pose_headcount(const Pose *pose) {
    const World *world = pose->world;
    Headcount count = {world->object_count, world->lights.count};
    for (size_t i = 0; i < world->actors.count;) {
        const Actor *actor = &world->actors.items[i++];
        if (actor_is_on_stage(pose, actor))
            continue;
        count.objects -= actor->holds.objects;
        count.lights -= actor->holds.lights;
        i = actor->end_actor;
    }
    return count;
}

bool actor_sphere(Pose *pose, const Actor *actor, dvec3 *center, float *radius) {
    Placement middle = {IDENTITY_TRANSFORM, actor->placement.joint};
    middle.transform.origin = actor->center;
    Transform posed;
    bool is_there = pose_placement(pose, &middle, &posed);
    *center = posed.origin;
    *radius = actor->radius * basis_stretch(&posed.basis);
    return is_there;
}

bool actor_reach(const World *world, const Actor *actor, Box *reach) {
    Placement middle = {IDENTITY_TRANSFORM, actor->placement.joint};
    middle.transform.origin = actor->center;
    Box cube = box_around((vec3s){0}, glms_vec3_broadcast(actor->radius));
    if (!placement_reach(world, &middle, cube, actor->radius, reach))
        return false;
    // Stretched unevenly, it counts as a sphere of its longest radius.
    vec3s half = box_half_size(*reach);
    *reach = box_around(box_center(*reach),
                        glms_vec3_adds(half, glms_vec3_max(half) - glms_vec3_min(half)));
    return true;
}

// Whether the steps of a name such as "row/2/crate" are the last of those down to a copy. Items
// without names do not count, and a copy's number may be left out.
static bool is_called(const Ancestor *copy, const char *name, size_t length) {
    while (copy && !copy->name)
        copy = copy->parent;
    if (!copy)
        return false;
    size_t own = strlen(copy->name), digits = 0;
    while (digits < length && strchr("0123456789", name[length - digits - 1]))
        digits++;
    if (digits > 0 && digits < length && name[length - digits - 1] == '/' &&
        strtoull(name + length - digits, NULL, 10) == copy->number)
        length -= digits + 1;
    if (own > length || memcmp(name + length - own, copy->name, own) != 0)
        return false;
    return own == length ||
           (name[length - own - 1] == '/' && is_called(copy->parent, name, length - own - 1));
}

uint32_t actor_begin(Builder *builder, const Copy *copy, const Ancestor *self, Placement *frame) {
    World *world = builder->world;
    const Object *object = copy->item.kind == ITEM_OBJECT ? copy->item.object : NULL;
    bool is_pooled = object && object->pool_of, is_cast = is_pooled;
    uint32_t index = (uint32_t)world->actors.count;
    for (size_t role = 0; self->name && role < world->scene->cast.count; role++) {
        const char *name = world->scene->cast.items[role];
        if (is_called(self, name, strlen(name))) {
            ARRAY_PUSH(world->roles[role], index);
            is_cast = true;
        }
    }
    if (!is_cast)
        return NO_INDEX;
    ARRAY_PUSH(world->actors,
               (Actor){.identity = copy->lineage.identity,
                       .is_pooled = is_pooled,
                       .holds = {world->object_count, world->lights.count}, // until actor_end
                       .first_instance = (uint32_t)world->instances.count});
    *frame = place_on_stage(builder, *frame, index, copy->item.node);
    world->actors.items[index].gate = frame->joint;
    return index;
}

// A mesh's own bounds hold its coarse levels too, which bulge.
typedef struct MeshSphere {
    Box box;
    float radius;
} MeshSphere;

static MeshSphere exact_sphere(Builder *builder, const Mesh *mesh) {
    uint32_t index =
        map_intern(&builder->sphere_of_mesh, &mesh, sizeof mesh, (uint32_t)builder->spheres.count);
    if (index == builder->spheres.count) {
        MeshSphere sphere = {mesh_exact_bounds(mesh, &IDENTITY_TRANSFORM), 0};
        for (uint32_t i = 0; i < mesh->levels[0].vertex_count; i++)
            sphere.radius = larger(sphere.radius, glms_vec3_distance(mesh->positions.items[i],
                                                                     box_center(sphere.box)));
        ARRAY_PUSH(builder->spheres, sphere);
    }
    return builder->spheres.items[index];
}

// What moves within an actor counts as it stands at time 0.
void actor_end(Builder *builder, uint32_t index, const Placement *placement) {
    World *world = builder->world;
    Actor *actor = &world->actors.items[index];
    actor->placement = *placement;
    actor->end_instance = (uint32_t)world->instances.count;
    actor->end_actor = (uint32_t)world->actors.count;
    actor->holds = (Headcount){world->object_count - actor->holds.objects,
                               world->lights.count - actor->holds.lights};
    world->pooled.objects += actor->is_pooled ? actor->holds.objects : 0;
    world->pooled.lights += actor->is_pooled ? actor->holds.lights : 0;
    actor->center = placement->transform.origin;
    // Posing is safe only in a world whose references all hold.
    if (actor->first_instance == actor->end_instance ||
        diagnostics_error_count(builder->loader->diagnostics) > builder->earlier_errors)
        return;
    Pose pose = pose_at_start(world);
    Box whole = EMPTY_BOX;
    for (int pass = 0; pass < 2; pass++) { // the box first, then the sphere about its middle
        for (uint32_t i = actor->first_instance; i < actor->end_instance; i++) {
            const Instance *instance = &world->instances.items[i];
            MeshSphere sphere = exact_sphere(builder, world->looks.items[instance->look].mesh);
            Transform transform = pose_within(&pose, &instance->placement, placement->joint);
            Box box = box_transformed(sphere.box, &transform, actor->center);
            float radius = smaller(sphere.radius * basis_stretch(&transform.basis),
                                   glms_vec3_norm(box_half_size(box)));
            if (pass == 0)
                whole = box_union(whole, box);
            else
                actor->radius = larger(
                    actor->radius, glms_vec3_distance(box_center(box), box_center(whole)) + radius);
        }
    }
    actor->radius = smaller(actor->radius, glms_vec3_norm(box_half_size(whole)));
    actor->center = dvec3_add(actor->center, dvec3_from(box_center(whole)));
}
