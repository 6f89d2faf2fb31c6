#include "fireworks.hpp"

#include "base/random.h"
#include "shading.hpp"

#include <osgParticle/ParticleSystemUpdater>

namespace {

const char *const SPARK_VERTEX_SHADER = R"(
uniform float pixels_at_one_metre;

void main() {
    gl_Position = ftransform();
    gl_PointSize = pixels_at_one_metre / gl_Position.w;
    gl_FrontColor = gl_Color;
})";

const char *const SPARK_FRAGMENT_SHADER = R"(
void main() {
    vec2 offset = gl_PointCoord - 0.5;
    gl_FragColor = vec4(gl_Color.rgb, max(1.0 - 4.0 * dot(offset, offset), 0.0));
})";

osg::Vec3 any_point(Random &random, osg::Vec3 low, osg::Vec3 high) {
    for (int axis = 0; axis < 3; axis++)
        low[axis] = random_between(&random, low[axis], high[axis]);
    return low;
}

osg::Vec3 any_direction(Random &random) {
    float y = random_between(&random, -1, 1), angle = random_between(&random, 0, 2 * osg::PIf);
    float across = std::sqrt(1 - y * y);
    return {across * std::cos(angle), y, across * std::sin(angle)};
}

void add_burst(osgParticle::ParticleSystem &sparks, Json display, Random &random) {
    osg::Vec3 spread = display["spread"].vector() / 2,
              height = display["height"].vector({25, 25, 0});
    osg::Vec3 middle =
        any_point(random, {-spread[0], height[0], -spread[1]}, {spread[0], height[1], spread[1]});
    osg::Vec4 color(any_point(random, {0.1f, 0.1f, 0.1f}, {1, 1, 1}), 1);
    float radius = display["radius"].number(8) * random_between(&random, 0.4f, 1);
    for (int left = int(display["sparks"].number(400)); left > 0; left--) {
        osg::Vec3 direction = any_direction(random);
        osgParticle::Particle *spark = sparks.createParticle(nullptr);
        spark->setLifeTime(3600); // none is replaced, which spares the peer an emitter's work
        spark->setColorRange({color, color});
        spark->setPosition(middle + direction * radius);
        spark->setVelocity(direction * 0.2f);
    }
}

} // namespace

osg::ref_ptr<osg::Node> fireworks_node(const Setup &setup, Json display) {
    if (display["trail"].number(0.4f) != 0 || display["glow"].number(1) != 0)
        throw std::runtime_error("fireworks with trails or glow are unsupported");
    osg::ref_ptr sparks = new osgParticle::ParticleSystem;
    sparks->setDefaultAttributesUsingShaders("", true, 0);
    osg::StateSet *state = sparks->getStateSet();
    state->setAttribute(make_program(SPARK_VERTEX_SHADER, SPARK_FRAGMENT_SHADER));
    state->addUniform(new osg::Uniform("pixels_at_one_metre", display["spark_size"].number(0.2f) *
                                                                  setup.pixels_per_metre()));
    Random random = {uint64_t(display["seed"].number(0))};
    for (int left = int(display["rate"].number(1) * display["life"].number(2.5f)); left > 0; left--)
        add_burst(*sparks, display, random);

    osg::ref_ptr updater = new osgParticle::ParticleSystemUpdater;
    updater->addParticleSystem(sparks);
    osg::ref_ptr both = new osg::Group;
    both->addChild(updater);
    both->addChild(sparks);
    return both;
}
