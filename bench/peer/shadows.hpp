// A sun's shadows, from cascaded shadow maps that are drawn anew for each frame.
#pragma once

#include "setup.hpp"

#include <osg/Camera>

// The node mask of what is seen but not drawn into the maps.
constexpr osg::Node::NodeMask CASTS_NO_SHADOW = 1;

// Defines `float sun_share(vec3 from_eye, vec3 unit_normal)`, for a fragment shader.
std::string shadow_glsl();

// Returns the world together with the passes that make its sun's maps.
osg::ref_ptr<osg::Node> with_shadows(const Setup &setup, osg::Node *world);
