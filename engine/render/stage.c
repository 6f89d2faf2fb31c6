#include "render/stage.h"

#include "gpu/objects.h"
#include "render/fog_volumes.h"
#include "view/fireworks_glow.h"
#include "view/occluders.h"

Props props_create(Drawables *drawables) {
    Props props = {.drawables = drawables};
    props.frame_block = gpu_new_buffer(GL_UNIFORM_BUFFER, "frame");
    props.surfaces = surfaces_create(drawables->world);
    props.meshes = mesh_pass_create(drawables);
    props.terrain_normals = terrain_normals_create();
    props.shadows = shadow_pass_create(drawables, props.terrain_normals);
    props.sky = sky_pass_create();
    props.sky_light = sky_light_create(drawables->world);
    return props;
}

void props_destroy(Props *props) {
    ARRAY_FREE(props->display.rockets);
    sky_light_destroy(&props->sky_light);
    sky_pass_destroy(props->sky);
    shadow_pass_destroy(props->shadows);
    terrain_normals_destroy(props->terrain_normals);
    mesh_pass_destroy(props->meshes);
    surfaces_destroy(props->surfaces);
    glDeleteBuffers(1, &props->frame_block);
    glDeleteBuffers(1, &props->fog_volume_block);
}

void props_prepare(Props *props, Frame *frame) {
    shadow_pass_prepare(props->shadows, frame);
    display_gather(&props->display, &frame->pose);
}

void props_upload(Props *props, Frame *frame) {
    frame_reset_state(frame);
    frame_upload(frame, props->frame_block);
    sky_pass_upload(props->sky, frame);
    sky_light_update(&props->sky_light, frame, sky_pass_version(props->sky));
    shadow_pass_draw(props->shadows, frame, props->meshes, props->surfaces, props->frame_block);
}

bool props_add_light(const Props *props) {
    return props->drawables->adds_light || props->drawables->world->fireworks.count > 0;
}

Stage stage_create(Props *props) {
    const World *world = props->drawables->world;
    Stage stage = {.props = props, .occlusion = occlusion_create()};
    stage.terrain = terrain_pass_create(props->terrain_normals);
    stage.lighting = lighting_create(world, glow_light_count(world));
    stage.fireworks = fireworks_pass_create(world);
    return stage;
}

void stage_destroy(Stage *stage) {
    fireworks_pass_destroy(stage->fireworks);
    lighting_destroy(stage->lighting);
    terrain_pass_destroy(stage->terrain);
    draw_list_free(&stage->draw_list);
    occlusion_destroy(stage->occlusion);
}

void stage_prepare(Stage *stage, Frame *frame) {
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
    fireworks_pass_prepare(stage->fireworks, &props->display, &frame->view, &stage->draw_list);
    PosedLight glow[GLOW_LIGHTS];
    size_t glow_count = glow_lights(&props->display, frame->view.eye, glow);
    lighting_use_shadows(stage->lighting, shadow_pass_defines(props->shadows));
    lighting_prepare(stage->lighting, frame, glow, glow_count);
}

void stage_bind(Stage *stage, Frame *frame) {
    Props *props = stage->props;
    frame_reset_state(frame);
    frame_upload(frame, props->frame_block);
    fog_volumes_upload(frame, &props->fog_volume_block);
    lighting_upload(stage->lighting, frame);
    shadow_pass_upload(props->shadows, &frame->view);
    surfaces_start_frame(props->surfaces, frame, stage->lighting);
    mesh_pass_start(props->meshes, &stage->draw_list);
}

void stage_draw_opaque(Stage *stage, Frame *frame) {
    Props *props = stage->props;
    pass_begin(frame->passes, "opaque");
    mesh_pass_draw_opaque(props->meshes, frame, props->surfaces);
    pass_end(frame->passes);
    terrain_pass_draw(stage->terrain, frame, props->surfaces, false);
    sky_pass_draw(props->sky, frame);
}

void stage_draw_see_through(Stage *stage, Frame *frame) {
    Props *props = stage->props;
    terrain_pass_draw(stage->terrain, frame, props->surfaces, true);
    pass_begin(frame->passes, "transparent");
    mesh_pass_draw_transparent(props->meshes, frame, props->surfaces, 0, SIZE_MAX);
    pass_end(frame->passes);
}

// Transparent meshes and fireworks go together, from far to near.
void stage_draw_blended(Stage *stage, Frame *frame) {
    Props *props = stage->props;
    terrain_pass_draw(stage->terrain, frame, props->surfaces, true);
    bool has_meshes = stage->draw_list.batches.count > stage->draw_list.opaque_batch_count;
    if (!has_meshes && fireworks_pass_next_turn(stage->fireworks) == SIZE_MAX)
        return;
    pass_begin(frame->passes, has_meshes ? "transparent" : "fireworks");
    for (size_t drawn = 0, turn = 0; drawn < SIZE_MAX; drawn = turn) {
        turn = fireworks_pass_next_turn(stage->fireworks);
        mesh_pass_draw_transparent(props->meshes, frame, props->surfaces, drawn, turn);
        if (turn < SIZE_MAX)
            fireworks_pass_draw_turn(stage->fireworks, frame);
    }
    pass_end(frame->passes);
}
