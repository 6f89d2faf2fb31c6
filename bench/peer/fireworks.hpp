#pragma once

#include "setup.hpp"

#include <osg/Node>

// As many sparks as the display keeps alive, over the same part of the sky. osgParticle moves and
// draws them, so the work is alike but the picture is not the same.
osg::ref_ptr<osg::Node> fireworks_node(const Setup &setup, Json display);
