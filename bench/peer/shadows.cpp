#include "shadows.hpp"

#include "shading.hpp"

#include <osg/Texture2DArray>
#include <osgUtil/CullVisitor>

#include <array>

namespace {

constexpr int MAP_SIDE = 1024, CASCADES = 3;
// The depths of the view at which each cascade begins and ends, in metres.
constexpr std::array<float, CASCADES + 1> SPLITS = {0, 14, 36, 100};
constexpr float HALF_DEPTH = 150; // of a map, along the light
constexpr int MAP_UNIT = 1;
constexpr float LEVEL_SCALE = 2; // a texel covers a few pixels, so casters may be coarser

const char *const LOOKUP = R"(
uniform sampler2DArrayShadow shadow_maps;
uniform vec3 view_forward;
uniform mat3 sun_axes;
uniform vec4 cascades[3]; // the eye's place in each map, and the map's share of a metre

float sun_share(vec3 from_eye, vec3 unit_normal) {
    float depth = dot(from_eye, view_forward);
    float layer = step(SPLITS.x, depth) + step(SPLITS.y, depth);
    vec4 cascade = depth < SPLITS.x ? cascades[0] : depth < SPLITS.y ? cascades[1] : cascades[2];
    // Moved out along the normal and towards the light, so that a surface does not shade itself.
    float texel = TEXEL / cascade.w;
    vec3 point = sun_axes * (from_eye + unit_normal * (1.5 * texel));
    vec4 place = vec4(cascade.xy + point.xy * cascade.w, layer,
                      cascade.z - (point.z + 0.8 * texel) * DEPTH_PER_METRE);
    const vec4 rising = vec4(0.5, 0.5, 0.0, 0.0) * TEXEL, falling = rising * vec4(1, -1, 0, 0);
    float sum = texture(shadow_maps, place + rising) + texture(shadow_maps, place - rising) +
                texture(shadow_maps, place + falling) + texture(shadow_maps, place - falling);
    return depth < SPLITS.z ? 0.25 * sum : 1.0;
}
)";

osg::ref_ptr<osg::Texture2DArray> make_maps() {
    osg::ref_ptr maps = new osg::Texture2DArray;
    maps->setTextureSize(MAP_SIDE, MAP_SIDE, CASCADES);
    maps->setInternalFormat(GL_DEPTH_COMPONENT32F);
    maps->setSourceFormat(GL_DEPTH_COMPONENT);
    maps->setSourceType(GL_FLOAT);
    maps->setFilter(osg::Texture::MIN_FILTER, osg::Texture::LINEAR);
    maps->setWrap(osg::Texture::WRAP_S, osg::Texture::CLAMP_TO_EDGE);
    maps->setWrap(osg::Texture::WRAP_T, osg::Texture::CLAMP_TO_EDGE);
    maps->setShadowComparison(true);
    return maps;
}

osg::ref_ptr<osg::Camera> depth_camera(osg::Texture2DArray *maps, int layer, bool reference) {
    osg::ref_ptr camera = new osg::Camera;
    camera->setReferenceFrame(osg::Camera::ABSOLUTE_RF_INHERIT_VIEWPOINT);
    camera->setRenderTargetImplementation(osg::Camera::FRAME_BUFFER_OBJECT);
    camera->setRenderOrder(osg::Camera::PRE_RENDER);
    camera->setImplicitBufferAttachmentMask(0, 0);
    camera->attach(osg::Camera::DEPTH_BUFFER, maps, 0, layer);
    camera->setDrawBuffer(GL_NONE);
    camera->setReadBuffer(GL_NONE);
    camera->setClearMask(GL_DEPTH_BUFFER_BIT);
    camera->setViewport(0, 0, MAP_SIDE, MAP_SIDE);
    camera->setCullMask(~CASTS_NO_SHADOW);
    camera->setLODScale(reference ? 1 : LEVEL_SCALE);
    return camera;
}

