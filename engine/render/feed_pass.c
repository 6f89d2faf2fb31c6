#include "render/feed_pass.h"

#include "render/screen_pass.h"
#include "render/water_pass.h"
#include "view/camera_view.h"

typedef struct {
    Stage stage;
    WaterPass *water;
    CameraFeed feed;
    Frame frame;
    Target scene, picture;
} FeedView;

struct FeedPass {
    Props *props;
    FeedView *views[MOST_FEEDS]; // each made when first wanted
    GLuint pictures[MOST_FEEDS]; // 0 for those not drawn in this frame
    FeedSet wanted;
};

FeedPass *feed_pass_create(Props *props) {
    if (props->drawables->world->feeds.count == 0)
        return NULL;
    FeedPass *pass = NEW(FeedPass, 1);
    pass->props = props;
    return pass;
}

// It has shadows of its own, since those are fitted to a camera.
static FeedView *create_view(Props *props) {
    FeedView *view = NEW(FeedView, 1);
    view->stage = stage_create(props);
    view->stage.shadows = shadow_pass_create(props->drawables);
    view->water = water_pass_create(&view->stage);
    return view;
}

void feed_pass_destroy(FeedPass *pass) {
    for (int i = 0; pass && i < MOST_FEEDS; i++) {
        FeedView *view = pass->views[i];
        if (!view)
            continue;
        target_free(&view->scene);
        target_free(&view->picture);
        water_pass_destroy(view->water);
        shadow_pass_destroy(view->stage.shadows);
        stage_destroy(&view->stage);
        free(view);
    }
    free(pass);
}

static void prepare_view(FeedView *view, const Frame *shown_in, CameraFeed feed) {
    Frame *frame = &view->frame;
    view->feed = feed;
    *frame = *shown_in;
    frame->pose =
        pose_through_camera(&shown_in->pose, feed.camera, (float)feed.width / (float)feed.height);
    ViewRequest request = {feed.width, feed.height, shown_in->view.reference,
                           frame->gpu->has_clip_control};
    frame->view = camera_view(&frame->pose, &frame->surroundings,
                              &view->stage.props->drawables->bvh, request);
    shadow_pass_prepare(view->stage.shadows, frame);
    stage_prepare(&view->stage, frame);
    water_pass_prepare(view->water, frame);
}

void feed_pass_prepare(FeedPass *pass, const Frame *frame) {
    if (!pass)
        return;
    pass->wanted = pass->props->feeds_in_sight;
    FOR_EACH (effect, frame->world->scene->effects)
        if (schedule_is_on(&effect->schedule, frame->pose.time))
            pass->wanted |= shader_feeds(&effect->custom);
    for (size_t i = 0; i < frame->world->feeds.count; i++) {
        if (!(pass->wanted >> i & 1))
            continue;
        if (!pass->views[i])
            pass->views[i] = create_view(pass->props);
        prepare_view(pass->views[i], frame, frame->world->feeds.items[i]);
    }
}

static bool finish_picture(FeedView *view) {
    Frame *frame = &view->frame;
    TargetShape shape = {frame->view.width, frame->view.height, GL_RGBA16F, .filter = GL_LINEAR};
    if (!target_bind(&view->picture, shape, "camera texture", frame))
        return false;
    Text defines = {0};
    define_if(&defines, view->scene.shape.multisampled, "MULTISAMPLED");
    define_if(&defines, view->feed.bottom_row_first, "BOTTOM_ROW_FIRST");
    define_if(&defines, view->feed.encoded, "ENCODED");
    GLuint program = screen_pass_program(frame, "feed.frag", defines.items);
    ARRAY_FREE(defines);
    if (!program)
        return false;
    target_read(&view->scene, SLOT_SOURCE);
    pass_draw_fullscreen(frame->passes, frame->gpu);
    target_read(&view->picture, SLOT_SOURCE);
    glGenerateMipmap(GL_TEXTURE_2D);
    return true;
}

static bool draw_view(FeedView *view) {
    Frame *frame = &view->frame;
    Props *props = view->stage.props;
    shadow_pass_draw(view->stage.shadows, frame, props->meshes, props->surfaces,
                     props->frame_block);
    if (!water_pass_draw_mirrors(view->water, frame))
        return false;
    stage_bind(&view->stage, frame);
    if (!target_begin_view(&view->scene, GL_RGBA16F, "camera texture's scene", frame))
        return false;
    stage_draw_opaque(&view->stage, frame);
    water_pass_draw_blended(view->water, &view->stage, frame);
    return finish_picture(view);
}

bool feed_pass_draw(FeedPass *pass, Frame *frame) {
    if (!pass || !pass->wanted)
        return true;
    bool drawn = true;
    pass_begin(frame->passes, "camera textures");
    for (size_t i = 0; drawn && i < frame->world->feeds.count; i++) {
        bool wanted = pass->wanted >> i & 1;
        drawn = !wanted || draw_view(pass->views[i]);
        pass->pictures[i] = wanted ? pass->views[i]->picture.color : 0;
    }
    pass_end(frame->passes);
    frame->feeds = pass->pictures;
    return drawn;
}
