// Puts one copy of an item in its place. Each step is done at once if nothing about it changes,
// and otherwise left to a new joint.
#include "world/builder.h"
#include "world/rotation.h"

// Posing a joint recurses through all that it depends on, so that has a limit.
enum { MOST_EFFORT = 2048 };

static const Track *track_of(const Node *node, const void *member) {
    return node->tracks ? node_track(node, member) : NULL;
}

static void depend_on(const World *world, Joint *joint, const Placement *needed) {
    if (needed->joint == NO_INDEX)
        return;
    const Joint *other = &world->joints.items[needed->joint];
    joint->effort = MIN(joint->effort + other->effort, MOST_EFFORT);
    joint->traits |= other->traits & TRAIT_FACES_VIEWER;
}

float placement_magnitude(const Builder *builder, const Placement *placement) {
    const vec3s *axes = placement->transform.basis.col;
    float own = sqrtf(larger(glms_vec3_norm2(axes[0]),
                             larger(glms_vec3_norm2(axes[1]), glms_vec3_norm2(axes[2]))));
    return placement->joint == NO_INDEX ? own : own * builder->magnitudes.items[placement->joint];
}

static float growth(const Joint *joint) {
    if (joint->kind != JOINT_STRETCH)
        return 1;
    dvec3 lowest, highest;
    track_bounds(joint->track, &lowest, &highest);
    return (float)fmax(dvec3_length(lowest), dvec3_length(highest));
}

// Hangs the joint from the placement, and leaves the placement hanging from the joint.
static void hang(Builder *builder, Placement *placement, Joint joint, const Node *node) {
    World *world = builder->world;
    joint.frame = *placement;
    joint.traits |= placement_traits(world, placement) |
                    (joint.kind == JOINT_SCHEDULE || joint.kind == JOINT_REMOVAL ? TRAIT_SCHEDULED
                                                                                 : TRAIT_MOVES);
    depend_on(world, &joint, placement);
    if (++joint.effort > MOST_EFFORT) {
        report_error(builder->loader->diagnostics, node->where,
                     "this depends on too long a chain of moving things; the limit is %d motions",
                     MOST_EFFORT);
        return;
    }
    ARRAY_PUSH(builder->magnitudes, placement_magnitude(builder, placement) * growth(&joint));
    *placement = (Placement){IDENTITY_TRANSFORM, (uint32_t)world->joints.count};
    ARRAY_PUSH(world->joints, joint);
}

// The joint is left out of the transform, so what is fixed stays in the world's own frame.
static Placement place_behind_gate(Builder *builder, Placement placement, Joint joint,
                                   const Node *node) {
    Placement gate = {IDENTITY_TRANSFORM, placement.joint};
    hang(builder, &gate, joint, node);
    return (Placement){placement.transform, gate.joint};
}

Placement place_on_schedule(Builder *builder, Placement placement, const Object *object) {
    if (!is_given(object->schedule.during[0]) && !object->schedule.switched)
        return placement;
    return place_behind_gate(builder, placement,
                             (Joint){.kind = JOINT_SCHEDULE, .schedule = &object->schedule},
                             &object->node);
}

Placement place_on_stage(Builder *builder, Placement placement, uint32_t actor, const Node *node) {
    if (!builder->world->actors.items[actor].is_pooled)
        return place_behind_gate(builder, placement, (Joint){.kind = JOINT_REMOVAL, .other = actor},
                                 node);
    hang(builder, &placement,
         (Joint){.kind = JOINT_SPAWN, .other = actor, .traits = TRAIT_SPAWNED | TRAIT_SCHEDULED},
         node);
    return placement;
}

Placement place_numeral(Builder *builder, Placement placement, const Numeral *piece,
                        const Object *text) {
    hang(builder, &placement, (Joint){.kind = JOINT_NUMERAL, .numeral = {piece, text->lettering}},
         &text->node);
    return placement;
}

