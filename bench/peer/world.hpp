// The scene graph of a file's objects.
#pragma once

#include "mesh.hpp"
#include "shading.hpp"

#include <osg/MatrixTransform>

#include <unordered_map>

class World {
  public:
    explicit World(const Setup &scene_setup);

    osg::Group *root() const;
    bool has_blending() const;
    void move_to(double time);

  private:
    struct Placement {
        Json track; // of the position, if it has one
        osg::Vec3 position, rotation, scale, spin;

        explicit Placement(Json object);
        osg::Matrix at(double time) const;
    };
    // One shape or model of a prefab.
    struct Part {
        const Levels *levels;
        osg::Matrix matrix;
        osg::StateSet *state;
    };

    void add_object(Json object);
    void add_lit(osg::Node *node);
    const Levels &levels_of(Json shape);
    void gather_parts(Json object, const osg::Matrix &matrix, Json material,
                      std::vector<Part> &parts);
    static osg::ref_ptr<osg::Node> merge_parts(const std::vector<Part> &parts, float error);
    osg::ref_ptr<osg::Node> make_content(Json object);

    const Setup &setup;
    Shading shading;
    osg::ref_ptr<osg::Group> top = new osg::Group;
    std::unordered_map<std::string, Levels> shapes;
    std::unordered_map<std::string, osg::ref_ptr<osg::Node>> contents;
    std::vector<std::pair<osg::MatrixTransform *, Placement>> moving;
    bool blends = false;
};
