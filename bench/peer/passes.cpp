#include "passes.hpp"

#include <osg/Camera>
#include <osg/Texture2D>

namespace {

const char *const SCREEN_VERTEX_SHADER = "void main() { gl_Position = gl_Vertex; }";

// Encodes linear light, and then applies all the colour effects.
const char *const FINISH_FRAGMENT_SHADER = R"(
uniform sampler2D source;

vec3 sepia(vec3 color) {
    return vec3(dot(color, vec3(0.393, 0.769, 0.189)), dot(color, vec3(0.349, 0.686, 0.168)),
                dot(color, vec3(0.272, 0.534, 0.131)));
}

void main() {
    vec3 light = min(texelFetch(source, ivec2(gl_FragCoord.xy), 0).rgb, 1.0);
    vec3 color = min(12.92 * light, 1.055 * pow(max(light, 0.0031308), vec3(1.0 / 2.4)) - 0.055);
    EFFECTS
    gl_FragColor = vec4(color, 1.0);
})";

// Adds a pass to `chain` that draws `content` into a new texture, and returns that.
osg::Texture2D *draw_to_texture(osg::Group &chain, osg::Node *content, osg::Vec3 background) {
    osg::ref_ptr target = new osg::Texture2D;
    target->setTextureSize(WIDTH, HEIGHT);
    target->setInternalFormat(GL_RGBA16F_ARB);
    target->setSourceFormat(GL_RGBA);
    target->setSourceType(GL_FLOAT);
    target->setFilter(osg::Texture::MIN_FILTER, osg::Texture::NEAREST);

    osg::ref_ptr camera = new osg::Camera; // it inherits the view of the main one
    camera->setRenderTargetImplementation(osg::Camera::FRAME_BUFFER_OBJECT);
    camera->setRenderOrder(osg::Camera::PRE_RENDER, int(chain.getNumChildren()));
    camera->attach(osg::Camera::COLOR_BUFFER, target);
    camera->setViewport(0, 0, WIDTH, HEIGHT);
    camera->setClearColor({background, 1});
    camera->addChild(content);
    chain.addChild(camera);
    return target.get();
}

osg::ref_ptr<osg::Node> screen_pass(osg::Texture2D *source, const std::string &fragment_shader) {
    osg::ref_ptr screen = osg::createTexturedQuadGeometry({-1, -1, 0}, {2, 0, 0}, {0, 2, 0});
    screen->setCullingActive(false);
    osg::StateSet *state = screen->getOrCreateStateSet();
    state->setMode(GL_DEPTH_TEST, osg::StateAttribute::OFF);
    state->setTextureAttribute(0, source);
    state->setAttribute(make_program(SCREEN_VERTEX_SHADER, fragment_shader));
    return screen;
}

} // namespace

osg::ref_ptr<osg::Node> arrange_passes(const Setup &setup, const World &world) {
    if (setup.scene["quality"]["antialias"].text() != "none")
        throw std::runtime_error("anti-aliasing is unsupported");
    if (!setup.scene["effects"] && !world.has_blending()) {
        glEnable(GL_FRAMEBUFFER_SRGB); // cheaper than encoding in the shaders
        return world.root();
    }
    std::string effects = "#define EFFECTS";
    for (Json effect : setup.scene["effects"].items()) {
        if (effect.text() != "sepia")
            throw std::runtime_error("the only supported effect is sepia");
        effects += " color = sepia(color);";
    }
    osg::ref_ptr chain = new osg::Group;
    osg::Texture2D *light =
        draw_to_texture(*chain, world.root(), setup.scene["background"].color(0));
    chain->addChild(screen_pass(light, effects + FINISH_FRAGMENT_SHADER));
    return chain;
}
