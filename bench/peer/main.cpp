// Draws a benchmark scene with OpenSceneGraph, and reports as `diorama bench --json` does.
#include "base/clock.h"
#include "passes.hpp"
#include "screen.hpp"

#include <osgViewer/Viewer>

namespace {

struct Options {
    std::string scene, picture;
    double time = 0, duration = 5, fps = 30;
    bool reference = false;
    bool near_first = false; // sorts draws by distance instead of by state; some scenes gain
};

Options read_options(osg::ArgumentParser arguments) {
    Options options;
    arguments.read("--time", options.time);
    arguments.read("--duration", options.duration);
    arguments.read("--fps", options.fps);
    arguments.read("-o", options.picture);
    options.reference = arguments.read("--reference");
    options.near_first = arguments.read("--near-first");
    if (arguments.argc() != 2 || options.duration * options.fps < 0.5)
        throw std::runtime_error(
            "usage: peer SCENE [--time T] [--duration S] [--fps N] [--reference] "
            "[--near-first] [-o LAST.png]");
    options.scene = arguments[1];
    return options;
}

void prepare_camera(osg::Camera &camera, const Setup &setup) {
    Json lens = setup.camera();
    lens.allow_only({"position", "target", "fov", "near", "far"});
    camera.setProjectionMatrixAsPerspective(setup.field_of_view(), double(WIDTH) / HEIGHT,
                                            lens["near"].number(0.1f), lens["far"].number(1000));
    camera.setComputeNearFarMode(osg::Camera::DO_NOT_COMPUTE_NEAR_FAR);
    camera.setCullingMode(osg::Camera::VIEW_FRUSTUM_CULLING |
                          (setup.reference ? 0 : osg::Camera::SMALL_FEATURE_CULLING));
    camera.setClearColor({setup.scene["background"].color(0), 1});
}

[[noreturn]] void run(const Options &options) {
    std::filesystem::path path = options.scene;
    Setup setup = {Json::load(path), path.parent_path(), options.reference};
    setup.scene.allow_only({"background", "ambient", "fog", "quality", "materials", "prefabs",
                            "objects", "lights", "cameras", "effects"});
    open_screen();
    World world(setup);
    if (options.near_first)
        osgUtil::RenderBin::setDefaultRenderBinSortMode(osgUtil::RenderBin::SORT_FRONT_TO_BACK);
    osgViewer::Viewer viewer;
    viewer.setUpViewerAsEmbeddedInWindow(0, 0, WIDTH, HEIGHT);
    viewer.setSceneData(arrange_passes(setup, world, *viewer.getCamera()));
    prepare_camera(*viewer.getCamera(), setup);

    auto draw = [&](double time) {
        world.move_to(time);
        viewer.getCamera()->setViewMatrixAsLookAt(setup.camera()["position"].vector_at(time),
                                                  setup.camera()["target"].vector_at(time),
                                                  osg::Y_AXIS);
        viewer.frame(time);
        glFinish();
    };
    draw(options.time); // to warm up
    long frames = std::lround(options.duration * options.fps);
    double began = clock_milliseconds();
    for (long i = 0; i < frames; i++)
        draw(options.time + double(i) / options.fps);
    double mean = (clock_milliseconds() - began) / double(frames);

    if (!options.picture.empty())
        save_screen(options.picture);
    printf("{\"renderer\": \"%s\", \"frames\": %ld, \"frame_ms\": {\"mean\": %.3f}}\n",
           glGetString(GL_RENDERER), frames, mean);
    fflush(stdout);
    std::_Exit(0); // taking the graph apart would count against the peer's time
}

} // namespace

int main(int count, char **arguments) {
    try {
        run(read_options({&count, arguments}));
    } catch (const std::exception &problem) {
        fprintf(stderr, "peer: %s\n", problem.what());
        return 1;
    }
}
