// Bounds that hold at all times: each joint widens them by all that it can do.
#include "world/ground.h"
#include "world/joint.h"
#include "world/rotation.h"

// What lies in both a box and a sphere with one centre. Boxes suit travel, and spheres turning.
typedef struct {
    dvec3 center;
    vec3s half;
    float radius;
} Sweep;

static Sweep tightened(dvec3 center, vec3s half, float radius) {
    half = glms_vec3_minv(half, VEC3(radius, radius, radius));
    return (Sweep){center, half, smaller(radius, (float)dvec3_length(dvec3_from(half)))};
}

static Sweep sweep_of_box(Box box, float radius) {
    return tightened(dvec3_from(box_center(box)), box_half_size(box), radius);
}

static Sweep transformed(Sweep sweep, const mat3s *basis, dvec3 origin) {
    return tightened(dvec3_add(basis_apply(basis, sweep.center), origin),
                     basis_half_size(basis, sweep.half), sweep.radius * basis_stretch(basis));
}

static Sweep turned(Sweep sweep, dvec3 degrees) {
    mat3s basis = basis_from_degrees(degrees);
    return transformed(sweep, &basis, (dvec3){0});
}

// Swings the sweep around the origin, within the axes where `moving` is 1.
static Sweep swung(Sweep sweep, vec3s moving) {
    dvec3 arm = {sweep.center.x * moving.x, sweep.center.y * moving.y, sweep.center.z * moving.z};
    dvec3 corner = dvec3_add((dvec3){fabs(arm.x), fabs(arm.y), fabs(arm.z)},
                             dvec3_from(glms_vec3_mul(sweep.half, moving)));
    float radius = (float)dvec3_length(arm) + sweep.radius;
    float across = smaller((float)dvec3_length(corner), radius);
    vec3s half;
    for (int axis = 0; axis < 3; axis++)
        half.raw[axis] = moving.raw[axis] ? across : sweep.half.raw[axis];
    // The farthest point from the axis bounds the sphere too.
    vec3s along = glms_vec3_mul(sweep.half, glms_vec3_sub(VEC3(1, 1, 1), moving));
    radius = smaller(radius, hypotf(across, glms_vec3_max(along)));
    return tightened(dvec3_sub(sweep.center, arm), half, radius);
}

// A rotation whose angles are `degrees`, but for those that have a nonzero `change`.
static Sweep rotated(Sweep sweep, dvec3 degrees, dvec3 change) {
    if ((change.x != 0) + (change.y != 0) + (change.z != 0) > 1)
        return swung(sweep, VEC3(1, 1, 1));
    if (change.y != 0)
        return swung(turned(sweep, (dvec3){degrees.x, 0, degrees.z}), VEC3(1, 0, 1));
    if (change.x != 0)
        return turned(swung(turned(sweep, (dvec3){.z = degrees.z}), VEC3(0, 1, 1)),
                      (dvec3){.y = degrees.y});
    return turned(change.z != 0 ? swung(sweep, VEC3(1, 1, 0)) : sweep,
                  (dvec3){degrees.x, degrees.y, change.z != 0 ? 0 : degrees.z});
}

typedef struct {
    dvec3 lowest, highest;
} Span;

static Span span_of(const Track *track, vec3s steady) {
    Span span = {dvec3_from(steady), dvec3_from(steady)};
    if (track)
        track_bounds(track, &span.lowest, &span.highest);
    return span;
}

static dvec3 span_middle(Span span) {
    return dvec3_scale(dvec3_add(span.lowest, span.highest), 0.5);
}

static vec3s span_half(Span span) {
    return offset_between(span_middle(span), span.highest);
}

static Sweep turned_by_tracks(Sweep sweep, const Joint *joint) {
    const Object *object = joint->turn.object;
    if (track_is_live(node_track(&object->node, &object->rotation)) ||
        track_is_live(node_track(&object->node, &object->spin)))
        return swung(sweep, VEC3(1, 1, 1));
    Span angle = span_of(node_track(&object->node, &object->rotation), object->rotation);
    Span rate = span_of(node_track(&object->node, &object->spin), object->spin);
    vec3s change = glms_vec3_add(span_half(angle), span_half(rate));
    change = glms_vec3_add(change, glms_vec3_abs(vec3_from(span_middle(rate))));
    return rotated(sweep, dvec3_add(angle.lowest, (dvec3){.y = joint->turn.yaw}),
                   dvec3_from(change));
}

static Sweep widened(Sweep sweep, dvec3 shift, vec3s half) {
    return tightened(dvec3_add(sweep.center, shift), glms_vec3_add(sweep.half, half),
                     sweep.radius + glms_vec3_norm(half));
}

// Scaled by the middle of the span, and widened by what the rest of it can add.
static Sweep stretched(Sweep sweep, Span scale) {
    Transform middle = IDENTITY_TRANSFORM;
    transform_stretch(&middle, vec3_from(span_middle(scale)));
    vec3s farthest = glms_vec3_abs(vec3_from(sweep.center));
    farthest = glms_vec3_add(farthest, sweep.half);
    return widened(transformed(sweep, &middle.basis, (dvec3){0}), (dvec3){0},
                   glms_vec3_mul(farthest, span_half(scale)));
}

