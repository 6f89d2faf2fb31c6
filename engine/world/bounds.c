// Measures the world as it is at time 0, and for a camera that frames everything, where it travels.
#include "world/body.h"
#include "world/builder.h"
#include "world/framing.h"

static Body body_in_box(const Placement *placement, Box box) {
    return (Body){placement, box, glms_vec3_norm(box_half_size(box))};
}

Body instance_body(const World *world, size_t index) {
    const Instance *instance = &world->instances.items[index];
    const Mesh *mesh = world->looks.items[instance->look].mesh;
    return (Body){&instance->placement, mesh->bounds, mesh->radius};
}

Body terrain_body(const World *world, size_t index) {
    const PlacedTerrain *terrain = &world->terrains.items[index];
    return body_in_box(&terrain->placement, (Box){glms_vec3_mul(TERRAIN_CUBE.min, terrain->size),
                                                  glms_vec3_mul(TERRAIN_CUBE.max, terrain->size)});
}

static Body water_body(const World *world, size_t index) {
    const PlacedWater *placed = &world->waters.items[index];
    vec2s size = placed->water->size;
    return body_in_box(&placed->placement, box_around((vec3s){0}, VEC3(size.x / 2, 0, size.y / 2)));
}

// With every burst at its fullest.
static Body fireworks_body(const World *world, size_t index) {
    const PlacedFireworks *placed = &world->fireworks.items[index];
    const Fireworks *show = placed->fireworks;
    float radius = show->radius.max;
    float x = show->spread.x / 2 + radius, z = show->spread.y / 2 + radius;
    return body_in_box(&placed->placement,
                       (Box){VEC3(-x, smaller(show->height.min - radius, 0), -z),
                             VEC3(x, larger(show->height.max + radius, 0), z)});
}

static Body particles_body(const World *world, size_t index) {
    const PlacedParticles *placed = &world->particles.items[index];
    ParticleReach reach = particles_reach(&placed->style);
    return body_in_box(&placed->placement, box_sum(reach.thrown, reach.carried));
}

static Body fog_volume_body(const World *world, size_t index) {
    const PlacedFogVolume *placed = &world->fog_volumes.items[index];
    return body_in_box(&placed->placement,
                       box_around(VEC3(0, 0, 0), fog_volume_half_size(placed->volume)));
}

// The types that have an array of their own in the world.
static const struct {
    ObjectType type;
    Body (*body)(const World *world, size_t index);
    size_t count_offset;
} PLACED[] = {
    {OBJECT_PARTICLES, particles_body, offsetof(World, particles.count)},
    {OBJECT_FOG_VOLUME, fog_volume_body, offsetof(World, fog_volumes.count)},
    {OBJECT_WATER, water_body, offsetof(World, waters.count)},
    {OBJECT_TERRAIN, terrain_body, offsetof(World, terrains.count)},
    {OBJECT_FIREWORKS, fireworks_body, offsetof(World, fireworks.count)},
};

Body placed_body(const World *world, ObjectType type, size_t index) {
    size_t row = 0;
    while (PLACED[row].type != type)
        row++;
    return PLACED[row].body(world, index);
}

static bool has_solids(const World *world) {
    return world->instances.count + world->terrains.count + world->waters.count > 0;
}

// Fog counts only where there is nothing else to frame: a wide bank would dwarf what stands in it.
static size_t framed_count(const World *world, size_t row) {
    bool is_left_out = PLACED[row].type == OBJECT_FOG_VOLUME && has_solids(world);
    return is_left_out ? 0 : *(const size_t *)((const char *)world + PLACED[row].count_offset);
}

// Likewise, weather around other things counts as a point.
static Body framed_body(const World *world, size_t row, size_t index) {
    Body body = PLACED[row].body(world, index);
    if (PLACED[row].type != OBJECT_PARTICLES || !has_solids(world))
        return body;
    ParticlePreset preset = world->particles.items[index].style.preset;
    return preset == PRESET_SNOW || preset == PRESET_RAIN ? (Body){.placement = body.placement}
                                                          : body;
}

