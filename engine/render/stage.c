#include "render/stage.h"

#include "gpu/objects.h"
#include "render/fog_volumes.h"
#include "view/fireworks_glow.h"
#include "view/fireworks_smoke.h"
#include "view/occluders.h"

Props props_create(Drawables *drawables, Lease *lease) {
    Props props = {.drawables = drawables};
    props.frame_block = gpu_new_buffer(GL_UNIFORM_BUFFER, "frame");
    props.surfaces = surfaces_create(drawables->world);
    props.meshes = mesh_pass_create(drawables, lease);
    props.shadows = shadow_pass_create(drawables);
    props.sky = sky_pass_create();
    props.sky_light = sky_light_create(drawables->world);
    return props;
}

void props_destroy(Props *props) {
    display_free(&props->display);
    emissions_free(&props->emissions);
    sky_pass_destroy(props->sky);
    shadow_pass_destroy(props->shadows);
    mesh_pass_destroy(props->meshes);
    surfaces_destroy(props->surfaces);
    glDeleteBuffers(1, &props->frame_block);
    glDeleteBuffers(1, &props->fog_volume_block);
}

void props_prepare(Props *props, Frame *frame) {
    shadow_pass_prepare(props->shadows, frame);
    props->feeds_in_sight = 0;
    display_gather(&props->display, &frame->pose);
    emissions_gather(&props->emissions, &frame->pose);
    smoke_add(&props->emissions, &props->display);
    if (props->rehearses)
        emissions_add_understudies(&props->emissions, &frame->pose);
}

void props_upload(Props *props, Frame *frame) {
    frame_reset_state(frame);
    frame_upload(frame, props->frame_block);
    sky_pass_upload(props->sky, frame);
    sky_light_update(&props->sky_light, frame, sky_pass_version(props->sky));
    shadow_pass_draw(props->shadows, frame, props->meshes, props->surfaces, props->frame_block);
}

bool props_add_light(const Props *props) {
    const World *world = props->drawables->world;
    return props->drawables->adds_light || world->fireworks.count + world->particles.count > 0;
}

Stage stage_create(Props *props) {
    const World *world = props->drawables->world;
    Stage stage = {.props = props, .shadows = props->shadows, .occlusion = occlusion_create()};
    stage.terrain = terrain_pass_create();
    stage.lighting = lighting_create(world, glow_light_count(world));
    stage.fireworks = fireworks_pass_create(world);
    stage.particles = particle_pass_create(stage.lighting);
    return stage;
}

void stage_destroy(Stage *stage) {
    ARRAY_FREE(stage->turns.emitters);
    particle_pass_destroy(stage->particles);
    fireworks_pass_destroy(stage->fireworks);
    lighting_destroy(stage->lighting);
    terrain_pass_destroy(stage->terrain);
    draw_list_free(&stage->draw_list);
    occlusion_destroy(stage->occlusion);
}

static FeedSet feeds_in_sight(const Stage *stage, const World *world) {
    FeedSet feeds = terrain_pass_feeds(stage->terrain);
    FOR_EACH (batch, stage->draw_list.batches)
        feeds |= material_feeds(world->looks.items[batch->look].material);
    return feeds;
}

static void cull(Stage *stage, Frame *frame) {
    Props *props = stage->props;
    occlusion_start_view(stage->occlusion, &frame->view);
    terrain_pass_prepare(stage->terrain, frame, stage->occlusion);
    occluders_add_instances(stage->occlusion, props->drawables, &frame->pose, &frame->view);
    DrawListRequest request = {.drawables = props->drawables,
                               .pose = &frame->pose,
                               .view = &frame->view,
                               .occlusion = stage->occlusion,
                               .backdrop = frame->surroundings.backdrop,
                               .workers = frame->workers};
    draw_list_build(&stage->draw_list, &request);
}

