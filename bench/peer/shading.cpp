#include "shading.hpp"

#include "shadows.hpp"

#include <osg/ComputeBoundsVisitor>
#include <stb_image.h>

#include <algorithm>

namespace {

// Lighting is in world space, so that an object's list of lights never changes.
const char *const SURFACE_VERTEX_SHADER = R"(
uniform mat4 osg_ViewMatrixInverse;
uniform vec2 uv_scale;
out vec3 from_eye, normal;
out vec2 uv;

void main() {
    gl_Position = ftransform();
    mat3 to_world = mat3(osg_ViewMatrixInverse);
    from_eye = to_world * (gl_ModelViewMatrix * gl_Vertex).xyz;
    normal = to_world * (gl_NormalMatrix * gl_Normal);
#ifdef TEXTURE
    uv = gl_MultiTexCoord0.xy * uv_scale;
#endif
})";

const char *const SURFACE_FRAGMENT_SHADER = R"(
uniform mat4 osg_ViewMatrixInverse;
uniform vec3 color, emission;
uniform vec4 specular; // and the shininess
uniform sampler2D image;
#if MOST_LAMPS > 0
uniform int lamp_count;
uniform vec4 lamp_places[MOST_LAMPS]; // and one over the range squared
uniform vec3 lamp_colors[MOST_LAMPS];
#endif
in vec3 from_eye, normal;
in vec2 uv;

vec3 albedo, unit_normal, mirrored_view;

vec3 reflected(vec3 towards_light) {
    float facing = dot(unit_normal, towards_light);
    vec3 share = albedo * facing;
#ifdef SPECULAR
    share += specular.rgb * pow(max(dot(mirrored_view, towards_light), 1e-6), specular.a);
#endif
    return facing > 0.0 ? share : vec3(0.0);
}

void main() {
    albedo = color;
#ifdef TEXTURE
    albedo *= texture(image, uv).rgb;
#endif
    unit_normal = normalize(normal);
    mirrored_view = reflect(normalize(from_eye), unit_normal);
    vec3 light = albedo * AMBIENT SUNLIGHT;
#ifdef EMISSION
    light += emission;
#endif
#if MOST_LAMPS > 0
    vec3 position = osg_ViewMatrixInverse[3].xyz + from_eye;
    for (int i = 0; i < lamp_count; i++) {
        vec3 offset = lamp_places[i].xyz - position;
        float falloff = max(1.0 - dot(offset, offset) * lamp_places[i].w, 0.0);
        light += lamp_colors[i] * (falloff * falloff) * reflected(normalize(offset));
    }
#endif
#ifdef FOG_DENSITY
    light = mix(FOG_COLOR, light, exp(-FOG_DENSITY * FOG_DENSITY * dot(from_eye, from_eye)));
#endif
    gl_FragColor = vec4(light, 1.0);
})";

osg::Vec3 light_color(Json light) {
    return light["color"].color(1) * light["intensity"].number(1);
}

osg::ref_ptr<osg::Texture2D> load_texture(const std::filesystem::path &path) {
    int width, height;
    stbi_set_flip_vertically_on_load(true);
    unsigned char *pixels = stbi_load(path.c_str(), &width, &height, nullptr, 4);
    if (!pixels)
        throw std::runtime_error("cannot read " + path.string());
    osg::ref_ptr image = new osg::Image;
    image->setImage(width, height, 1, GL_SRGB8_ALPHA8, GL_RGBA, GL_UNSIGNED_BYTE, pixels,
                    osg::Image::USE_MALLOC_FREE);
    osg::ref_ptr texture = new osg::Texture2D(image);
    texture->setWrap(osg::Texture::WRAP_S, osg::Texture::REPEAT);
    texture->setWrap(osg::Texture::WRAP_T, osg::Texture::REPEAT);
    texture->setUnRefImageDataAfterApply(true);
    return texture;
}

float distance_to(const osg::BoundingBox &box, osg::Vec3 point) {
    for (int axis = 0; axis < 3; axis++)
        point[axis] -= std::clamp(point[axis], box._min[axis], box._max[axis]);
    return point.length();
}

} // namespace

std::string glsl(float number) {
    return std::to_string(number);
}

std::string glsl(osg::Vec3 vector) {
    return "vec3(" + glsl(vector[0]) + ", " + glsl(vector[1]) + ", " + glsl(vector[2]) + ")";
}

osg::ref_ptr<osg::Program> make_program(const std::string &vertex, const std::string &fragment) {
    osg::ref_ptr program = new osg::Program;
    program->addShader(new osg::Shader(osg::Shader::VERTEX, "#version 130\n" + vertex));
    program->addShader(new osg::Shader(osg::Shader::FRAGMENT, "#version 130\n" + fragment));
    return program;
}

