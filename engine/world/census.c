#include "world/census.h"

#include "asset/typesetting.h"
#include "world/rig.h"

// What the culling hierarchy and the draw lists keep for an instance, beside the instance.
enum { VIEW_BYTES_PER_INSTANCE = 80, BYTES_PER_TERRAIN = 4096, PARTICLES_PER_TRAIL = 9 };
// What a frame keeps for a rocket in the air, and for an emitter that moves.
enum { BYTES_PER_ROCKET = 2048, BYTES_PER_EMITTER = 8192 };
// Here and in the driver.
enum { BYTES_PER_QUAD = 512, BYTES_PER_SEGMENT_SQUARED = 40, BYTES_PER_HEIGHT = 8 };
enum { BYTES_PER_TEXEL = 5 };   // with its mipmaps
enum { MOST_FONT_PAGES = 512 }; // each is read by a process of its own

typedef struct {
    Census *census;
    const Loader *loader;
    bool weighs_models, refused;
    double allowed_bytes;
    double
        shared_bytes; // of meshes, heightmaps and generated textures, which all their users share
    Map shared, font_pages;
    Map tally_of_family, model_files;
    ARRAY(Tally) tallies;
} Counter;

static void add(Tally *sum, const Tally *part, double times) {
    sum->objects += part->objects * times;
    sum->lights += part->lights * times;
    sum->waters += part->waters * times;
    sum->cameras += part->cameras * times;
    sum->particles += part->particles * times;
    sum->instances += part->instances * times;
    sum->bytes += part->bytes * times;
    sum->depth = MAX(sum->depth, part->depth);
}

static void check_limit(Counter *counter, Item item, double count, int most, const char *what) {
    if (count <= most || counter->refused)
        return;
    report_error(counter->loader->diagnostics, item.node->where,
                 "this makes at least %.0f %s, and the limit is %d", count, what, most);
    counter->refused = true;
}

static void check_memory(Counter *counter, const Node *node, double own_bytes) {
    double bytes = own_bytes + counter->shared_bytes;
    if (bytes <= counter->allowed_bytes || counter->refused)
        return;
    report_error(counter->loader->diagnostics, node->where,
                 "this needs at least %.0f MB of memory, and the limit here is %.0f MB",
                 bytes / 0x1p20, counter->allowed_bytes / 0x1p20);
    counter->refused = true;
}

static void check_limits(Counter *counter, Item item, const Tally *tally) {
    check_limit(counter, item, tally->objects, MOST_OBJECTS, "objects and groups");
    check_limit(counter, item, tally->waters, MOST_WATERS, "waters");
    check_limit(counter, item, tally->lights, MOST_LIGHTS, "lights");
    check_limit(counter, item, tally->cameras, MOST_CAMERAS, "cameras");
    check_limit(counter, item, tally->particles, MOST_PARTICLES, "live particles, trails included");
    check_limit(counter, item, tally->instances, INT32_MAX, "parts of models");
    check_limit(counter, item, tally->depth, DEEPEST_NESTING, "levels of nesting");
    check_limit(counter, item, (double)counter->font_pages.count, MOST_FONT_PAGES,
                "blocks of 128 neighbouring letters");
    check_memory(counter, item.node, tally->bytes);
}

static double live_rockets(const Fireworks *fireworks) {
    return fmin(ceil(fireworks->rate * (fireworks->rise + fireworks->life.max)), fireworks->count);
}

static double live_particles(const Fireworks *fireworks) {
    double bursts = fmin(ceil(fireworks->rate * fireworks->life.max), fireworks->count);
    return bursts * fireworks->sparks * (fireworks->trail > 0 ? PARTICLES_PER_TRAIL : 1);
}

