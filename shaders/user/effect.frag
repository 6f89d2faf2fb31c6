#include "user/effect.glsl"

#include "effects/filter.frag"