// `position` is the member of `node`, as it may have a track.
static void travel(Builder *builder, Placement *placement, const Node *node,
                   const dvec3 *position) {
    const Track *track = track_of(node, position);
    if (track)
        hang(builder, placement, (Joint){.kind = JOINT_TRAVEL, .track = track}, node);
    else
        transform_shift(&placement->transform, *position);
}

static void set_down(Builder *builder, Placement *placement, const Node *node, Reference on,
                     const dvec3 *position, double lift) {
    World *world = builder->world;
    uint32_t index = reference_resolve(builder, on, USE_GROUND).index;
    if (index == NO_INDEX)
        return;
    const Track *track = node_track(node, position);
    double height = lift + (track ? 0 : position->y);
    const PlacedTerrain *terrain = &world->grounds.items[index];
    if (placement_is_fixed(world, placement) && placement_is_fixed(world, &terrain->placement)) {
        Ground ground = {terrain->heightmap, terrain->placement.transform};
        transform_stretch(&ground.transform, terrain->size);
        ground_set_down(&ground, &placement->transform, height);
        return;
    }
    Joint joint = {.kind = JOINT_GROUND, .other = index, .ground = {track, height}};
    depend_on(world, &joint, &terrain->placement);
    hang(builder, placement, joint, node);
}

static bool looks_at_viewer(const LookAt *look_at) {
    return look_at->target.name && text_matches(look_at->target.name, "$camera");
}

// The mark of a name or of a point in the world; NO_INDEX after an error.
static uint32_t mark_for(Builder *builder, const LookAt *look_at, const Copy *looker) {
    if (!look_at->target.name) {
        Placement point = AT_THE_TOP;
        travel(builder, &point, &look_at->node, &look_at->point);
        ARRAY_PUSH(builder->world->marks, point);
        return (uint32_t)builder->world->marks.count - 1;
    }
    Resolved target = reference_resolve(builder, look_at->target, USE_LOOK_AT);
    if (target.index != NO_INDEX && target.identity == looker->lineage.identity &&
        item_copies(looker->item) == 1)
        report_error(builder->loader->diagnostics, look_at->target.where,
                     "\"%s\" cannot look at itself", look_at->target.name);
    return target.index;
}

static void aim(Builder *builder, Placement *placement, const Copy *copy) {
    World *world = builder->world;
    const LookAt *look_at = copy->item.object->look_at;
    Joint joint = {.kind = JOINT_AIM, .other = NO_INDEX, .traits = TRAIT_FACES_VIEWER};
    if (!looks_at_viewer(look_at)) {
        joint = (Joint){.kind = JOINT_AIM, .other = mark_for(builder, look_at, copy)};
        if (joint.other == NO_INDEX)
            return;
        const Placement *mark = &world->marks.items[joint.other];
        if (placement_is_fixed(world, placement) && placement_is_fixed(world, mark)) {
            transform_aim(&placement->transform, mark->transform.origin);
            world->marks.count -= !look_at->target.name; // a point's mark is this copy's alone
            return;
        }
        depend_on(world, &joint, mark);
    }
    hang(builder, placement, joint, copy->item.node);
}

static void turn(Builder *builder, Placement *placement, const Object *object, float yaw) {
    const Node *node = &object->node;
    vec3s degrees = VEC3(object->rotation.x, object->rotation.y + yaw, object->rotation.z);
    if (track_of(node, &object->rotation) || track_of(node, &object->spin))
        hang(builder, placement, (Joint){.kind = JOINT_TURN, .turn = {object, yaw}}, node);
    else if (!vec3_is_zero(object->spin))
        hang(builder, placement, (Joint){.kind = JOINT_SPIN, .spin = {degrees, object->spin}},
             node);
    else if (!vec3_is_zero(degrees))
        transform_turn(&placement->transform, dvec3_from(degrees));
}

static void stretch(Builder *builder, Placement *placement, const Object *object, float factor) {
    const Track *track = track_of(&object->node, &object->scale);
    if (track)
        hang(builder, placement, (Joint){.kind = JOINT_STRETCH, .track = track}, &object->node);
    transform_stretch(&placement->transform,
                      glms_vec3_scale(track ? VEC3(1, 1, 1) : object->scale, factor));
}

