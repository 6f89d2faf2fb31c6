// All that a user's code can see of the engine, apart from the uniforms that the engine supplies.
#include "lib/surface.glsl"

vec4 scene_color(vec2 uv);
float scene_depth(vec2 uv);
