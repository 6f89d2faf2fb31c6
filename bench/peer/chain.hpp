// Passes that run one after another: into textures, and then onto the screen.
#pragma once

#include <osg/Camera>
#include <osg/Texture2D>

#include <map>

class Chain {
  public:
    using Sources = std::initializer_list<osg::Texture2D *>;

    // Each of these returns what it drew. A shader's sources are `source` and `second_source`, and
    // `uv` runs across the picture.
    osg::Texture2D *draw_world(osg::Node *world, osg::Vec3 background);
    osg::Texture2D *filter(const std::string &shader, Sources sources, int width, int height,
                           GLenum format = GL_RGBA16F_ARB);
    // A pass onto the screen, after all of those.
    void show(const std::string &shader, Sources sources);

    // For the uniforms of the pass that was added last.
    osg::StateSet &last_state();
    osg::Node *root() const;

  private:
    osg::ref_ptr<osg::Node> screen_quad(const std::string &shader, Sources sources);
    osg::Camera *add_camera(osg::Node *content, osg::Texture2D *target);

    osg::ref_ptr<osg::Group> passes = new osg::Group;
    std::map<std::string, osg::ref_ptr<osg::Program>> programs;
};