// Moves the frame to where one of a repeat's copies starts from, and gives how far up that is.
static double step_to_repeat(Transform *frame, const Repeat *repeat, size_t number) {
    if (repeat->ring) {
        transform_turn(frame, (dvec3){.y = 360.0 * (double)number / repeat->ring});
        return 0;
    }
    size_t across = (size_t)repeat->count[0], up = (size_t)repeat->count[1];
    size_t row = number / across, layer = row / up;
    dvec3 step = {(double)(number % across) * repeat->step.x, (double)(row % up) * repeat->step.y,
                  (double)layer * repeat->step.z};
    transform_shift(frame, step);
    return step.y;
}

static void place_object(Builder *builder, Placement *placement, const Copy *copy, Stage stage) {
    const Object *object = copy->item.object;
    Spot spot = {.scale = 1};
    size_t number = copy->number;
    if (copy->spots) {
        spot = copy->spots[number % (size_t)object->scatter->count];
        number /= (size_t)object->scatter->count;
    }
    double lift =
        object->repeat ? step_to_repeat(&placement->transform, object->repeat, number) : 0;
    if (copy->spots)
        transform_shift(&placement->transform, (dvec3){spot.x, 0, spot.z});
    travel(builder, placement, &object->node, &object->position);
    if (builder->steering_of_identity.count > 0) {
        uint32_t steering =
            map_find(&builder->steering_of_identity, &copy->lineage.identity, sizeof(uint64_t));
        if (steering != NO_INDEX)
            hang(builder, placement, (Joint){.kind = JOINT_STEER, .other = steering},
                 &object->node);
    }
    if (object->on.name)
        set_down(builder, placement, &object->node, object->on, &object->position, lift);
    if (stage == STAGE_POSITIONED)
        return;
    if (object->look_at)
        aim(builder, placement, copy);
    turn(builder, placement, object, object->look_at ? 0 : spot.yaw);
    if (stage == STAGE_SCALED)
        stretch(builder, placement, object, spot.scale);
}

// A joint that stands for the rig, and depends on all that the rig does.
static Joint rig_joint(const World *world, uint32_t index) {
    const Rig *rig = &world->rigs.items[index];
    Joint joint = {.kind = JOINT_CAMERA, .other = index, .traits = TRAIT_CARRIED};
    depend_on(world, &joint, &rig->parent);
    for (int reading = 0; reading < 3 && rig->ground != NO_INDEX; reading++)
        depend_on(world, &joint, &world->grounds.items[rig->ground].placement);
    for (int reading = 0; reading < 2 && rig->chased != NO_INDEX; reading++)
        depend_on(world, &joint, &world->marks.items[rig->chased]);
    if (rig->looked_at != NO_INDEX)
        depend_on(world, &joint, &world->marks.items[rig->looked_at]);
    return joint;
}

// Motion may take a camera through what it looks at for an instant, but it must not stay there.
static bool is_always_blind(const World *world, const Rig *rig) {
    const Camera *camera = rig->camera;
    if (camera->type == CAMERA_CHASE || node_track(&camera->node, &camera->position))
        return false;
    Pose pose = pose_at_start(world);
    return rig->looked_at != NO_INDEX && placement_is_fixed(world, &rig->parent) &&
           placement_is_fixed(world, &world->marks.items[rig->looked_at]) &&
           rig_is_blind(&pose, rig);
}

static void resolve_rig(Builder *builder, Rig *rig, const Copy *copy) {
    const Camera *camera = rig->camera;
    Diagnostics *diagnostics = builder->loader->diagnostics;
    if (camera->on.name)
        rig->ground = reference_resolve(builder, camera->on, USE_GROUND).index;
    if (camera->look_at && looks_at_viewer(camera->look_at))
        report_error(diagnostics, camera->look_at->target.where,
                     "a camera cannot look at \"$camera\", which is itself");
    else if (camera->look_at)
        rig->looked_at = mark_for(builder, camera->look_at, copy);
    if (camera->type != CAMERA_CHASE)
        return;
    Resolved chased = reference_resolve(builder, camera->follow, USE_FOLLOW);
    rig->chased = chased.index;
    rig->steering = map_find(&builder->steering_of_identity, &chased.identity, sizeof(uint64_t));
}

