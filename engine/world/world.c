// Building a world: count, load, expand, measure.
#include "world/world.h"

#include "asset/texture_images.h"
#include "world/builder.h"

typedef struct {
    World *world;
    Scene *scene;
    const Census *census;
    const Loader *loader;
} Loading;

// The usually slow things come first: the sky, then models and heightmaps, then textures.
static void load_one(void *context, size_t index, size_t worker) {
    (void)worker;
    const Loading *loading = context;
    const Sky *sky = loading->scene->sky;
    if (sky && sky->type == SKY_IMAGE && index-- == 0) {
        loading->world->skybox = skybox_load(loading->loader, sky);
    } else if (index < loading->census->loadables.count) {
        const Loadable *loadable = &loading->census->loadables.items[index];
        const Object *object = loadable->object;
        if (object->type == OBJECT_TERRAIN)
            heightmap_load(loading->loader, object->terrain->heightmap,
                           shared_seed(loadable->lineage, object->terrain->heightmap->seed));
        else
            model_of_object(loading->loader, object);
    } else {
        Texture *texture = loading->scene->textures.items[index - loading->census->loadables.count];
        texture_load_images(loading->loader, texture);
    }
}

static void load_assets(Loading loading) {
    const Scene *scene = loading.scene;
    size_t count = (scene->sky && scene->sky->type == SKY_IMAGE) + loading.census->loadables.count +
                   scene->textures.count;
    workers_run(loading.loader->workers, count, load_one, &loading);
}

// The first count takes a model for one instance, and most are several.
static bool has_model_of_parts(const Census *census, const Loader *loader) {
    FOR_EACH (loadable, census->loadables) {
        const Object *object = loadable->object;
        const Model *model =
            object->type == OBJECT_MODEL ? model_of_object(loader, object).model : NULL;
        if (model && model->parts.count > 1)
            return true;
    }
    return false;
}

static void expand(World *world, const Census *census, const Loader *loader, size_t errors) {
    Builder builder = {
        .world = world, .loader = loader, .earlier_errors = errors, .names.scene = world->scene};
    ARRAY_RESERVE(world->instances, (size_t)census->total.instances);
    FOR_EACH (chaser, census->chasers)
        reference_make_steerable(&builder, (*chaser)->follow);
    expand_scene(&builder);
    find_sun_and_moon(&builder);
    if (diagnostics_error_count(loader->diagnostics) == errors)
        find_feeds(world, loader->diagnostics);

    names_free(&builder.names);
    for (int use = 0; use < USES; use++)
        map_free(&builder.resolved_of_name[use]);
    FOR_EACH (spots, builder.kept_spots)
        free(*spots);
    ARRAY_FREE(builder.kept_spots);
    ARRAY_FREE(builder.resolved);
    ARRAY_FREE(builder.magnitudes);
    map_free(&builder.steering_of_identity);
    map_free(&builder.rig_of_identity);
    map_free(&builder.spots_of_identity);
    map_free(&builder.look_of_key);
    map_free(&builder.sphere_of_mesh);
    ARRAY_FREE(builder.spheres);
}

World *world_build(Scene *scene, const Loader *loader) {
    size_t errors = diagnostics_error_count(loader->diagnostics);
    World *world = NEW(World, 1);
    *world = (World){.scene = scene, .bounds = EMPTY_BOX, .default_material = material_default()};
    world->role_count = scene->cast.count;
    world->roles = NEW(Role, world->role_count);
    Census census = {0};
    if (census_take(&census, scene, loader, false)) {
        load_assets((Loading){world, scene, &census, loader});
        if (!has_model_of_parts(&census, loader) || census_take(&census, scene, loader, true))
            expand(world, &census, loader, errors);
    }
    census_free(&census);
    check_shadowed_lights(world, loader->diagnostics);
    if (diagnostics_error_count(loader->diagnostics) > errors) {
        world_destroy(world);
        return NULL;
    }
    world_measure(world);
    return world;
}

void world_destroy(World *world) {
    if (!world)
        return;
    ARRAY_FREE(world->looks);
    ARRAY_FREE(world->instances);
    ARRAY_FREE(world->waters);
    ARRAY_FREE(world->terrains);
    ARRAY_FREE(world->fog_volumes);
    ARRAY_FREE(world->fireworks);
    ARRAY_FREE(world->particles);
    ARRAY_FREE(world->lights);
    ARRAY_FREE(world->cameras);
    ARRAY_FREE(world->feeds);
    ARRAY_FREE(world->joints);
    ARRAY_FREE(world->marks);
    ARRAY_FREE(world->grounds);
    ARRAY_FREE(world->rigs);
    ARRAY_FREE(world->actors);
    for (size_t role = 0; role < world->role_count; role++)
        ARRAY_FREE(world->roles[role]);
    free(world->roles);
    map_free(&world->empty_shapes);
    free(world->outline);
    free(world);
}