// Fits each cascade to its slice of the view, just before the graph is culled.
class CascadeFitter : public osg::NodeCallback {
  public:
    CascadeFitter(const Setup &setup, osg::StateSet &receivers) {
        sun_view.makeLookAt({}, setup.shadow_caster()["direction"].vector(), osg::Y_AXIS);
        slope = std::hypot(WIDTH, HEIGHT) / 2 / setup.pixels_per_metre();
        osg::Matrix3 axes;
        for (int i = 0; i < 9; i++)
            axes[i] = float(sun_view(i / 3, i % 3));
        receivers.addUniform(new osg::Uniform("sun_axes", axes));
        receivers.addUniform(view_forward);
        receivers.addUniform(cascades);
    }

    void operator()(osg::Node *passes, osg::NodeVisitor *visitor) override {
        osg::Vec3 eye = visitor->getEyePoint();
        osg::Vec3 forward = visitor->asCullVisitor()->getLookVectorLocal();
        view_forward->set(forward);
        for (int i = 0; i < CASCADES; i++)
            fit(i, *passes->asGroup()->getChild(i)->asCamera(), eye, forward);
        traverse(passes, visitor);
    }

  private:
    // Around the slice's sphere and in steps of whole texels, so that edges do not shimmer.
    void fit(int index, osg::Camera &camera, osg::Vec3 eye, osg::Vec3 forward) {
        float near = SPLITS[index], far = SPLITS[index + 1];
        float ahead = std::min((near + far) / 2 * (1 + slope * slope), far);
        float radius = std::hypot(far - ahead, far * slope), texel = 2 * radius / MAP_SIDE;
        osg::Vec3 middle = (eye + forward * ahead) * sun_view;
        for (int axis = 0; axis < 2; axis++)
            middle[axis] = std::round(middle[axis] / texel) * texel;
        camera.setViewMatrix(sun_view * osg::Matrix::translate(-middle));
        camera.setProjectionMatrixAsOrtho(-radius, radius, -radius, radius, -HALF_DEPTH,
                                          HALF_DEPTH);
        osg::Vec3 place = eye * camera.getViewMatrix() * camera.getProjectionMatrix();
        cascades->setElement(index, osg::Vec4((place + osg::Vec3(1, 1, 1)) / 2, 0.5f / radius));
    }

    osg::Matrix sun_view;
    float slope; // of the view's corners
    osg::ref_ptr<osg::Uniform> view_forward = new osg::Uniform("view_forward", osg::Vec3());
    osg::ref_ptr<osg::Uniform> cascades =
        new osg::Uniform(osg::Uniform::FLOAT_VEC4, "cascades", CASCADES);
};

} // namespace

std::string shadow_glsl() {
    return define("SPLITS", osg::Vec3(SPLITS[1], SPLITS[2], SPLITS[3])) +
           define("TEXEL", 1.0f / MAP_SIDE) + define("DEPTH_PER_METRE", 0.5f / HALF_DEPTH) + LOOKUP;
}

osg::ref_ptr<osg::Node> with_shadows(const Setup &setup, osg::Node *world) {
    osg::ref_ptr maps = make_maps();
    osg::ref_ptr casters = new osg::Group;
    casters->addChild(world);
    osg::StateSet *depth_only = casters->getOrCreateStateSet();
    depth_only->setAttribute(
        make_program("void main() { gl_Position = ftransform(); }", "void main() {}"),
        osg::StateAttribute::OVERRIDE);

    osg::ref_ptr receivers = new osg::Group;
    receivers->addChild(world);
    osg::StateSet *state = receivers->getOrCreateStateSet();
    state->setTextureAttribute(MAP_UNIT, maps);
    state->addUniform(new osg::Uniform("shadow_maps", MAP_UNIT));

    osg::ref_ptr passes = new osg::Group;
    for (int layer = 0; layer < CASCADES; layer++) {
        osg::ref_ptr camera = depth_camera(maps, layer, setup.reference);
        camera->addChild(casters);
        passes->addChild(camera);
    }
    passes->addChild(receivers);
    passes->setCullCallback(new CascadeFitter(setup, *state));
    return passes;
}