uint32_t place_rig(Builder *builder, const Placement *parent, const Copy *copy) {
    World *world = builder->world;
    const uint64_t *identity = &copy->lineage.identity;
    uint32_t index = map_find(&builder->rig_of_identity, identity, sizeof *identity);
    if (index != NO_INDEX)
        return index;
    Rig rig = {copy->item.camera, parent ? *parent : AT_THE_TOP,
               parent != NULL,    NO_INDEX,
               NO_INDEX,          NO_INDEX,
               NO_INDEX};
    resolve_rig(builder, &rig, copy);
    index = (uint32_t)world->rigs.count;
    map_intern(&builder->rig_of_identity, identity, sizeof *identity, index);
    ARRAY_PUSH(world->rigs, rig);

    Diagnostics *diagnostics = builder->loader->diagnostics;
    if (rig_joint(world, index).traits & TRAIT_FACES_VIEWER)
        report_error(diagnostics, rig.camera->node.where,
                     "this camera moves with something that looks at \"$camera\", which makes a "
                     "cycle");
    else if (is_always_blind(world, &rig))
        report_error(
            diagnostics, rig.camera->node.where,
            "the camera's \"position\" is the place that it looks at, so it looks nowhere");
    return index;
}

Placement place_copy(Builder *builder, const Placement *parent, const Copy *copy, Stage stage) {
    Placement placement = parent ? *parent : AT_THE_TOP;
    Item item = copy->item;
    if (item.kind == ITEM_OBJECT) {
        place_object(builder, &placement, copy, stage);
    } else if (item.kind == ITEM_LIGHT) {
        travel(builder, &placement, item.node, &item.light->position);
        if (item.light->on.name)
            set_down(builder, &placement, item.node, item.light->on, &item.light->position, 0);
    } else {
        uint32_t rig = place_rig(builder, parent, copy);
        hang(builder, &placement, rig_joint(builder->world, rig), item.node);
    }
    return placement;
}

Spot *place_spots(Builder *builder, const Placement *parent, const Object *object,
                  Lineage lineage) {
    ScatterRequest request = {object->scatter, varied_seed(lineage, object->scatter->seed),
                              IDENTITY_TRANSFORM, NULL};
    Ground ground;
    if (object->on.name) {
        uint32_t index = reference_resolve(builder, object->on, USE_GROUND).index;
        // Posing is safe only in a world whose references all hold.
        if (index == NO_INDEX ||
            diagnostics_error_count(builder->loader->diagnostics) > builder->earlier_errors)
            return NULL;
        Pose pose = pose_at_start(builder->world);
        ground = pose_ground(&pose, index);
        request.ground = &ground;
        if (parent)
            request.frame = pose_transform(&pose, parent);
        transform_shift(&request.frame, object->position);
    }
    Spot *spots =
        builder->scatter_failed ? NULL : scatter_spots(&request, builder->loader->diagnostics);
    builder->scatter_failed = !spots;
    return spots;
}

PlacedTerrain place_terrain(Builder *builder, Placement placement, const Copy *copy) {
    const Terrain *terrain = copy->item.object->terrain;
    const Heightmap *heightmap = heightmap_load(
        builder->loader, terrain->heightmap, shared_seed(copy->lineage, terrain->heightmap->seed));
    vec3s size = is_given(terrain->size.x) || !heightmap ? terrain->size : heightmap->natural_size;
    return (PlacedTerrain){.placement = placement,
                           .heightmap = heightmap,
                           .size = size,
                           .baked = terrain->baked,
                           .detail = terrain->detail};
}
