// Materials and lights, and the shaders that are written for them.
#pragma once

#include "setup.hpp"

#include <osg/Node>
#include <osg/Program>
#include <osg/Texture2D>

#include <map>

std::string glsl(float number);
std::string glsl(osg::Vec3 vector);

// A line of GLSL that gives a name to some code, a number or a vector.
template <typename Value> std::string define(const std::string &name, const Value &value) {
    if constexpr (std::is_convertible_v<Value, std::string>)
        return "#define " + name + " " + value + "\n";
    else
        return define(name, glsl(value));
}

// Both sources are GLSL 1.30, without their first line.
osg::ref_ptr<osg::Program> make_program(const std::string &vertex, const std::string &fragment);

class Shading {
  public:
    explicit Shading(const Setup &scene_setup);

    // Equal materials share one state. `material` is a name, an inline one, or absent.
    osg::StateSet *state_of(Json material);
    // Gives the node a list of the point lights that reach it.
    void light(osg::Node &node);
    // Sets the programs. Call it last: they have room for the longest list of lights, and no more.
    void finish();

  private:
    struct Lamp {
        osg::Vec3 position, color;
        float range;
    };
    struct Material {
        osg::ref_ptr<osg::StateSet> state;
        std::string defines;
    };

    Material make_material(Json material);
    std::string scene_defines() const;

    const Setup &setup;
    std::vector<Lamp> lamps;
    std::map<std::string, Material> materials;
    std::map<std::string, osg::ref_ptr<osg::Texture2D>> textures;
    size_t longest_list = 0;
};
