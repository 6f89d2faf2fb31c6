#include "world/stillness.h"

#include "world/joint.h"
#include "world/pose.h"
#include "world/rig.h"

static bool is_scheduled(const Schedule *schedule) {
    return is_given(schedule->during[0]);
}

bool effect_is_still(const Effect *effect) {
    return !is_scheduled(&effect->schedule) && effect->type != EFFECT_NIGHT_VISION;
}

static bool shader_is_still(const UserShader *shader) {
    FOR_EACH (uniform, shader->uniforms)
        if (uniform->supply != SUPPLY_NOTHING && uniform->supply != SUPPLY_RESOLUTION &&
            uniform->supply != SUPPLY_SCENE)
            return false;
    return true;
}

static bool scene_is_still(const Scene *scene) {
    bool still =
        !scene->has_tracks && scene->events.count == 0 && !(scene->sky && scene->sky->clouds > 0);
    FOR_EACH (effect, scene->effects)
        still &= effect_is_still(effect);
    FOR_EACH (texture, scene->textures)
        still &= (*texture)->frames.count == 0 && !(fabsf((*texture)->speed) > 0);
    const UserShader *shader;
    for (size_t i = 0; (shader = shader_library_get(scene->shaders, i)); i++)
        still &= shader_is_still(shader);
    return still;
}

bool surroundings_are_still(const World *world) {
    const Scene *scene = world->scene;
    bool follows_lights = has_atmosphere(scene) || (scene->sky && scene->sky->clouds > 0);
    bool lights_are_still = (world->sun == NO_INDEX || light_is_still(world, world->sun)) &&
                            (world->moon == NO_INDEX || light_is_still(world, world->moon));
    return !scene->node.tracks && !(scene->sky && scene->sky->node.tracks) &&
           (!follows_lights || lights_are_still);
}

// These move only when something else does, or the user.
static bool only_follows(const Joint *joint) {
    return joint->kind == JOINT_STEER || joint->kind == JOINT_GROUND || joint->kind == JOINT_AIM ||
           joint->kind == JOINT_CAMERA;
}

static bool rig_is_still(const Rig *rig) {
    return rig->chased == NO_INDEX && !(fabsf(rig->camera->spin) > 0) &&
           !is_scheduled(&rig->camera->schedule);
}

bool world_is_still(const World *world) {
    bool still = world->waters.count + world->fireworks.count + world->particles.count == 0 &&
                 scene_is_still(world->scene);
    FOR_EACH (joint, world->joints)
        still &= only_follows(joint);
    FOR_EACH (rig, world->rigs)
        still &= rig_is_still(rig);
    FOR_EACH (placed, world->lights)
        still &= !is_scheduled(&placed->light->schedule);
    FOR_EACH (look, world->looks)
        still &= !look->player;
    return still;
}
