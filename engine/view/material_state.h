// What follows from a material's keys.
#pragma once

#include "scene/material.h"

// A copy with its tracks evaluated. Its layers are not.
Material material_at(const Material *material, double time);

// Colour and opacity, with the default colour settled. `now` is from material_at.
vec4s material_color(const Material *now, bool has_vertex_colors);

bool material_is_lit(const Material *material);
// Whether things may show through it even when it is not blended.
bool material_has_holes(const Material *material);
// Whether a coarser mesh would look different even with the same outline.
bool material_shows_triangles(const Material *material);
// Whether it can ever block light. What only adds light does not.
bool material_casts_shadows(const Material *material);
// Whether the shadow of a still thing made of it may change with time.
bool material_outline_changes(const Material *material);

bool material_uses_uv(const Material *material);
// Whether it reflects enough to show up small errors in the normals.
bool material_mirrors_clearly(const Material *material);

// Whether it must be blended over what lies behind, at this opacity or that of its vertices.
bool material_is_transparent(const Material *now, float lowest_vertex_alpha);
// Whether it blends only in case its shader gives a colour with alpha. It then writes depth too.
bool material_may_be_solid(const Material *material);

// Whether it has tracks other than of its colour and opacity.
bool material_changes_beyond_color(const Material *material);
// Whether the uniforms or textures that it is drawn with may change with time.
bool material_inputs_change(const Material *material);
// Whether events or a host program set any of it.
bool material_is_set_live(const Material *material);
