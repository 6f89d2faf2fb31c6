// Walks the tree and fills the world's arrays. A group that is still leaves nothing behind.
#include "world/builder.h"
#include "world/rotation.h"

// Names split looks, though not draws. Past this many looks they are not worth the memory.
enum { MOST_NAMED_LOOKS = 1024 };

typedef struct {
    const Placement *placement; // NULL at the top of the scene
    Lineage lineage;
    const Material *material;
    const char *name; // the nearest one, an object's or a prefab's
    const Ancestor *ancestor;
} Parent;

// The bytes that decide an object's model, apart from its type.
static const void *shape_bytes(const Object *object, size_t *size) {
    bool is_primitive = object->type < OBJECT_MESH;
    *size = is_primitive ? sizeof(Primitive) - sizeof(Node) : sizeof object->model;
    return is_primitive ? (const void *)(&object->primitive->node + 1) : &object->model;
}

static ScaledModel find_model(Builder *builder, const Object *object) {
    size_t size;
    const uint8_t *bytes = shape_bytes(object, &size);
    uint64_t hash = object->type, word;
    for (size_t i = 0; i + sizeof word <= size; i += sizeof word) {
        memcpy(&word, bytes + i, sizeof word);
        hash = hash * 31 + word;
    }
    RecentModel *recent =
        &builder->recent_models[hash_mix(hash) % COUNT_OF(builder->recent_models)];
    if (!recent->object || recent->object->type != object->type ||
        memcmp(shape_bytes(recent->object, &size), bytes, size) != 0)
        *recent = (RecentModel){object, model_of_object(builder->loader, object)};
    return recent->scaled;
}

static uint32_t find_look(Builder *builder, Look look) {
    World *world = builder->world;
    look.name = world->looks.count < MOST_NAMED_LOOKS ? look.name : NULL;
    const void *key[] = {look.mesh, look.material, look.player, look.name};
    uint64_t hash =
        hash_pair((uintptr_t)look.mesh ^ (uintptr_t)look.name, (uintptr_t)look.material);
    RecentLook *recent = &builder->recent_looks[hash % COUNT_OF(builder->recent_looks)];
    if (recent->known && world->looks.items[recent->look].mesh == look.mesh &&
        world->looks.items[recent->look].material == look.material &&
        world->looks.items[recent->look].player == look.player &&
        world->looks.items[recent->look].name == look.name)
        return recent->look;
    uint32_t index =
        map_intern(&builder->look_of_key, key, sizeof key, (uint32_t)world->looks.count);
    if (index == world->looks.count)
        ARRAY_PUSH(world->looks, look);
    *recent = (RecentLook){index, true};
    return index;
}

static void add_shape(Builder *builder, const Object *object, const Parent *self) {
    ScaledModel scaled = find_model(builder, object);
    if (!scaled.model)
        return;
    if (scaled.model->parts.count == 0)
        map_intern(&builder->world->empty_shapes, &object, sizeof object, 0);
    Transform frame = self->placement->transform;
    transform_stretch(&frame, scaled.scale);
    bool is_text = object->type == OBJECT_TEXT;
    if (is_text && object->look_at) // which turns -Z to its target, and text is read from +Z
        transform_stretch(&frame, VEC3(-1, 1, -1));
    // Unlike a model, text inherits a material; its own only stands in for the default.
    bool keeps_own =
        is_text ? self->material == &builder->world->default_material : !object->material;
    FOR_EACH (part, scaled.model->parts) {
        Look look = {part->mesh, part->material && keeps_own ? part->material : self->material,
                     self->name, part->mesh->deformation ? object->model : NULL};
        Instance instance = {{transform_compose(&frame, &part->transform), self->placement->joint},
                             find_look(builder, look),
                             .starts_object = part == scaled.model->parts.items};
        if (part->numeral)
            instance.placement = place_numeral(builder, instance.placement, part->numeral, object);
        if (look.player)
            instance.lot = varied_seed(self->lineage, NAN) % STAGGER_LOTS;
        ARRAY_PUSH(builder->world->instances, instance);
    }
}

// Squares of lengths have to fit a float.
static bool is_too_large(const Builder *builder, const Placement *placement) {
    const double largest = 1e15;
    return !(placement_magnitude(builder, placement) <= largest &&
             dvec3_length(placement->transform.origin) <= largest);
}

static void add_object(Builder *builder, const Copy *copy, const Parent *self) {
    World *world = builder->world;
    const Object *object = copy->item.object;
    if (object->type == OBJECT_FIREWORKS) {
        ARRAY_PUSH(world->fireworks,
                   (PlacedFireworks){*self->placement, object->fireworks,
                                     varied_seed(copy->lineage, object->fireworks->seed),
                                     self->name ? self->name : "fireworks"});
    } else if (object->type == OBJECT_PARTICLES) {
        Particles style = particles_with_preset(object->particles);
        if (!is_given(style.start) && placement_traits(world, self->placement) & TRAIT_SPAWNED)
            style.start = 0; // it has not always been running
        ARRAY_PUSH(world->particles,
                   (PlacedParticles){*self->placement, style,
                                     varied_seed(copy->lineage, object->particles->seed),
                                     self->name ? self->name : "particles"});
    } else if (object->type == OBJECT_FOG_VOLUME) {
        ARRAY_PUSH(world->fog_volumes, (PlacedFogVolume){*self->placement, object->fog_volume});
    } else if (object->type == OBJECT_TERRAIN) {
        PlacedTerrain terrain = place_terrain(builder, *self->placement, copy);
        terrain.material = self->material;
        terrain.name = self->name ? self->name : "terrain";
        ARRAY_PUSH(world->terrains, terrain);
        world->object_count++;
    } else if (object->type == OBJECT_WATER) {
        ARRAY_PUSH(world->waters, (PlacedWater){*self->placement, object->water,
                                                self->name ? self->name : "water"});
        world->object_count++;
    } else if (object->type != OBJECT_GROUP) {
        add_shape(builder, object, self);
        world->object_count++;
    }
}

