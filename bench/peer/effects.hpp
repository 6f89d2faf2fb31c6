#pragma once

#include "setup.hpp"

#include <osg/Node>

// Draws the world in linear light, and takes it to the screen through the scene's effects and FXAA.
osg::ref_ptr<osg::Node> with_effects(const Setup &setup, osg::Node *world);
