#pragma once

#include "chain.hpp"
#include "json.hpp"

// Adds the passes that spread the bright part of `light`, and returns the halo, at a quarter size.
osg::Texture2D *draw_halo(Chain &chain, osg::Texture2D *light, Json bloom);
