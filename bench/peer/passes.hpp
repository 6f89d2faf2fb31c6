// The way from the world to the screen.
#pragma once

#include "world.hpp"

#include <osg/Camera>

// Prepares the main camera's target, and returns what it draws: the world itself where nothing more
// is needed, or else a chain of passes. Needs a current context.
osg::ref_ptr<osg::Node> arrange_passes(const Setup &setup, const World &world, osg::Camera &camera);