Shading::Shading(const Setup &scene_setup) : setup(scene_setup) {
    for (Json light : setup.scene["lights"].items()) {
        if (light["type"].text() == "point") {
            light.allow_only({"type", "color", "intensity", "position", "range"});
            lamps.push_back(
                {light["position"].vector(), light_color(light), light["range"].number(10)});
        } else {
            light.allow_only({"type", "color", "intensity", "direction", "shadows"});
            if (light["shadows"] && light.signature() != setup.shadow_caster().signature())
                throw std::runtime_error("only the first light may have shadows");
        }
    }
}

Shading::Material Shading::make_material(Json material) {
    material.allow_only({"color", "specular", "shininess", "texture", "uv_scale", "emissive",
                         "emissive_intensity"});
    osg::ref_ptr state = new osg::StateSet;
    std::string defines;
    state->addUniform(
        new osg::Uniform("color", material["color"].color(material["texture"] ? 1 : 0.8f)));
    if (Json specular = material["specular"]) {
        defines += "#define SPECULAR\n";
        osg::Vec4 terms(specular.color(0), material["shininess"].number(32));
        state->addUniform(new osg::Uniform("specular", terms));
    }
    if (Json emissive = material["emissive"]) {
        defines += "#define EMISSION\n";
        osg::Vec3 emission = emissive.color(0) * material["emissive_intensity"].number(1);
        state->addUniform(new osg::Uniform("emission", emission));
    }
    if (Json texture = material["texture"]) {
        defines += "#define TEXTURE\n";
        osg::Vec3 scale = material["uv_scale"].vector({1, 1, 1});
        state->addUniform(new osg::Uniform("uv_scale", osg::Vec2(scale[0], scale[1])));
        osg::ref_ptr<osg::Texture2D> &shared = textures[texture.text()];
        if (!shared)
            shared = load_texture(setup.folder / texture.text());
        state->setTextureAttribute(0, shared);
    }
    return {state, defines};
}

osg::StateSet *Shading::state_of(Json material) {
    if (material.is_text())
        material = setup.scene["materials"][material.text()];
    Material &shared = materials[material.signature()];
    if (!shared.state)
        shared = make_material(material);
    return shared.state;
}

void Shading::light(osg::Node &node) {
    if (lamps.empty())
        return;
    osg::ComputeBoundsVisitor bounds;
    node.accept(bounds);
    std::vector<Lamp> near;
    for (const Lamp &lamp : lamps)
        if (distance_to(bounds.getBoundingBox(), lamp.position) < lamp.range)
            near.push_back(lamp);
    longest_list = std::max(longest_list, near.size());

    int count = int(near.size());
    osg::StateSet *state = node.getOrCreateStateSet();
    state->addUniform(new osg::Uniform("lamp_count", count));
    if (near.empty())
        return;
    osg::ref_ptr places = new osg::Uniform(osg::Uniform::FLOAT_VEC4, "lamp_places", count);
    osg::ref_ptr colors = new osg::Uniform(osg::Uniform::FLOAT_VEC3, "lamp_colors", count);
    for (int i = 0; i < count; i++) {
        places->setElement(i, osg::Vec4(near[i].position, 1 / (near[i].range * near[i].range)));
        colors->setElement(i, near[i].color);
    }
    state->addUniform(places);
    state->addUniform(colors);
}

std::string Shading::scene_defines() const {
    Json scene = setup.scene;
    std::string defines = define("MOST_LAMPS", std::to_string(longest_list)) +
                          define("AMBIENT", scene["ambient"].color(0.35f));
    if (Json fog = scene["fog"]) {
        fog.allow_only({"density"});
        defines += define("FOG_DENSITY", fog["density"].number(0.02f));
        defines += define("FOG_COLOR", scene["background"].color(0));
    }
    std::string sunlight;
    for (Json light : scene["lights"].items()) {
        if (light["type"].text() != "directional")
            continue;
        sunlight += " + " + glsl(light_color(light)) + " * reflected(normalize(" +
                    glsl(-light["direction"].vector({0, -1, 0})) + "))";
        if (light["shadows"])
            sunlight += " * sun_share(from_eye, unit_normal)";
    }
    return defines + define("SUNLIGHT", sunlight);
}

void Shading::finish() {
    std::string shadows = setup.shadow_caster() ? shadow_glsl() : "";
    std::map<std::string, osg::ref_ptr<osg::Program>> programs;
    for (auto &[signature, material] : materials) {
        std::string defines = scene_defines() + material.defines;
        osg::ref_ptr<osg::Program> &program = programs[defines];
        if (!program)
            program = make_program(defines + SURFACE_VERTEX_SHADER,
                                   defines + shadows + SURFACE_FRAGMENT_SHADER);
        material.state->setAttribute(program);
    }
}