static void cull_as_frozen(Stage *stage, const Frame *frame) {
    Frame then = *frame;
    then.view = stage->frozen_view;
    cull(stage, &then);
    // What that kept is measured from the frozen eye.
    vec3s shift = offset_between(frame->view.eye, then.view.eye);
    FOR_EACH (instance, stage->draw_list.instances)
        for (int row = 0; row < 3; row++)
            instance->rows[row].w += shift.raw[row];
    terrain_pass_shift(stage->terrain, shift);
    occlusion_start_view(stage->occlusion, &frame->view);
}

void stage_prepare(Stage *stage, Frame *frame) {
    Props *props = stage->props;
    frame->view.rehearses = props->rehearses;
    if (stage->culling_is_frozen)
        cull_as_frozen(stage, frame);
    else
        cull(stage, frame);
    stage->turns.list = &stage->draw_list;
    stage->turns.view = &frame->view;
    particle_pass_prepare(stage->particles, &props->emissions, &stage->turns);
    fireworks_pass_prepare(stage->fireworks, &props->display, &stage->turns);
    if (frame->world->feeds.count > 0)
        props->feeds_in_sight |= feeds_in_sight(stage, frame->world);
    PosedLight glow[GLOW_LIGHTS];
    size_t glow_count = glow_lights(&props->display, frame->view.eye, glow);
    lighting_prepare(stage->lighting, frame, shadow_pass_defines(stage->shadows), glow, glow_count);
}

void stage_bind(Stage *stage, Frame *frame) {
    Props *props = stage->props;
    frame_reset_state(frame);
    frame_upload(frame, props->frame_block);
    fog_volumes_upload(frame, &props->fog_volume_block);
    lighting_upload(stage->lighting);
    shadow_pass_upload(stage->shadows, &frame->view);
    surfaces_start_frame(props->surfaces, frame, stage->lighting);
    mesh_pass_start(props->meshes, &stage->draw_list);
}

void stage_draw_opaque(Stage *stage, Frame *frame) {
    Props *props = stage->props;
    pass_begin(frame->passes, "opaque");
    mesh_pass_draw_opaque(props->meshes, frame, props->surfaces);
    pass_end(frame->passes);
    terrain_pass_draw(stage->terrain, frame, props->surfaces, false);
    if (stage->hides_sky)
        sky_pass_draw_fog_volumes(frame);
    else
        sky_pass_draw(props->sky, frame, stage->occlusion);
}

static Turn next_turn(const Stage *stage, bool with_fireworks) {
    return MIN(with_fireworks ? fireworks_pass_next_turn(stage->fireworks) : NO_TURN,
               particle_pass_next_turn(stage->particles));
}

// Transparent meshes, fireworks and particles go together, from far to near.
void stage_draw_blended(Stage *stage, Frame *frame, bool with_fireworks) {
    Props *props = stage->props;
    particle_pass_rewind(stage->particles);
    terrain_pass_draw(stage->terrain, frame, props->surfaces, true);
    bool has_meshes = stage->draw_list.batches.count > stage->draw_list.opaque_batch_count;
    if (!has_meshes && next_turn(stage, with_fireworks) == NO_TURN)
        return;
    if (!particle_pass_bind_depth(stage->particles, frame))
        return;
    bool has_fireworks = fireworks_pass_next_turn(stage->fireworks) != NO_TURN;
    pass_begin(frame->passes, has_meshes      ? "transparent"
                              : has_fireworks ? "fireworks"
                                              : "particles");
    size_t drawn = 0;
    for (Turn turn; (turn = next_turn(stage, with_fireworks)) != NO_TURN;
         drawn = instances_before(turn)) {
        mesh_pass_draw_transparent(props->meshes, frame, props->surfaces, drawn,
                                   instances_before(turn));
        if (turn == particle_pass_next_turn(stage->particles))
            particle_pass_draw_turn(stage->particles, frame);
        else
            fireworks_pass_draw_turn(stage->fireworks, frame);
    }
    mesh_pass_draw_transparent(props->meshes, frame, props->surfaces, drawn, SIZE_MAX);
    pass_end(frame->passes);
}
