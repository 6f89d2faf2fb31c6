#pragma once

#include "setup.hpp"

#include <osg/Group>

// Square tiles, each with its own levels of detail. The heightmap is a .r16 file.
osg::NodeList terrain_tiles(const Setup &setup, Json terrain);