static double count_parts(Counter *counter, const Object *object) {
    enum { NUMERAL_PIECES = 11 * (MOST_DIGITS + 1) };
    if (object->type == OBJECT_TEXT && lettering_placeholder(object->lettering))
        return NUMERAL_PIECES;
    if (object->type != OBJECT_MODEL)
        return 1;
    const char *path = object->model->file.path;
    uint32_t next = (uint32_t)counter->model_files.count;
    if (map_intern(&counter->model_files, path, strlen(path), next) == next)
        ARRAY_PUSH(counter->census->loadables, (Loadable){.object = object});
    const Model *model =
        counter->weighs_models ? model_of_object(counter->loader, object).model : NULL;
    return model ? (double)model->parts.count : 1;
}

static void weigh_once(Counter *counter, const void *key, size_t key_size, double bytes) {
    uint32_t next = (uint32_t)counter->shared.count;
    if (map_intern(&counter->shared, key, key_size, next) == next)
        counter->shared_bytes += bytes;
}

// Only these have meshes that a short text can make both large and many.
static void weigh_mesh(Counter *counter, const Object *object) {
    const void *details = object->primitive;
    if (object->type == OBJECT_TEXT) {
        weigh_once(counter, &details, sizeof details,
                   BYTES_PER_QUAD * (double)strlen(object->lettering->text));
        typeset_list_pages(object->lettering, &counter->font_pages);
    } else if (object->type == OBJECT_LINES) {
        weigh_once(counter, &details, sizeof details,
                   BYTES_PER_QUAD * (double)object->lines->points.count);
    } else if (object->type == OBJECT_TORUS || object->type == OBJECT_CAPSULE) {
        const Primitive *shape = object->primitive;
        float length = object->type == OBJECT_TORUS ? shape->thickness : shape->height;
        // Proportions a hundredth apart never share a mesh.
        const float key[] = {(float)object->type, (float)shape->segments,
                             roundf(100 * logf(length / shape->radius))};
        weigh_once(counter, key, sizeof key,
                   (double)BYTES_PER_SEGMENT_SQUARED * shape->segments * shape->segments);
    }
}

static void weigh_heightmap(Counter *counter, const HeightSource *source, Lineage lineage) {
    if (source->type == HEIGHTS_FILE) // it is weighed as it is read
        return;
    const uint64_t key[] = {source->type, source->smooth, source->resolution,
                            shared_seed(lineage, source->seed)};
    weigh_once(counter, key, sizeof key,
               (double)BYTES_PER_HEIGHT * source->resolution * source->resolution);
}

// A checker has no use for its seed. Those that differ only in their finer keys count as one.
static void weigh_pattern(Counter *counter, const Texture *texture) {
    const uint64_t key[] = {
        texture->type, texture->resolution, hash_bytes(&texture->count, sizeof texture->count),
        hash_bytes(texture->colors.items, texture->colors.count * sizeof(vec3s)),
        texture->type == TEXTURE_CHECKER ? 0 : (uint64_t)(int64_t)texture->seed};
    weigh_once(counter, key, sizeof key,
               (double)BYTES_PER_TEXEL * texture->resolution * texture->resolution);
    check_memory(counter, &texture->node, 0);
}

static Tally count_object(Counter *counter, Item item, const Lineage *parent) {
    const Object *object = item.object;
    int joints = (object->node.tracks ? 2 : glms_vec3_norm2(object->spin) != 0) +
                 (object->look_at != NULL) + (object->on.name != NULL);
    Tally tally = {.objects = 1, .bytes = joints * sizeof(Joint)};
    if (item_is_shape(item)) {
        weigh_mesh(counter, object);
        tally.instances = count_parts(counter, object);
        tally.bytes += tally.instances * (sizeof(Instance) + VIEW_BYTES_PER_INSTANCE);
        tally.bytes += object->type == OBJECT_TEXT ? (tally.instances - 1) * sizeof(Joint) : 0;
    } else if (object->type == OBJECT_FIREWORKS) {
        tally.particles = live_particles(object->fireworks);
        tally.bytes += sizeof(PlacedFireworks) + BYTES_PER_ROCKET * live_rockets(object->fireworks);
    } else if (object->type == OBJECT_PARTICLES) {
        Particles style = particles_with_preset(object->particles);
        tally.particles = particles_most_alive(&style);
        tally.bytes += sizeof(PlacedParticles) + BYTES_PER_EMITTER;
    } else if (object->type == OBJECT_FOG_VOLUME) {
        tally.bytes += sizeof(PlacedFogVolume);
    } else if (object->type == OBJECT_WATER) {
        tally.waters = 1;
    } else if (object->type == OBJECT_TERRAIN) {
        ARRAY_PUSH(counter->census->loadables, (Loadable){object, lineage_of_item(*parent, item)});
        weigh_heightmap(counter, object->terrain->heightmap, lineage_of_item(*parent, item));
        tally.bytes += BYTES_PER_TERRAIN;
    }
    return tally;
}