size_t body_count(const World *world) {
    size_t count = world->instances.count;
    for (size_t row = 0; row < COUNT_OF(PLACED); row++)
        count += framed_count(world, row);
    return count;
}

Body body_at(const World *world, size_t index) {
    if (index < world->instances.count)
        return instance_body(world, index);
    index -= world->instances.count;
    size_t row = 0;
    for (; index >= framed_count(world, row); row++)
        index -= framed_count(world, row);
    return framed_body(world, row, index);
}

double world_vertex_count(const World *world) {
    double count = 0;
    FOR_EACH (instance, world->instances)
        count += world->looks.items[instance->look].mesh->levels[0].vertex_count;
    return count;
}

// A turned sphere is no wider than before, though its box is.
Box body_box(Pose *pose, const Body *body, dvec3 anchor, float *radius) {
    Transform transform = pose_transform(pose, body->placement);
    Box box = box_transformed(body->box, &transform, anchor);
    *radius = body->radius * basis_stretch(&transform.basis);
    vec3s half = glms_vec3_minv(box_half_size(box), VEC3(*radius, *radius, *radius));
    *radius = smaller(*radius, glms_vec3_norm(half));
    return box_around(box_center(box), half);
}

// A camera that frames everything cannot also frame what it carries, or what is yet to be spawned.
static bool is_carried(const World *world, const Body *body) {
    return placement_traits(world, body->placement) & (TRAIT_CARRIED | TRAIT_SPAWNED);
}

static bool frames_everything(const World *world) {
    FOR_EACH (rig, world->rigs)
        if (!is_given(rig->camera->position.x) && rig->camera->type != CAMERA_CHASE)
            return true;
    return false;
}

// What only turns on the spot is framed as it stands.
static Box framed_box(Pose *pose, const Body *body, dvec3 anchor, float *radius) {
    const World *world = pose->world;
    Box box = body_box(pose, body, anchor, radius), reach;
    if (!(placement_traits(world, body->placement) & TRAIT_MOVES) ||
        !placement_reach(world, body->placement, body->box, body->radius, &reach) ||
        glms_vec3_norm(box_half_size(reach)) <= 2 * *radius)
        return box;
    *radius = glms_vec3_norm(box_half_size(reach));
    vec3s center = glms_vec3_add(box_center(reach), offset_between(anchor, world->anchor));
    return box_around(center, box_half_size(reach));
}

static float tight_radius(Pose *pose) {
    const World *world = pose->world;
    float farthest = 0, radius;
    for (size_t i = 0, count = body_count(world); i < count; i++) {
        Body body = body_at(world, i);
        if (is_carried(world, &body))
            continue;
        Box box = framed_box(pose, &body, world_middle(world), &radius);
        farthest = larger(farthest, glms_vec3_norm(box_center(box)) + radius);
    }
    return farthest;
}

void world_measure(World *world) {
    Pose pose = pose_at_start(world);
    Box bounds = EMPTY_BOX;
    size_t count = body_count(world);
    bool frames = frames_everything(world);
    // Starting from the middle makes the anchor a typical object, and not the ground.
    for (size_t step = 0, i = count / 2; step < count; step++, i = i + 1 < count ? i + 1 : 0) {
        Body body = body_at(world, i);
        if (is_carried(world, &body))
            continue;
        if (box_is_empty(bounds))
            world->anchor = pose_transform(&pose, body.placement).origin;
        float radius;
        bounds = box_union(bounds,
                           (frames ? framed_box : body_box)(&pose, &body, world->anchor, &radius));
    }
    world->bounds = bounds;
    world->radius = box_is_empty(bounds) ? 0 : glms_vec3_norm(box_half_size(bounds));
    if (frames) {
        world->radius = smaller(world->radius, tight_radius(&pose));
        world->outline = outline_measure(world);
    }
}
