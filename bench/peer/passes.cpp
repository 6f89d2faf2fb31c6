#include "passes.hpp"

#include "effects.hpp"
#include "shadows.hpp"

#include <osg/FrameBufferObject>

namespace {

// Draws into four samples a pixel, or resolves them onto the screen, as a multisampled window does
// when it is swapped. The screen here is never swapped, so the work would go untimed.
class Multisampling : public osg::Camera::DrawCallback {
  public:
    static void install(osg::Camera &camera) {
        osg::ref_ptr samples = new osg::FrameBufferObject;
        auto attach = [&](osg::Camera::BufferComponent component, GLenum format) {
            osg::ref_ptr buffer = new osg::RenderBuffer(WIDTH, HEIGHT, format, 4);
            samples->setAttachment(component, osg::FrameBufferAttachment(buffer.get()));
        };
        attach(osg::Camera::COLOR_BUFFER0, GL_SRGB8_ALPHA8);
        attach(osg::Camera::DEPTH_BUFFER, GL_DEPTH_COMPONENT24);
        camera.setPreDrawCallback(new Multisampling(samples));
        camera.setPostDrawCallback(new Multisampling(nullptr));
    }

    void operator()(osg::RenderInfo &info) const override {
        auto *gl = info.getState()->get<osg::GLExtensions>();
        if (target) {
            // OpenSceneGraph prefers this call if it has an address, which libglvnd gives to any
            // name.
            gl->glRenderbufferStorageMultisampleCoverageNV = nullptr;
            target->apply(*info.getState());
            return;
        }
        gl->glBindFramebuffer(GL_DRAW_FRAMEBUFFER_EXT, 0);
        gl->glBlitFramebuffer(0, 0, WIDTH, HEIGHT, 0, 0, WIDTH, HEIGHT, GL_COLOR_BUFFER_BIT,
                              GL_NEAREST);
        gl->glBindFramebuffer(GL_READ_FRAMEBUFFER_EXT, 0);
    }

  private:
    explicit Multisampling(osg::FrameBufferObject *samples) : target(samples) {
    }

    osg::ref_ptr<osg::FrameBufferObject> target;
};

} // namespace

osg::ref_ptr<osg::Node> arrange_passes(const Setup &setup, const World &world,
                                       osg::Camera &camera) {
    osg::ref_ptr<osg::Node> content = world.root();
    if (setup.shadow_caster())
        content = with_shadows(setup, content);
    bool multisamples = setup.antialiasing() == "msaa";
    if (setup.scene["effects"] || world.has_blending() || setup.antialiasing() == "fxaa") {
        if (multisamples)
            throw std::runtime_error("MSAA is unsupported together with effects or sparks");
        camera.setClearMask(0); // the last pass covers the screen
        return with_effects(setup, content);
    }
    if (multisamples)
        Multisampling::install(camera);
    glEnable(GL_FRAMEBUFFER_SRGB); // cheaper than encoding in the shaders
    return content;
}