static Tally count_family(Counter *counter, const Family *family, Lineage lineage, int depth);

// Objects made from one prefab share their lists, so each list is counted once.
static Tally count_family_once(Counter *counter, const Family *family, Lineage lineage, int depth) {
    uint32_t known = map_find(&counter->tally_of_family, family, sizeof *family);
    if (known < counter->tallies.count)
        return counter->tallies.items[known];
    Tally tally = count_family(counter, family, lineage, depth);
    map_intern(&counter->tally_of_family, family, sizeof *family, (uint32_t)counter->tallies.count);
    ARRAY_PUSH(counter->tallies, tally);
    return tally;
}

static bool is_expanded(Item item) {
    return item_schedule(item)->enabled && item_copies(item) > 0;
}

static Tally count_item(Counter *counter, Item item, const Lineage *parent, int depth) {
    Tally tally = {.lights = item.kind == ITEM_LIGHT, .cameras = item.kind == ITEM_CAMERA};
    bool enabled = is_expanded(item);
    if (item.kind == ITEM_OBJECT)
        tally = enabled ? count_object(counter, item, parent) : (Tally){.objects = 1};
    if (item.kind == ITEM_CAMERA && item.camera->type == CAMERA_CHASE && enabled)
        ARRAY_PUSH(counter->census->chasers, item.camera);
    Family family = item_family(item);
    check_limit(counter, item, depth, DEEPEST_NESTING, "levels of nesting");
    if (family_size(&family) > 0 && !counter->refused) {
        Tally held = count_family_once(counter, &family, lineage_of_item(*parent, item), depth + 1);
        add(&tally, &held, 1);
    }
    tally.depth += item.kind == ITEM_OBJECT;
    // What is switched off is never expanded, but it is searched for names.
    return enabled ? tally
                   : (Tally){.objects = tally.objects + tally.lights + tally.cameras,
                             .depth = tally.depth};
}

static Tally count_family(Counter *counter, const Family *family, Lineage lineage, int depth) {
    Tally sum = {0};
    for (size_t i = 0; i < family_size(family) && !counter->refused; i++) {
        Item item = family_member(family, i);
        Tally one = count_item(counter, item, &lineage, depth);
        add(&sum, &one, is_expanded(item) ? item_copies(item) : 1);
        check_limits(counter, item, &sum);
    }
    return sum;
}

bool census_take(Census *census, const Scene *scene, const Loader *loader, bool weighs_models) {
    census->loadables.count = census->chasers.count = 0;
    Counter counter = {.census = census,
                       .loader = loader,
                       .weighs_models = weighs_models,
                       .allowed_bytes = (double)memory_available()};
    FOR_EACH (texture, scene->textures)
        if ((*texture)->type != TEXTURE_FILE)
            weigh_pattern(&counter, *texture);
    Family family = scene_family(scene);
    census->total = count_family(&counter, &family, (Lineage){0}, 0);
    map_free(&counter.tally_of_family);
    map_free(&counter.model_files);
    map_free(&counter.shared);
    map_free(&counter.font_pages);
    ARRAY_FREE(counter.tallies);
    return !counter.refused;
}

void census_free(Census *census) {
    ARRAY_FREE(census->loadables);
    ARRAY_FREE(census->chasers);
}