static void expand_family(Builder *builder, const Family *family, const Parent *parent);

static void expand_object(Builder *builder, Copy copy, const Parent *parent) {
    const Object *object = copy.item.object;
    Placement frame = parent->placement ? *parent->placement : AT_THE_TOP;
    frame = place_on_schedule(builder, frame, object);
    Lineage lineage = copy.lineage;
    Spot *spots = object->scatter ? place_spots(builder, &frame, object, lineage) : NULL;
    size_t count = object->scatter && !spots ? 1 : (size_t)item_copies(copy.item);
    Family family = item_family(copy.item);
    for (copy.spots = spots; copy.number < count; copy.number++) {
        copy.lineage = lineage_of_copy(lineage, copy.number);
        Ancestor ancestor = {object->pool_of ? object->pool_of : object->node.name, copy.number,
                             parent->ancestor};
        Placement stage = frame;
        uint32_t actor = ancestor.name ? actor_begin(builder, &copy, &ancestor, &stage) : NO_INDEX;
        Placement placement = place_copy(builder, &stage, &copy, STAGE_SCALED);
        if (is_too_large(builder, &placement)) {
            report_error(builder->loader->diagnostics, object->node.where,
                         "this is too large or too far away; the limit is 1e15 metres");
            break;
        }
        const char *name = ancestor.name ? ancestor.name : object->prefab;
        Parent self = {&placement, copy.lineage,
                       object->material ? object->material : parent->material,
                       name ? name : parent->name, &ancestor};
        add_object(builder, &copy, &self);
        if (family_size(&family) > 0)
            expand_family(builder, &family, &self);
        if (actor != NO_INDEX)
            actor_end(builder, actor, &placement);
    }
    free(spots);
}

static void expand_camera(Builder *builder, const Copy *copy, const Parent *parent) {
    uint32_t rig = place_rig(builder, parent->placement, copy);
    ARRAY_PUSH(builder->world->cameras,
               (PlacedCamera){rig, parent->placement ? parent->placement->joint : NO_INDEX});
    Family family = item_family(copy->item);
    Ancestor ancestor = {copy->item.node->name, 0, parent->ancestor};
    Placement unused = AT_THE_TOP; // a camera cannot be removed
    uint32_t actor = actor_begin(builder, copy, &ancestor, &unused);
    if (family_size(&family) == 0 && actor == NO_INDEX)
        return;
    Placement placement = place_copy(builder, parent->placement, copy, STAGE_SCALED);
    if (actor != NO_INDEX)
        actor_end(builder, actor, &placement);
    expand_family(builder, &family,
                  &(Parent){&placement, copy->lineage, parent->material, parent->name, &ancestor});
}

static void expand_light(Builder *builder, const Copy *copy, const Parent *parent) {
    Placement stage = parent->placement ? *parent->placement : AT_THE_TOP;
    uint32_t actor =
        actor_begin(builder, copy, &(Ancestor){copy->item.node->name, 0, parent->ancestor}, &stage);
    Placement placement = place_copy(builder, &stage, copy, STAGE_SCALED);
    ARRAY_PUSH(builder->world->lights,
               (PlacedLight){placement, copy->item.light, copy->lineage.identity});
    if (actor != NO_INDEX)
        actor_end(builder, actor, &placement);
}

static void expand_family(Builder *builder, const Family *family, const Parent *parent) {
    for (size_t i = 0; i < family_size(family); i++) {
        Item item = family_member(family, i);
        if (!item_schedule(item)->enabled)
            continue;
        Copy copy = {.item = item, .lineage = lineage_of_item(parent->lineage, item)};
        if (item.kind == ITEM_OBJECT)
            expand_object(builder, copy, parent);
        else if (item.kind == ITEM_CAMERA)
            expand_camera(builder, &copy, parent);
        else
            expand_light(builder, &copy, parent);
    }
}

void expand_scene(Builder *builder) {
    static const Camera framing_camera = {
        .type = CAMERA_ARCBALL,
        .schedule = {{NAN, NAN}, NAN, .enabled = true},
        .position = {NAN, NAN, NAN},
        .target = {NAN, NAN, NAN},
        .fov = 60,
        .near = NAN,
        .far = NAN,
        .orthographic = NAN,
        .speed = NAN,
    };
    World *world = builder->world;
    Parent top = {.material = &world->default_material};
    Family family = scene_family(world->scene);
    expand_family(builder, &family, &top);
    if (world->cameras.count == 0)
        expand_camera(builder, &(Copy){.item = {ITEM_CAMERA, .camera = &framing_camera}}, &top);
}
