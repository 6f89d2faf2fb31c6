#include "chain.hpp"

#include "shading.hpp"

#include <osg/Geometry>

namespace {

const char *const SCREEN_VERTEX_SHADER = R"(
noperspective out vec2 uv;

void main() {
    gl_Position = gl_Vertex;
    uv = gl_Vertex.xy * 0.5 + 0.5;
})";

const char *const SCREEN_INPUTS = R"(
uniform sampler2D source, second_source;
noperspective in vec2 uv;
)";

osg::ref_ptr<osg::Texture2D> make_target(int width, int height, GLenum format) {
    osg::ref_ptr target = new osg::Texture2D;
    target->setTextureSize(width, height);
    target->setInternalFormat(GLint(format));
    target->setSourceFormat(GL_RGBA);
    target->setSourceType(format == GL_RGBA8 ? GL_UNSIGNED_BYTE : GL_FLOAT);
    target->setFilter(osg::Texture::MIN_FILTER, osg::Texture::LINEAR);
    target->setWrap(osg::Texture::WRAP_S, osg::Texture::CLAMP_TO_EDGE);
    target->setWrap(osg::Texture::WRAP_T, osg::Texture::CLAMP_TO_EDGE);
    return target;
}

} // namespace

osg::ref_ptr<osg::Node> Chain::screen_quad(const std::string &shader, Sources sources) {
    osg::ref_ptr quad = osg::createTexturedQuadGeometry({-1, -1, 0}, {2, 0, 0}, {0, 2, 0});
    quad->setCullingActive(false);
    osg::StateSet *state = quad->getOrCreateStateSet();
    state->setMode(GL_DEPTH_TEST, osg::StateAttribute::OFF);
    unsigned unit = 0;
    for (osg::Texture2D *source : sources)
        if (source)
            state->setTextureAttribute(unit++, source);
    state->addUniform(new osg::Uniform("second_source", 1));
    osg::ref_ptr<osg::Program> &program = programs[shader];
    if (!program)
        program = make_program(SCREEN_VERTEX_SHADER, SCREEN_INPUTS + shader);
    state->setAttribute(program);
    return quad;
}

osg::Camera *Chain::add_camera(osg::Node *content, osg::Texture2D *target) {
    osg::ref_ptr camera = new osg::Camera; // it inherits the view of the main one
    camera->setRenderTargetImplementation(osg::Camera::FRAME_BUFFER_OBJECT);
    camera->setRenderOrder(osg::Camera::PRE_RENDER, int(passes->getNumChildren()));
    camera->attach(osg::Camera::COLOR_BUFFER, target);
    camera->setViewport(0, 0, target->getTextureWidth(), target->getTextureHeight());
    camera->addChild(content);
    passes->addChild(camera);
    return camera.get();
}

osg::Texture2D *Chain::draw_world(osg::Node *world, osg::Vec3 background) {
    osg::ref_ptr target = make_target(WIDTH, HEIGHT, GL_RGBA16F_ARB);
    osg::Camera *camera = add_camera(world, target);
    camera->setClearMask(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    camera->setClearColor({background, 1});
    return target.get();
}

osg::Texture2D *Chain::filter(const std::string &shader, Sources sources, int width, int height,
                              GLenum format) {
    osg::ref_ptr target = make_target(width, height, format);
    osg::Camera *camera = add_camera(screen_quad(shader, sources), target);
    camera->setImplicitBufferAttachmentMask(0, 0); // no depth buffer
    camera->setClearMask(0);
    return target.get();
}

void Chain::show(const std::string &shader, Sources sources) {
    passes->addChild(screen_quad(shader, sources));
    last_state().setRenderBinDetails(int(passes->getNumChildren()), "RenderBin");
}

osg::Node *Chain::root() const {
    return passes;
}

osg::StateSet &Chain::last_state() {
    return *passes->getChild(passes->getNumChildren() - 1)->getOrCreateStateSet();
}