typedef enum { WITH_TRAVEL, WITHOUT_TRAVEL } Travel;

static bool sweep_to_world(const World *world, const Placement *placement, Travel travel,
                           Sweep *sweep);

// Across, it goes where its frame does; up and down, wherever the terrain has a surface.
static bool sweep_on_ground(const World *world, const Joint *joint, Sweep *sweep) {
    const PlacedTerrain *terrain = &world->grounds.items[joint->other];
    Placement cube = terrain->placement;
    transform_stretch(&cube.transform, terrain->size);
    Sweep surface = sweep_of_box(TERRAIN_CUBE, 1), body = *sweep;
    Sweep unit = {.half.y = 1, .radius = 1};
    if (!sweep_to_world(world, &cube, WITH_TRAVEL, &surface) ||
        !sweep_to_world(world, &joint->frame, WITH_TRAVEL, sweep))
        return false;
    sweep_to_world(world, &joint->frame, WITHOUT_TRAVEL, &body);
    sweep_to_world(world, &joint->frame, WITHOUT_TRAVEL, &unit);
    Span travelled = span_of(joint->ground.travel, VEC3(0, 0, 0));
    double below = fmin(joint->ground.height + travelled.lowest.y, 0) * unit.radius;
    double above = fmax(joint->ground.height + travelled.highest.y, 0) * unit.radius;
    sweep->center.y = surface.center.y + body.center.y + (below + above) / 2;
    sweep->half.y = surface.half.y + body.half.y + (float)(above - below) / 2;
    sweep->radius = glms_vec3_norm(sweep->half);
    return true;
}

static bool sweep_to_world(const World *world, const Placement *placement, Travel travel,
                           Sweep *sweep) {
    const Transform *transform = &placement->transform;
    *sweep = transformed(*sweep, &transform->basis,
                         travel == WITH_TRAVEL ? transform->origin : (dvec3){0});
    if (placement_is_fixed(world, placement))
        return true;
    const Joint *joint = &world->joints.items[placement->joint];
    if ((joint->kind == JOINT_TRAVEL || joint->kind == JOINT_STRETCH) &&
        track_is_live(joint->track))
        return false;
    switch ((JointKind)joint->kind) {
    case JOINT_STEER:
    case JOINT_CAMERA:
    case JOINT_SPAWN:
        return false;
    case JOINT_SCHEDULE:
    case JOINT_REMOVAL:
        break;
    case JOINT_GROUND:
        if (travel == WITH_TRAVEL)
            return sweep_on_ground(world, joint, sweep);
        break;
    case JOINT_TRAVEL:
        if (travel == WITH_TRAVEL) {
            Span path = span_of(joint->track, VEC3(0, 0, 0));
            *sweep = widened(*sweep, span_middle(path), span_half(path));
        }
        break;
    case JOINT_NUMERAL: {
        const Numeral *piece = joint->numeral.piece;
        float farthest = (MOST_DIGITS + 1) * larger(fabsf(piece->shift), piece->width);
        *sweep = widened(*sweep, (dvec3){0}, VEC3(farthest, 0, 0));
        break;
    }
    case JOINT_AIM:
        *sweep = swung(*sweep, VEC3(1, 1, 1));
        break;
    case JOINT_SPIN:
        *sweep = rotated(*sweep, dvec3_from(joint->spin.start), dvec3_from(joint->spin.rate));
        break;
    case JOINT_TURN:
        *sweep = turned_by_tracks(*sweep, joint);
        break;
    case JOINT_STRETCH:
        *sweep = stretched(*sweep, span_of(joint->track, VEC3(0, 0, 0)));
        break;
    }
    return sweep_to_world(world, &joint->frame, travel, sweep);
}

// Far from the anchor a float is coarser than a small object, so this leaves room for rounding.
static inline bool box_from_anchor(const World *world, dvec3 middle, vec3s half, Box *reach) {
    vec3s center = offset_between(world->anchor, middle);
    vec3s size = glms_vec3_add(glms_vec3_abs(center), half);
    *reach = box_around(center, glms_vec3_muladds(size, 4 * FLT_EPSILON, half));
    return isfinite(size.x + size.y + size.z);
}

bool placement_reach(const World *world, const Placement *placement, Box box, float radius,
                     Box *reach) {
    if (!placement_is_fixed(world, placement)) {
        Sweep sweep = {dvec3_from(box_center(box)), box_half_size(box), radius};
        return sweep_to_world(world, placement, WITH_TRAVEL, &sweep) &&
               box_from_anchor(world, sweep.center, sweep.half, reach);
    }
    // The same as one step of a sweep, which is all that most of a large scene needs.
    const Transform *transform = &placement->transform;
    vec3s half = basis_half_size(&transform->basis, box_half_size(box));
    half = glms_vec3_minv(half, glms_vec3_broadcast(radius * basis_stretch(&transform->basis)));
    return box_from_anchor(world, transform_point(transform, dvec3_from(box_center(box))), half,
                           reach);
}

bool instance_reach(const World *world, const Instance *instance, Box *reach) {
    const Mesh *mesh = world->looks.items[instance->look].mesh;
    return placement_reach(world, &instance->placement, mesh->bounds, mesh->radius, reach);
}
