// The shader of one pass of the colour chain, in which a run of effects is written out as calls;
// see shaders/effects/steps.glsl.
#pragma once

#include "render/frame.h"

// A run of the listed effects.
typedef LIST(Effect) Steps;

// Start with only `frame` set.
typedef struct {
    const Frame *frame;
    Text defines;
    float settings[MOST_EFFECTS * MOST_EFFECT_SETTINGS]; // the keys' values that are not frozen
    int setting_count;
} PassRecipe;

// Defines nothing if there are no steps.
void recipe_define_steps(PassRecipe *recipe, const char *macro, Steps steps);
// Returns the format of the pass's encoded picture; see shaders/effects/alpha.glsl.
GLenum recipe_define_alpha(PassRecipe *recipe, bool is_last);
// Puts its program in use, and frees the recipe. `user` may be NULL. 0 after reporting why.
GLuint recipe_use(PassRecipe *recipe, const char *fragment, const UserShader *user);
